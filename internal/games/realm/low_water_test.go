package realm

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/builtin"
	"catacomb/internal/content/shelf"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
)

var everyCalling = []string{"warden", "lamplighter", "mourner"}

func lowWater(t *testing.T, seed int) *gametest.Stage {
	t.Helper()
	world, err := shelf.LoadBuiltIn(builtin.Worlds, builtin.Realm)
	if err != nil {
		t.Fatal(err)
	}
	s := gametest.NewStage(t, open(world.Layout, int64(seed), gametest.Pace))
	t.Cleanup(func() {
		if out := s.Out.String(); t.Failed() {
			t.Log(out[max(0, len(out)-2500):])
		}
	})
	return s
}

func bandOf(s *gametest.Stage, callings ...string) *band {
	all := &band{Stage: s}
	for _, calling := range callings {
		all.bots = append(all.bots, newBot(s, []string{"Ann", "Bob", "Cat"}[len(s.Zone.Heroes)], calling))
	}
	return all
}

// playThrough follows the walkthrough, and fails at a death, a script's error, or a moment with no next step.
func (all *band) playThrough(withAsides bool) {
	file, err := os.ReadFile("testdata/low-water/walkthrough.txt")
	if err != nil {
		all.Fatal(err)
	}
	for _, part := range strings.Split(string(file), "\n[")[1:] {
		heading, steps, _ := strings.Cut(part, "\n")
		id, mark, _ := strings.Cut(heading, "]")
		if mark != "" && !withAsides {
			continue
		}
		all.Out.Reset()
		for step := range strings.FieldsFuncSeq(steps, func(r rune) bool { return r == ',' || r == '\n' }) {
			step = strings.TrimSpace(step)
			for one := range strings.SplitSeq(cmp.Or(all.instead[[2]string{id, step}], step), ", ") {
				all.take(one)
			}
			for _, b := range all.bots {
				if b.deaths > 0 {
					all.Fatalf("%s: %s died at level %d, at %q", id, b.Name, state.Level(b.Hero), step)
				}
			}
		}
		if strings.Contains(all.Out.String(), "\n  !") {
			all.Fatalf("%s: a script failed:\n%s", id, &all.Out)
		}
		for _, b := range all.bots {
			if id != "" && !b.hasFinished(id) {
				all.Fatalf("%s has not finished %s", b.Name, id)
			}
			b.checkNextStep()
		}
	}
	for _, b := range all.bots {
		all.Logf("%s: level %d, %d fights, %d kills, %d commands, health never under %d%%", b.Calling, state.Level(b.Hero), all.fights, b.Kills, b.commands, b.lowest)
	}
}

func (b *bot) hasFinished(id string) bool {
	return state.Of(b.Hero).Quests.IsDone(id)
}

func (b *bot) unfinished() (ids []string) {
	for _, q := range b.Zone.Layout.Realm.Quests {
		if !b.hasFinished(q.ID) {
			ids = append(ids, q.ID)
		}
	}
	return ids
}

func (b *bot) checkNextStep() {
	before := b.Out.Len()
	b.enter("hint")
	if strings.Contains(b.Out.String()[before:], "You have no quests.") != (b.unfinished() == nil) {
		b.Fatalf("the hint is wrong for a hero with %v to do", b.unfinished())
	}
}

func (all *band) checkEveryQuest() {
	for _, b := range all.bots {
		if left := b.unfinished(); left != nil {
			all.Errorf("%s has not finished %v", b.Name, left)
		}
	}
}

func TestEachCallingFinishesLowWater(t *testing.T) {
	for _, calling := range everyCalling {
		for seed := range 3 {
			t.Run(fmt.Sprint(calling, seed), func(t *testing.T) {
				alone := bandOf(lowWater(t, seed), calling)
				if n := len(alone.Zone.Catalog.Rules.Callings.All); n != len(everyCalling) || alone.bots[0].Calling != calling {
					t.Fatalf("the bot is a %s, one of %d callings", alone.bots[0].Calling, n)
				}
				alone.playThrough(true)
				alone.checkEveryQuest()
				if got := state.Level(alone.bots[0].Hero); got != 15 {
					t.Errorf("the story ends at level %d", got)
				}
			})
		}
	}
}

func TestTheStoryNeedsNoAsides(t *testing.T) {
	for _, calling := range everyCalling {
		t.Run(calling, func(t *testing.T) { bandOf(lowWater(t, 1), calling).playThrough(false) })
	}
}

func TestNoHeroUsesUpAQuest(t *testing.T) {
	s := lowWater(t, 1)
	for _, heroes := range [][]string{everyCalling[:2], everyCalling[2:]} { // Two heroes play side by side, and then one plays after them.
		all := bandOf(s, heroes...)
		all.playThrough(true)
		all.checkEveryQuest()
	}
}

func TestALatecomerDoesNotWaitForTheGull(t *testing.T) {
	s := lowWater(t, 1)
	for range 3 {
		alone := bandOf(s, "warden")
		for step := range strings.SplitSeq("talk tib,north,up,pull net,up", ",") {
			alone.take(step)
		}
		if strings.Contains(s.Out.String(), "has been beaten lately") {
			t.Fatalf("hero %d is told to wait", len(s.Zone.Heroes))
		}
		alone.take("beat gull")
		if h := alone.bots[0].Hero; h.Kills != 1 || h.Experience == 0 {
			t.Errorf("%s has %d kills and %d experience", h.Name, h.Kills, h.Experience)
		}
	}
}

func TestNinefathomWantsAParty(t *testing.T) {
	face := func(all *band) (isSlain bool) {
		for _, step := range []string{"walk diving bell", "shop", "walk old quay", "west", "west", "down", "beat ninefathom"} {
			all.take(step)
		}
		return strings.Contains(all.Out.String(), "Ninefathom has been defeated")
	}
	for _, calling := range everyCalling {
		t.Run(calling, func(t *testing.T) {
			alone := bandOf(lowWater(t, 1), calling)
			alone.playThrough(true)
			if face(alone) || alone.bots[0].deaths == 0 {
				t.Error("she does not kill a lone hero")
			}
		})
	}
	three := bandOf(lowWater(t, 1), everyCalling...)
	three.playThrough(true)
	if !face(three) || slices.ContainsFunc(three.bots, func(b *bot) bool { return b.deaths > 0 }) {
		t.Error("three heroes do not all come through")
	}
}

func TestLowWatersSecrets(t *testing.T) {
	for _, secret := range []struct {
		room         content.RoomID
		wrong, right string
		prize        string
	}{
		{"town/skittles", "bowl straight", "bowl right", "town/jersey"},
		{"town/lost-property", "search leg", "search ridge", "town/wedding-ring"},
		{"flats/shrine", "look step", "kneel", "flats/pilgrim-badge"},
		{"marsh/nest", "say a fish", "say Your reflection!", "marsh/spectacles"},
		{"downs/fiddler", "look fiddler", "dance", "downs/dancing-shoes"},
		{"works/counting", "say 160", "say It is 60.", "works/error-ring"},
	} {
		t.Run(secret.prize, func(t *testing.T) {
			b := newBot(lowWater(t, 1), "Ann", "warden")
			b.Do("Ann stands at " + string(secret.room))
			b.enter("look")
			for i, line := range []string{secret.wrong, secret.right, secret.right} {
				b.enter(line)
				if len(state.HeldOfKind(b.Hero, secret.prize)) != min(i, 1) {
					t.Errorf("after %q, the hero has %v", line, b.Pack)
				}
			}
		})
	}
}

// A monster, an item or another detail may have a detail's words, and so hide it.
func TestEveryDetailOfLowWaterCanBeSeen(t *testing.T) {
	b := newBot(lowWater(t, 1), "Ann", "warden")
	actions.Receive(b.realm(), b.Hero, b.realm().NewThing("town/lantern"))
	for _, room := range b.Zone.Layout.Rooms {
		b.Zone.MoveHero(b.Hero, room.ID)
		for _, detail := range room.Details {
			isSeen := func(word string) bool { return b.looksAt(word) == b.realm().Prose(b.Hero, detail.Text) }
			if !slices.ContainsFunc(strings.Fields(detail.Keywords), isSeen) {
				t.Errorf("%s: no word finds %q", room.ID, detail.Keywords)
			}
		}
	}
}

func TestThePackHidesNoDetail(t *testing.T) {
	b := newBot(lowWater(t, 1), "Ann", "warden")
	actions.Receive(b.realm(), b.Hero, b.realm().NewThing("town/lantern"))
	light, everything := b.Pack, slices.Clone(b.Pack)
	for kind := range b.Zone.Catalog.Items {
		everything = append(everything, b.realm().NewThing(kind))
	}
	for _, room := range b.Zone.Layout.Rooms {
		b.Zone.MoveHero(b.Hero, room.ID)
		for _, detail := range room.Details {
			for word := range strings.FieldsSeq(detail.Keywords) {
				b.Pack = light
				want := b.looksAt(word)
				b.Pack = everything
				if want == b.realm().Prose(b.Hero, detail.Text) && b.looksAt(word) != want {
					t.Errorf("%s: something in the pack hides %q", room.ID, word)
				}
			}
		}
	}
}

func TestLowWaterUnderstandsWhatPeopleType(t *testing.T) {
	for _, try := range []struct{ room, has, line, want string }{
		{"town/quay", "", "go to the market", "Twelve slate slabs"},
		{"town/quay", "", "hello tib", "New quest"},
		{"town/quay", "", "climb down the steps", "The harbour steps"},
		{"town/quay", "", "climb ladder", "no such way"},
		{"town/quay", "", "enter crane", "no such way"},
		{"town/market", "", "climb ladder", "The net loft"},
		{"town/market", "", "go upstairs", "The net loft"},
		{"town/market", "", "enter cookshop", "Mrs Dunch"},
		{"town/market", "", "look chandlery", "Type east"},
		{"town/loft", "", "take coat", "You receive a yellow oilskin"},
		{"town/loft", "", "untangle coat", "You receive a yellow oilskin"},
		{"flats/gangway", "", "talk to face", "Signal first"},
		{"flats/whale-tail", "", "climb whale", "footholds"},
		{"flats/great-cabin", "", "talk gannet", "I am counting"},
		{"works/lobby", "", "take lift", "NO PRESSURE"},
		{"downs/barrow-door", "", "lethera", "moves aside"},
		{"downs/king", "", "take star", "has to be won"},
		{"flats/gangway", "", "give signal", "three colours"},
		{"flats/whale-tail", "", "talk whale", "two rooms south"},
		{"works/valves", "", "look valves", "either open or shut"},
		{"town/loft", "", "get coat", "You receive a yellow oilskin"},
		{"town/loft", "town/oilskin", "put on coat", "You put on"},
		{"town/cookshop", "", "talk", "about food, turnip or tib."},
		{"town/office", "", "look window", "Keel stands at the window"},
		{"town/office", "", "talk keel", "about company, bell, sea or neap."},
		{"town/pier-end", "", "look handprints", "right spanner"},
		{"town/boatyard", "", "look level", "going down"},
		{"flats/camp", "", "read paper", "NEW SIGNAL"},
		{"flats/whale-back", "flats/lamp-oil", "look lamps", "green, then red"},
		{"flats/whale-back", "flats/lamp-oil", "look my lamp", "it clings"},
		{"flats/pool", "flats/bucket", "get water", "bucket of sea water"},
		{"flats/pool", "flats/bucket", "use bucket", "bucket of sea water"},
		{"flats/whale-head", "flats/full-bucket", "use bucket", "Dogger"},
		{"flats/whale-flank", "", "climb whale", "On the whale"},
		{"flats/gangway", "", "light green red green", "Evening, cousin"},
		{"downs/barrow-door", "", `say "Lethera"?`, "moves aside"},
		{"works/valves", "", "close drain", "DRAIN is shut"},
		{"works/valves", "", "open drain", "DRAIN is open"},
	} {
		t.Run(try.line, func(t *testing.T) {
			b := newBot(lowWater(t, 1), "Ann", "warden")
			if try.has != "" {
				actions.Receive(b.realm(), b.Hero, b.realm().NewThing(try.has))
			}
			b.Do("Ann stands at " + try.room)
			b.enter("look")
			b.Out.Reset()
			b.enter(try.line)
			if !strings.Contains(b.Out.String(), try.want) {
				t.Errorf("there is no %q", try.want)
			}
		})
	}
}

func TestAThiefFindsNoSanctuary(t *testing.T) {
	for seed := range 8 {
		b := newBot(lowWater(t, seed), "Ann", "warden")
		b.Do("Ann stands at town/crane")
		rm := b.here()
		thief := rm.Monsters[0]
		thief.Cornered = true
		if exit := actions.In(b.Zone).PickExit(thief, rm); exit == nil || exit.Room().Safe {
			t.Errorf("he runs by %v", exit)
		}
	}
}

func TestANewcomerHasAHintButton(t *testing.T) {
	b := newBot(lowWater(t, 1), "Ann", "warden")
	if Game.Verb("hint").Button(b.Zone, b.Hero) == "" {
		t.Error("there is none before the first quest")
	}
}
