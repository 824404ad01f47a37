package shelf

import (
	"cmp"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"catacomb/internal/content"
	"catacomb/internal/content/classic"
	"catacomb/internal/content/native"
	"catacomb/internal/content/worldfile"
)

// A Shelf is the worlds on offer. Readers never wait, even during a reload, and
// a nil Shelf is an empty one.
type Shelf struct {
	dir       string
	fixed     stock // what a reload leaves alone
	standby   stock // built-in realms, which give way to a world that has their name
	current   atomic.Pointer[stock]
	claimed   atomic.Pointer[[]string] // names that the folder has a world for, whether it loads or not
	reloading sync.Mutex
	built     atomic.Pointer[stock] // in the game
	building  sync.Mutex

	Drafts Drafts
}

// A stock is worlds by name. It never changes once it is on a shelf.
type stock map[string]shelved

type shelved struct {
	layout *content.Layout
	path   string // of its rooms file or realm.toml, or "" if it is built in
}

// NewShelf offers the adventures in builtin and the realms in its subfolders, and the worlds in dir or its subfolders.
// Either may be empty. The errors are of the worlds that had to be left out.
func NewShelf(builtin fs.FS, dir string) (*Shelf, []error) {
	s := &Shelf{dir: dir, fixed: make(stock), standby: make(stock)}
	var problems []error
	if builtin != nil {
		in := &folder{fsys: builtin}
		if err := in.list(); err != nil {
			problems = append(problems, err)
		}
		sources, _ := in.sources()
		problems = append(problems, s.fixed.fill(sources, nil)...)
		for name, world := range s.fixed {
			s.fixed[name] = shelved{layout: world.layout}
		}
		for _, name := range in.subfolders {
			if world, err := LoadBuiltIn(builtin, name); err != nil {
				problems = append(problems, err)
			} else {
				s.standby[name] = shelved{layout: world.Layout}
			}
		}
	}
	first := maps.Clone(s.fixed)
	maps.Copy(first, s.standby)
	s.current.Store(&first)
	_, more := s.Reload()
	return s, append(problems, more...)
}

// ShelfOf offers one world.
func ShelfOf(layout *content.Layout) *Shelf {
	s := &Shelf{fixed: stock{layout.Name: {layout: layout}}}
	s.current.Store(&s.fixed)
	return s
}

func (s *Shelf) stock() stock {
	if s == nil {
		return nil
	}
	return *s.current.Load()
}

// Get returns the world of that name, or nil.
func (s *Shelf) Get(name string) *content.Layout {
	return cmp.Or(s.builtStock()[name].layout, s.stock()[name].layout)
}

// Claims reports whether a name is that of a built-in world, or of one in the folder, even one that does not load.
func (s *Shelf) Claims(name string) bool {
	claimed := s.claimed.Load()
	return s.HasFiles(name) || claimed != nil && slices.Contains(*claimed, name)
}

// All returns the worlds in order of name, but a built-in realm last, so that it takes no short form of another's name.
func (s *Shelf) All() (layouts []*content.Layout) {
	worlds := make(stock)
	maps.Copy(worlds, s.stock())
	maps.Copy(worlds, s.builtStock())
	var last []*content.Layout
	for _, name := range slices.Sorted(maps.Keys(worlds)) {
		if layout := worlds[name].layout; layout == s.standby[name].layout {
			last = append(last, layout)
		} else {
			layouts = append(layouts, layout)
		}
	}
	return append(layouts, last...)
}

// Reload reads the folder again, and names the worlds that were added, edited
// or removed. One that is unchanged, or no longer loads, keeps its Layout.
func (s *Shelf) Reload() (changed []string, problems []error) {
	if s == nil || s.dir == "" {
		return nil, nil
	}
	s.reloading.Lock()
	defer s.reloading.Unlock()

	old := s.stock()
	next := maps.Clone(s.fixed)
	top := onDisk(s.dir)
	if err := top.list(); err != nil {
		return nil, []error{err}
	}
	var claimed []string
	sources := top.candidates(false)
	if classic.IsWorldFolder(s.dir) {
		top.subfolders = nil // which are parts of that world
	}
	for _, name := range top.subfolders {
		sub := onDisk(top.pathOf(name))
		if err := sub.list(); err != nil {
			problems = append(problems, err)
			next.keepFolder(old, sub.path)
			claimed = append(claimed, worldfile.Slug(name))
		}
		sources = append(sources, sub.candidates(true)...)
	}
	problems = append(problems, next.fill(sources, old)...)
	next.addUnclaimed(s.standby, sources)
	for name := range s.builtStock() {
		if world, isHidden := next[name]; isHidden {
			problems = append(problems, worldfile.At(world.path, 0, "the name "+worldfile.Quote(name)+" belongs to a realm that was built in the game", "rename this, or delete that"))
		}
	}
	for _, source := range sources {
		if !source.guess {
			claimed = append(claimed, source.name())
		}
	}
	s.claimed.Store(&claimed)
	s.current.Store(&next)
	return differences(old, next), problems
}

// candidates returns what may be a world in the folder. A lone adventure in a subfolder is
// named after it, so that two editions of CaveRooms.txt can be offered side by side.
func (f *folder) candidates(isSubfolder bool) []source {
	named, guesses := f.sources()
	isClassic := isSubfolder && classic.IsWorld(f.path) || classic.IsWorldFolder(f.path)
	if isClassic || slices.ContainsFunc(f.files, native.IsRealmFile) { // any other text is its builder's notes
		return append(named, source{folder: f, file: native.RealmFileName, alone: true, realm: true})
	}
	for _, file := range f.files {
		if classic.IsAreaFile(file) {
			guesses = append(guesses, source{folder: f, file: file, realm: true})
		}
	}
	if len(named) == 1 && isSubfolder {
		named[0].alone = true
	}
	return append(named, guesses...)
}

// addUnclaimed leaves out even a world whose name is that of one which failed to load, since they would share characters.
func (st stock) addUnclaimed(worlds stock, sources []source) {
	for name, world := range worlds {
		if st[name].layout == nil && !slices.ContainsFunc(sources, func(s source) bool { return !s.guess && s.name() == name }) {
			st[name] = world
		}
	}
}

func (st stock) keepFolder(old stock, dir string) {
	for name, world := range old {
		if filepath.Dir(world.path) == dir {
			st[name] = world
		}
	}
}

// fill loads the sources. Those that were in the old stock go first, so that a
// new file cannot take the name of a world that is being played.
func (st stock) fill(sources []source, old stock) (problems []error) {
	var known, fresh []source
	for _, s := range sources {
		if old[s.name()].path == s.path() {
			known = append(known, s)
		} else {
			fresh = append(fresh, s)
		}
	}
	for i, s := range append(known, fresh...) {
		name := s.name()
		isKnown := i < len(known)
		world, err := s.load()
		if err == nil {
			err = st.checkName(s)
		}
		switch before := old[name].layout; {
		case err == nil && before != nil && before.Digest == world.Layout.Digest:
			st[name] = shelved{before, s.path()}
		case err == nil:
			st[name] = shelved{world.Layout, s.path()}
		case isKnown:
			st[name] = old[name]
			problems = append(problems, err)
		case !s.guess || world != nil || !isNoWorld(err):
			problems = append(problems, err)
		}
	}
	return problems
}

func (st stock) checkName(s source) error {
	name := s.name()
	fix := "rename the file"
	if s.alone {
		fix = "rename its folder"
	}
	switch other, taken := st[name]; {
	case taken && other.path == "":
		return worldfile.At(s.path(), 0, "the name "+worldfile.Quote(name)+" belongs to a built-in game", fix)
	case taken:
		return worldfile.At(s.path(), 0, "the name "+worldfile.Quote(name)+" belongs to "+other.path, fix)
	}
	return nil
}

func differences(old, next stock) (names []string) {
	both := maps.Clone(old)
	maps.Copy(both, next)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if old[name].layout != next[name].layout {
			names = append(names, name)
		}
	}
	return names
}
