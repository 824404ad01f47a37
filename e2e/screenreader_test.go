//go:build unix

package e2e

import (
	"strings"
	"testing"
)

// mtts returns a MUD client's answers to the terminal type negotiation, which can be sent before the server asks.
func mtts(bits string) string {
	return "\xff\xfb\x18" + subnegotiation(0x18, "\x00CLIENT") + subnegotiation(0x18, "\x00XTERM") + subnegotiation(0x18, "\x00MTTS "+bits)
}

func TestAScreenReaderGetsLinearText(t *testing.T) {
	t.Parallel()
	for name, connect := range map[string]func(*server) *client{
		"by setting": func(s *server) *client {
			c := s.ssh("-tt")
			c.expect("With a screen reader, type: settings reader on")
			c.send("settings reader on")
			c.expect("Reader is now on.")
			return c
		},
		"by MTTS": func(s *server) *client {
			c := s.tcp()
			// The client also claims colours, but the screen reader flag takes priority.
			c.write(naws(40, 12) + mtts("77"))
			return c
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ann := connect(startServer(t, fightFlags...))
			ann.send("Ann", "east", "east", "map", "play arena survival easy", "yes", "next")
			heard := ann.expect("Round 1", "has been defeated!", "round 2")
			contains(t, heard, "You dealt 28 and took 10.\r\nMonster 3 has been defeated!",
				"You are at 0,2. The exit is 6 south and 4 east. You have seen 3 of 49 rooms.", "Monsters smelled: 1 at 0,1.")
			occurs(t, heard, "You dealt", 2)
			lacks(t, heard, "\x1b", "\b", "You hit for", "You get hit", "@", "─", "█")
		})
	}
}

func TestSettingsAreListedAndCheckedAtTheNameQuestion(t *testing.T) {
	t.Parallel()
	ann := startServer(t).tcp()
	ann.send("settings", "settings width 5", "settings sound on", "settings width 30", "Ann")
	ann.expect("Your settings", "20 to 500", "There is no setting called sound", "Width is now 30.", "Ann at 0,0")
	if !ann.wrapsAt(30) {
		t.Error("want rows of 30 cells")
	}
}

func TestSettingsAreKeptWithALastingHero(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ann := s.tcp()
	ann.send("settings width 60")
	ann.login("Ann").savePassword(screenPassword).send("settings color off", "settings reader on")
	ann.quit()
	s.restart()

	ann = s.ssh("-tt").loginWithPassword("Ann", screenPassword)
	ann.send("settings")
	listed := ann.expect("let others watch")
	lacks(t, listed, "\x1b")
	contains(t, strings.Join(strings.Fields(listed), " "), "reader on", "colour off", "width 60")
}

func TestThePanelGoesAndComesBackUpToDate(t *testing.T) {
	t.Parallel()
	ann := startServer(t, fightFlags...).terminal(80, 50).login("Ann")
	for _, c := range []struct{ away, move, back, at string }{
		{"panel off", "east", "panel on", "0,1"},
		{"reader on", "south", "reader off", "1,1"},
	} {
		ann.write("settings " + c.away + "\r" + c.move + "\r")
		ann.shows("Ann at " + c.at)
		lacks(t, ann.history(), "── Ann")
		ann.write("settings " + c.back + "\r")
		ann.panelShows("· " + c.at)
		occurs(t, ann.history(), "── Ann", 1)
	}
}

func TestAHintComesOnceAndNeverToAScript(t *testing.T) {
	t.Parallel()
	const hint = "A monster waits"
	s := startServer(t, fightFlags...)
	for _, c := range []struct {
		*client
		times int
	}{{s.ssh("-tt").login("Ann"), 1}, {s.ssh().login("Bob"), 0}} {
		c.send("east", "west", "east")
		occurs(t, c.sync(), hint, c.times)
	}
}

func TestASettingChosenBeforeLoginJoinsTheHerosOwn(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ann := s.tcp().login("Ann").savePassword(screenPassword)
	ann.send("settings width 60")
	ann.quit()
	ann = s.tcp()
	ann.send("settings colour off")
	ann.loginWithPassword("Ann", screenPassword).quit()

	ann = s.tcp().loginWithPassword("Ann", screenPassword)
	ann.send("settings")
	contains(t, strings.Join(strings.Fields(ann.expect("let others watch")), " "), "colour off", "width 60")
}

func TestAWorldPlayedAloneStillNamesTheReaderSetting(t *testing.T) {
	t.Parallel()
	onTerminal(t, mud(t, "play", "belfry"), 80, 50).shows("settings reader on")
}
