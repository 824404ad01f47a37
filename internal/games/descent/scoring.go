package descent

import (
	"fmt"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/text"
)

const weeklyKey = "descent weekly depth"

var boards = []game.Board{
	{Name: "daily-depth", Title: "Today's Descent, deepest", Unit: "floors", Key: "descent daily depth", Daily: true},
	{Name: "daily-gold", Title: "Today's Descent, richest", Unit: "gold", Key: "descent daily gold", Daily: true},
	{Name: "weekly-depth", Title: "This week's Descent, deepest", Unit: "floors", Key: weeklyKey, Weekly: true},
	{Name: "depth", Title: "The Descent, deepest", Unit: "floors", Key: "descent depth"},
	{Name: "gold", Title: "The Descent, richest", Unit: "gold", Key: "descent gold"},
}

// floorsCleared counts the floors whose stairs the hero reached.
func floorsCleared(run game.Run) int {
	if run.Outcome == game.Won || run.Outcome == game.Escaped {
		return run.Floor
	}
	return run.Floor - 1
}

func rank(run game.Run) (scores []game.Score) {
	switch {
	case run.Spec.Practice, run.Spec.Kind == Weekly && floorsCleared(run) == 0:
		return nil
	case run.Spec.Kind == Weekly:
		// A seed that can be learnt by heart counts on no other board.
		return []game.Score{{Key: weeklyKey, Points: floorsCleared(run), Tiebreak: run.Gold}}
	}
	key := "descent "
	if run.Spec.Ranked() {
		key += "daily "
	}
	if floorsCleared(run) > 0 || run.Spec.Ranked() {
		scores = append(scores, game.Score{Key: key + "depth", Points: floorsCleared(run), Tiebreak: run.Gold})
	}
	if run.Gold > 0 {
		scores = append(scores, game.Score{Key: key + "gold", Points: run.Gold, Tiebreak: run.Floor})
	}
	return scores
}

func describeOutcome(run game.Run) string {
	switch run.Outcome {
	case game.Won:
		return "conquered all nine floors"
	case game.Escaped:
		return fmt.Sprintf("escaped from floor %d", run.Floor)
	}
	return fmt.Sprintf("%s on floor %d", run.Outcome, run.Floor)
}

func describeRun(run game.Run) string {
	return fmt.Sprintf("%s as a %s, %s defeated", describeOutcome(run), run.Calling, text.Count(run.Kills, "monster", "monsters"))
}

// isModest keeps a run that ends above the first boss out of the news.
func isModest(run game.Run) bool { return run.Floor < 3 }

func boast(run game.Run) string {
	return fmt.Sprintf("%s %s of the Descent with %d gold", run.Name, describeOutcome(run), run.Gold)
}

// shareCard returns the summary of a daily run that a player can paste anywhere.
func shareCard(run game.Run, art bool) string {
	progressBar := ""
	if art {
		progressBar = "[" + strings.Repeat("v", floorsCleared(run)) + strings.Repeat(".", len(floors)-floorsCleared(run)) + "] "
	}
	return fmt.Sprintf("Descent daily %s: %s with %d gold\n%s%s, %s, %s", run.Spec.Day, describeOutcome(run), run.Gold+run.Lost,
		progressBar, run.Calling, text.Count(run.Moves, "move", "moves"), text.Count(run.Kills, "monster", "monsters"))
}

// stake names what a hero would lose by leaving, besides gold.
func stake(s game.InputState) string {
	if s.Progress == 0 {
		return ""
	}
	return fmt.Sprintf("your run to floor %d", s.Progress)
}
