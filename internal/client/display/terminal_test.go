package display

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/social"
	"catacomb/internal/games/catacomb"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

func terminalWith(size Size, environment ...string) *Terminal {
	return NewTerminal(size, func(name string) string {
		for _, pair := range environment {
			if value, found := strings.CutPrefix(pair, name+"="); found {
				return value
			}
		}
		return ""
	})
}

func flushed(t *testing.T, d Display) string {
	t.Helper()
	var out strings.Builder
	if err := d.Flush(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// midFight is a hero in a fight, in a catacomb of that size and in the room of that index.
func midFight(size, room int) *game.Status {
	chart := &event.Map{Rows: size, Cols: size, Cells: make([]event.Cell, size*size)}
	chart.Cells[0].Seen = true
	chart.Cells[1].Smell = 2
	chart.Cells[size].Heroes = 1
	chart.Cells[size*size-1].Exit = true
	chart.Cells[room].Here = true
	return &game.Status{
		Hero: "Ann", Game: game.Spec{Kind: catacomb.Shared, Size: size}, RoomName: "0,2", Health: 20, MaxHealth: 100,
		Gold: 30, Smell: 1, ToExit: 10, OtherHeroes: game.OtherHeroes{Heroes: []string{"Bob"}}, Map: chart,
		Enemies: []game.FighterView{{Name: "Monster 3", Health: 1, MaxHealth: 25}},
		Facts:   []game.Fact{game.Figure("Gold", 30, event.Treasure), game.Figure("Smell", 1, event.Danger), {Label: "Exit", Value: "10", Note: "moves, too far", Figure: true, Apart: true}},
	}
}

func TestOnlyChangedRowsAreRedrawn(t *testing.T) {
	d := terminalWith(Size{80, 24}, "TERM=xterm")
	d.ShowStatus(midFight(7, 2))
	flushed(t, d)
	sent := func() string { return strings.Join(strings.Fields(ansi.Strip(flushed(t, d))), " ") }

	d.ShowStatus(midFight(7, 2))
	if got := flushed(t, d); got != "" {
		t.Errorf("the same status sent %q", got)
	}
	d.Feed([]byte("s"), func(text.Input) {})
	if got := flushed(t, d); got != "s" {
		t.Errorf("one key sent %q", got)
	}
	d.Show(wire.ForActor(wire.Notice{Words: "A door slams."}))
	if got := sent(); got != "A door slams." {
		t.Errorf("one line of story sent %q", got)
	}
	richer := midFight(7, 2)
	richer.Facts[0].Value = "45"
	d.ShowStatus(richer)
	if got := sent(); !strings.Contains(got, "45") || regexp.MustCompile(`Ann|Health|Exit|Here|Enemy`).MatchString(got) {
		t.Errorf("a change of gold sent %q", got)
	}
}

func TestFallbacksChangeHowThePanelLooksButNotWhatItSays(t *testing.T) {
	traits := map[string]*regexp.Regexp{
		"256 colours": regexp.MustCompile(`\x1b\[[0-9;]*38;5;`),
		"colour":      regexp.MustCompile(`\x1b\[[0-9;]+m`),
		"unicode":     regexp.MustCompile(`[^\x00-\x7f]`),
	}
	for _, c := range []struct {
		environment string
		prefer      Preferences
		has         string
	}{
		{"TERM=xterm-256color", Preferences{}, "256 colours, colour, unicode"},
		{"TERM=xterm LANG=en_GB.utf8", Preferences{}, "colour, unicode"},
		{"TERM=xterm-256color NO_COLOR=1", Preferences{}, "unicode"},
		{"TERM=xterm NO_COLOR=1", Preferences{Colour: "on"}, "colour, unicode"},
		{"TERM=xterm", Preferences{Colour: "off", ASCII: true}, ""},
		{"TERM=xterm LANG=C.UTF-8 LC_ALL=C", Preferences{}, "colour"},
		{"TERM=vt100", Preferences{}, ""},
	} {
		t.Run(fmt.Sprint(c.environment, c.prefer), func(t *testing.T) {
			d := terminalWith(Size{80, 24}, strings.Fields(c.environment)...)
			d.Prefer(c.prefer)
			d.ShowStatus(midFight(7, 2))
			out := flushed(t, d)
			for trait, pattern := range traits {
				if got := pattern.MatchString(out); got != slices.Contains(strings.Split(c.has, ", "), trait) {
					t.Errorf("%s: %v, in %q", trait, got, out)
				}
			}
			words := strings.Join(strings.Fields(ansi.Strip(out)), " ")
			for _, fact := range []string{"20/100", "Gold 30", "Smell 1", "10 moves, too far", "Here Bob", "1/25 Monster 3", " 2 @ ", " & ", " > "} {
				if !strings.Contains(words, fact) {
					t.Errorf("want %q in %s", fact, words)
				}
			}
		})
	}
}

func TestThePanelFitsEveryWindowAndItsMapHoldsTheHero(t *testing.T) {
	for _, size := range []Size{{40, 12}, {55, 15}, {56, 16}, {56, 20}, {80, 19}, {80, 24}, {160, 50}} {
		for room := range 100 {
			d := terminalWith(size, "TERM=xterm-256color")
			status := midFight(10, room)
			status.Hero, status.OtherHeroes.Heroes = strings.Repeat("界", 20), []string{strings.Repeat("界", 20), strings.Repeat("W", 20)}
			d.ShowStatus(status)
			out := ansi.Strip(flushed(t, d))
			rows := strings.Split(out, "\r\n")
			if len(rows) > size.Rows/2 {
				t.Fatalf("%v: the footer takes %d rows", size, len(rows))
			}
			for _, row := range rows {
				if ansi.StringWidth(row) >= size.Cols {
					t.Fatalf("%v: too wide: %q", size, row)
				}
			}
			if hasMap := size.Cols >= 56 && size.Rows >= 20; strings.Contains(out, "@") != hasMap {
				t.Fatalf("%v, room %d: want a map: %v, got:\n%s", size, room, hasMap, out)
			}
		}
	}
}

func TestLinearTextOnlyAddsAndRubsOut(t *testing.T) {
	reader := terminalWith(Size{80, 24}, "TERM=xterm-256color")
	reader.Prefer(Preferences{Reader: true})
	for name, d := range map[string]*Terminal{"reader": reader, "dumb": terminalWith(Size{80, 24}, "TERM=dumb")} {
		var out string
		press := func(keys string) {
			d.Feed([]byte(keys), func(in text.Input) { d.Accept(in.Line) })
			out += flushed(t, d)
		}
		press("say hax")
		press("\x7f")
		d.Show(wire.ForBystander(social.Said{Talker: "Bob", Words: "hi"}))
		press("lf")
		press("\r")
		d.Ask(wire.ForActor(event.Question{Prompt: "Password:"}), true)
		press("secret")
		press("\r")
		if want := "say hax\b \b\r\nBob says: hi\r\nsay half\r\nPassword:\r\n\r\n"; out != want || d.Needs().Status {
			t.Errorf("%s: got %q, want %q and no status", name, out, want)
		}
	}
}

// luminance is that of one of xterm's 240 fixed colours, as WCAG defines it.
func luminance(colour int) (sum float64) {
	r, g, b, _ := ansi.IndexedColor(colour).RGBA()
	for i, channel := range []uint32{r, g, b} {
		v := float64(channel) / math.MaxUint16
		linear := v / 12.92
		if v > 0.04045 {
			linear = math.Pow((v+0.055)/1.055, 2.4)
		}
		sum += linear * []float64{0.2126, 0.7152, 0.0722}[i]
	}
	return sum
}

func TestTheRichColoursReadOnBlackAndOnWhite(t *testing.T) {
	for tone, sgr := range richPalette {
		foreground := regexp.MustCompile(`38;5;(\d+)m`).FindStringSubmatch(sgr)
		if foreground == nil {
			// This tone has no colour, or brings its own background.
			continue
		}
		colour, _ := strconv.Atoi(foreground[1])
		if l := luminance(colour) + 0.05; l/0.05 < 3 || 1.05/l < 3 {
			t.Errorf("tone %d has contrasts of %.1f on black and %.1f on white", tone, l/0.05, 1.05/l)
		}
	}
}

func TestACompactPanelKeepsEveryFactInAFight(t *testing.T) {
	d := terminalWith(Size{40, 12})
	d.ShowStatus(midFight(7, 2))
	out := flushed(t, d)
	for _, fact := range []string{"20/100", "Gold 30", "Smell 1", "Exit 10", "Here Bob", "1/25 Monster 3"} {
		if !strings.Contains(out, fact) {
			t.Errorf("want %q in %q", fact, out)
		}
	}
}

func TestAWideWindowCanNarrowWithoutRewrappingThePanel(t *testing.T) {
	d := terminalWith(Size{160, 50})
	d.ShowStatus(midFight(7, 2))
	for row := range strings.Lines(flushed(t, d)) {
		if ansi.StringWidth(row) > 70 {
			t.Errorf("too wide: %q", row)
		}
	}
}

func TestAnASCIITerminalGetsAnASCIIStory(t *testing.T) {
	d := terminalWith(Size{80, 24}, "LANG=C")
	d.Show(wire.ForActor(wire.Notice{Words: "Zoë’s"}))
	if out := flushed(t, d); !strings.Contains(out, "Zoe's") {
		t.Errorf("got %q", out)
	}
}

func TestTheWalkKeysGoWithThePanel(t *testing.T) {
	d := terminalWith(Size{80, 24})
	d.ShowStatus(midFight(7, 2))
	d.Prefer(Preferences{Reader: true})
	d.Feed([]byte("\t\x1b[A"), func(in text.Input) { t.Errorf("walked %s", in.Line) })
}

func TestTerminalsOlderThanUTF8GetASCII(t *testing.T) {
	for name, wantASCII := range map[string]bool{"ansi": true, "pcansi": true, "syncterm": true, "vt220": true, "vte-256color": false, "linux": false} {
		d := terminalWith(Size{80, 24}, "TERM="+name)
		d.ShowStatus(midFight(7, 2))
		if isASCII := !strings.Contains(flushed(t, d), "─"); isASCII != wantASCII {
			t.Errorf("%s is drawn in ASCII: %t", name, isASCII)
		}
	}
}
