package realm

import (
	"slices"
	"strings"
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
)

func stageOf(t *testing.T, lines ...string) *gametest.Stage {
	s := gametest.NewStage(t, open(edited(t), 1, gametest.Pace), setUps...)
	for _, line := range append([]string{"Ann enters", "Bob enters", "Cy enters"}, lines...) {
		s.Do(line)
	}
	return s
}

func TestNoScriptCanNameAVerbForStaff(t *testing.T) {
	r := actions.In(stageOf(t).Zone)
	for _, verb := range r.Verbs() {
		for _, word := range append([]string{verb.Name}, verb.Aliases...) {
			if verb.Role != game.Player && (actions.VerbNamed(r, word) != nil || verb.CanBeOverridden()) {
				t.Errorf("a script can run %s", word)
			}
		}
	}
}

func TestWhatStaffMakeKeepsACharacterOffTheBoards(t *testing.T) {
	const restart = "the server stops"
	for name, test := range map[string]struct {
		lines    []string
		isRanked bool
	}{
		"a summons":       {[]string{"Ann as staff> summon Bob to forge", "Ann as staff> inspect Bob"}, true},
		"a refusal":       {[]string{"Ann as staff> set Bob level 0", "Ann as staff> load nothing to Bob"}, true},
		"an honest gift":  {[]string{"Cy has 9 gold", "Ann as staff> heal Cy", "Cy> give 5 coins to Bob"}, true},
		"a level":         {[]string{"Ann as staff> advance Bob 2", restart, "Bob enters"}, false},
		"a gift":          {[]string{"Ann as staff> load pie", "Ann> give pie to Bob"}, true},
		"a find":          {[]string{"Ann as staff> load pie", "Ann> drop pie", restart, "Bob enters", "Bob> take pie"}, true},
		"coins passed on": {[]string{"Ann as staff> set Cy coins 9", "Cy> give 5 coins to Bob"}, true},
		"a kill": {[]string{"Ann as staff> summon Bob to edge", "Ann as staff> goto Bob", "Ann as staff> purge",
			"Ann as staff> load rat", restart, "Bob enters", "Bob> attack rat", "wait for the fight"}, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := stageOf(t, test.lines...)
			if got := state.MayBeRanked(s.Hero("Bob")); got != test.isRanked {
				t.Errorf("Bob may be ranked: %v\n%s", got, &s.Out)
			}
		})
	}
}

func TestPanelsLeaveOutUnseenStaff(t *testing.T) {
	s := stageOf(t, "Ann as staff> unseen")
	status := s.Zone.Status(s.Hero("Bob"))
	onMap := 0
	for _, cell := range status.Map.Cells {
		onMap += int(cell.Heroes)
	}
	if others := status.OtherHeroes.Heroes; len(others) != 1 || others[0] != "Cy" || onMap != 1 {
		t.Errorf("Bob sees %v, and %d others on the map", others, onMap)
	}
}

func TestARankedHeroIsRefusedWhatStaffMade(t *testing.T) {
	s := stageOf(t, "Ann as staff> load pie", "Ann as staff> load pie", "Ann as staff> set Ann coins 9", "Ann> drop pie")
	gifts := []string{"Ann> give pie to Bob", "Bob> take pie", "Ann> give 5 coins to Bob"}
	bob := s.Hero("Bob")
	for _, line := range gifts {
		s.Do(line)
	}
	if bob.Gold > 0 || slices.ContainsFunc(bob.Pack, state.IsStaffMade) || strings.Count(s.Out.String(), "take Bob off the boards") != 3 {
		t.Fatalf("Bob has %d coins and %v\n%s", bob.Gold, bob.Pack, &s.Out)
	}
	s.Do("Ann as staff> heal Bob")
	for _, line := range gifts {
		s.Do(line)
	}
	if bob.Gold != 5 || len(state.HeldOfKind(bob, "village/pie")) != 2 || state.Of(bob).Aid != state.Funded {
		t.Errorf("once unranked, Bob has %d coins and %v\n%s", bob.Gold, bob.Pack, &s.Out)
	}
}
