package realm

import (
	"fmt"
	"strings"
	"testing"

	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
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
