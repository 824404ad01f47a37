//go:build unix

package e2e

import (
	"io"
	"os/exec"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// A terminal is a client on a pseudo-terminal, with an emulator that shows the screen as a player would see it.
type terminal struct {
	*client
	screen *vt.Emulator
	drawn  int
}

func onTerminal(t *testing.T, cmd *exec.Cmd, cols, rows int) *terminal {
	t.Helper()
	master, slave, err := pty.Open()
	check(t, err)
	defer slave.Close()
	check(t, pty.Setsize(master, &pty.Winsize{Cols: uint16(cols), Rows: uint16(rows)}))
	cmd.Stdin = slave
	cmd.Stdout = slave
	cmd.Stderr = slave
	cmd.SysProcAttr.Setctty = true

	term := &terminal{client: stream(t, master), screen: vt.NewEmulator(cols, rows)}
	term.process = launch(t, cmd)
	// The emulator blocks until its answers to queries are read.
	go func() { _, _ = io.Copy(master, term.screen) }()
	if answers, ok := term.screen.InputPipe().(io.Closer); ok {
		t.Cleanup(func() { _ = answers.Close() })
	}
	return term
}

// terminal connects the real ssh in a window of this size.
func (s *server) terminal(cols, rows int, args ...string) *terminal {
	s.t.Helper()
	return onTerminal(s.t, s.sshCommand(args...), cols, rows)
}

// rows returns the screen as it was at the end of the latest wait.
func (term *terminal) rows() []string {
	rows := strings.Split(term.screen.String(), "\n")
	for i := range rows {
		rows[i] = strings.TrimRight(rows[i], " ")
	}
	return rows
}

func (term *terminal) text() string { return strings.Join(term.rows(), "\n") }

func (term *terminal) await(what string, holds func() bool) {
	term.t.Helper()
	if !term.out.await(func(text string, _ bool) bool {
		_, _ = term.screen.WriteString(text[term.drawn:])
		term.drawn = len(text)
		return holds()
	}) {
		term.t.Fatalf("the screen never showed %s:\n%s", what, term.text())
	}
}

// shows waits until the text is on the screen.
func (term *terminal) shows(want string) {
	term.t.Helper()
	term.await(want, func() bool { return strings.Contains(term.text(), want) })
}

// editing waits until the cursor's row shows the prompt followed by this line.
func (term *terminal) editing(line string) {
	term.t.Helper()
	want := strings.TrimRight("> "+line, " ")
	term.await("the input line "+want, func() bool {
		rows, y := term.rows(), term.screen.CursorPosition().Y
		return y < len(rows) && rows[y] == want
	})
}

// login gives a name, and waits for the hero's first turn.
func (term *terminal) login(name string) *terminal {
	term.t.Helper()
	term.shows("What is your name")
	term.write(name + "\r")
	term.shows("Which way")
	return term
}
