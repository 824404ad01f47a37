package catacomb

import (
	"fmt"
	"strconv"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/game/grid"
	"catacomb/internal/text"
)

// dailyKey is the key under which the scores of the daily are stored.
const dailyKey = "daily"

// sizeKey returns the key under which the scores for one size of catacomb are stored.
func sizeKey(size int) string { return "size " + strconv.Itoa(size) }

// boards returns the leaderboards: one for the daily, and one for each size.
func boards() []game.Board {
	all := []game.Board{{Name: "daily", Title: "Today's daily", Unit: "gold", Key: dailyKey, Daily: true}}
	for size := grid.MinSize; size <= grid.MaxSize; size++ {
		title := fmt.Sprintf("Catacomb %dx%d", size, size)
		all = append(all, game.Board{Name: strconv.Itoa(size), Title: title, Unit: "gold", Key: sizeKey(size)})
	}
	return all
}

// rank scores a finished run by its gold, and breaks ties by health. A ranked try that fails is still listed, with no
// points.
func rank(run game.Run) []game.Score {
	escaped := run.Outcome == game.Escaped
	switch {
	case run.Spec.Ranked() && escaped:
		return []game.Score{{Key: dailyKey, Points: run.Gold, Tiebreak: run.Health}}
	case run.Spec.Ranked():
		return []game.Score{{Key: dailyKey}}
	case escaped && !run.Spec.Practice:
		return []game.Score{{Key: sizeKey(run.Spec.Size), Points: run.Gold, Tiebreak: run.Health}}
	}
	return nil
}

// boast tells a successful run as news.
func boast(run game.Run) string { return fmt.Sprintf("%s escaped with %d gold", run.Name, run.Gold) }

// shareCard returns the summary of a daily run that a player can paste anywhere. With art, it includes a health bar.
func shareCard(run game.Run, art bool) string {
	healthBar := ""
	if art {
		bars := (min(run.Health, 100) + 9) / 10
		healthBar = "[" + strings.Repeat("#", bars) + strings.Repeat(".", 10-bars) + "] "
	}
	moves := text.Count(run.Moves, "move", "moves")
	kills := text.Count(run.Kills, "monster", "monsters")
	return fmt.Sprintf("Catacomb daily %s: %s with %d gold\n%s%d health, %s, %s",
		run.Spec.Day, run.Outcome, run.Gold+run.Lost, healthBar, run.Health, moves, kills)
}
