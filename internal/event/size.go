package event

// A Sized event can be much longer than a line, because it carries a builder's prose or a list.
type Sized interface {
	// Size estimates the bytes of the event's text, without making that text.
	Size() int
}

// LineSize is the number of bytes that every event counts for, in addition to its Size.
const LineSize = 128

// SizeOf estimates the bytes of an event's text. A step's output budget and the limit on waiting output both use it.
func SizeOf(e Event) int {
	if sized, ok := e.(Sized); ok {
		return LineSize + sized.Size()
	}
	return LineSize
}

// SizeOfLines returns the bytes of some lines with their line ends.
func SizeOfLines(lines []string) int {
	size := len(lines)
	for _, line := range lines {
		size += len(line)
	}
	return size
}
