package catacomb

import (
	"fmt"
	"strconv"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/game/grid"
	"catacomb/internal/text"
)

func sizeKey(size int) string { return "size " + strconv.Itoa(size) }

func boards() []game.Board {
	all := []game.Board{{Name: "daily", Title: "Today's daily", Unit: "gold", Key: "daily", Daily: true}}
	for size := grid.MinSize; size <= grid.MaxSize; size++ {
		all = append(all, game.Board{Name: strconv.Itoa(size), Title: fmt.Sprintf("Catacomb %dx%d", size, size), Unit: "gold", Key: sizeKey(size)})
	}
	return all
}

func rank(run game.Run) []game.Score {
	escaped := run.Outcome == game.Escaped
	switch {
	case run.Spec.Ranked() && escaped:
		return []game.Score{{Key: "daily", Points: run.Gold, Tiebreak: run.Health}}
	case run.Spec.Ranked():
		return []game.Score{{Key: "daily"}}
	case escaped && !run.Spec.Practice:
		return []game.Score{{Key: sizeKey(run.Spec.Size), Points: run.Gold, Tiebreak: run.Health}}
	}
	return nil
}

func boast(run game.Run) string { return fmt.Sprintf("%s escaped with %d gold", run.Name, run.Gold) }

func card(run game.Run, art bool) string {
	healthBar := ""
	if art {
		bars := (min(run.Health, 100) + 9) / 10
		healthBar = "[" + strings.Repeat("#", bars) + strings.Repeat(".", 10-bars) + "] "
	}
	return fmt.Sprintf("Catacomb daily %s: %s with %d gold\n%s%d health, %s, %s", run.Spec.Day, run.Outcome, run.Gold+run.Lost,
		healthBar, run.Health, text.Count(run.Moves, "move", "moves"), text.Count(run.Kills, "monster", "monsters"))
}
