package text

import "unicode/utf8"

const (
	ctrlC     = 0x03
	ctrlD     = 0x04
	backspace = 0x08

	// maxIdleBuffer is the most memory a Splitter keeps between lines.
	maxIdleBuffer = 128

	// eraseWindow bounds how far back Erase looks for the start of a character,
	// so a backspace costs the same on any line. The longest emoji take 35 bytes.
	eraseWindow = 64
)

// Splitter cuts a byte stream into Inputs, with the same result however the
// stream is divided between calls. The zero value is ready to use. A Splitter
// is not safe for concurrent use.
type Splitter struct {
	line     []byte
	overflow bool // The line outgrew MaxLine; the rest of it is being dropped.
	afterCR  bool // An LF or NUL now would only complete the last line ending.
}

// Feed consumes p and calls emit for each Input it completes. LF, CR, CR LF and
// CR NUL each end one line; backspace and DEL erase.
func (s *Splitter) Feed(p []byte, emit func(Input)) {
	for len(p) > 0 {
		if n := plainLen(p); n > 0 {
			s.afterCR = false
			s.add(p[:n])
			p = p[n:]
			continue
		}
		s.control(p[0], emit)
		p = p[1:]
	}
}

// Finish emits the last line of a stream that ended without a line ending.
func (s *Splitter) Finish(emit func(Input)) {
	if !s.Empty() {
		s.endLine(emit)
	}
}

// Erase removes the last whole character of the unfinished line. It cannot
// rescue a line that is already too long.
func (s *Splitter) Erase() {
	start := max(0, len(s.line)-eraseWindow)
	for start > 0 && start < len(s.line)-1 && !utf8.RuneStart(s.line[start]) {
		start++
	}
	size := 0
	for tail := string(s.line[start:]); tail != ""; tail = tail[size:] {
		size, _ = firstGrapheme(tail)
	}
	s.line = s.line[:len(s.line)-size]
}

// Clear discards the unfinished line.
func (s *Splitter) Clear() {
	s.line = s.line[:0]
	s.overflow = false
	if cap(s.line) > maxIdleBuffer {
		s.line = nil
	}
}

// plainLen counts the bytes at the start of p that are not ASCII controls.
func plainLen(p []byte) int {
	for i, b := range p {
		if b < ' ' || b == del {
			return i
		}
	}
	return len(p)
}

func (s *Splitter) control(b byte, emit func(Input)) {
	afterCR := s.afterCR
	s.afterCR = b == '\r'
	switch b {
	case '\r':
		s.endLine(emit)
	case '\n':
		if !afterCR {
			s.endLine(emit)
		}
	case 0: // NUL is padding, after a CR or anywhere else.
	case backspace, del:
		s.Erase()
	case ctrlC:
		s.Clear()
		emit(Input{Kind: Interrupt})
	case ctrlD:
		if s.Empty() {
			emit(Input{Kind: End})
		}
	default:
		// Clean needs the ESC to recognise, and remove, the rest of a sequence.
		s.add([]byte{b})
	}
}

func (s *Splitter) add(p []byte) {
	if s.overflow || len(s.line)+len(p) > MaxLine {
		s.line = nil
		s.overflow = true
		return
	}
	s.line = append(s.line, p...)
}

func (s *Splitter) endLine(emit func(Input)) {
	input := Input{Kind: TooLong}
	if string(s.line) == "\x1b" {
		input.Kind = Cancel
	} else if !s.overflow {
		input = Input{Kind: Line, Line: Clean(string(s.line))}
		if !utf8.Valid(s.line) {
			input.Kind = Garbled
		}
	}
	s.Clear()
	emit(input)
}

// Empty reports whether no line has been begun.
func (s *Splitter) Empty() bool { return len(s.line) == 0 && !s.overflow }

// An UnfinishedLine is all that a Splitter holds, in a form that can go to another process.
type UnfinishedLine struct {
	Bytes    []byte `json:"bytes,omitempty"`
	Overflow bool   `json:"overflow,omitempty"`
	AfterCR  bool   `json:"after_cr,omitempty"`
}

// Unfinished returns the line that has been begun.
func (s *Splitter) Unfinished() UnfinishedLine {
	return UnfinishedLine{Bytes: s.line, Overflow: s.overflow, AfterCR: s.afterCR}
}

// Splitter returns a Splitter that goes on with the line.
func (u UnfinishedLine) Splitter() Splitter {
	return Splitter{line: u.Bytes, overflow: u.Overflow, afterCR: u.AfterCR}
}
