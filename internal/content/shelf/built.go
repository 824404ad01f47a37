package shelf

import (
	"maps"
	"slices"

	"catacomb/internal/content"
)

// builtRealms holds the realms that are kept in the database. It never changes once a shelf has stored it.
type builtRealms struct {
	// layouts has nil for an adopted realm that is withdrawn. The folder's version must stay hidden then, because the
	// characters have moved on from it.
	layouts map[string]*content.Layout
	// adoptedKeys maps the name of each adopted realm to its storage key, and adopters maps the key back to the name.
	// The folder's world is hidden by its key, since renaming a classic server's tree changes only the world's name.
	adoptedKeys, adopters map[string]string
}

func (s *Shelf) built() builtRealms {
	if s == nil || s.published.Load() == nil {
		return builtRealms{}
	}
	return *s.published.Load()
}

// SetBuilt offers a realm that is kept in the database, or withdraws it if layout is nil. While it is on offer, it hides
// any other world of its name.
//
// If the realm was adopted from the folder, adoptedKey is its storage key. The folder's world then stays hidden until
// SetBuilt is called with no key.
func (s *Shelf) SetBuilt(name string, layout *content.Layout, adoptedKey string) {
	s.publishMutex.Lock()
	defer s.publishMutex.Unlock()
	old := s.built()
	next := builtRealms{make(map[string]*content.Layout), make(map[string]string), make(map[string]string)}
	maps.Copy(next.layouts, old.layouts)
	maps.Copy(next.adoptedKeys, old.adoptedKeys)
	delete(next.layouts, name)
	delete(next.adoptedKeys, name)
	if layout != nil || adoptedKey != "" {
		next.layouts[name] = layout
	}
	if adoptedKey != "" {
		next.adoptedKeys[name] = adoptedKey
	}
	for adopter, key := range next.adoptedKeys {
		next.adopters[key] = adopter
	}
	s.published.Store(&next)
}

// isAdopted reports whether an adopted realm has taken the place of the folder's world of that name.
func (s *Shelf) isAdopted(name string) bool {
	built := s.built()
	return built.adoptedKeys[name] != "" || built.adopters[s.folderKey(name)] != ""
}

// Superseded returns the names of the folder's worlds that are not offered because they have been adopted.
func (s *Shelf) Superseded() (names []string) {
	for _, name := range slices.Sorted(maps.Keys(s.fileWorlds())) {
		if s.IsInFolder(name) && s.isAdopted(name) {
			names = append(names, name)
		}
	}
	return names
}
