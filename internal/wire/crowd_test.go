package wire

import (
	"strings"
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/game/social"
)

func TestACrowdNeverPutsAHerosStepsOutOfOrder(t *testing.T) {
	for steps, want := range map[string]string{
		"-a -b":                   "a goes east.|b goes east.",
		"-a -b -c":                "a and 2 others go east.",
		"+a -a +b -b +c -c":       "a and 2 others arrive from the west.|a and 2 others go east.",
		"-x +a -a +b -b +c -c":    "x goes east.|a and 2 others arrive from the west.|a and 2 others go east.",
		"-a -b say -c":            "a and b go east.|ay says: hello|c goes east.",
		"-a -b -c +a +b +c -a -d": "a and 3 others go east.|a and 2 others arrive from the west.|a goes east.",
	} {
		var messages []*Message
		for _, step := range strings.Fields(steps) {
			switch hero := step[1:]; step[0] {
			case '+':
				messages = append(messages, ForBystander(game.Arrived{Hero: hero, From: "west"}))
			case '-':
				messages = append(messages, ForBystander(game.Departed{Hero: hero, Direction: "east"}))
			default:
				messages = append(messages, ForBystander(social.Said{Talker: hero, Words: "hello"}))
			}
		}
		var told []string
		for _, m := range SumUpCrowds(messages) {
			told = append(told, m.Text())
		}
		if got := strings.Join(told, "|"); got != want {
			t.Errorf("%s is told as %s, want %s", steps, got, want)
		}
	}
}
