package shelf

import (
	"sync"

	"catacomb/internal/content"
)

// Drafts passes the layouts of drafts from their builders to the world actor. Only the actor may read a layout
// once it has been handed over. The lock is held only to move pointers, so the actor never waits long for it.
type Drafts struct {
	mutex  sync.Mutex
	byName map[string]openDraft
}

type openDraft struct {
	layout *content.Layout
	// patches have been handed over, and are not yet applied.
	patches []*content.Patch
}

// Open hands over a whole layout, or takes the draft away if layout is nil.
func (d *Drafts) Open(name string, layout *content.Layout) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if layout == nil {
		delete(d.byName, name)
		return
	}
	if d.byName == nil {
		d.byName = make(map[string]openDraft)
	}
	d.byName[name] = openDraft{layout: layout}
}

// Amend hands over a patch for a draft that is open.
func (d *Drafts) Amend(name string, patch *content.Patch) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if draft, isOpen := d.byName[name]; isOpen {
		d.byName[name] = openDraft{draft.layout, append(draft.patches, patch)}
	}
}

// Latest applies the waiting patches and returns the layout. Only the actor may call it.
// If the layout has changed, the actor must update the draft's zone before anything else reads that.
func (d *Drafts) Latest(name string) (layout *content.Layout, isChanged bool) {
	d.mutex.Lock()
	draft, isOpen := d.byName[name]
	if isOpen {
		d.byName[name] = openDraft{layout: draft.layout}
	}
	d.mutex.Unlock()
	for _, patch := range draft.patches {
		draft.layout.Apply(patch)
	}
	return draft.layout, draft.patches != nil
}
