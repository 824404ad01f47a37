package realm

import (
	"testing"

	"catacomb/internal/content"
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
