// Package build keeps the realms whose home is the database: their drafts, who may
// change them, their history, and what of them players have.
//
// The database is the truth. Each process has a copy of the drafts that it has lately been asked
// about, and brings it up to date before every use. A change is worked out on its builder's
// goroutine and written as the next revision, and only then handed to the actor, as a patch.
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

// A Workshop is safe for use by many goroutines.
type Workshop struct {
	Store  *store.Store
	Shelf  *shelf.Shelf
	World  wire.World
	Log    *slog.Logger
	ForAll bool // every lasting hero may build, and an admin approves what they publish
	Hosts  bool // this process runs zones

	mu     sync.Mutex
	drafts map[string]*draft

	loading        lock // one realm is loaded at a time, which bounds what that takes
	loadedEditions map[string]edition
}

// A Builder is whoever asks.
type Builder struct {
	ID      game.HeroID
	Name    string
	IsAdmin bool

	// Speaker is what else their connection has shown, so that a mute of their key or address holds too. It may be empty.
	Speaker permit.Caller
}

// A Refusal is for the builder to read, and means that nothing was changed. Any other error is the database's.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Refuse makes one.
func Refuse(format string, args ...any) error { return Refusal(fmt.Sprintf(format, args...)) }

func (s *Workshop) db() store.Drafts { return s.Store.Drafts() }

// findDraft says the same of a draft that is another's as of one that does not exist.
func (s *Workshop) findDraft(ctx context.Context, who Builder, name string) (store.Draft, error) {
	row, err := s.db().Named(ctx, name)
	if err == nil && !who.IsAdmin {
		var members []store.Member
		members, err = s.db().Members(ctx, row.ID)
		if err == nil && !slices.ContainsFunc(members, func(m store.Member) bool { return m.ID == who.ID }) {
			err = store.ErrNotFound
		}
	}
	switch {
	case errors.Is(err, store.ErrNotFound) && who.IsAdmin:
		err = Refuse("No realm called %s has been built in the game.", name)
	case errors.Is(err, store.ErrNotFound):
		err = Refuse("You are not a builder of any realm called %s.", name)
	}
	return row, err
}

func (s *Workshop) withDraftNamed(ctx context.Context, who Builder, name string, work func(*draft) error) error {
	row, err := s.findDraft(ctx, who, name)
	if err != nil {
		return err
	}
	return s.withDraft(ctx, row, work)
}

// Prepare has every world node ready to take a builder into a draft.
func (s *Workshop) Prepare(ctx context.Context, who Builder, name string) error {
	if _, err := s.findDraft(ctx, who, name); err != nil {
		return err
	}
	return s.announce(ctx, wire.Query{World: realm.DraftOf(name).World})
}

// announce has every node, this one first, take up a world as the database now has it.
func (s *Workshop) announce(ctx context.Context, q wire.Query) error {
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

// announceGrace is how long the nodes are still waited for once a command has been cancelled.
const announceGrace = 2 * time.Second

// announceSaved is for what is already in the database, and so stands whatever becomes of its builder or of a node.
func (s *Workshop) announceSaved(ctx context.Context, q wire.Query) {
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

// Refresh takes up one world, a draft or what is published of one, or with "" all that are published.
func (s *Workshop) Refresh(ctx context.Context, world string) error {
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
	case !s.Hosts:
		return nil
	}
	return s.withDraft(ctx, row, func(*draft) error { return nil })
}
