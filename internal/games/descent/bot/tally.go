package bot

import (
	"errors"
	"runtime"
	"slices"
	"sync"

	"catacomb/internal/game"
)

// A Tally holds the runs of a trial on many seeds.
type Tally []game.Run

// Tally plays the given number of seeds, starting from 1, on every core.
func (t Trial) Tally(seeds int) (Tally, error) {
	runs := make([][]game.Run, seeds)
	errs := make([]error, seeds)
	var wg sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		wg.Go(func() {
			for i := worker; i < seeds; i += workers {
				runs[i], errs[i] = t.Play(int64(i + 1))
			}
		})
	}
	wg.Wait()
	return slices.Concat(runs...), errors.Join(errs...)
}

// Conquests returns the percentage of runs that were won.
func (t Tally) Conquests() float64 {
	return 100 * t.mean(func(run game.Run) int {
		if run.Outcome == game.Won {
			return 1
		}
		return 0
	})
}

// Banked returns the gold that an average run banked, with any salvage.
func (t Tally) Banked() float64 {
	return t.mean(func(run game.Run) int { return run.Gold + run.Salvage })
}

// Reach returns the percentage of runs that got to a floor.
func (t Tally) Reach(floor int) float64 {
	return 100 * t.mean(func(run game.Run) int { return min(1, run.Floor/floor) })
}

// MedianFloor returns the floor on which the median run ended.
func (t Tally) MedianFloor() int {
	return slices.SortedFunc(slices.Values(t), func(a, b game.Run) int { return a.Floor - b.Floor })[len(t)/2].Floor
}

func (t Tally) mean(of func(game.Run) int) float64 {
	sum := 0
	for _, run := range t {
		sum += of(run)
	}
	return float64(sum) / float64(len(t))
}
