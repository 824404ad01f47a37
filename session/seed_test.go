package session

import (
	"testing"

	"catacomb/world"
)

func TestTheOperatorsSeedReachesEveryGame(t *testing.T) {
	for _, lines := range []string{"play private 9\ne\ns\ne\ns\ne\ns\ne\ns\ne\ns", "play arena hard\nnext\nnext", "play descent warden\ne\ns\ne\ns"} {
		play := func(seed int64) (screen string) {
			onStage(t, func(s *stage) {
				screen = s.arrive("Ann").types(lines).waits(60 * pace).unread()
			}, func(c *world.Config, _ *Host) { c.Seed = &seed })
			return screen
		}
		if first, second := play(7), play(7); first != second || first == play(8) {
			t.Errorf("%q does not follow the seed. It gives\n%s\nand then\n%s", lines, first, second)
		}
	}
}
