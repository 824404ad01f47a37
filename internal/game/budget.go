package game

// Every step of a Persistent zone counts its work and its output, because a builder's content decides how
// much there is of both. One unit of work is one step of a script, which takes under 100 nanoseconds.
//
// Once a step is over either budget, it starts nothing that can be put off or refused. What it has
// begun is finished, and is small enough that no step passes the maximums.
const (
	WorkBudget   = 20_000
	OutputBudget = 128 << 10

	MaxWork = 50_000
	// MaxOutput is the most bytes that one step shows to any one hero.
	MaxOutput = 1 << 20

	sightingWork = 6
)

// Charge counts work against the step in progress.
func (s *StepRecorder) Charge(work int) { s.result.Work += work }

// Work returns what the step in progress has been charged so far.
func (s *StepRecorder) Work() int { return s.result.Work }

// OverBudget reports whether the step in progress has done or shown as much as it should.
func (s *StepRecorder) OverBudget() bool {
	return s.result.Work >= WorkBudget || s.result.Output >= OutputBudget
}
