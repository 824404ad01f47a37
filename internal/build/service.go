// Package build keeps the realms that are built in the game and stored in the database: their drafts, who may change
// them, their history, and which revision is published. Sessions, the web editor and the admin console call it.
//
// The database holds the true state. Each process keeps a copy of the drafts that it has lately been asked about, and
// brings a copy up to date before every use. A change is worked out on its builder's goroutine and saved as the next
// revision. Only then is it handed to the zone, as a patch.
package build

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"catacomb/internal/content/shelf"
	"catacomb/internal/game"
	"catacomb/internal/games/realm"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// A Service carries out builders' requests. It is safe for use by many goroutines.
type Service struct {
	Store *store.Store
	Shelf *shelf.Shelf
	World wire.World
	Log   *slog.Logger
	// AnyoneMayBuild is true if every registered hero may build. An admin must then approve what they publish.
	AnyoneMayBuild bool
	// HostsZones is true if this process runs zones.
	HostsZones bool

	// mu guards drafts.
	mu     sync.Mutex
	drafts map[string]*draft

	// loading lets only one realm be loaded at a time, which bounds the memory that loading takes. It also guards loadedEditions.
	loading        lock
	loadedEditions map[string]loadedEdition
}

// A Builder is the hero or admin who makes a request.
type Builder struct {
	ID      game.HeroID
	Name    string
	IsAdmin bool

	// Speaker identifies the builder's connection, so that a mute of its key or address applies too. It may be empty.
	Speaker permit.Caller
}

// A Refusal is an error for the builder to read, and means that nothing was changed. Any other error comes from the database.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refuse formats a Refusal.
func Refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

func (s *Service) db() store.Drafts { return s.Store.Drafts() }

// findDraft returns the row of a draft that the builder may work on.
func (s *Service) findDraft(ctx context.Context, who Builder, name string) (store.Draft, error) {
	row, _, err := s.findAccess(ctx, who, name)
	return row, err
}

// findAccess returns the row of a draft, and what the builder may change in it. It gives the same refusal for another
// builder's draft as for a draft that does not exist, so that nobody can probe for names.
func (s *Service) findAccess(ctx context.Context, who Builder, name string) (store.Draft, store.Access, error) {
	row, err := s.db().Named(ctx, name)
	switch {
	case errors.Is(err, store.ErrNotFound) && who.IsAdmin:
		return row, store.Access{}, Refuse("No realm called %s has been built in the game.", name)
	case err == nil && who.IsAdmin:
		return row, store.Access{HasWholeRealm: true}, nil
	}
	var members []store.Member
	if err == nil {
		members, err = s.db().Members(ctx, row.ID)
	}
	if i := slices.IndexFunc(members, func(m store.Member) bool { return m.ID == who.ID }); i >= 0 {
		return row, members[i].Access, err
	}
	if err == nil || errors.Is(err, store.ErrNotFound) {
		err = Refuse("You are not a builder of any realm called %s.", name)
	}
	return row, store.Access{}, err
}

// Prepare makes every world node load a draft, so that a builder can enter it.
func (s *Service) Prepare(ctx context.Context, who Builder, name string) error {
	if _, err := s.findDraft(ctx, who, name); err != nil {
		return err
	}
	return s.announce(ctx, wire.Query{World: realm.DraftOf(name).World})
}

// announce makes every node, starting with this one, reload a world from the database.
func (s *Service) announce(ctx context.Context, q wire.Query) error {
	if err := s.Refresh(ctx, q.World); err != nil {
		return err
	}
	q.Op = wire.Reload
	answer, err := s.World.Ask(ctx, q)
	if err == nil && answer.Refusal != "" {
		err = errors.New("on a world node: " + answer.Refusal)
	}
	return err
}

// announceGrace is how much longer announceSaved waits for the nodes once a command has been cancelled.
const announceGrace = 2 * time.Second

// announceSaved announces a change that is already in the database. The change stands even if its builder leaves or a
// node fails, so an error is only logged.
func (s *Service) announceSaved(ctx context.Context, q wire.Query) {
	detached, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	// The builder may have gone because the server is stopping, so the wait for the nodes must then be short.
	defer context.AfterFunc(ctx, func() {
		select {
		case <-time.After(announceGrace):
			cancel()
		case <-detached.Done():
		}
	})()
	if err := s.announce(detached, q); err != nil {
		s.Log.Error("a change is saved, but a node has not taken it up", "world", q.World, "error", err)
	}
}

// Refresh reloads one world from the database. The world may be a draft or a published realm, and "" means every
// published realm.
func (s *Service) Refresh(ctx context.Context, world string) error {
	name, isDraft := strings.CutPrefix(world, realm.DraftPrefix)
	if world == "" {
		return s.shelveAll(ctx)
	}
	row, err := s.db().Named(ctx, name)
	switch {
	case errors.Is(err, store.ErrNotFound):
		s.forget(name)
		return s.shelve(ctx, store.Draft{Name: name})
	case err != nil:
		return err
	case !isDraft:
		return s.shelve(ctx, row)
	case !s.HostsZones:
		return nil
	}
	return s.withDraft(ctx, row, func(*draft) error { return nil })
}
