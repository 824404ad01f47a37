package shelf

import (
	"maps"
	"slices"

	"catacomb/internal/content/worldfile"
)

// ReloadKeeping is Reload, except that the world in which heroes start stays on offer if its files have gone.
func (s *Shelf) ReloadKeeping(start string) (changed []string, problems []error) {
	before := s.stock()[start]
	changed, problems = s.Reload()
	if before.layout == nil || s.Get(start) != nil {
		return changed, problems
	}
	s.reloading.Lock()
	defer s.reloading.Unlock()
	next := maps.Clone(s.stock())
	next[start] = before
	s.current.Store(&next)
	cause := "the --start world " + worldfile.Quote(start) + " has gone, and the server cannot start again without it"
	problems = append(problems, worldfile.At(before.path, 0, cause, "put it back, or change --start"))
	return slices.DeleteFunc(changed, func(name string) bool { return name == start }), problems
}
