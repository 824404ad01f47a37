package descent

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/text"
)

var partyNames = []string{"Ann", "Bob", "Cy", "Di"}

// randomLine usually returns a line that one of a hero's buttons offers, and sometimes any verb with any object.
func randomLine(s *gametest.Stage, dice *game.Dice) string {
	h := gametest.Pick(dice, s.Zone.Heroes...)
	status := s.Zone.Status(h)
	switch n := dice.Roll(1, 200); {
	case n == 1:
		return h.Name + gametest.Pick(dice, "> leave", "> escape", " is away for 20 paces")
	case n <= 10:
		return gametest.Pick(dice, "wait 9", "wait 61", h.Name+" is away")
	case h.Away:
		return h.Name + " returns"
	case n <= 50:
		verb := gametest.Pick(dice, "attack", "guard", "bash", "cover", "flare", "kindle", "toll", "mend", "use", "flee",
			"take", "drop", "buy", "wear", "give", "raise", "follow", "unfollow", "calling", "look", "descend", "stop")
		item := content.WithoutArticle(gametest.Pick(dice, catalog.AllItems...).Name)
		friend := gametest.Pick(dice, partyNames...)
		object := gametest.Pick(dice, "", "1", "2", "9", "all", "potato", friend, item, "bread to "+friend, "bread on "+friend)
		return h.Name + "> " + verb + " " + object
	}
	choices := status.Choices()
	for _, enemy := range status.Enemies {
		choices = slices.Concat(choices, enemy.Actions, event.Choices("auto", "guard"))
	}
	if status.Enemies == nil {
		choices = append(choices, event.Choices("n", "w", "s", "e", "s", "e", "s", "e", "s", "e", "descend", "descend")...)
	}
	if line := gametest.Pick(dice, choices...).Line; line != "escape" {
		return h.Name + "> " + line
	}
	return "wait"
}

// A party plays at random on each floor. Whatever is refused changes nothing, and a crash at any point loses nothing.
func TestRandomPlay(t *testing.T) {
	for seed := range 36 {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			s, dice := gametest.NewStage(t, nil, directives...), game.Dice(^seed)
			defer func() {
				if t.Failed() {
					t.Log(s.Out.String())
				}
			}()
			s.Do(fmt.Sprint("descent seed ", seed))
			rulesOf(s.Zone).generateFloor(s.Zone, 1+seed%len(floors))
			s.Rebase()
			for _, name := range partyNames[:1+seed%maxParty] {
				s.Do(name + " joins as a " + gametest.Pick(&dice, catalog.CallingsByID()...).ID)
				s.Hero(name).GainLevels(4 * (seed % len(floors)))
				s.Rebase()
				s.Do(name + " wears " + gametest.Pick(&dice, shuffledRelics(s.Zone, s.Hero(name), &dice)...))
				s.Do(name + " carries bread " + randomItem(&dice, 3, isTool) + " " + randomItem(&dice, 1, isTool))
			}
			for i := 0; i < 200 && len(s.Zone.Heroes) > 0; i++ {
				line := randomLine(s, &dice)
				s.Out.WriteString(line + "\n")
				s.Do(line)
				checkZone(t, s.Zone)
				if dice.Roll(1, 25) == 1 {
					s.CheckReplay()
					s.Restore()
				}
			}
			s.CheckReplay()
		})
	}
}

// checkZone checks the invariants that must hold between any two steps.
func checkZone(t *testing.T, z *game.Zone) {
	t.Helper()
	for _, h := range z.Heroes {
		sheet := h.Sheet()
		if h.Fallen != (h.Health == 0) || h.Health > h.MaxHealth || sheet.Breath < 0 || sheet.Breath > sheet.MaxBreath || h.Gold < 0 ||
			len(h.Pack) > catalog.Rules.Heroes.PackSize || len(h.WornIn(content.Relic)) > h.SlotCapacity(content.Relic) {
			t.Fatalf("bad hero %+v", h)
		}
		if !h.Fallen && (z.Fights.Of(h) != nil) != (z.Monsters.Front(h.Room) != nil) {
			t.Fatalf("%s at %s, with the fights %v and the monsters %v", h.Name, h.Room, z.Fights, z.Monsters)
		}
	}
	for _, fight := range z.Fights {
		lacksIntent := slices.ContainsFunc(z.Monsters.In(fight.Room), func(m *game.Monster) bool { return m.Intent == "" })
		if len(z.FightersIn(fight.Room)) == 0 || lacksIntent {
			t.Fatalf("the fight at %s lacks a hero or an intent", fight.Room)
		}
	}
}

func TestAnOrderThatCannotBeCarriedOutCostsNothing(t *testing.T) {
	s := gametest.NewStage(t, nil, directives...)
	for _, line := range []string{
		"empty floor 3", "Ann joins as a warden", "Ann carries bread smoke-pot", "Ann stands at 5,4", "Ann> east",
		"Ann> guard", "Ann> guard", "Ann> guard", "Ann has 100 health",
	} {
		s.Do(line)
	}
	before, _ := s.Zone.Snapshot()
	for _, line := range []string{
		"guard", "guard Bob", "bash", "bash 2", "cover", "flare", "attack 9", "auto potato", "use", "use rum",
		"use bread", "use bread on Bob", "use smoke pot", "use short sword", "flee", "north", "descend", "escape",
		"take", "drop bread", "give bread to Bob", "raise Bob", "calling mourner",
	} {
		verb, rest := text.CutWord(line)
		result := s.Send("Ann", game.Input{Kind: game.InputKind(verb), Text: rest})
		after, _ := s.Zone.Snapshot()
		if _, refused := result.Events[0].Event.(event.Refused); !refused || result.Changed || !bytes.Equal(before, after) {
			t.Errorf("%s: refused %t, changed %t, and told %q", line, refused, result.Changed, result.Events[0].Event.Text(event.Actor))
		}
	}
}

func TestTheWayTakenRerollsNothing(t *testing.T) {
	for seed := range 10 {
		fight := func(way ...string) string {
			s := gametest.NewStage(t, nil, directives...)
			s.Do(fmt.Sprint("descent seed ", seed))
			s.Do("Ann enters")
			lair := slices.IndexFunc(rulesOf(s.Zone).Rooms, func(s roomState) bool { return s.Pack != nil })
			for _, line := range way {
				s.Do(line)
			}
			s.Do("Ann has 90 health")
			s.Out.Reset()
			s.Zone.MoveHero(s.Hero("Ann"), s.Zone.Layout.Rooms[lair].ID)
			rulesOf(s.Zone).arrive(s.Zone, s.Hero("Ann"))
			for len(s.Zone.Fights) > 0 {
				s.Send("Ann", game.Input{Kind: "attack"})
			}
			return fmt.Sprint(s.Hero("Ann").Health, s.Hero("Ann").Gold, rulesOf(s.Zone).Offers)
		}
		direct := fight()
		roundabout := fight("Ann> e", "Ann> w", "Ann is away", "wait 100", "Ann returns", "Ann> s", "Ann> n")
		if direct != roundabout {
			t.Errorf("seed %d: %s, but after a stroll %s", seed, direct, roundabout)
		}
	}
}
