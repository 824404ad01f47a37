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

// A queue holds typed lines in order until their turn.
type queue struct {
	inputs []text.Input
	head   int
	bytes  int
}

// weigh counts a line that was too long to keep, or a flood of them would be read far ahead.
func weigh(in text.Input) int {
	if in.Kind == text.TooLong {
		return text.MaxLine
	}
	return len(in.Line)
}

func (q *queue) len() int   { return len(q.inputs) - q.head }
func (q *queue) full() bool { return q.len() >= maxQueuedLines || q.bytes >= maxQueuedBytes }

func (q *queue) push(in text.Input) {
	if q.head > 0 && len(q.inputs) == cap(q.inputs) {
		q.inputs, q.head = slices.Delete(q.inputs, 0, q.head), 0
	}
	q.inputs = append(q.inputs, in)
	q.bytes += weigh(in)
}

func (q *queue) pushFront(in text.Input) {
	q.inputs = slices.Insert(q.inputs, q.head, in)
	q.bytes += weigh(in)
}

func (q *queue) pop() text.Input {
	in := q.inputs[q.head]
	q.inputs[q.head] = text.Input{}
	q.head++
	q.bytes -= weigh(in)
	if q.len() == 0 && cap(q.inputs) > 8 {
		*q = queue{} // let go of what a paste took
	}
	return in
}

// cutBefore drops everything ahead of the first input that fits, if there is one.
func (q *queue) cutBefore(fits func(text.Input) bool) (dropped int, found bool) {
	ahead := slices.IndexFunc(q.inputs[q.head:], fits)
	for range ahead {
		q.pop()
	}
	return ahead, ahead >= 0
}

// removeLines offers each line to unwanted, in order, and counts those it drops.
func (q *queue) removeLines(unwanted func(line string) bool) (removed int) {
	waiting := q.inputs[q.head:]
	*q = queue{}
	for _, in := range waiting {
		if in.Kind == text.Line && unwanted(in.Line) {
			removed++
		} else {
			q.push(in)
		}
	}
	return removed
}
