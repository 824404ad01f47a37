package world

import (
	"strings"
	"testing"
	"time"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/nativetest"
	"catacomb/internal/content/shelf"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/games"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// startHollow returns a world in whose realm heroes 1 and 2 stand, and the time just before hero 1 dropped their bread.
func startHollow(t *testing.T) (w *World, ann, bob *wire.Link, before game.Tick) {
	hollow, err := native.LoadFS(nativetest.Hollow(), "hollow")
	must(t, err)
	w = startWorld(t, openStore(t), shelf.ShelfOf(hollow.Layout), 1)
	w.now = game.Tick(time.Now().UnixMilli())
	ann = w.admit(1, games.Visited("hollow"))
	bob = w.admit(2, games.Visited("hollow"))
	w.commit()
	w.commit()
	w.do(ann, "drop", "bread")
	return w, ann, bob, w.now
}

// rollBackWhile rolls hero 1 back, and calls meanwhile after the commit that reads their history has been sent.
func (w *World) rollBackWhile(t *testing.T, to game.Tick, meanwhile func()) *game.RollbackReport {
	answer := make(chan wire.Answer, 1)
	request := &game.RollbackRequest{Hero: 1, Name: "Ann", To: to}
	w.handle(envelope{query: &wire.Query{Op: wire.RollBack, World: "hollow", Rollback: request}, answer: answer})
	w.now += game.Second
	w.finishBurst()
	meanwhile()
	w.commit()
	if len(answer) > 0 {
		t.Fatalf("the answer came before the rollback was saved: %+v", (<-answer).Rollback)
	}
	w.commit()
	w.commit()
	if len(answer) == 0 {
		t.Fatal("there is no answer")
	}
	return (<-answer).Rollback
}

func TestARollbackSeesWhatAnotherHeroDoesWhileTheHistoryIsRead(t *testing.T) {
	w, _, bob, before := startHollow(t)
	report := w.rollBackWhile(t, before, func() {
		w.do(bob, "take", "bread")
		w.do(bob, "junk", "funeral bread")
	})
	if report.IsChanged || len(report.Standing) != 1 || report.Standing[0].Passed == 0 {
		t.Errorf("the report is %+v", report)
	}
}

func TestARollbackFindsAHeroWhoLeavesWhileTheHistoryIsRead(t *testing.T) {
	w, ann, _, before := startHollow(t)
	report := w.rollBackWhile(t, before, func() {
		w.do(ann, "remove", "sword")
		w.do(ann, "junk", "short sword")
		w.do(ann, game.Leave, "")
	})
	if len(report.Returned) != 1 || !strings.Contains(report.Returned[0], "sword") {
		t.Errorf("the report is %+v", report)
	}
	received(ann)
	w.handleRequest(ann, wire.Request{Op: wire.Enter, Entry: &wire.Entry{Spec: games.Visited("hollow")}})
	w.commit()
	if text, _ := received(ann); !strings.Contains(text, "sword again") {
		t.Errorf("the hero reads %q", text)
	}
}

func TestAHistoryIsTrimmedPrunedAndErased(t *testing.T) {
	w, ann, _, _ := startHollow(t)
	db := w.config.Store
	entriesOf := func(hero game.HeroID) int {
		records, err := db.Characters().History(t.Context(), store.Visitor{Hero: hero, Realm: "hollow"}, 100)
		must(t, err)
		return len(records)
	}
	w.do(ann, "take", "bread")
	w.commit()
	if n := entriesOf(1); n != 3 {
		t.Fatalf("there are %d entries", n)
	}
	w.journal.SaveHistory("hollow", []game.HistoryEntry{{Hero: 1, Number: game.HistorySize + 1000, Size: 1000, At: w.now}})
	w.commit()
	if n := entriesOf(1); n != 1 {
		t.Errorf("a full history has kept %d entries", n)
	}
	must(t, db.DeleteHero(t.Context(), 1))
	must(t, db.Prune(t.Context(), time.Now().Add(store.HistoryLifetime-time.Hour)))
	if entriesOf(1) != 0 || entriesOf(2) != 1 {
		t.Errorf("the erased hero has %d entries, and the other %d", entriesOf(1), entriesOf(2))
	}
	must(t, db.Prune(t.Context(), time.Now().Add(store.HistoryLifetime+time.Hour)))
	if n := entriesOf(2); n != 0 {
		t.Errorf("%d entries have outlived their time", n)
	}
}

func TestAThingThatAScriptHasTakenHasNoLastHero(t *testing.T) {
	w, _, _, _ := startHollow(t)
	w.commit()
	records, err := w.config.Store.Characters().History(t.Context(), store.Visitor{Hero: 1, Realm: "hollow"}, 1)
	must(t, err)
	drop, err := history.Decode(records[0])
	must(t, err)
	bread := drop.Lost[0].ID
	w.journal.SavePassedOn("hollow", []entity.ID{bread})
	w.commit()
	holder, err := w.config.Store.Characters().LastHolder(t.Context(), store.RealmThing{Realm: "hollow", ID: bread})
	if holder != "a script" || err != nil {
		t.Errorf("the last holder is %q, with the error %v", holder, err)
	}
}
