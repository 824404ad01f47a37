package shelf

import (
	"io/fs"
	"os"
	"path/filepath"

	"catacomb/internal/content"
	"catacomb/internal/content/adventure"
	"catacomb/internal/content/classic"
	"catacomb/internal/content/native"
	"catacomb/internal/content/worldfile"
)

// A World is a loaded world of any format, with what its builder would want to know about it.
type World struct {
	Layout   *content.Layout
	Exits    int
	Warnings []worldfile.Problem
	// Classic is nil unless the world was read from classic area files.
	Classic *classic.World
}

// Load reads the world at a path, in whichever format it has. Its error is a worldfile.Problem, or several of them joined.
func Load(path string) (*World, error) {
	path = followFileLink(path)
	if classic.IsWorld(path) || native.IsRealm(path) {
		return loadRealm(path, classic.NameOf(path))
	}
	return fromAdventure(adventure.Load(path))
}

// followFileLink returns the target of a link to a file. The user chose this path, so it is safe to follow,
// unlike a link that is found inside a world.
func followFileLink(path string) string {
	info, err := os.Lstat(path)
	if err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return path
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path
	}
	if info, err := os.Stat(target); err != nil || info.IsDir() {
		return path
	}
	return target
}

// LoadBuiltIn reads the realm in the subfolder of that name.
func LoadBuiltIn(builtIn fs.FS, name string) (*World, error) {
	files, err := fs.Sub(builtIn, name)
	if err != nil {
		return nil, err
	}
	realm, err := native.LoadFS(files, name)
	if err != nil {
		return nil, err
	}
	return fromRealm(realm.Layout, realm.Warnings), nil
}

// loadRealm tries the classic formats first, because a classic world may have a realm.toml too. Only a classic
// world takes the name.
func loadRealm(path, name string) (*World, error) {
	if classic.IsWorld(path) {
		realm, err := classic.LoadAs(path, name)
		if err != nil {
			return nil, err
		}
		world := fromRealm(realm.Layout, realm.Warnings)
		world.Classic = realm
		return world, nil
	}
	realm, err := native.Load(path)
	if err != nil {
		return nil, err
	}
	return fromRealm(realm.Layout, realm.Warnings), nil
}

func fromRealm(layout *content.Layout, warnings []worldfile.Problem) *World {
	world := &World{Layout: layout, Warnings: warnings}
	for i := range layout.Rooms {
		world.Exits += len(layout.Rooms[i].Exits)
	}
	return world
}

func fromAdventure(loaded *adventure.World, err error) (*World, error) {
	if err != nil {
		return nil, err
	}
	return &World{Layout: loaded.Layout, Exits: loaded.Exits, Warnings: loaded.Warnings}, nil
}

// LoadFS reads the only adventure at the root of a file system.
func LoadFS(fsys fs.FS) (*World, error) { return fromAdventure(adventure.LoadFS(fsys)) }
