// Package rooms reads worlds written in the Adventure rooms format.
//
// A world is found as a source (a rooms file and its companions), decoded into
// lines, parsed by its dialect into a draft, and then linked into a content.Layout.
// Every step takes time and memory in proportion to the files.
//
// Load and the Shelf also take realms, which they pass to the native and classic packages.
package shelf

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"

	"catacomb/internal/content"
	"catacomb/internal/content/classic"
	"catacomb/internal/content/native"
	"catacomb/internal/content/worldfile"
)

// A World is a layout, and what its builder would want to know about it.
type World struct {
	Layout   *content.Layout
	Exits    int // as written: those that dangle count, and those to -1 do not
	Warnings []worldfile.Problem
	Classic  *classic.World // if it is one
}

// Load reads a realm, the world in a rooms file of any name, or the only one in a
// folder. Any error is a worldfile.Problem, or joins several.
func Load(path string) (*World, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	if classic.IsWorld(path) || native.IsRealm(path) {
		return loadRealm(path)
	}
	if info.IsDir() {
		return loadOnly(onDisk(path))
	}
	dir, file := filepath.Split(path)
	in := onDisk(dir)
	_ = in.list() // a folder that cannot be listed has no companions to offer
	return source{folder: in, file: file}.load()
}

// LoadFS reads the only world at the root of fsys.
func LoadFS(fsys fs.FS) (*World, error) { return loadOnly(&folder{fsys: fsys}) }

func loadOnly(in *folder) (*World, error) {
	if err := in.list(); err != nil {
		return nil, err
	}
	s, err := in.onlySource()
	if err != nil {
		return nil, err
	}
	return s.load()
}

// loadRealm asks first whether it is classic, since those may have a realm.toml too.
func loadRealm(path string) (*World, error) {
	world := new(World)
	if classic.IsWorld(path) {
		realm, err := classic.Load(path)
		if err != nil {
			return nil, err
		}
		world.Layout = realm.Layout
		world.Warnings = realm.Warnings
		world.Classic = realm
	} else {
		realm, err := native.Load(path)
		if err != nil {
			return nil, err
		}
		world.Layout = realm.Layout
		world.Warnings = realm.Warnings
	}
	return world.countExits(), nil
}

// LoadBuiltIn reads the realm in the subfolder of that name.
func LoadBuiltIn(builtin fs.FS, name string) (*World, error) {
	files, err := fs.Sub(builtin, name)
	if err != nil {
		return nil, err
	}
	realm, err := native.LoadFS(files, name)
	if err != nil {
		return nil, err
	}
	return (&World{Layout: realm.Layout, Warnings: realm.Warnings}).countExits(), nil
}

func (w *World) countExits() *World {
	for i := range w.Layout.Rooms {
		w.Exits += len(w.Layout.Rooms[i].Exits)
	}
	return w
}

func (s source) load() (*World, error) {
	if s.realm {
		return loadRealm(s.realmPath())
	}
	d := newDraft(s.path())
	file, err := s.folder.read(s.file, &d.warnings)
	if err != nil {
		return nil, err
	}
	if err := d.readRooms(splitLines(file)); err != nil {
		return nil, err
	}
	d.layout.Name, d.layout.Title = s.name(), s.title()

	// Each step relies on those before it: keys on objects, victories on exits.
	if err := s.readCompanion(&d.warnings, d.readObjects, "objects.txt", "items.txt"); err != nil {
		return nil, err
	}
	d.link()
	if err := s.readCompanion(&d.warnings, d.readSynonyms, "synonyms.txt", "synonyms.dat"); err != nil {
		return nil, err
	}
	if err := s.readCompanion(&d.warnings, d.readExtras, "world.toml"); err != nil {
		return nil, err
	}
	d.warnOfWords()
	d.warnOfUnreachableRooms()
	d.warnOfForcedCycles()

	layout := d.layout.Index()
	layout.Digest = digest(layout)
	return &World{Layout: layout, Exits: d.exits, Warnings: d.warnings.Sorted()}, nil
}

// digest goes by way of JSON so that a new field of Layout cannot be left out.
func digest(layout *content.Layout) string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(layout) // plain data, and a hash never fails
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
