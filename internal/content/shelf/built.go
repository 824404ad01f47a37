package shelf

import (
	"maps"
	"sync"

	"catacomb/internal/content"
)

// SetBuilt offers a realm whose home is the database, or with nil stops. It hides any other world of its name.
func (s *Shelf) SetBuilt(name string, layout *content.Layout) {
	s.building.Lock()
	defer s.building.Unlock()
	next := make(stock)
	maps.Copy(next, s.builtStock())
	next[name] = (shelved{layout: layout})
	if layout == nil {
		delete(next, name)
	}
	s.built.Store(&next)
}

func (s *Shelf) builtStock() stock {
	if s == nil || s.built.Load() == nil {
		return nil
	}
	return *s.built.Load()
}

// HasFiles reports whether a world of that name is built in, or comes from the folder.
func (s *Shelf) HasFiles(name string) bool { return s.stock()[name].layout != nil }

// Drafts passes them from their builders to the actor, which alone may read them afterwards.
// Its lock is held only to move pointers.
type Drafts struct {
	mu  sync.Mutex
	all map[string]openDraft
}

type openDraft struct {
	layout  *content.Layout
	patches []*content.Patch
}

// Open hands over a whole layout, or with nil takes the draft away.
func (d *Drafts) Open(name string, layout *content.Layout) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.all == nil {
		d.all = make(map[string]openDraft)
	}
	d.all[name] = (openDraft{layout: layout})
	if layout == nil {
		delete(d.all, name)
	}
}

// Amend hands over a patch to one that is open.
func (d *Drafts) Amend(name string, patch *content.Patch) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if open, isOpen := d.all[name]; isOpen {
		d.all[name] = openDraft{open.layout, append(open.patches, patch)}
	}
}

// Latest is for the actor. It applies what has been handed over, so any zone of the layout must then be fitted to it.
func (d *Drafts) Latest(name string) (_ *content.Layout, isChanged bool) {
	d.mu.Lock()
	open, isOpen := d.all[name]
	if isOpen {
		d.all[name] = openDraft{layout: open.layout}
	}
	d.mu.Unlock()
	for _, patch := range open.patches {
		open.layout.Apply(patch)
	}
	return open.layout, open.patches != nil
}
