package world

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"catacomb/internal/content/builtin"
	"catacomb/internal/content/native/starter"
	"catacomb/internal/content/shelf"
	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/store"
	"catacomb/internal/store/storetest"
	"catacomb/internal/wire"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openStore(t *testing.T) *store.Store {
	db, err := store.Open(t.Context(), storetest.NewDir(t))
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

func startWorld(t *testing.T, db *store.Store, worlds *shelf.Shelf, node wire.NodeID) *World {
	w := New(Config{Size: 5, Capacity: 8, Store: db, Node: node, Worlds: worlds, Log: slog.New(slog.DiscardHandler)})
	must(t, w.Recover(t.Context(), []wire.NodeID{node - 1}))
	return w
}

// commit saves what is waiting, as Run would within a second.
func (w *World) commit() {
	w.now += game.Second
	w.finishBurst()
	if result, wasSent := w.journal.Drain(); wasSent {
		w.finishCommit(result)
	}
	w.flush()
}

// visitSharedName takes hero 1 into whichever realm is called "realm", and returns their hero there.
func (w *World) visitSharedName() (*wire.Link, *game.Hero) {
	link := w.admit(1, games.Visited(builtin.Realm))
	w.commit()
	return link, w.roster.byID[1].realm.Hero(1)
}

// giveCoins marks a character so that a test can recognise it.
func (w *World) giveCoins(h *game.Hero, coins int) {
	h.Gold = coins
	w.saver.saveCharacters(w.roster.byID[h.ID].realm, []*game.Hero{h})
}

func TestCharactersStayWithTheirRealmWhenAHostsWorldTakesItsName(t *testing.T) {
	dir := t.TempDir()
	worlds, _ := shelf.NewShelf(builtin.Worlds, dir)
	w := startWorld(t, openStore(t), worlds, 1)
	reload := func() {
		worlds.Reload()
		w.handleQuery(&wire.Query{Op: wire.Reload})
		w.flush()
	}
	link, hero := w.visitSharedName()
	w.giveCoins(hero, 111)

	must(t, starter.Write(filepath.Join(dir, builtin.Realm)))
	reload()
	if text, _ := received(link); !strings.Contains(text, "has been withdrawn") {
		t.Errorf("the hero in the built-in realm is told %q", text)
	}
	_, hero = w.visitSharedName()
	if hero.Gold == 111 {
		t.Error("the built-in realm's character has passed to the host's world")
	}
	w.giveCoins(hero, 222)

	must(t, os.RemoveAll(filepath.Join(dir, builtin.Realm)))
	reload()
	if _, hero = w.visitSharedName(); hero.Gold != 111 {
		t.Errorf("back in the built-in realm the hero has %d coins", hero.Gold)
	}
}

func TestFormat4CharactersGoOnceToTheWorldThatHasTheirName(t *testing.T) {
	dir := t.TempDir()
	must(t, starter.Write(filepath.Join(dir, builtin.Realm)))
	withHosts, _ := shelf.NewShelf(builtin.Worlds, dir)
	withBuiltIn, _ := shelf.NewShelf(builtin.Worlds, "")
	for name, order := range map[string][2]*shelf.Shelf{"built in": {withBuiltIn, withHosts}, "host's": {withHosts, withBuiltIn}} {
		// Without Recover, a host's world stores its characters under the plain name, as format 4 did for both.
		db := openStore(t)
		must(t, db.AddNode(t.Context(), 1))
		old := New(Config{Store: db, Node: 1, Worlds: withHosts})
		_, hero := old.visitSharedName()
		old.giveCoins(hero, 111)
		must(t, old.saveAll())

		for i, worlds := range order {
			w := startWorld(t, db, worlds, wire.NodeID(2+i))
			if _, hero := w.visitSharedName(); (hero.Gold == 111) != (i == 0) {
				t.Errorf("with the %s world first, start %d finds %d coins", name, i+1, hero.Gold)
			}
			must(t, w.saveAll())
		}
	}
}
