package arena

import (
	"fmt"

	"catacomb/internal/game"
	"catacomb/internal/text"
)

func boardKey(difficulty string) string { return "arena " + difficulty }

func boards() (all []game.Board) {
	for _, difficulty := range difficulties {
		all = append(all, game.Board{Name: difficulty, Title: "Arena, " + difficulty, Unit: "rounds", Key: boardKey(difficulty)})
	}
	return all
}

// rank scores a run of Survival by its rounds. A Standard battle is not ranked.
func rank(run game.Run) []game.Score {
	if run.Spec.Mode != Survival {
		return nil
	}
	return []game.Score{{Key: boardKey(run.Spec.Difficulty), Points: run.Rounds, Rolled: run.Spec.Difficulty == bonus}}
}

func describeRun(run game.Run) string {
	if run.Spec.Mode == Survival {
		return fmt.Sprintf("%s after %s", run.Outcome, text.Count(run.Rounds, "round", "rounds"))
	}
	return fmt.Sprintf("%s after %s", run.Outcome, text.Count(run.Moves, "turn", "turns"))
}

func boast(run game.Run) string {
	if run.Spec.Mode != Survival {
		return ""
	}
	return fmt.Sprintf("%s survived %s in %s", run.Name, text.Count(run.Rounds, "round", "rounds"), run.Spec)
}
