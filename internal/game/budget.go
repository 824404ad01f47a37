package game

// In a realm, a builder's content decides how much work a step does and how much it shows, so each step counts both.
// One unit of work is one step of a script, which takes under 100 nanoseconds. Output is counted in bytes.
//
// Once a step is over either budget, it starts nothing that can be put off or refused. It finishes what it has
// begun, which is small enough that no step passes MaxWork or MaxOutput.
const (
	WorkBudget   = 20_000
	OutputBudget = 128 << 10

	MaxWork = 50_000
	// MaxOutput is the most bytes that one step shows to any one hero.
	MaxOutput = 1 << 20

	// eventWork is the cost of recording one event. Each hero who sees the event costs one more.
	eventWork = 6
)

// Charge adds work to the total for the step in progress.
func (s *StepRecorder) Charge(work int) { s.result.Work += work }

// Work returns what the step in progress has been charged so far.
func (s *StepRecorder) Work() int { return s.result.Work }

// Output returns the bytes that the step in progress has shown so far.
func (s *StepRecorder) Output() int { return s.result.Output }

// OverBudget reports whether the step in progress has used up WorkBudget or OutputBudget.
func (s *StepRecorder) OverBudget() bool {
	return s.result.Work >= WorkBudget || s.result.Output >= OutputBudget
}
