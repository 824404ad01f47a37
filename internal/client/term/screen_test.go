package term

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/client/scratch"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/rivo/uniseg"
)

// window joins a Screen to an emulated terminal.
type window struct {
	*Screen
	t        *testing.T
	terminal *vt.Emulator
	// told holds every story row so far.
	told []string
}

func newWindow(t *testing.T, cols, rows int) *window {
	return &window{Screen: NewScreen(cols, rows), t: t, terminal: vt.NewEmulator(cols, rows)}
}

func (w *window) tell(rows ...string) {
	for _, row := range rows {
		w.Print(row)
	}
	w.told = append(w.told, rows...)
}

// draw renders a frame, and returns the bytes it took.
func (w *window) draw(pinned []string, input string, cursor int) string {
	var rows []Row
	for _, row := range pinned {
		rows = append(rows, RowOf(row))
	}
	w.Pin(rows)
	out := string(w.Render(input, cursor))
	_, _ = w.terminal.WriteString(out)
	return out
}

// transcript returns the scrollback and the window, down to the cursor's row.
func (w *window) transcript() (rows []string) {
	w.t.Helper()
	for _, line := range w.terminal.Scrollback().Lines() {
		rows = append(rows, line.String())
	}
	visible := strings.Split(w.terminal.String(), "\n")
	end := w.terminal.CursorPosition().Y + 1
	if below := strings.Join(visible[end:], ""); strings.TrimSpace(below) != "" {
		w.t.Fatalf("%q is below the cursor", below)
	}
	return plain(append(rows, visible[:end]...))
}

func plain(rows []string) []string {
	for i, row := range rows {
		rows[i] = strings.TrimRight(ansi.Strip(row), " ")
	}
	return rows
}

// check draws a frame and asserts that the terminal holds the whole story and
// one footer.
func (w *window) check(pinned []string, input string, cursor int) string {
	w.t.Helper()
	out := w.draw(pinned, input, cursor)
	wantLines(w.t, w.transcript(), plain(slices.Concat(w.told, pinned, []string{input}))...)
	if x := w.terminal.CursorPosition().X; x != cursor {
		w.t.Fatalf("cursor at %d, want %d", x, cursor)
	}
	return out
}

// forgetScrollback drops the rows that have left the window, so that check does not read them again.
func (w *window) forgetScrollback() {
	w.told = w.told[len(w.terminal.Scrollback().Lines()):]
	w.terminal.ClearScrollback()
}

func TestRandomSessions(t *testing.T) {
	keys := []string{"a", "look ", "测试", "e\u0301", left, right, "\x7f", "\x01", "\x05", "\x17"}
	for _, size := range [][3]int{{20, 4, 300}, {40, 12, 300}, {80, 24, 150}, {160, 50, 60}} {
		// The number of frames depends on the size, because the emulator is slow to scroll a large window.
		cols, rows, frames := size[0], size[1], size[2]
		t.Run(fmt.Sprintf("%dx%d", cols, rows), func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(cols), 1))
			randomRow := func(cells int) string {
				row := fmt.Sprint(random.IntN(1000), strings.Repeat("水x", cols))
				return "\x1b[31m" + Cut(row, random.IntN(cells+1))
			}
			w := newWindow(t, cols, rows)
			var e Editor
			var pinned []string
			for range frames {
				switch random.IntN(12) {
				case 0:
					pinned = make([]string, random.IntN(rows-1))
				case 1, 2:
					if len(pinned) > 0 {
						pinned[random.IntN(len(pinned))] = randomRow(cols - 1)
					}
				case 3, 4:
					w.tell(randomRow(cols))
				case 5:
					for range random.IntN(2 * rows) {
						w.tell(randomRow(cols))
					}
				}
				feed(&e, keys[random.IntN(len(keys))])
				visible, cursor := e.View(cols - 3)
				w.check(pinned, "\x1b[1m>\x1b[m "+visible, 2+cursor)
				w.forgetScrollback()
			}
		})
	}
}

func TestOnlyChangesAreSent(t *testing.T) {
	w := newWindow(t, 40, 12)
	pinned := []string{"map", "HP 9"}
	w.check(pinned, "\x1b[1m>\x1b[m lo", 4)
	wantLines(t, []string{
		w.check(pinned, "\x1b[1m>\x1b[m lo", 4),
		w.check(pinned, "\x1b[1m>\x1b[m loo", 5),
		w.check(pinned, "\x1b[1m>\x1b[m lo", 4),
	}, "", "o", "\x1b[D\x1b[K")

	w.tell(slices.Repeat([]string{"A rat bites."}, 30)...)
	out := w.check([]string{"map", "HP 8"}, "\x1b[1m>\x1b[m lo", 4)
	if strings.Contains(out, "map") || strings.Contains(out, "lo") {
		t.Errorf("unchanged rows were resent: %q", out)
	}
}

func TestStylesHoldAndDoNotLeak(t *testing.T) {
	w := newWindow(t, 40, 12)
	w.tell("\x1b[31mred")
	w.check([]string{"plain"}, "\x1b[32ma", 1)
	w.check([]string{"plain"}, "\x1b[32mab", 2)
	if w.terminal.CellAt(0, 1).Style.Fg != nil || w.terminal.CellAt(1, 2).Style.Fg == nil {
		t.Errorf("wrong colours: %q", w.terminal.Render())
	}
}

func TestOversizedRows(t *testing.T) {
	w := newWindow(t, 20, 4)
	pinned, full := []string{"a", "b", "c"}, strings.Repeat("x", 20)
	w.draw(pinned, ">", 1)
	w.Print(full + "y")
	w.draw(pinned, full+full, 40)
	wantLines(t, w.transcript(), full, "y", "b", "c", full[1:])
}

func TestResizeWithoutReflow(t *testing.T) {
	w := newWindow(t, 80, 24)
	for _, size := range [][2]int{{80, 24}, {40, 12}, {160, 50}, {80, 24}} {
		w.terminal.Resize(size[0], size[1])
		w.Resize(size[0], size[1])
		w.tell(fmt.Sprint("now ", size))
		w.check([]string{strings.Repeat("-", size[0]-1), "HP 9"}, "> 测", 4)
	}
}

func TestResizeWithReflowKeepsTheStory(t *testing.T) {
	w := newWindow(t, 80, 24)
	w.tell("one", "two")
	wide := w.check([]string{strings.Repeat("-", 79), "HP 9"}, "> lo", 4)

	// The emulator does not reflow, but wraps a replay to the same effect.
	w.terminal = vt.NewEmulator(40, 12)
	_, _ = w.terminal.WriteString(wide)
	w.Resize(40, 12)
	w.Print("three")
	w.draw([]string{"===", "HP 9"}, "> lo", 4)
	wantLines(t, w.transcript(), "one", "two", strings.Repeat("-", 40), "three", "===", "HP 9", "> lo")
}

func TestRepaint(t *testing.T) {
	w := newWindow(t, 40, 12)
	w.tell("old")
	w.check([]string{"HP 9"}, "> lo", 4)
	w.Repaint()
	w.Print("new")
	w.draw([]string{"HP 9"}, "> lo", 4)
	w.terminal.ClearScrollback()
	wantLines(t, w.transcript(), "new", "HP 9", "> lo")
}

func TestCloseRestoresTheTerminal(t *testing.T) {
	w := newWindow(t, 40, 12)
	first := w.check([]string{"map", "HP 9"}, "> quit", 6)
	w.Print("Farewell.")
	if w.Buffered() != len("Farewell.\r\n") {
		t.Errorf("Buffered() = %d", w.Buffered())
	}
	last := string(w.Close())
	_, _ = w.terminal.WriteString(last)
	wantLines(t, w.transcript(), "Farewell.", "")
	if !strings.Contains(first, ansi.SetModeBracketedPaste) || !strings.Contains(last, ansi.ResetModeBracketedPaste) {
		t.Errorf("bracketed paste is not set by %q and reset by %q", first, last)
	}
	if w.Buffered() != 0 || len(w.Close()) != 0 {
		t.Error("output is left after Close")
	}
}

func TestClampSize(t *testing.T) {
	for _, c := range [][4]int{{0, 0, 80, 24}, {-1, 30, 80, 30}, {1, 1, 20, 4}, {1 << 30, 1 << 30, 500, 200}} {
		if cols, rows := ClampSize(c[0], c[1]); cols != c[2] || rows != c[3] {
			t.Errorf("ClampSize(%d, %d) = %d, %d", c[0], c[1], cols, rows)
		}
	}
}

func TestGlyphsAreMeasuredAsUnicodeSays(t *testing.T) {
	for r := ' '; r < 0x2700; r++ {
		for _, next := range []string{"", "a", "─", "\u0301", "\ufe0f", "\u200d"} {
			s := string(r) + next
			want, _, width, _ := uniseg.FirstGraphemeClusterInString(s, -1)
			if glyph, cells := firstGlyph(s); simpleSize(s) > 0 && (glyph != want || cells != width) {
				t.Errorf("%+q starts with %+q in %d cells, not %+q in %d", s, want, width, glyph, cells)
			}
		}
	}
}

func TestBytesAreCutWhereAStringIs(t *testing.T) {
	family := "👩‍👩‍👧‍👦"
	for _, row := range []string{"\x1b[31m水x水\x1b[m─ e\u0301", "ab" + family + family + "c", "e" + strings.Repeat("\u0301", 40) + "xy"} {
		for width := range cellsOf(row) + 2 {
			if got, want := string(CutBytes([]byte(row), width)), Cut(row, width); got != want {
				t.Errorf("%q cut to %d cells is %q, want %q", row, width, got, want)
			}
		}
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	s := NewScreen(40, 12)
	panels := [][]Row{{RowOf("map"), RowOf("HP 9")}, {RowOf("map"), RowOf("HP 8")}}
	frame := 0
	count := testing.AllocsPerRun(100, func() {
		frame++
		s.PrintStyled("\x1b[31m", "  ", "A rat bites.")
		s.Pin(panels[frame%2])
		scratch.Return(s.Render("> ", 2))
	})
	if count > 0 {
		t.Errorf("a frame makes %.0f allocations", count)
	}
}
