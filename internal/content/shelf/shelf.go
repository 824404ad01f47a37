// Package shelf holds the worlds that a server offers: the built-in ones, those in the host's folder, and the realms
// that were built in the game. It picks the reader for each format. The world actor and the sessions read from it.
//
// A host's world hides any built-in world or game of the same name, and a realm that was built in the game hides both.
package shelf

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"catacomb/internal/content"
	"catacomb/internal/content/adventure"
	"catacomb/internal/content/native"
	"catacomb/internal/content/worldfile"
)

// A Shelf is the worlds on offer. Readers never wait, even during a reload. A nil Shelf is empty.
type Shelf struct {
	Drafts Drafts

	dir     string
	builtIn worldSet

	// fromFiles holds the worlds of the folder, and the built-in worlds that they do not hide.
	fromFiles atomic.Pointer[worldSet]
	// folderNames holds the name of every world in the folder, even one that does not load.
	folderNames atomic.Pointer[[]string]
	// treeName is the name of the classic world that the folder itself is, or nil if it has never been one.
	treeName    atomic.Pointer[string]
	reloadMutex sync.Mutex

	// published holds the realms that were built in the game.
	published    atomic.Pointer[builtRealms]
	publishMutex sync.Mutex
}

// A worldSet maps names to worlds. It never changes once a shelf has stored it.
type worldSet map[string]entry

type entry struct {
	layout *content.Layout
	// path is empty for a world that is not in the host's folder.
	path string
}

// NewShelf offers the worlds in builtIn, and those in dir or its subfolders. Either may be empty.
// The errors describe the worlds that had to be left out.
func NewShelf(builtIn fs.FS, dir string) (*Shelf, []error) {
	s := &Shelf{dir: dir, builtIn: make(worldSet)}
	var problems []error
	if builtIn != nil {
		problems = s.loadBuiltIn(builtIn)
	}
	s.fromFiles.Store(&s.builtIn)
	_, more := s.Reload()
	return s, append(problems, more...)
}

// loadBuiltIn reads the adventures at the root of a file system, and a realm from each subfolder.
func (s *Shelf) loadBuiltIn(fsys fs.FS) (problems []error) {
	folder := worldfile.FolderOf(fsys)
	if err := folder.List(); err != nil {
		return []error{err}
	}
	add := func(world *World, err error) {
		if err != nil {
			problems = append(problems, err)
			return
		}
		s.builtIn[world.Layout.Name] = entry{layout: world.Layout}
	}
	adventures, _ := adventure.Sources(folder)
	for _, source := range adventures {
		add(fromAdventure(source.Load()))
	}
	for _, name := range folder.Subfolders {
		add(LoadBuiltIn(fsys, name))
	}
	return problems
}

// ShelfOf offers one world.
func ShelfOf(layout *content.Layout) *Shelf {
	s := new(Shelf)
	s.fromFiles.Store(&worldSet{layout.Name: {layout: layout}})
	return s
}

func (s *Shelf) fileWorlds() worldSet {
	if s == nil {
		return nil
	}
	return *s.fromFiles.Load()
}

// Get returns the world of that name, or nil.
func (s *Shelf) Get(name string) *content.Layout {
	built := s.built()
	if layout, isBuilt := built.layouts[name]; isBuilt {
		return layout
	}
	layout := s.fileWorlds()[name].layout
	if layout == nil || len(built.adopters) > 0 && built.adopters[s.fileKey(layout)] != "" {
		return nil
	}
	return layout
}

// All returns the host's worlds in order of name, and then the built-in ones.
// In that order, a short form of a name finds the host's world first.
func (s *Shelf) All() []*content.Layout {
	names := slices.AppendSeq(slices.Collect(maps.Keys(s.fileWorlds())), maps.Keys(s.built().layouts))
	slices.Sort(names)
	var hosts, builtIn []*content.Layout
	for _, name := range slices.Compact(names) {
		switch layout := s.Get(name); {
		case layout == nil:
		case s.IsBuiltIn(layout):
			builtIn = append(builtIn, layout)
		default:
			hosts = append(hosts, layout)
		}
	}
	return append(hosts, builtIn...)
}

// IsBuiltIn reports whether a world comes with the server.
func (s *Shelf) IsBuiltIn(layout *content.Layout) bool {
	return s != nil && s.builtIn[layout.Name].layout == layout
}

// BuiltInNames returns the sorted names of the worlds that come with the server, even those that are hidden.
func (s *Shelf) BuiltInNames() []string { return slices.Sorted(maps.Keys(s.builtIn)) }

// StorageKey returns the key under which a realm's characters and rooms are stored. For a host's realm that is its name.
// A built-in realm has a key that no name can equal, so its characters never pass to a host's world that hides it.
//
// If the shelf's folder is itself a classic world, the key is that folder's name, such as "world". The characters then
// stay with it when the server's tree, which names the realm, is moved or renamed.
//
// An adopted realm keeps the key that it had in the folder.
func (s *Shelf) StorageKey(layout *content.Layout) string {
	built := s.built()
	if _, isBuilt := built.layouts[layout.Name]; isBuilt && !s.IsBuiltIn(layout) {
		return cmp.Or(built.adoptedKeys[layout.Name], layout.Name)
	}
	return s.fileKey(layout)
}

// fileKey returns the storage key of a world that is built in or in the folder.
func (s *Shelf) fileKey(layout *content.Layout) string {
	if s.IsBuiltIn(layout) {
		return "built-in:" + layout.Name
	}
	return s.folderKey(layout.Name)
}

func (s *Shelf) folderKey(name string) string {
	if s == nil {
		return name
	}
	if treeName := s.treeName.Load(); treeName != nil && *treeName == name {
		return native.NameOf(s.dir)
	}
	return name
}

// IsInFolder reports whether a world of that name has been loaded from the host's folder.
func (s *Shelf) IsInFolder(name string) bool { return s.fileWorlds()[name].path != "" }

// Claims reports whether a name belongs to a built-in world or to one in the folder, even one that does not load, or is the
// storage key of an adopted realm.
func (s *Shelf) Claims(name string) bool {
	names := s.folderNames.Load()
	return s.fileWorlds()[name].layout != nil || names != nil && slices.Contains(*names, name) || s.built().adopters[name] != ""
}
