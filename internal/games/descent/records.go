package descent

import (
	"fmt"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/text"
)

var boards = []game.Board{
	{Name: "daily-depth", Title: "Today's Descent, deepest", Unit: "floors", Key: "descent daily depth", Daily: true},
	{Name: "daily-gold", Title: "Today's Descent, richest", Unit: "gold", Key: "descent daily gold", Daily: true},
	{Name: "depth", Title: "The Descent, deepest", Unit: "floors", Key: "descent depth"},
	{Name: "gold", Title: "The Descent, richest", Unit: "gold", Key: "descent gold"},
}

// cleared counts the floors whose stairs the hero reached.
func cleared(run game.Run) int {
	if run.Outcome == game.Won || run.Outcome == game.Escaped {
		return run.Floor
	}
	return run.Floor - 1
}

func rank(run game.Run) (scores []game.Score) {
	key := "descent "
	if run.Spec.Practice {
		return nil
	} else if run.Spec.Ranked() {
		key += "daily "
	}
	if cleared(run) > 0 || run.Spec.Ranked() {
		scores = append(scores, game.Score{Key: key + "depth", Points: cleared(run), Tiebreak: run.Gold})
	}
	if run.Gold > 0 {
		scores = append(scores, game.Score{Key: key + "gold", Points: run.Gold, Tiebreak: run.Floor})
	}
	return scores
}

func fate(run game.Run) string {
	switch run.Outcome {
	case game.Won:
		return "conquered all nine floors"
	case game.Escaped:
		return fmt.Sprintf("escaped from floor %d", run.Floor)
	}
	return fmt.Sprintf("%s on floor %d", run.Outcome, run.Floor)
}

func tell(run game.Run) string {
	return fmt.Sprintf("%s as a %s, %s defeated", fate(run), run.Calling, text.Count(run.Kills, "monster", "monsters"))
}

func boast(run game.Run) string {
	return fmt.Sprintf("%s %s of the Descent with %d gold", run.Name, fate(run), run.Gold)
}

func card(run game.Run, art bool) string {
	shaft := ""
	if art {
		shaft = "[" + strings.Repeat("v", cleared(run)) + strings.Repeat(".", len(floors)-cleared(run)) + "] "
	}
	return fmt.Sprintf("Descent daily %s: %s with %d gold\n%s%s, %s, %s", run.Spec.Day, fate(run), run.Gold+run.Lost,
		shaft, run.Calling, text.Count(run.Moves, "move", "moves"), text.Count(run.Kills, "monster", "monsters"))
}

func stake(s game.InputState) string {
	if s.Progress == 0 {
		return ""
	}
	return fmt.Sprintf("your run to floor %d", s.Progress)
}
