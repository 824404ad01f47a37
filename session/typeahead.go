package session

import (
	"slices"

	"catacomb/internal/text"
)

// Past either of these the session stops reading, and the sender waits.
const (
	maxQueuedLines = 1024
	maxQueuedBytes = 64 << 10
)

// A typed is one input, and what has become of it so far.
type typed struct {
	text.Input
	burst uint32 // the same for inputs that arrived together

	echoed    bool
	quits     bool // stands for quit, whatever a world makes of that word
	spelt     bool // is one of the commands that a line stood for, and so means itself
	deferred  bool // has been tried, and must wait
	announced bool // the player has been told that it waits
}

// A typeahead holds what a player has sent and the session has not yet acted on, in order.
type typeahead struct {
	inputs []typed
	head   int
	bytes  int
	burst  uint32 // of what arrives now
	ended  bool   // nothing more will
}

// weigh counts a line that was too long to keep, or a flood of them would be read far ahead.
func weigh(in typed) int {
	if in.Kind == text.TooLong {
		return text.MaxLine
	}
	return len(in.Line)
}

func (q *typeahead) all() []typed { return q.inputs[q.head:] }
func (q *typeahead) len() int     { return len(q.inputs) - q.head }
func (q *typeahead) full() bool   { return q.len() >= maxQueuedLines || q.bytes >= maxQueuedBytes }

func (q *typeahead) push(in text.Input) {
	if q.head > 0 && len(q.inputs) == cap(q.inputs) {
		q.inputs = slices.Delete(q.inputs, 0, q.head)
		q.head = 0
	}
	line := typed{Input: in, burst: q.burst}
	q.inputs = append(q.inputs, line)
	q.bytes += weigh(line)
}

// insert puts an input behind so many others.
func (q *typeahead) insert(i int, in typed) {
	q.inputs = slices.Insert(q.inputs, q.head+min(i, q.len()), in)
	q.bytes += weigh(in)
}

// take removes the input that has so many ahead of it.
func (q *typeahead) take(i int) typed {
	waiting := q.all()
	in := waiting[i]
	copy(waiting[1:], waiting[:i])
	waiting[0] = typed{}
	q.head++
	q.bytes -= weigh(in)
	if q.len() == 0 && cap(q.inputs) > 8 {
		q.inputs = nil
		q.head = 0 // let go of what a paste took
	}
	return in
}

// cutBefore drops everything ahead of the first input that fits, if there is one.
func (q *typeahead) cutBefore(fits func(typed) bool) (dropped int, found bool) {
	ahead := slices.IndexFunc(q.all(), fits)
	for range ahead {
		q.take(0)
	}
	return ahead, ahead >= 0
}

// remove offers each input to unwanted, in order, and counts those it drops.
func (q *typeahead) remove(unwanted func(typed) bool) (removed int) {
	waiting := q.all()
	q.inputs = nil
	q.head = 0
	q.bytes = 0
	for _, in := range waiting {
		if unwanted(in) {
			removed++
		} else {
			q.insert(q.len(), in)
		}
	}
	return removed
}
