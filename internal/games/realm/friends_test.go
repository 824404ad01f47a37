package realm

import (
	"fmt"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/games/realm/state"
)

func TestFollowersComeAlongWhenAScriptMovesTheirLeader(t *testing.T) {
	for script, want := range map[string]content.RoomID{
		`hero.do("east")`:                              "farm/field",
		`hero.move("field")`:                           "farm/field",
		`hero.move("loft")`:                            "farm/yard", // The yard's on_leave refuses anyone who walks.
		`[friend.do("east") for friend in hero.group]`: "farm/field",
	} {
		s := farm(t, annAndBob+"; Ann> custom build; wait 1", `hero.set_flag("ladder")`, script)
		if got := s.Hero("Bob").Room; got != want || s.Hero("Ann").Room == "farm/yard" {
			t.Errorf("after %s, Ann is in %s and Bob in %s", script, s.Hero("Ann").Room, got)
		}
	}
}

func TestStolenCoinsGoBackToWhoeverLostThem(t *testing.T) {
	s := farm(t, annAndBob+"; Ann> east", "health = 1, coins = 10", `health = 70, moves = ["steal"], coins = 10`)
	ann := s.Hero("Ann")
	bob := s.Hero("Bob")
	ann.Gold = 500
	bob.Gold = 3
	s.Rebase()
	playLines(s, "Ann> attack crow")
	if ann.Robbed == 0 || ann.Gold != 505 || bob.Gold != 8 {
		t.Errorf("Ann lost %d and has %d, and Bob has %d", ann.Robbed, ann.Gold, bob.Gold)
	}
}

func TestAFriendsOwnFoodIsNotHandedInForThem(t *testing.T) {
	s := farm(t, annAndBob+"; Ann> talk farmer", `"a feather", price = 50`, `"a feather", use.heal = 5`)
	b := &bot{Stage: s, Hero: s.Hero("Bob")}
	for _, h := range s.Zone.Heroes {
		h.Pack = append(h.Pack, b.realm().NewThing("farm/feather"))
	}
	s.Rebase()
	expectLines(s, "Ann> talk farmer", "Bob | Quest finished: Crow")
	if len(state.HeldOfKind(b.Hero, "farm/feather")) != 1 || len(state.HeldOfKind(s.Hero("Ann"), "farm/feather")) != 0 {
		t.Error("Ann should have given her feather, and Bob kept his")
	}
}

// boardSnag passes weeks until a wreck has a snag, and takes the band aboard her.
func (all *band) boardSnag(snag string) (week int) {
	for {
		all.passWeeks(1)
		for _, bank := range banks {
			for _, b := range all.bots {
				b.standAt(bank)
			}
			all.bots[0].enter("enter her")
			if all.bots[0].snag() == snag {
				week, _ = all.bots[0].realm().Flags.Of(state.RealmOwner).Get("week", 0).(int)
				return week
			}
		}
	}
}

func TestFriendsTakeTurnsAtAPuzzleThatStartsAnewEachWeek(t *testing.T) {
	two := bandOf(lowWater(t, 1), "warden", "mourner")
	ann := two.bots[0]
	bob := two.bots[1]
	bob.enter("follow Ann")
	for range 2 {
		depth := 18 + two.boardSnag("flood")%5
		bob.reads("look flood", "taken out 0.")
		ann.reads("work the pump", fmt.Sprintf("drops to %d.", depth-7))
		bob.reads("bail", fmt.Sprintf("drops to %d.", depth-11))
		ann.reads("look flood", "taken out 11.")

		two.boardSnag("hatch")
		ann.reads("draw iron", "slides back")
		bob.reads("draw iron", "drawn already")

		two.boardSnag("bell")
		ann.reads("ring loud", "So far: loud.")
		bob.reads("ring soft", "So far: loud, soft.")
	}
}
