package build

import (
	"context"
	"time"

	"catacomb/internal/games/realm"
	"catacomb/internal/store"
)

// idleTimeout is how long a process keeps its copy of a draft that nobody asks about.
//
// The draft's layout leaves the shelf with it. A zone that is still open plays on in the layout that it has.
// Nothing enters a draft or tells of a change to it without a Refresh, which puts a layout on the shelf again.
const idleTimeout = 5 * time.Minute

// withDraft gives work a draft that is up to date, and that nothing else in this process touches meanwhile.
func (w *Workshop) withDraft(ctx context.Context, row store.Draft, work func(*draft) error) error {
	d := w.retain(row.Name)
	defer w.release(row.Name, d)
	if err := d.lock.acquire(ctx); err != nil {
		return err
	}
	defer d.lock.release()
	if err := d.sync(ctx, row); err != nil {
		return err
	}
	return work(d)
}

func (w *Workshop) retain(name string) *draft {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.drafts == nil {
		w.drafts = make(map[string]*draft)
	}
	if w.drafts[name] == nil {
		w.drafts[name] = &draft{service: w}
	}
	d := w.drafts[name]
	d.users++
	d.cancelEviction()
	return d
}

func (w *Workshop) release(name string, d *draft) {
	w.mu.Lock()
	defer w.mu.Unlock()
	d.users--
	switch {
	case d.users > 0:
	case w.drafts[name] == d:
		w.scheduleEviction(name, d)
	case w.drafts[name] == nil:
		// The draft was deleted while it was in use, and that use may have shelved it again.
		w.evict(name)
	}
}

func (w *Workshop) scheduleEviction(name string, d *draft) {
	var timer *time.Timer
	timer = time.AfterFunc(idleTimeout, func() {
		w.mu.Lock()
		defer w.mu.Unlock()
		// The timer may have fired just before it was cancelled.
		if d.eviction == timer {
			w.evict(name)
		}
	})
	d.eviction = timer
}

func (d *draft) cancelEviction() {
	if d.eviction != nil {
		d.eviction.Stop()
		d.eviction = nil
	}
}

// forget drops all that this process has of a draft that has been deleted.
func (w *Workshop) forget(name string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.evict(name)
}

// evict needs the workshop's mutex to be held.
func (w *Workshop) evict(name string) {
	if d := w.drafts[name]; d != nil {
		d.cancelEviction()
	}
	delete(w.drafts, name)
	w.Shelf.Drafts.Open(realm.DraftOf(name).World, nil)
}
