package conversation

import (
	"slices"

	"catacomb/internal/text"
)

// Past either of these limits the session stops reading, and the sender has to wait.
const (
	maxQueuedLines = 1024
	maxQueuedBytes = 64 << 10
)

// An Input is one line or key that the player has sent, and what has happened to it so far.
type Input struct {
	text.Input
	// Burst is the same for inputs that arrived together, as the lines of a paste do.
	Burst uint32 `json:"burst,omitempty"`

	Echoed bool `json:"echoed,omitempty"`
	// Quits makes the input mean quit, even in a world that has a synonym for that word.
	Quits bool `json:"quits,omitempty"`
	// Expanded marks a command that came out of an alias or other shorthand, so that it is not expanded again.
	Expanded bool `json:"expanded,omitempty"`
	// Deferred marks a command that has been tried, and must wait until the hero is free.
	Deferred bool `json:"deferred,omitempty"`
	// Announced means that the player has been told that the input is waiting.
	Announced bool `json:"announced,omitempty"`
}

// A Typeahead holds, in order, the inputs that the session has not yet acted on.
type Typeahead struct {
	inputs []Input
	head   int
	bytes  int
	burst  uint32
	ended  bool
}

// size counts a line that was too long to keep as a full line. Otherwise a flood of such lines would be read far ahead.
func size(in Input) int {
	if in.Kind == text.TooLong {
		return text.MaxLine
	}
	return len(in.Line)
}

// All returns the waiting inputs. The caller may set their flags.
func (q *Typeahead) All() []Input { return q.inputs[q.head:] }

// Len returns how many inputs are waiting.
func (q *Typeahead) Len() int { return len(q.inputs) - q.head }

// Burst returns the number of the latest burst of input.
func (q *Typeahead) Burst() uint32 { return q.burst }

// Ended reports whether the player's input has ended, so that nothing more will arrive.
func (q *Typeahead) Ended() bool { return q.ended }

func (q *Typeahead) full() bool { return q.Len() >= maxQueuedLines || q.bytes >= maxQueuedBytes }

func (q *Typeahead) push(raw text.Input) {
	if q.head > 0 && len(q.inputs) == cap(q.inputs) {
		q.inputs = slices.Delete(q.inputs, 0, q.head)
		q.head = 0
	}
	in := Input{Input: raw, Burst: q.burst}
	q.inputs = append(q.inputs, in)
	q.bytes += size(in)
}

// Insert puts an input at an index, or at the end if the index is past the end.
func (q *Typeahead) Insert(index int, in Input) {
	q.inputs = slices.Insert(q.inputs, q.head+min(index, q.Len()), in)
	q.bytes += size(in)
}

func (q *Typeahead) removeAt(index int) Input {
	waiting := q.All()
	in := waiting[index]
	copy(waiting[1:], waiting[:index])
	waiting[0] = Input{}
	q.head++
	q.bytes -= size(in)
	if q.Len() == 0 && cap(q.inputs) > 8 {
		// The memory that a paste needed is released.
		q.inputs = nil
		q.head = 0
	}
	return in
}

// removeBefore drops everything ahead of the first input that matches, if there is one.
func (q *Typeahead) removeBefore(matches func(Input) bool) (removed int, found bool) {
	ahead := slices.IndexFunc(q.All(), matches)
	for range ahead {
		q.removeAt(0)
	}
	return ahead, ahead >= 0
}

// RemoveFunc calls unwanted for each input in order, and drops those for which it returns true.
func (q *Typeahead) RemoveFunc(unwanted func(Input) bool) (removed int) {
	waiting := q.All()
	q.inputs = nil
	q.head = 0
	q.bytes = 0
	for _, in := range waiting {
		if unwanted(in) {
			removed++
		} else {
			q.Insert(q.Len(), in)
		}
	}
	return removed
}
