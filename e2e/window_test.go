//go:build unix

package e2e

import (
	"math"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

// wrapsAt reports whether a long speech fills a window of this width, and no more.
func (c *client) wrapsAt(cols int) bool {
	c.t.Helper()
	c.sync()
	c.send("say " + strings.Repeat("x ", 600) + "end")
	c.expect("You say: x")
	widest := 0
	for _, row := range strings.FieldsFunc(c.expect("end"), func(r rune) bool { return r == '\r' || r == '\n' }) {
		widest = max(widest, ansi.StringWidth(row))
	}
	c.t.Logf("the widest row has %d cells", widest)
	return cols-3 <= widest && widest <= cols
}

// naws returns the bytes with which a telnet client offers and reports its window size.
func naws(cols, rows uint16) string {
	size := string([]byte{byte(cols >> 8), byte(cols), byte(rows >> 8), byte(rows)})
	return "\xff\xfb\x1f\xff\xfa\x1f" + strings.ReplaceAll(size, "\xff", "\xff\xff") + "\xff\xf0"
}

func TestResizesAroundTheShellRequestKeepTheLastSize(t *testing.T) {
	t.Parallel()
	session := startServer(t).openChannel().pty(80, 24).resize(100, 30).shell()
	for i := range uint32(50) {
		session.resize(109-i, 30)
	}
	ann := stream(t, session).login("Ann")
	if !ann.wrapsAt(60) {
		t.Error("want rows of 60 cells")
	}
}

func TestAbsurdWindowSizesAreMadeUsable(t *testing.T) {
	t.Parallel()
	const usual, widest = 80, 500
	telnet := func(size uint16) func(*server) *client {
		return func(s *server) *client {
			c := s.tcp()
			c.write(naws(size, size))
			return c
		}
	}
	for name, c := range map[string]struct {
		connect func(*server) *client
		cols    int
	}{
		"ssh -tt from a pipe": {viaSSHTerminal.connect, usual},
		"telnet zero":         {telnet(0), usual},
		"telnet huge":         {telnet(math.MaxUint16), widest},
		"ssh huge": {func(s *server) *client {
			return stream(s.t, s.openChannel().pty(math.MaxUint32, math.MaxUint32).shell())
		}, widest},
		"ssh resized to zero": {func(s *server) *client {
			return stream(s.t, s.openChannel().pty(40, 10).shell().resize(0, 0))
		}, usual},
		"ssh resized to huge": {func(s *server) *client {
			return stream(s.t, s.openChannel().pty(40, 10).shell().resize(math.MaxUint32, math.MaxUint32))
		}, widest},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if !c.connect(startServer(t)).login("Ann").wrapsAt(c.cols) {
				t.Errorf("want rows of %d cells", c.cols)
			}
		})
	}
}

func TestWideCharactersCountAsTwoCells(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ann, bob, wide := s.terminal(40, 40).login("Ann"), s.tcp().login("Bob"), s.ssh().login("测试")
	bob.write(naws(40, 24))
	bob.sync()
	wide.send("say "+strings.Repeat("界", 30), "say done")
	heard := bob.expect("says: done")
	ann.shows("says: done")

	bob.send("who")
	heard += bob.sync()
	ann.write("who\rsay listed\r")
	ann.shows("You say: listed")

	for via, text := range map[string]string{"ssh": ann.text(), "telnet": heard} {
		occurs(t, text, "界", 30)
		var columns []int
		for row := range strings.Lines(text) {
			if ansi.StringWidth(row) > 40 {
				t.Errorf("%s: wider than the window: %q", via, row)
			}
			if name, _, listed := strings.Cut(row, "in the shared"); listed {
				columns = append(columns, ansi.StringWidth(name))
			}
		}
		if len(columns) != 3 || columns[0] != columns[1] || columns[1] != columns[2] {
			t.Errorf("%s: who's second column starts at cells %v in:\n%s", via, columns, text)
		}
	}
}
