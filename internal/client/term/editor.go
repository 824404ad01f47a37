package term

import (
	"strings"

	"catacomb/internal/text"
)

// Editor turns the bytes a terminal sends into lines, with Emacs-style editing,
// history and completion. It draws nothing: pass [Editor.View] to a [Screen].
// The zero value is ready to use.
type Editor struct {
	// Complete, if set, returns the whole lines that line could become.
	Complete func(line string) []string

	// Key, if set, sees each named key first, and returns true to take it.
	Key func(k Key, lineEmpty bool) bool

	decoder
	line       line
	history    history
	candidates []string
	// killed is the text that Ctrl-Y puts back. It is never a secret.
	killed string
	secret bool
}

// SetSecret turns password entry on or off. While it is on, View shows nothing,
// and history and completion are off. A line begun in secret stays hidden until
// it is entered or erased.
func (e *Editor) SetSecret(secret bool) {
	if e.secret && !secret {
		e.line.concealed = !e.line.empty()
	}
	e.secret = secret
}

func (e *Editor) hidden() bool { return e.secret || e.line.concealed }

// View returns the part of the line to show in a row of the given width, and
// the cursor's cell within that row. A long line scrolls sideways.
func (e *Editor) View(cells int) (visible string, cursor int) {
	if e.hidden() || cells <= 0 {
		return "", 0
	}
	return e.line.view(cells)
}

// Remember adds a line to the history. The editor never does so itself, because
// only the caller knows which lines were passwords.
func (e *Editor) Remember(line string) {
	if !e.secret {
		e.history.add(text.Clean(line))
	}
}

// press acts on a named key. Keys inside a paste are dropped: pasted text must
// not be able to edit, interrupt or log out.
func (e *Editor) press(k Key, emit func(text.Input)) {
	l := &e.line
	if k == noKey || e.pasting {
		return
	}
	if e.Key != nil && e.Key(k, l.empty()) {
		return
	}
	switch k {
	case KeyLeft, KeyCtrlB:
		l.cursor = l.previousGrapheme()
	case KeyRight, KeyCtrlF:
		l.cursor = l.nextGrapheme()
	case KeyCtrlLeft, KeyAltB:
		l.cursor = l.previousWord()
	case KeyCtrlRight, KeyAltF:
		l.cursor = l.nextWord()
	case KeyHome, KeyCtrlA:
		l.cursor = 0
	case KeyEnd, KeyCtrlE:
		l.cursor = len(l.text)
	case KeyBackspace:
		l.deleteTo(l.previousGrapheme())
	case KeyDelete:
		l.deleteTo(l.nextGrapheme())
	case KeyCtrlW, KeyAltBackspace:
		e.kill(l.previousWord())
	case KeyAltD:
		e.kill(l.nextWord())
	case KeyCtrlU:
		e.kill(0)
	case KeyCtrlK:
		e.kill(len(l.text))
	case KeyCtrlY:
		l.insert([]byte(e.killed))
	case KeyCtrlT:
		l.transpose()
	case KeyUp, KeyCtrlP:
		e.recall(older)
	case KeyDown, KeyCtrlN:
		e.recall(newer)
	case KeyTab:
		e.complete()
	case KeyCtrlC:
		e.Discard()
		emit(text.Input{Kind: text.Interrupt})
	case KeyCtrlD:
		if l.empty() {
			emit(text.Input{Kind: text.End})
		} else {
			l.deleteTo(l.nextGrapheme())
		}
	}
}

func (e *Editor) kill(to int) {
	if l := &e.line; !e.hidden() && to != l.cursor {
		e.killed = string(l.text[min(to, l.cursor):max(to, l.cursor)])
	}
	e.line.deleteTo(to)
}

func (e *Editor) recall(direction int) {
	if !e.hidden() {
		e.history.step(direction, &e.line)
	}
}

func (e *Editor) submit(emit func(text.Input)) {
	input := text.Input{Kind: text.TooLong}
	if !e.line.tooLong {
		typed := string(e.line.text)
		input = text.Input{Kind: text.Line, Line: text.Clean(strings.ReplaceAll(typed, garbled, ""))}
		if strings.Contains(typed, garbled) {
			input.Kind = text.Garbled
		}
	}
	e.Discard()
	emit(input)
}

// Discard drops the line that is being typed.
func (e *Editor) Discard() {
	e.line.reset()
	e.history.rewind()
}
