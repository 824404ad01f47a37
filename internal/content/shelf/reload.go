package shelf

import (
	"maps"
	"path/filepath"
	"slices"

	"catacomb/internal/content/adventure"
	"catacomb/internal/content/classic"
	"catacomb/internal/content/native"
	"catacomb/internal/content/worldfile"
)

// Reload reads the folder again, and returns the names of the worlds that were added, edited or removed.
// A world that is unchanged, or that no longer loads, keeps the Layout that it had.
func (s *Shelf) Reload() (changed []string, problems []error) { return s.ReloadKeeping("") }

// ReloadKeeping is like Reload, but the world in which heroes start stays on offer even if its files have gone.
func (s *Shelf) ReloadKeeping(start string) (changed []string, problems []error) {
	if s == nil || s.dir == "" {
		return nil, nil
	}
	s.reloadMutex.Lock()
	defer s.reloadMutex.Unlock()

	r := &reload{old: s.fileWorlds(), next: make(worldSet), isAdopted: s.isAdopted}
	if err := r.readFolder(s.dir); err != nil {
		return nil, []error{err}
	}
	if classic.IsWorldFolder(s.dir) {
		s.treeName.Store(new(classic.NameOf(s.dir)))
		// The storage key is claimed too, so that no realm that is built in the game can share it.
		r.names = append(r.names, native.NameOf(s.dir))
	}
	for name, world := range s.builtIn {
		// A host's world hides a built-in one even while it fails to load, so that players are not sent to the wrong one.
		if r.next[name].layout == nil && !slices.Contains(r.names, name) {
			r.next[name] = world
		}
	}
	published := s.built().layouts
	for name := range published {
		if hidden, exists := r.next[name]; exists && !s.isAdopted(name) {
			cause := "the name " + worldfile.Quote(name) + " belongs to a realm that was built in the game"
			r.problems = append(r.problems, worldfile.At(hidden.path, 0, cause, "rename this, or delete that"))
		}
	}
	if before := r.old[start]; before.layout != nil && r.next[start].layout == nil && published[start] == nil {
		r.next[start] = before
		cause := "the --start world " + worldfile.Quote(start) + " has gone, and the server cannot start again without it"
		r.problems = append(r.problems, worldfile.At(before.path, 0, cause, "put it back, or change --start"))
	}
	s.folderNames.Store(&r.names)
	s.fromFiles.Store(&r.next)
	return slices.DeleteFunc(r.changedNames(), s.isAdopted), r.problems
}

// A reload is one reading of the host's folder.
type reload struct {
	old, next worldSet
	// names holds the name of every world in the folder, even one that does not load.
	names    []string
	problems []error
	// isAdopted reports whether a world has been adopted. Nobody plays its files, so a mistake in them is not a problem.
	isAdopted func(name string) bool
}

func (r *reload) readFolder(dir string) error {
	top := worldfile.FolderAt(dir)
	if err := top.List(); err != nil {
		return err
	}
	sources := findSources(top, false)
	if classic.IsWorldFolder(dir) {
		// The subfolders of a classic world are its own parts.
		top.Subfolders = nil
	}
	for _, name := range top.Subfolders {
		subfolder := worldfile.FolderAt(top.PathOf(name))
		if err := subfolder.List(); err != nil {
			r.problems = append(r.problems, err)
			r.names = append(r.names, worldfile.Slug(name))
			r.keepWorldsOf(subfolder.Path)
		}
		sources = append(sources, findSources(subfolder, true)...)
	}
	// Worlds that are already on offer go first, so that a new file cannot take the name of one that is being played.
	for _, s := range sources {
		if r.wasOffered(s) {
			r.load(s)
		}
	}
	for _, s := range sources {
		if !r.wasOffered(s) {
			r.load(s)
		}
	}
	return nil
}

func (r *reload) wasOffered(s source) bool { return r.old[s.name].path == s.path }

func (r *reload) keepWorldsOf(dir string) {
	for name, world := range r.old {
		if filepath.Dir(world.path) == dir {
			r.next[name] = world
		}
	}
}

func (r *reload) load(s source) {
	if !s.isGuess {
		r.names = append(r.names, s.name)
	}
	world, err := s.load()
	if err == nil {
		err = r.checkName(s)
	}
	switch before := r.old[s.name]; {
	case err == nil && r.wasOffered(s) && before.layout.Digest == world.Layout.Digest:
		r.next[s.name] = before
	case err == nil:
		r.next[s.name] = entry{world.Layout, s.path}
	case r.wasOffered(s):
		r.next[s.name] = before
	case s.isGuess && adventure.IsNotAWorld(err):
		return
	}
	if err != nil && !r.isAdopted(s.name) {
		r.problems = append(r.problems, err)
	}
}

func (r *reload) checkName(s source) error {
	other, isTaken := r.next[s.name]
	if !isTaken {
		return nil
	}
	fix := "rename the file"
	if s.isFolder {
		fix = "rename its folder"
	}
	return worldfile.At(s.path, 0, "the name "+worldfile.Quote(s.name)+" belongs to "+other.path, fix)
}

func (r *reload) changedNames() (names []string) {
	both := maps.Clone(r.old)
	maps.Copy(both, r.next)
	for _, name := range slices.Sorted(maps.Keys(both)) {
		if r.old[name].layout != r.next[name].layout {
			names = append(names, name)
		}
	}
	return names
}
