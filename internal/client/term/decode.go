package term

import (
	"bytes"
	"unicode/utf8"

	"catacomb/internal/text"
)

const (
	pasteStart = "[200~"
	pasteEnd   = "[201~"

	// maxSequence is longer than anything a key sends. A sequence that
	// outgrows it is abandoned, so it cannot swallow the input for ever.
	maxSequence = 32
)

// decodeState says what kind of keystroke is half read.
type decodeState uint8

const (
	betweenKeys decodeState = iota
	// inRune means that part of a UTF-8 encoding has been read.
	inRune
	// afterEscape means that ESC has been read.
	afterEscape
	// inCSI means that ESC [ has been read.
	inCSI
	// inSS3 means that ESC O has been read.
	inSS3
)

// A decoder holds the state that must survive between reads, since a read can end in the middle of any keystroke.
type decoder struct {
	state decodeState
	// The first partialLen bytes of partial are the half-read keystroke, without any ESC.
	partial    [maxSequence]byte
	partialLen uint8

	// afterCR means that an LF or a NUL would now be the rest of a line end.
	afterCR bool
	pasting bool

	// loneEscape is set when the latest ESC ended its read. With no clock to
	// tell the Escape key from a split sequence, it is reported at once and
	// may still begin a sequence.
	loneEscape bool
}

func (d *decoder) begin(state decodeState, first byte) {
	d.state = state
	d.partialLen = 0
	d.hold(first)
}

func (d *decoder) hold(b byte) []byte {
	d.partial[d.partialLen] = b
	d.partialLen++
	return d.partial[:d.partialLen]
}

// Feed applies one read's worth of keystrokes and calls emit, in order, for
// each input they complete. emit may call any method but Feed and Finish.
func (e *Editor) Feed(p []byte, emit func(text.Input)) {
	for len(p) > 0 {
		p = p[e.decode(p, emit):]
	}
	if e.state == afterEscape && !e.loneEscape {
		e.loneEscape = true
		e.press(KeyEscape, emit)
	}
}

// Finish marks the end of the input, and emits a last line that had no line
// end. It does not emit [text.End].
func (e *Editor) Finish(emit func(text.Input)) {
	if e.state == inRune {
		e.line.insertGarbled()
	}
	e.decoder = decoder{}
	if !e.line.empty() {
		e.submit(emit)
	}
}

// decode consumes the start of p and returns how many bytes it took. It takes
// none only when it abandons a half-read keystroke.
func (e *Editor) decode(p []byte, emit func(text.Input)) int {
	var taken bool
	switch e.state {
	case betweenKeys:
		return e.startKey(p, emit)
	case inRune:
		taken = e.continueRune(p[0])
	case afterEscape:
		taken = e.continueEscape(p[0], emit)
	case inCSI:
		taken = e.continueCSI(p[0], emit)
	case inSS3:
		taken = e.continueSS3(p[0], emit)
	}
	if taken {
		return 1
	}
	e.state = betweenKeys
	return 0
}

func (e *Editor) startKey(p []byte, emit func(text.Input)) int {
	b := p[0]
	afterCR := e.afterCR
	e.afterCR = b == '\r'
	switch {
	case printable(b):
		n := 1
		for n < len(p) && printable(p[n]) {
			n++
		}
		e.line.insert(p[:n])
		return n
	case b >= utf8.RuneSelf:
		e.begin(inRune, b)
	case b == esc:
		e.state = afterEscape
		e.loneEscape = false
	case b == '\n' && afterCR:
	case b == '\n', b == '\r':
		e.submit(emit)
	case b == '\t' && e.pasting:
		e.line.insert([]byte{' '})
	default:
		e.press(controlKeys[b], emit)
	}
	return 1
}

func (e *Editor) continueRune(b byte) bool {
	if utf8.RuneStart(b) {
		e.line.insertGarbled()
		return false
	}
	encoded := e.hold(b)
	if utf8.FullRune(encoded) {
		e.state = betweenKeys
		if r, _ := utf8.DecodeRune(encoded); typeable(r) {
			e.line.insert(encoded)
		} else if r == utf8.RuneError {
			e.line.insertGarbled()
		}
	}
	return true
}

func (e *Editor) continueEscape(b byte, emit func(text.Input)) bool {
	e.state = betweenKeys
	switch {
	case b == '[':
		e.begin(inCSI, b)
	case e.pasting:
		return false
	case b == 'O':
		e.begin(inSS3, b)
	case e.loneEscape:
		return false
	case printable(b), altKeys[b] != noKey:
		e.press(altKeys[b], emit)
	case b == esc:
		// Alt was held with a key that sends a sequence of its own.
		return false
	default:
		e.press(KeyEscape, emit)
		return false
	}
	return true
}

func (e *Editor) continueCSI(b byte, emit func(text.Input)) bool {
	if !printable(b) || e.partialLen == maxSequence {
		return false
	}
	sequence := e.hold(b)
	if !endsCSI(sequence) {
		return true
	}
	e.state = betweenKeys
	switch string(sequence) {
	case pasteStart:
		e.pasting = true
	case pasteEnd:
		e.pasting = false
	default:
		e.press(escapeKeys[string(sequence)], emit)
	}
	return true
}

// endsCSI departs from ECMA-48 twice: rxvt ends a shifted key with $, and the
// Linux console's function keys go on after a second [.
func endsCSI(sequence []byte) bool {
	last := sequence[len(sequence)-1]
	between := sequence[1 : len(sequence)-1]
	if last == '$' {
		return len(between) > 0 && len(bytes.Trim(between, "0123456789")) == 0
	}
	return last >= '@' && string(sequence) != "[["
}

func (e *Editor) continueSS3(b byte, emit func(text.Input)) bool {
	isModifier := '0' <= b && b <= '9' || b == ';'
	if isModifier && !e.loneEscape && e.partialLen < maxSequence-1 {
		e.hold(b)
		return true
	}
	// The Enter key of the keypad sends ESC O M.
	if b == 'M' {
		e.state = betweenKeys
		e.submit(emit)
		return true
	}
	e.state = betweenKeys
	key := escapeKeys[string(e.hold(b))]
	if key == noKey && e.loneEscape {
		// The player pressed Escape, and then typed a word that starts with O.
		e.line.insert([]byte{'O'})
		return false
	}
	e.press(key, emit)
	return printable(b)
}
