package term

import (
	"strings"

	"catacomb/internal/text"
)

// TakeCandidates returns the candidates that the last Tab could not choose between,
// for the caller to print. It returns them once, and nil from then on.
func (e *Editor) TakeCandidates() []string {
	candidates := e.candidates
	e.candidates = nil
	return candidates
}

// complete extends the line as far as its candidates agree.
func (e *Editor) complete() {
	e.candidates = nil
	if e.Complete == nil || e.hidden() || e.line.tooLong {
		return
	}
	candidates := e.Complete(string(e.line.text))
	if len(candidates) == 0 {
		return
	}
	agreed := text.Clean(commonPrefix(candidates))
	if len(candidates) == 1 {
		e.line.set(strings.TrimSuffix(agreed, " ") + " ")
		return
	}
	e.candidates = candidates
	// Candidates that differ in case can agree on less than was typed.
	if len(agreed) > len(e.line.text) {
		e.line.set(agreed)
	}
}

func commonPrefix(candidates []string) string {
	prefix := candidates[0]
	for _, candidate := range candidates[1:] {
		size, _, _ := sharedPrefix(prefix, candidate)
		prefix = prefix[:size]
	}
	return prefix
}
