package display

import (
	"io"
	"strings"

	"catacomb/internal/term"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

const prompt = "> "

// Terminal is for clients in character mode. The story scrolls above an input
// line that is edited here, and so survives whatever arrives while it is typed.
type Terminal struct {
	editor term.Editor
	screen *term.Screen
	colour bool
	secret bool
}

// NewTerminal returns a display for a window, and a lookup in its environment.
func NewTerminal(size Size, getenv func(string) string) *Terminal {
	d := &Terminal{
		screen: term.NewScreen(size.Cols, size.Rows),
		colour: showsColour(getenv("TERM")) && getenv("NO_COLOR") == "",
	}
	d.editor.Key = d.press
	return d
}

// CompleteWith sets what Tab offers: the whole lines that a line could become.
func (d *Terminal) CompleteWith(complete func(line string) []string) { d.editor.Complete = complete }

// Resize follows the window.
func (d *Terminal) Resize(size Size) { d.screen.Resize(size.Cols, size.Rows) }

func (d *Terminal) Finish(emit func(text.Input)) { d.editor.Finish(emit) }
func (d *Terminal) Buffered() int                { return d.screen.Buffered() }

func (d *Terminal) Feed(p []byte, emit func(text.Input)) {
	d.editor.Feed(p, emit)
	if choices := d.editor.Choices(); choices != nil {
		for i, choice := range choices {
			choices[i] = choice[strings.LastIndexByte(choice, ' ')+1:]
		}
		d.Show(wire.Say(wire.Hint{Words: strings.Join(choices, "  ")}))
	}
}

func (d *Terminal) press(key term.Key, _ bool) (taken bool) {
	if key == term.KeyCtrlL {
		d.screen.Repaint()
		return true
	}
	return false
}

func (d *Terminal) Show(m *wire.Message) {
	for row := range rows(m, d.width(), d.colour) {
		d.screen.Print(row)
	}
}

func (d *Terminal) Ask(m *wire.Message, secret bool) {
	d.Show(m)
	d.secret = secret
	d.editor.SetSecret(secret)
}

func (d *Terminal) Accept(line string) {
	if d.secret {
		d.secret, line = false, ""
		d.editor.SetSecret(false)
	}
	d.editor.Remember(line)
	for row := range text.Wrap(prompt+line, d.width()) {
		d.screen.Print(row)
	}
}

func (d *Terminal) Flush(w io.Writer) error {
	typed, cursor := d.editor.View(d.width() - len(prompt))
	return writeAny(w, d.screen.Render(nil, prompt+typed, len(prompt)+cursor))
}

func (d *Terminal) Close(w io.Writer) error { return writeAny(w, d.screen.Close()) }

// width leaves the last column empty, where terminals disagree about wrapping.
func (d *Terminal) width() int {
	cols, _ := d.screen.Size()
	return cols - 1
}

func writeAny(w io.Writer, p []byte) error {
	if len(p) == 0 {
		return nil
	}
	_, err := w.Write(p)
	return err
}
