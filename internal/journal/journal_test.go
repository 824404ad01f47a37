package journal

import (
	"errors"
	"log/slog"
	"reflect"
	"slices"
	"testing"
	"time"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest/well"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

func init() { game.Register(well.Game) }

const ann game.HeroID = 1

// A node is a journal with a clock that the test moves by hand.
type node struct {
	*Journal
	t    *testing.T
	time game.Tick
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openStore(t *testing.T) *store.Store {
	db, err := store.Open(t.Context(), t.TempDir())
	must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

// start returns a new node, and the zones that it adopts from the dead ones.
func start(t *testing.T, db *store.Store, id wire.NodeID, dead ...wire.NodeID) (*node, []store.SavedZone) {
	n := &node{t: t, time: game.Minute}
	n.Journal = New(db, id, slog.New(slog.DiscardHandler), &n.time)
	must(t, db.AddNode(t.Context(), id))
	result := n.CommitFirst(dead)
	must(t, result.Err)
	n.Committed(result)
	// The first regular commit is the hourly sweep.
	n.commitNext()
	return n, result.Zones
}

func (n *node) commitNext() (*Batch, Result) {
	n.time = max(n.time, n.NextDue())
	must(n.t, n.CommitIfDue())
	result := <-n.Results()
	return n.Committed(result), result
}

func (n *node) openWell() *Zone {
	z := n.Open(7, game.New(game.ZoneConfig{Spec: well.Game.Starts[0].Spec, Seed: 1}))
	n.play(z, game.Enter, "Ann")
	return z
}

func (n *node) play(z *Zone, kind game.InputKind, text string) game.Result {
	input := game.Input{Kind: kind, Hero: ann, Text: text}
	result := z.State.Step(n.time, input)
	z.AddStep(input)
	return result
}

func noWorlds(string) *content.Layout { return nil }

func TestAStepIsSentWithinHalfASecondAndAnUrgentOneAtOnce(t *testing.T) {
	n, _ := start(t, openStore(t), 1)
	n.time += game.Second
	n.openWell()
	if due := n.NextDue(); due != n.time+saveWithin {
		t.Errorf("at %d a step is due at %d", n.time, due)
	}
	n.time += 100
	if lag := n.Lag(); lag != 100*time.Millisecond {
		t.Errorf("the lag is %v", lag)
	}
	number := n.SaveNowFor(ann)
	if due := n.NextDue(); due != n.time {
		t.Errorf("at %d an urgent batch is due at %d", n.time, due)
	}
	batch, _ := n.commitNext()
	if batch.Number != number || !slices.Equal(batch.WaitingHeroes, []game.HeroID{ann}) || n.Lag() != 0 {
		t.Errorf("batch %d is committed for %v, with a lag of %v", batch.Number, batch.WaitingHeroes, n.Lag())
	}
	n.SaveNow()
	if due := n.NextDue(); due != n.time+saveGap {
		t.Errorf("at %d a second urgent batch is due at %d", n.time, due)
	}
}

func TestAFailedBatchIsKeptAndLaterStepsGoInTheNext(t *testing.T) {
	n, _ := start(t, openStore(t), 1)
	z := n.openWell()
	n.time = n.NextDue()
	must(t, n.CommitIfDue())
	<-n.Results()
	first := n.sent
	if n.Committed(Result{Err: errors.New("the disk is full")}) != nil {
		t.Fatal("a failed batch counts as committed")
	}
	n.play(z, "fish", "")
	if due := n.NextDue(); due != n.time+retryAfter || n.UnsentSteps() != 1 {
		t.Errorf("at %d the retry is due at %d, with %d steps unsent", n.time, due, n.UnsentSteps())
	}
	if again, _ := n.commitNext(); again != first {
		t.Errorf("the retry commits %+v", again)
	}
	if next, _ := n.commitNext(); next.Number != first.Number+1 || len(next.Zones[0].Steps) != 1 {
		t.Errorf("the next batch is %+v", next)
	}
}

func TestAnUnansweredCommitIsReportedOnce(t *testing.T) {
	n, _ := start(t, openStore(t), 1)
	n.SaveNow()
	n.time = n.NextDue()
	must(t, n.CommitIfDue())
	n.time += stuckAfter
	if first, second := n.CommitIfDue(), n.CommitIfDue(); first == nil || second != nil {
		t.Errorf("the errors are %v and %v", first, second)
	}
	<-n.Results()
}

// crash saves a well as a snapshot and one later step, and returns it as the next node finds it.
func crash(t *testing.T) (before *Zone, next *node, saved store.SavedZone) {
	db := openStore(t)
	n, _ := start(t, db, 1)
	before = n.openWell()
	n.commitNext()
	n.play(before, "fish", "")
	n.commitNext()
	next, zones := start(t, db, 2, 1)
	if len(zones) != 1 || len(zones[0].Steps) != 1 {
		t.Fatalf("the next node adopts %+v", zones)
	}
	return before, next, zones[0]
}

func TestAZoneIsRestoredFromItsSnapshotAndSteps(t *testing.T) {
	before, next, saved := crash(t)
	after, notice, err := next.Restore(saved, noWorlds)
	must(t, err)
	if notice != "" || !reflect.DeepEqual(after.State.Rules, before.State.Rules) || after.State.Hero(ann).Gold == 0 {
		t.Errorf("the rules are %+v, not %+v, and the notice is %q", after.State.Rules, before.State.Rules, notice)
	}
	if after.MatchPlace(ann, store.SavedPlace{Replay: 1}) || !after.MatchPlace(ann, saved.Places[ann]) {
		t.Error("the hero's run is not matched with their own place alone")
	}
}

func TestStepsOfAnotherVersionAreDroppedAndTheHeroIsTold(t *testing.T) {
	_, next, saved := crash(t)
	saved.Version++
	after, notice, err := next.Restore(saved, noWorlds)
	must(t, err)
	if notice != stepsLost || after.State.Hero(ann).Gold != 0 {
		t.Errorf("the hero has %d gold, and the notice is %q", after.State.Hero(ann).Gold, notice)
	}
}

func TestADamagedZoneIsAnErrorAndNotAPanic(t *testing.T) {
	_, next, saved := crash(t)
	for name, damage := range map[string]func(*store.SavedZone){
		"snapshot": func(z *store.SavedZone) { z.Snapshot = z.Snapshot[:len(z.Snapshot)/2] },
		"steps":    func(z *store.SavedZone) { z.Steps = [][]byte{[]byte("[{")} },
	} {
		damaged := saved
		damage(&damaged)
		if _, _, err := next.Restore(damaged, noWorlds); !errors.Is(err, errDamaged) {
			t.Errorf("damaged %s: %v", name, err)
		}
	}
}

func TestAParkedZoneIsFoundByALoginInTheSameBatch(t *testing.T) {
	n, _ := start(t, openStore(t), 1)
	n.openWell().Park()
	n.RequestResume(Login{Link: wire.NewLink(ann, nil)})
	if batch, result := n.commitNext(); len(batch.Logins) != 1 || len(result.Zones) != 1 {
		t.Errorf("%d logins find %d zones", len(batch.Logins), len(result.Zones))
	}
}

func TestARunEndsInTheBatchOfItsLastStep(t *testing.T) {
	n, _ := start(t, openStore(t), 1)
	z := n.openWell()
	n.play(z, "fish", "")
	number := z.Finish(store.FinishedRun{Run: game.Run{Hero: ann, Name: "Ann", Spec: z.State.Spec, Outcome: game.Won, Moves: 1}}, "The end.")
	batch, result := n.commitNext()
	if batch.Number != number || len(batch.Zones) != 1 || len(result.Runs) != 1 || batch.Epilogues[0] != "The end." || z.HasRun(ann) {
		t.Errorf("the run ends in batch %d, and the commit is %+v", number, batch)
	}
}

func TestReplaysAndRecapsAreBounded(t *testing.T) {
	n, _ := start(t, openStore(t), 1)
	z := n.openWell()
	z.MarkAway(ann)
	for range 2 * maxReplay {
		z.AddToReplays(wire.ForActor(wire.Notice{Words: "Drip."}), []game.HeroID{ann})
	}
	kept := z.replays[ann].unsaved
	if len(kept) != maxReplay+1 || kept[maxReplay] != replayFull || len(z.Missed(ann)) != maxMissed {
		t.Errorf("the replay has %d messages, and the recap %d", len(kept), len(z.Missed(ann)))
	}
}
