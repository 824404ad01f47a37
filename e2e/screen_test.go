//go:build unix

package e2e

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	tty "golang.org/x/term"
)

// In this catacomb the second step east meets Monster 3, which deals 10 in all to a lone hero.
var fightFlags = []string{"--seed", "42", "--pace", "0"}

// slowFightFlags hold that fight at its first round.
var slowFightFlags = []string{"--seed", "42", "--pace", "1h"}

const (
	pasteModeOn, pasteModeOff = "\x1b[?2004h", "\x1b[?2004l"
	shiftRight, shiftDown     = "\x1b[1;2C", "\x1b[1;2B"
	arrowLeft, arrowUp        = "\x1b[D", "\x1b[A"
)

var windows = []struct{ cols, rows int }{{40, 12}, {80, 24}, {160, 50}}

// panel returns the rows from the lowest heading to the input line, with runs of spaces made one.
func (term *terminal) panel() string {
	rows := term.rows()
	rows = rows[:min(len(rows), term.screen.CursorPosition().Y)]
	for i, row := range slices.Backward(rows) {
		if strings.HasPrefix(row, "── ") || strings.HasPrefix(row, "-- ") {
			return strings.Join(strings.Fields(strings.Join(rows[i:], " ; ")), " ")
		}
	}
	return ""
}

// panelShows waits until the panel has all of these at once.
func (term *terminal) panelShows(wants ...string) {
	term.t.Helper()
	term.await(fmt.Sprintf("a panel with %q", wants), func() bool {
		panel := term.panel()
		return !slices.ContainsFunc(wants, func(want string) bool { return !strings.Contains(panel, want) })
	})
}

// history returns the scrollback, and then the screen.
func (term *terminal) history() string {
	var all strings.Builder
	for y := range term.screen.ScrollbackLen() {
		var row strings.Builder
		for x := range term.screen.Width() {
			if cell := term.screen.ScrollbackCellAt(x, y); cell != nil {
				row.WriteString(cell.Content)
			}
		}
		all.WriteString(strings.TrimRight(row.String(), " ") + "\n")
	}
	return all.String() + term.text()
}

func (term *terminal) master() *os.File { return term.in.(*os.File) }

func (term *terminal) resize(cols, rows int) {
	term.t.Helper()
	term.screen.Resize(cols, rows)
	check(term.t, pty.Setsize(term.master(), &pty.Winsize{Cols: uint16(cols), Rows: uint16(rows)}))
}

func TestThePanelAndAHalfTypedLineSurviveTheStory(t *testing.T) {
	t.Parallel()
	for _, w := range windows {
		t.Run(fmt.Sprintf("%dx%d", w.cols, w.rows), func(t *testing.T) {
			t.Parallel()
			s := startServer(t, append([]string{"--rate", "0"}, slowFightFlags...)...)
			ann, bob := s.terminal(w.cols, w.rows).login("Ann"), s.tcp().login("Bob")
			ann.panelShows("Ann · the shared catacomb · 0,0", "100/100", "Gold 0", "Smell 0", "Exit 12", "Here Bob")

			ann.write("say hal")
			ann.editing("say hal")
			var story strings.Builder
			for i := range 2 * w.rows {
				bob.send(fmt.Sprint("say line ", i))
				fmt.Fprintf(&story, "Bob says: line %d\n", i)
			}
			bob.send("east")
			ann.panelShows("Here only you")
			ann.editing("say hal")
			if x := ann.screen.CursorPosition().X; x != len("> say hal") {
				t.Errorf("the cursor is in column %d", x)
			}
			contains(t, ann.history(), nameQuestion+"\n> Ann\n", story.String())
			occurs(t, ann.history(), "── Ann", 1)
			occurs(t, ann.history(), "say hal", 1)

			ann.write("f\reast\r")
			ann.panelShows("0,1", "98/100", "Smell 1", "Exit 11", "Here Bob")
			contains(t, ann.history(), "> say half\nYou say: half\n")
			if hasMap := strings.Contains(ann.panel(), "□ @ · · · · ·"); hasMap != (w.rows >= 24) {
				t.Errorf("map shown: %v, in %s", hasMap, ann.panel())
			}
			ann.write("east\r")
			ann.panelShows("0,2", "/25 Monster 3")
		})
	}
}

func TestThePanelFollowsResizes(t *testing.T) {
	t.Parallel()
	ann := startServer(t, fightFlags...).terminal(160, 50).login("Ann")
	ann.panelShows("Health", "@")
	ann.write("say hal")
	ann.editing("say hal")
	ann.resize(40, 50)
	ann.await("a compact panel", func() bool { return strings.Contains(ann.panel(), "100/100 Gold 0 Smell 0") })
	ann.editing("say hal")
	ann.resize(80, 50)
	ann.panelShows("Health", "@")
	ann.editing("say hal")
	occurs(t, ann.history(), "── Ann", 1)
}

func TestThePanelFollowsEveryGame(t *testing.T) {
	t.Parallel()
	ann := startServer(t, fightFlags...).terminal(80, 24).login("Ann")
	ann.write("east\reast\r")
	ann.panelShows("86/100", "Gold 30", "□ 1 @")
	lacks(t, ann.panel(), "Enemy")
	ann.write("play belfry\ryes\r")
	ann.panelShows("The Drowned Abbey · Sea wall", "Exits north, west, east", "─@─")
	ann.write("play arena standard\r")
	ann.panelShows("the arena (standard battle)", " 1. ", " 2. ", " 3. ")
	lacks(t, ann.panel(), "@", "Smell")
}

func TestOneKeyWalks(t *testing.T) {
	t.Parallel()
	ann := startServer(t, fightFlags...).terminal(80, 24).login("Ann")
	ann.panelShows("Shift+arrows walk")
	ann.write("say hal" + shiftRight)
	ann.panelShows("· 0,1")
	ann.editing("say hal")
	ann.write("\x15" + shiftDown)
	ann.panelShows("· 1,1")
	ann.write("\t" + arrowLeft)
	ann.panelShows("· 1,0", "Arrows walk")
	ann.shows("walk>")
	ann.write("\t" + arrowUp)
	ann.editing("west")
	ann.panelShows("· 1,0", "Shift+arrows walk")
}

func TestSSHPassesOnWhatATerminalCanShow(t *testing.T) {
	t.Parallel()
	colour := regexp.MustCompile(`\x1b\[[0-9;]+m`)
	for _, c := range []struct {
		setting, heading string
		coloured         bool
	}{
		{"TERM=xterm-256color", "── Ann", true},
		{"NO_COLOR=1", "── Ann", false},
		{"LANG=C", "-- Ann", true},
		{"TERM=vt100", "-- Ann", false},
	} {
		t.Run(c.setting, func(t *testing.T) {
			t.Parallel()
			cmd := startServer(t).sshCommand("-o", "SendEnv=LANG", "-o", "SendEnv=NO_COLOR")
			cmd.Env = append(cmd.Env, c.setting)
			ann := onTerminal(t, cmd, 80, 24).login("Ann")
			ann.panelShows(c.heading, "100/100")
			if got := colour.MatchString(ann.out.String()); got != c.coloured {
				t.Errorf("coloured: %v", got)
			}
		})
	}
}

// isRestored waits for the program to end, and requires that it left only the story.
func (term *terminal) isRestored(lastWords string) {
	t := term.t
	t.Helper()
	term.expectClosed()
	term.shows(lastWords)
	term.await("the last byte", func() bool { return true })
	lacks(t, term.history(), "── ", "Health")
	if all := term.out.String(); strings.LastIndex(all, pasteModeOff) < strings.LastIndex(all, pasteModeOn) {
		t.Error("bracketed paste was left on")
	}
	if at := term.screen.CursorPosition(); at.X != 0 || term.screen.CursorHidden() || term.screen.IsAltScreen() {
		t.Errorf("the cursor was left at %v, hidden or on the other screen:\n%s", at, term.text())
	}
}

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		leave     func(*server, *terminal)
		lastWords string
	}{
		"quit":     {func(_ *server, ann *terminal) { ann.write("quit\r") }, "Farewell"},
		"ctrl-d":   {func(_ *server, ann *terminal) { ann.write("\x04") }, "Farewell"},
		"kick":     {func(s *server, _ *terminal) { s.admin("kick", "Ann").ok() }, "kicked"},
		"ban":      {func(s *server, _ *terminal) { s.admin("ban", "Ann").ok() }, "banned"},
		"shutdown": {func(s *server, _ *terminal) { s.signal(syscall.SIGTERM) }, "[Server]"},
		"second login": {func(s *server, ann *terminal) {
			ann.savesPasswordOnScreen()
			s.tcp().loginWithPassword("Ann", screenPassword)
		}, "[Server]"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startServer(t)
			ann := s.terminal(80, 24).login("Ann")
			ann.panelShows("Health")
			c.leave(s, ann)
			ann.isRestored(c.lastWords)
		})
	}
}

const screenPassword = "a lantern and a rope"

func (term *terminal) savesPasswordOnScreen() {
	term.t.Helper()
	term.write("password\r" + screenPassword + "\r" + screenPassword + "\r")
	term.shows("Password saved")
	lacks(term.t, term.out.String(), "lantern")
}

func TestMudPlayRestoresTheTerminal(t *testing.T) {
	t.Parallel()
	for name, leave := range map[string]func(*terminal){
		"quit":    func(ann *terminal) { ann.write("quit\r") },
		"SIGTERM": func(ann *terminal) { ann.process.signal(syscall.SIGTERM) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ann := onTerminal(t, mud(t, "play", "--seed", "42", "--size", "7"), 80, 24).login("Ann")
			ann.panelShows("Health")
			ann.resize(50, 24)
			ann.panelShows("100/100 Gold 0")
			raw := ann.modes()
			leave(ann)
			ann.isRestored("Ann at 0,0")
			if ann.modes() == raw {
				t.Error("the terminal is still in raw mode")
			}
		})
	}
}

func (term *terminal) modes() (state tty.State) {
	term.t.Helper()
	conn, err := term.master().SyscallConn()
	check(term.t, err)
	check(term.t, conn.Control(func(fd uintptr) {
		got, err := tty.GetState(int(fd))
		check(term.t, err)
		state = *got
	}))
	return state
}
