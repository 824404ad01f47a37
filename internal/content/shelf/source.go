package shelf

import (
	"slices"

	"catacomb/internal/content/adventure"
	"catacomb/internal/content/classic"
	"catacomb/internal/content/native"
	"catacomb/internal/content/worldfile"
)

// A source is a file or a folder that may hold a world.
type source struct {
	name string
	// path is the path of the rooms file, the area file or realm.toml.
	path string
	// isGuess marks a text file that may as well be a README, so it is no error if it is not a world.
	isGuess bool
	// isFolder marks a world that is named after its folder.
	isFolder bool
	load     func() (*World, error)
}

// findSources returns what may be a world in a listed folder. A lone adventure in a subfolder is named after
// that subfolder, so that two editions of CaveRooms.txt can be offered side by side.
func findSources(folder *worldfile.Folder, isSubfolder bool) (sources []source) {
	named, guesses := adventure.Sources(folder)
	isClassic := isSubfolder && classic.IsWorld(folder.Path) || classic.IsWorldFolder(folder.Path)
	if isClassic || slices.ContainsFunc(folder.Files, native.IsRealmFile) {
		name := native.NameOf(folder.Path)
		if !isSubfolder && isClassic {
			name = classic.NameOf(folder.Path)
		}
		// Any other text file in a realm's folder is taken for its builder's notes.
		return append(adventureSources(named), source{
			name:     name,
			path:     folder.PathOf(native.RealmFileName),
			isFolder: true,
			load:     func() (*World, error) { return loadRealm(folder.PathOf(""), name) },
		})
	}
	if len(named) == 1 && isSubfolder {
		named[0].IsAlone = true
	}
	sources = adventureSources(slices.Concat(named, guesses))
	for _, file := range folder.Files {
		if classic.IsAreaFile(file) {
			path := folder.PathOf(file)
			name := classic.NameOf(path)
			load := func() (*World, error) { return loadRealm(path, name) }
			sources = append(sources, source{name: name, path: path, load: load})
		}
	}
	return sources
}

func adventureSources(adventures []adventure.Source) (sources []source) {
	for _, a := range adventures {
		load := func() (*World, error) { return fromAdventure(a.Load()) }
		sources = append(sources, source{name: a.Name(), path: a.Path(), isGuess: a.IsGuess, isFolder: a.IsAlone, load: load})
	}
	return sources
}
