package realm

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/games/realm/state"
)

// rollbackSetUps let a transcript see a history and roll it back.
func rollbackSetUps() []gametest.Directive {
	var mark game.Tick
	rollBack := func(s *gametest.Stage, request game.RollbackRequest) {
		s.Now++
		report := s.RollBack(request)
		s.Now++
		if report.Refusal != "" {
			fmt.Fprintf(&s.Out, "  refused: %s\n", report.Refusal)
		}
		for _, other := range report.Others {
			fmt.Fprintf(&s.Out, "  changed: %s\n", other)
		}
		for _, change := range report.Standing {
			fmt.Fprintf(&s.Out, "  stands: %s: %s\n", change.What, change.Why)
		}
		if report.ProgressKeptBy != 0 {
			fmt.Fprintln(&s.Out, "  progress is kept")
		}
	}
	return []gametest.Directive{
		gametest.On(`mark the time`, func(s *gametest.Stage, _ gametest.Args) {
			s.Now++
			mark = s.Now
		}),
		gametest.On(`roll (\w+) back`, func(s *gametest.Stage, a gametest.Args) {
			rollBack(s, game.RollbackRequest{Name: a[1], To: mark, When: "the mark"})
		}),
		gametest.On(`undo the rollback of (\w+)`, func(s *gametest.Stage, a gametest.Args) {
			rollBack(s, game.RollbackRequest{Name: a[1], Undo: true})
		}),
		gametest.On(`the floor of (\S+) is cleared`, func(s *gametest.Stage, a gametest.Args) { clearFloor(s, content.RoomID(a[1])) }),
		gametest.On(`the history of (\w+)`, func(s *gametest.Stage, a gametest.Args) {
			for _, record := range s.History(a[1]).Records {
				c := record.(*history.Change)
				fmt.Fprintf(&s.Out, "  %s: [%s]\n", c.DescribeCause(), strings.Join(append(c.Transfers(), c.Notes...), ", "))
			}
		}),
	}
}

func clearFloor(s *gametest.Stage, id content.RoomID) {
	r := actions.In(s.Zone)
	room := r.Room(id)
	for _, f := range slices.Clone(room.Floor) {
		if !f.Placed {
			r.RemoveFromFloor(room, f.ID)
		}
	}
}

// An auditor watches every thing and coin in a realm from outside, without reading any history.
type auditor struct {
	*gametest.Stage
	// heldLast has the hero with whom each thing was last seen.
	heldLast map[entity.ID]string
	// wasSold has the things whose last holder sold them.
	wasSold map[entity.ID]bool
	// coins is all the money in the realm at the start. Only quests and sales add to it, and sales counts what those have paid.
	coins, sales int
}

// audit fails the test if any thing is in two places. It returns who has each thing, which is "" for the realm itself.
func (a *auditor) audit() map[entity.ID]string {
	owners := make(map[entity.ID]string)
	rings := 0
	var visit func(owner string, things []game.Thing)
	visit = func(owner string, things []game.Thing) {
		for _, t := range things {
			if other, isDoubled := owners[t.ID]; isDoubled {
				a.Fatalf("the %s is with both %q and %q", t.Kind, owner, other)
			}
			owners[t.ID] = owner
			if t.Kind == "ring" && !t.Placed {
				rings++
			}
			visit(owner, state.Contents(t))
		}
	}
	coins, earned, ringsEarned := 0, 0, 0
	for _, h := range a.Zone.Heroes {
		c := state.Of(h)
		visit(h.Name, slices.Concat(h.Worn, h.Pack, c.Overflow))
		if h.Gold < 0 || c.Balance < 0 {
			a.Fatalf("%s is in debt", h.Name)
		}
		coins += h.Gold + c.Balance
		for _, p := range c.Quests.All() {
			if reward := a.Zone.Layout.Realm.Quest(p.Quest).Reward; p.Done {
				earned += reward.Coins
				ringsEarned += len(reward.Items)
			}
		}
	}
	for _, room := range actions.In(a.Zone).Rooms() {
		for _, f := range room.Floor {
			visit("", []game.Thing{f.Thing})
		}
		for _, m := range room.Monsters {
			visit("", slices.Concat(m.Carries, m.Resells))
			coins += m.Gold + m.Stolen
		}
	}
	if rings > ringsEarned {
		a.Fatalf("there are %d rings, from %d finished quests", rings, ringsEarned)
	}
	if a.coins == 0 {
		a.coins = coins
	}
	if coins > a.coins+a.sales+earned {
		a.Fatalf("there are %d coins, from %d at the start, %d in sales and %d in rewards", coins, a.coins, a.sales, earned)
	}
	for id, owner := range owners {
		if owner != "" {
			a.heldLast[id] = owner
			delete(a.wasSold, id)
		}
	}
	return owners
}

func (a *auditor) play(line string) {
	before := a.audit()
	from := a.Out.Len()
	a.Out.WriteString(line + "\n")
	a.Do(line)
	hasSold := false
	for _, m := range receipt.FindAllStringSubmatch(a.Out.String()[from:], -1) {
		if m[2] == "sell" {
			hasSold = true
			price, _ := strconv.Atoi(m[5])
			a.sales += price
		}
	}
	after := a.audit()
	for id, owner := range before {
		if hasSold && owner != "" && after[id] == "" {
			a.wasSold[id] = true
		}
	}
}

// rollBack fails the test if the hero gets a thing that they sold or that another has held since, or if anyone else loses one.
func (a *auditor) rollBack(request game.RollbackRequest) *game.RollbackReport {
	before := a.audit()
	heldLast, wasSold := maps.Clone(a.heldLast), maps.Clone(a.wasSold)
	report := a.RollBack(request)
	fmt.Fprintf(&a.Out, "%+v\n%+v\n", request, report)
	a.Now++
	after := a.audit()
	for id, owner := range after {
		if _, existed := before[id]; !existed && (owner != request.Name || heldLast[id] != owner || wasSold[id]) {
			a.Fatalf("%q has thing %d, which %s held last (sold: %t)", owner, id, heldLast[id], wasSold[id])
		}
	}
	for id, owner := range before {
		if now, exists := after[id]; owner != request.Name && (!exists || now != owner) {
			a.Fatalf("thing %d has left %q", id, owner)
		}
	}
	return report
}

// belongings describes all that a rollback and its undo must leave as it was.
func (a *auditor) belongings(name string) string {
	h := a.Hero(name)
	var ids []entity.ID
	for id, owner := range a.audit() {
		if owner == name {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return fmt.Sprint(ids, h.Gold+state.Of(h).Balance, h.Level, h.Experience, state.Of(h).Quests.All())
}

func randomDealing(s *gametest.Stage, dice *game.Dice) string {
	h := gametest.Pick(dice, s.Zone.Heroes...)
	thing, name := "pie", "pie"
	if held := state.Held(h); len(held) > 0 {
		picked := gametest.Pick(dice, held...)
		thing, name = picked.ID.Ref(), h.Item(picked).Name
	}
	friend := gametest.Pick(dice, heroNames...)
	lines := []string{
		"drop " + thing, "junk " + name, "give " + thing + " to " + friend, "put " + thing + " in sack",
		"take all", "take all from sack", fmt.Sprintf("give %d coins to %s", dice.Roll(1, max(1, h.Gold)), friend),
	}
	switch h.Room {
	case "village/forge":
		lines = append(lines, "buy pie", "buy sack", "sell "+thing, "sell "+thing, "deposit 9", "withdraw all", "talk smith", "go south")
	case "village/barn":
		lines = []string{"attack rat", "take all", "take all", "go west"}
	case "village/green":
		lines = append(lines, "talk reeve", "talk reeve", "go north", "go north")
	default:
		lines = append(lines, "recall")
	}
	return h.Name + "> " + gametest.Pick(dice, lines...)
}

func TestRandomPlayRollbacksAndUndosDoubleNothing(t *testing.T) {
	layout := edited(t, slices.Concat(noResets, []string{
		"buys = true", "buys = true\nbank = true", ", bound = true", "", `inside = ["ring"]`, `inside = ["pie"]`,
	})...)
	returned, undone := 0, 0
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			dice := game.Dice(seed + 1)
			s := gametest.NewStage(t, open(layout, int64(seed), game.Tick(seed%2)*gametest.Pace), setUps...)
			a := &auditor{Stage: s, heldLast: make(map[entity.ID]string), wasSold: make(map[entity.ID]bool)}
			defer func() {
				if out := s.Out.String(); t.Failed() {
					t.Log(out[max(0, len(out)-6000):])
				}
			}()
			for _, name := range heroNames {
				s.Do(name + " enters")
				s.Do(name + " has 60 gold")
				s.Do(name + "> talk reeve")
			}
			for _, room := range layout.Rooms {
				actions.In(s.Zone).Room(room.ID)
			}
			s.Now++
			times := []game.Tick{s.Now}
			for _, line := range []string{"go east", "attack rat", "attack rat", "take all", "go west", "talk reeve"} {
				s.Now++
				times = append(times, s.Now)
				a.play("Ann> " + line)
				a.play("wait for the fight")
			}
			for range 200 {
				s.Now++
				name := gametest.Pick(&dice, heroNames...)
				times = append(times, s.Now)
				recent := times[max(0, len(times)-gametest.Pick(&dice, 20, 300)):]
				request := game.RollbackRequest{Name: name, To: gametest.Pick(&dice, recent...)}
				switch n := dice.Roll(1, 100); {
				case n <= 6:
					returned += len(a.rollBack(request).Returned)
					if again := a.rollBack(request); again.IsChanged {
						t.Fatalf("the same rollback changed more: %+v", again)
					}
				case n <= 10:
					a.rollBack(game.RollbackRequest{Name: name, Undo: true})
				case n <= 14:
					if was := a.belongings(name); a.rollBack(request).IsChanged {
						a.rollBack(game.RollbackRequest{Name: name, Undo: true})
						undone++
						if now := a.belongings(name); now != was {
							t.Fatalf("%s had %s, and after an undo has %s", name, was, now)
						}
					}
				case n <= 17:
					clearFloor(s, s.Hero(name).Room)
					s.Rebase()
				case n <= 30:
					a.play(randomLine(s, &dice))
				default:
					a.play(randomDealing(s, &dice))
				}
			}
		})
	}
	if returned == 0 || undone == 0 {
		t.Errorf("only %d things were returned, and %d rollbacks undone", returned, undone)
	}
}
