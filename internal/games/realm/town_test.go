package realm

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

func inMarket(t *testing.T, lines ...string) *gametest.Stage {
	s := gametest.NewStage(t, nil, setUps...)
	for _, line := range append([]string{"market"}, lines...) {
		s.Do(line)
	}
	return s
}

func TestABoardIsBounded(t *testing.T) {
	s := inMarket(t, "Ann enters", "Ann> write "+strings.Repeat("ñ", 1001))
	boards := &actions.In(s.Zone).Boards
	for hero := range 7 {
		name := fmt.Sprintf("Hero%c", 'a'+hero)
		s.Do(name + " enters")
		for range 11 {
			s.Do(name + "> write Hello.")
		}
		if got, want := boards.Count(), min(10*(hero+1), 60); got != want {
			t.Fatalf("%d heroes have left %d notes, want %d", hero+1, got, want)
		}
	}
}

func TestABalanceOutlivesItsHero(t *testing.T) {
	s := inMarket(t, "Ann enters", "Ann has 50 gold", "Ann> north", "Ann> deposit all")
	actions.Kill(actions.In(s.Zone), s.Hero("Ann"), "")
	if balance := state.Of(s.Hero("Ann")).Balance; balance != 50 {
		t.Errorf("the balance is %d", balance)
	}
}

func TestEveryWeatherComes(t *testing.T) {
	s := inMarket(t, "Ann enters")
	hours := make(map[string]int)
	for hour := range 1000 {
		hours[state.Weather(actions.In(s.Zone).State, hour)]++
	}
	if hours["sunny"] < hours["cloudy"] || hours["cloudy"] < hours["rainy"] || hours["rainy"] < hours["lightning"] || hours["lightning"] == 0 {
		t.Errorf("the hours of each are %v", hours)
	}
}

func TestEachServiceHasAButtonThatWorks(t *testing.T) {
	s := inMarket(t, "Ann enters", "Ann> write Hello.")
	press := func(label, want string) {
		t.Helper()
		choices := s.Zone.Status(s.Hero("Ann")).Choices()
		i := slices.IndexFunc(choices, func(c event.Choice) bool { return c.Label == label })
		if i < 0 {
			t.Fatalf("there is no button %s among %v", label, choices)
		}
		word, rest := text.CutWord(choices[i].Line)
		s.Out.Reset()
		s.Send("Ann", game.Input{Kind: actions.VerbNamed(actions.In(s.Zone), word).InputKind(), Text: rest})
		if !strings.Contains(s.Out.String(), want) {
			t.Errorf("%s gives %s", label, s.Out.String())
		}
	}
	press("Look", "1. Ann: Hello.")
	press("Quests", "1. The seal")
	s.Do("Ann> north")
	press("Bank", "in the bank")
	press("Room", "free of charge")
}

func TestARealmsOwnVerbWinsOverANewOne(t *testing.T) {
	z := open(load(t, fstest.MapFS{
		"realm.toml": {Data: []byte("start = 'a/a'\nscript = 'def do_write(hero, rest): pass'")},
		"a.toml":     {Data: []byte("room.a.name = 'A'")},
	}), 1, 0)
	if verb := actions.VerbNamed(actions.In(z), "write"); !verb.IsSkill {
		t.Errorf("write is %+v", verb)
	}
}
