package catacomb

import (
	"slices"
	"strings"

	"catacomb/internal/game"
)

// A bestRun is the most gold that one hero has banked from this catacomb in a single run.
// It is kept by name, because a guest gets a new hero ID at each login.
type bestRun struct {
	Name string `json:"name"`
	Gold int    `json:"gold"`
}

// maxBestRuns limits the size of a snapshot. When the list is full, the hero who banked gold longest ago is forgotten.
const maxBestRuns = 1000

// markRecountedGold notes how much of a run's gold the hero has already banked from this catacomb. A catacomb lasts as
// long as any hero is in it, so a player could otherwise climb the weekly board on the same piles, run after run.
func (r *rules) markRecountedGold(run *game.Run) {
	if run.Gold == 0 {
		return
	}
	best := bestRun{Name: run.Name}
	i := slices.IndexFunc(r.BestRuns, func(earlier bestRun) bool { return strings.EqualFold(earlier.Name, run.Name) })
	if i >= 0 {
		best = r.BestRuns[i]
		r.BestRuns = slices.Delete(r.BestRuns, i, i+1)
	}
	run.Recounted = min(run.Gold, best.Gold)
	best.Gold = max(run.Gold, best.Gold)
	excess := max(0, len(r.BestRuns)+1-maxBestRuns)
	r.BestRuns = append(r.BestRuns[excess:], best)
}
