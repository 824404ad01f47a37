package realm

import (
	"fmt"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/social"
	"catacomb/internal/games/realm/state"
)

func TestSevenQuestsCanBeFinishedWithoutTheirKill(t *testing.T) {
	alone := bandOf(lowWater(t, 1), "warden")
	alone.instead = map[[2]string]string{
		{"town/landing", "buy pie"}:            "buy pie, buy pie",
		{"town/mudlarks", "beat king"}:         "give pie to king",
		{"marsh/piper", "beat otter"}:          "juggle",
		{"marsh/wisp", "win 1 glow from wisp"}: "catch wisp",
		{"marsh/rope", "walk willows"}:         "walk windpump, up, get waders, walk willows",
		{"marsh/rope", "beat jenny"}:           "ask jenny about hair, give waders to jenny",
		{"downs/flock", "beat wolf"}:           "unbutton skin",
		{"deep/salvage", "beat admiral"}:       "salute",
		{"deep/council", "beat crier"}:         "hush",
		{"deep/council", "beat mayor"}:         "adjourn",
	}
	spared := map[string]bool{
		"town/king-mudlark": true, "marsh/otter": true, "marsh/wisp": true, "marsh/jenny": true,
		"downs/wolf": true, "deep/admiral": true, "deep/crier": true, "deep/mayor": true,
	}
	alone.beforeFight = func(kind *content.MonsterKind) {
		if spared[kind.ID] {
			t.Errorf("the bot fought %s", kind.ID)
		}
	}
	alone.playThrough(true)
	alone.checkEveryQuest()
}

func TestTheEndingCannotBeWalkedPast(t *testing.T) {
	alone := bandOf(lowWater(t, 1), "warden")
	alone.instead = map[[2]string]string{
		{"deep/asking", "talk harbourmistress"}: "go north, recall, east, east, north, talk harbourmistress",
	}
	alone.playThrough(false)
	b := alone.bots[0]
	b.reads("look", "The sea is in")
	b.reads("talk tib", "Everybody knows that it was you")
	newBot(alone.Stage, "Bob", "warden").reads("look", "it has not come back")
}

// Only the leader solves the puzzles, and the others do no more than follow, fight and shop.
func TestAGroupFinishesTheStoryOnItsLeadersAnswers(t *testing.T) {
	three := bandOf(lowWater(t, 1), everyCalling...)
	three.isLed = true
	for _, b := range three.bots[1:] {
		b.enter("follow ann")
	}
	three.playThrough(true)
	three.checkEveryQuest()
}

func TestTheLargestGroupLeavesNoScriptShortOfSteps(t *testing.T) {
	s := lowWater(t, 1)
	leader := newBot(s, "Ann", "warden")
	r := leader.realm()
	for i := range social.MaxGroup - 1 {
		s.Do(fmt.Sprintf("Friend%d enters", i))
		s.Do(fmt.Sprintf("Friend%d> follow Ann", i))
	}
	s.Do("wait 5")
	for _, way := range []struct {
		room        content.RoomID
		quest       string
		stage       int
		lines, want string
	}{
		{"town/tide-office", "", 0, "say joan", "Little Joan"},
		{"town/den", "town/mudlarks", 1, "give pie to king", "You win"},
		{"flats/gangway", "", 0, "signal green red green", "the gangway comes down"},
		{"marsh/holt", "marsh/piper", 1, "juggle", "Friend30 | You gain 80"},
		{"marsh/parlour", "marsh/rope", 3, "give waders to jenny", "Friend30 | You gain 400"},
		{"marsh/walk-head", "marsh/rope", 5, "turn right, turn left, turn right", "Quest:"},
		{"downs/giant-heart", "", 0, "scour heart", "shines"},
		{"deep/square", "deep/council", 1, "hush", "Friend30 | You gain 150"},
		{"deep/edge", "deep/asking", 3, "hang joan, ring joan, ring joan, ring joan, say please", "a small wave"},
		{"deep/undertow", "", 0, "kill undertow", "The way south is open"},
		{"tide/anchorage", "", 0, "kill anchor", "holds at last"},
		{"tide/anchorage", "", 0, "salvage", "the Anchor-Weigher"},
	} {
		for _, h := range s.Zone.Heroes {
			if way.quest != "" {
				r.SetProgress(h, state.Progress{Quest: way.quest, Stage: way.stage - 1})
			}
			s.Zone.MoveHero(h, r.Room(way.room).ID)
		}
		for _, m := range leader.here().Monsters {
			m.Health = 1
		}
		leader.Pack = []game.Thing{r.NewThing("town/pie"), r.NewThing("marsh/waders")}
		s.Rebase()
		s.Out.Reset()
		for line := range strings.SplitSeq(way.lines, ", ") {
			leader.enter(line)
		}
		s.WaitForFights()
		out := strings.Join(strings.Fields(s.Out.String()), " ")
		if !strings.Contains(out, way.want) || strings.Contains(out, "too much work") {
			t.Errorf("%q shows: %.600s", way.lines, out)
		}
	}
}
