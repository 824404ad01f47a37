package catacomb

import (
	"fmt"
	"strings"
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/game/gametest"
)

// referenceDice was found by search. As a d10 and a d5 in turn, it rolls
// 1, 2, 8, 5, 7, 4, 4, 1, 3, 4, 6.
const referenceDice game.Dice = 7566586816

// TestReferenceRun keeps its transcript in the source, where the -update flag cannot rewrite it.
func TestReferenceRun(t *testing.T) {
	const question = "Which way do you want to go (north, south, east, west)?"
	turn := func(at string, health, smell int) string {
		return fmt.Sprintf("Bob at %s with %d health\nYou smell %d monsters nearby.\n%s", at, health, smell, question)
	}
	const fight = `Bob at 3,3 with 88 health versus Monster 2 at 3,3 with 25 health
You hit for 1
You get hit for 2
You hit for 8
You get hit for 5
You hit for 7
You get hit for 4
You hit for 4
You get hit for 1
You hit for 3
You get hit for 4
You hit for 6
Monster 2 has been defeated!
You take 30 gold from Monster 2.
`
	steps := []struct{ line, want string }{
		{"Bob enters", turn("0,0", 100, 0)},
		{"Bob> potato", "You can't move that way!\n" + question},
		{"Bob> north", "You can't move that way!\n" + question},
		{"Bob> east", turn("0,1", 98, 0)},
		{"Bob> south", turn("1,1", 96, 1)},
		{"Bob> south", turn("2,1", 94, 0)},
		{"Bob> east", turn("2,2", 92, 1)},
		{"Bob> east", turn("2,3", 90, 3)},
		{"Bob> south", fight + turn("3,3", 72, 0)},
		{"Bob> north", turn("2,3", 70, 2)},
		{"Bob> south", turn("3,3", 68, 0)},
		{"Bob> east", turn("3,4", 66, 0)},
		{"Bob> south", "You have escaped the catacomb\n" +
			"  Bob = run escaped: banked 30, lost 0, health 64, moves 10, kills 1"},
	}
	for _, pace := range []game.Tick{0, gametest.Pace} {
		t.Run(fmt.Sprint("pace ", pace), func(t *testing.T) {
			s := gametest.NewStage(t, gametest.NewZone(game.Spec{Kind: Shared, Size: 5}, 1, pace), directives...)
			s.Do("clear")
			addMonster(s, "1,2")
			addMonster(s, "3,3").Dice = referenceDice
			addMonster(s, "1,3")
			addMonster(s, "1,3")
			for i, step := range steps {
				s.Out.Reset()
				s.Do(step.line)
				s.WaitForFights()
				got := strings.ReplaceAll(s.Out.String(), "  Bob | ", "")
				gametest.SameText(t, fmt.Sprintf("step %d (%s)", i+1, step.line), got, step.want+"\n")
			}
		})
	}
}
