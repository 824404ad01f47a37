package build

import (
	"context"
	"time"

	"catacomb/internal/games/realm"
	"catacomb/internal/store"
)

// idleTimeout is how long a process keeps its copy of a draft that nobody asks about.
//
// The draft's layout leaves the shelf together with the copy. A zone that is still open goes on with the layout that
// it has. Refresh puts a layout on the shelf again before anyone enters the draft or hears of a change to it.
const idleTimeout = 5 * time.Minute

// withDraft runs work on an up-to-date copy of a draft. Nothing else in this process touches the copy meanwhile.
func (s *Service) withDraft(ctx context.Context, row store.Draft, work func(*draft) error) error {
	d := s.retain(row.Name)
	defer s.release(row.Name, d)
	if err := d.lock.acquire(ctx); err != nil {
		return err
	}
	defer d.lock.release()
	if err := d.sync(ctx, row); err != nil {
		return err
	}
	return work(d)
}

// retain returns the copy of a draft, which may still be empty. The copy is not evicted until release is called.
func (s *Service) retain(name string) *draft {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.drafts == nil {
		s.drafts = make(map[string]*draft)
	}
	if s.drafts[name] == nil {
		s.drafts[name] = &draft{service: s}
	}
	d := s.drafts[name]
	d.users++
	d.cancelEviction()
	return d
}

func (s *Service) release(name string, d *draft) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d.users--
	switch {
	case d.users > 0:
	case s.drafts[name] == d:
		d.scheduleEviction(name)
	case s.drafts[name] == nil:
		// The draft was deleted while it was in use, and that use may have shelved it again.
		s.evict(name)
	}
}

func (d *draft) scheduleEviction(name string) {
	s := d.service
	var timer *time.Timer
	timer = time.AfterFunc(idleTimeout, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		// The timer may have fired just before it was cancelled.
		if d.eviction == timer {
			s.evict(name)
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

// forget drops this process's copy of a draft that has been deleted.
func (s *Service) forget(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.evict(name)
}

// evict drops the copy of a draft, and its layout. The caller must hold s.mu.
func (s *Service) evict(name string) {
	if d := s.drafts[name]; d != nil {
		d.cancelEviction()
	}
	delete(s.drafts, name)
	s.Shelf.Drafts.Open(realm.DraftOf(name).World, nil)
}
