package world

import (
	"log/slog"
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/games/catacomb"
	"catacomb/internal/store"
	"catacomb/internal/store/storetest"
	"catacomb/internal/wire"
)

func TestEveryZoneIsAdoptedThoughItTakesSeveralBatches(t *testing.T) {
	const zones = 520
	db, err := store.Open(t.Context(), storetest.NewDir(t))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	start := func(node wire.NodeID, dead ...wire.NodeID) *World {
		w := New(Config{Size: 5, Capacity: 1, Store: db, Node: node, Grace: wire.TicketLifetime, Log: slog.New(slog.DiscardHandler)})
		if err := w.Recover(t.Context(), dead); err != nil {
			t.Fatal(err)
		}
		return w
	}
	stop := func(w *World) {
		t.Helper()
		if err := w.saveAll(); err != nil || len(w.zones.byID) != zones {
			t.Fatalf("node %d has %d zones of %d, and stops with %v", w.config.Node, len(w.zones.byID), zones, err)
		}
	}
	first := start(1)
	for id := range game.HeroID(zones) {
		first.admit(id+1, game.Spec{Kind: catacomb.Shared})
	}
	stop(first)
	// A lone server adopts the zones of its last run as it starts.
	stop(start(2, 1))

	running := start(3)
	running.updateCluster(&wire.Query{AdoptZonesOf: []wire.NodeID{2}})
	for range 2 {
		running.now += game.Second
		if err := running.journal.CommitIfDue(); err != nil {
			t.Fatal(err)
		}
		running.finishCommit(<-running.journal.Results())
	}
	stop(running)
}
