package display

import (
	"strings"
	"unicode/utf8"

	"catacomb/internal/text"
)

// A teletype replaces the screen where nothing may be redrawn. It only adds text, and erases the end of the line that is being typed.
type teletype struct {
	out []byte
	// echo is the typed text that the last row shows.
	echo string
}

func (t *teletype) print(row string) {
	if t.echo != "" {
		t.out = append(t.out, "\r\n"...)
		t.echo = ""
	}
	t.out = append(append(t.out, row...), "\r\n"...)
}

func (t *teletype) showTyped(typed string) {
	for !strings.HasPrefix(typed, t.echo) {
		_, size := utf8.DecodeLastRuneInString(t.echo)
		kept := t.echo[:len(t.echo)-size]
		t.out = append(t.out, strings.Repeat("\b \b", text.Width(t.echo[len(kept):]))...)
		t.echo = kept
	}
	t.out = append(t.out, typed[len(t.echo):]...)
	t.echo = typed
}

func (t *teletype) enter(line string) {
	t.showTyped(line)
	t.out = append(t.out, "\r\n"...)
	t.echo = ""
}

func (t *teletype) take() []byte {
	out := t.out
	t.out = nil
	return out
}
