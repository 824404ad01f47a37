package realm

import (
	"flag"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
)

var (
	heroNames = []string{"Ann", "Bob", "Cy"}
	nouns     = strings.Fields("all key 2.key sack all.sack coffer ring lamp pie tail all.tail bill billhook sword bread notice trap rat hare magpie tusk reeve smith 1 2 forge den potato")
	// Each edit renames an id or changes a kind. Resets are put off, so that nothing new is made but by an edit.
	noResets = []string{"reset = 100", "reset = 604800"}
	edits    = [][]string{
		nil, {"sack", "poke"}, {"ring", "band"}, {"tail", "scut"}, {"barn", "byre"}, {"green", "common"}, {"hare", "coney"}, {"rat", "vole"}, {"den", "sett"},
		{"holds = 3", ""}, {`slot = "finger"`, `slot = "head"`}, {"count = 2", "count = 1"}, {"health = 40", "health = 4"}, {`"sack", "lamp"`, `"pie", "lamp"`},
	}
)

// A census is all the things and coins in a realm, or only its heroes'.
type census struct{ things, coins int }

func (c *census) add(things []game.Thing, placed state.Tally) {
	for _, t := range things {
		c.things++
		if t.Placed {
			placed[t.Kind]++
		}
		c.add(state.Contents(t), placed)
	}
}

func heldIn(z *game.Zone) (c census) {
	for _, h := range z.Heroes {
		c.add(slices.Concat(h.Pack, h.Worn, state.Of(h).Missing), nil) // A hero can have nothing that is Placed.
		c.coins += h.Gold
	}
	return c
}

func censusOf(t *testing.T, z *game.Zone) census {
	t.Helper()
	c, placed, r := heldIn(z), make(state.Tally), actions.In(z)
	countsIf := func(isCounted bool) state.Tally {
		if isCounted {
			return placed
		}
		return make(state.Tally)
	}
	for _, rm := range r.Rooms() {
		for _, l := range rm.Floor {
			c.add([]game.Thing{l.Thing}, countsIf(r.IsFitted(rm)))
		}
		for _, d := range rm.Monsters {
			c.add(d.Carries, countsIf(reflect.ValueOf(d.CountedIn()).Pointer() == reflect.ValueOf(r.Placed).Pointer()))
			c.coins += d.Gold + d.Stolen
		}
	}
	maps.DeleteFunc(r.Placed, func(_ string, n int) bool { return n == 0 })
	if !maps.Equal(placed, r.Placed) {
		t.Fatalf("the rooms hold %v, but %v is counted", placed, r.Placed)
	}
	return c
}

var receipt = regexp.MustCompile(`(?m)^ +(\w+) +\| (?:You (buy|sell|destroy|receive|give|use) (.*?)(?: \((\d+)\))?(?: for (\d+) coins?| to the \w+)?\.|Quest finished: (.*)\.|You have been killed.* (\d+) coins? the poorer\.)$`)

// told is what heroes have been told that shops, quests, meals and deaths gave or took.
func told(transcript string) (c census) {
	for _, m := range receipt.FindAllStringSubmatch(transcript, -1) {
		verb, what, quest := m[2], m[3], m[6]
		count, _ := strconv.Atoi(m[4])
		price, _ := strconv.Atoi(m[5])
		toll, _ := strconv.Atoi(m[7])
		count = max(1, count)
		c.coins = c.coins - toll + map[string]int{"Vermin": 20, "The errand": 5}[quest]
		switch {
		case verb == "buy":
			c.things = c.things + count
			c.coins = c.coins - price
		case verb == "receive":
			c.things++
		case verb == "sell", verb == "destroy", verb == "use" && strings.HasPrefix(what, "the "), verb == "give" && strings.Contains(m[0], " to the "):
			c.things = c.things - count
			c.coins = c.coins + price
		}
	}
	return c
}

func randomLine(s *gametest.Stage, dice *game.Dice) string {
	h := gametest.Pick(dice, s.Zone.Heroes...)
	noun := func() string { return gametest.Pick(dice, nouns...) }
	switch n := dice.Roll(1, 100); {
	case n <= 12:
		return gametest.Pick(dice, "wait 3", "wait 9")
	case n <= 30:
		verb := gametest.Pick(dice, Game.Verbs...)
		return h.Name + "> " + verb.Name + " " + gametest.Pick(dice, "", noun(), gametest.Pick(dice, heroNames...))
	case n <= 50:
		return h.Name + "> " + gametest.Pick(dice, "put "+noun()+" in sack", "put "+noun()+" in coffer", "take "+noun()+" from "+noun(), "take all", "buy sack",
			"give "+noun()+" to "+gametest.Pick(dice, heroNames...), "give 3 coins to "+gametest.Pick(dice, heroNames...), "junk rat tail", "flee")
	}
	status := s.Zone.Status(h)
	choices := append(status.Choices(), event.Choice{Line: "recall"})
	for _, way := range status.Exits {
		choices = append(choices, event.Choices("go "+way.Direction, "go "+way.Direction, "go "+way.Direction)...)
	}
	return h.Name + "> " + gametest.Pick(dice, choices...).Line
}

func TestRandomPlayAndEditsConserveThingsAndCoins(t *testing.T) {
	layouts := make([]*content.Layout, len(edits))
	for i, edit := range edits {
		layouts[i] = edited(t, slices.Concat(noResets, edit)...)
	}
	for seed := range *seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			dice := game.Dice(^seed)
			s := gametest.NewStage(t, open(layouts[0], int64(seed), gametest.Pick(&dice, 0, gametest.Pace)), setUps...)
			defer func() {
				if out := s.Out.String(); t.Failed() {
					t.Log(out[max(0, len(out)-3000):])
				}
			}()
			for _, name := range heroNames {
				s.Do(name + " enters")
				s.Do(name + " has 60 gold")
			}
			s.Do("Cy is patient")
			// Every room is woken at once, since waking makes things.
			wakeAll := func() census {
				for range 2 {
					for _, room := range s.Zone.Layout.Rooms {
						actions.In(s.Zone).Room(room.ID)
					}
				}
				return censusOf(t, s.Zone)
			}
			want := wakeAll()
			for range 500 {
				if dice.Roll(1, 40) == 1 {
					held := heldIn(s.Zone)
					s.Step(game.Input{Kind: game.Reload, Layout: gametest.Pick(&dice, layouts...)})
					if after := heldIn(s.Zone); after != held {
						t.Fatalf("an edit turned the heroes' %+v into %+v", held, after)
					}
					s.Do("Cy is away for 100 paces") // Every fight then ends, and its monsters are fitted.
					s.Do("wait for the fight")
					s.Do("Cy returns")
					want = wakeAll()
				}
				line, from := randomLine(s, &dice), s.Out.Len()
				s.Out.WriteString(line + "\n")
				s.Do(line)
				change := told(s.Out.String()[from:])
				want = census{want.things + change.things, want.coins + change.coins}
				if got := censusOf(t, s.Zone); got != want {
					t.Fatalf("after %q there is %+v, want %+v", line, got, want)
				}
				checkZone(t, s.Zone)
				checkSaved(s)
			}
		})
	}
}

var seeds = flag.Int("seeds", 12, "of the property test")

// checkZone checks what must be true between any two steps.
func checkZone(t *testing.T, z *game.Zone) {
	t.Helper()
	for _, h := range z.Heroes {
		if h.Health < 1 || h.Health > h.MaxHealth || h.Gold < 0 || hasValueOutOfBounds(z, h) || !slices.Contains(z.Near(h.Room), h) || !h.Noncombatant && z.Fights.In(h.Room) == nil {
			t.Fatalf("bad hero %+v", h)
		}
	}
	for _, fight := range z.Fights {
		if len(z.FightersIn(fight.Room)) == 0 || z.Monsters.Front(fight.Room) == nil || !fight.TurnBased && fight.NextRoundAt == 0 {
			t.Fatalf("the fight %+v cannot go on", fight)
		}
	}
	for _, m := range z.Monsters {
		if z.Fights.In(m.Room) == nil {
			t.Fatalf("%s is enlisted in no fight", m.Name)
		}
	}
}

func hasValueOutOfBounds(z *game.Zone, h *game.Hero) bool {
	breath := z.Catalog.Rules.Values.Get("breath")
	return breath != nil && (h.Stats.Stored(breath) < 0 || h.Stats.Stored(breath) > z.MaxOf(h, breath))
}
