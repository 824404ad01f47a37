package display

import (
	"cmp"
	"io"
	"strings"

	"catacomb/internal/client/term"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Terminal is for clients in character mode. The story scrolls above a panel
// and an input line that is edited here, and so survives whatever arrives while
// it is typed.
type Terminal struct {
	margin
	editor term.Editor
	screen *term.Screen
	linear *teletype // in place of the screen, for a screen reader or a dumb terminal

	colours     *palette
	dumb, ascii bool
	preferences Preferences

	status  *game.Status
	pinned  []string     // the panel's rows
	drawn   *game.Status // that they show; nil if they must be drawn again
	secret  bool
	asking  bool             // a question that Esc cancels
	walking bool             // the arrows alone are moves
	emit    func(text.Input) // during Feed
}

// NewTerminal returns a display for a window, and a lookup in its environment.
func NewTerminal(size Size, getenv func(string) string) *Terminal {
	name := getenv("TERM")
	// Many clients send no locale, and nearly all of those show UTF-8.
	locale := strings.ToLower(cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG"), "utf-8"))
	d := &Terminal{
		screen: term.NewScreen(size.Cols, size.Rows),
		dumb:   name == "dumb",
		ascii:  !strings.Contains(locale, "utf") || lacksUTF8(name),
	}
	if getenv("NO_COLOR") == "" {
		d.colours = paletteFor(name)
	}
	d.editor.Key = d.press
	d.Prefer(Preferences{})
	return d
}

// CompleteWith sets what Tab offers: the whole lines that a line could become.
func (d *Terminal) CompleteWith(complete func(line string) []string) { d.editor.Complete = complete }

// Resize follows the window.
func (d *Terminal) Resize(size Size) {
	d.screen.Resize(size.Cols, size.Rows)
	d.drawn = nil
}

func (d *Terminal) Prefer(p Preferences) {
	d.preferences = p
	d.drawn = nil
	switch linear := p.Reader || d.dumb; {
	case linear && d.linear == nil:
		d.linear = &teletype{out: d.screen.Close()}
	case !linear && d.linear != nil:
		for row := range strings.Lines(string(d.linear.take())) {
			d.screen.Print(strings.TrimRight(row, "\r\n"))
		}
		d.linear = nil
	}
	if !d.Needs().Status {
		d.status = nil // no more will come, and the walk keys must not follow a stale one
	}
}

func (d *Terminal) Needs() Needs {
	return Needs{Status: d.linear == nil && !d.preferences.NoPanel, Hints: true}
}

func (d *Terminal) ShowStatus(status *game.Status) { d.status = status }
func (d *Terminal) Finish(emit func(text.Input))   { d.editor.Finish(emit) }

func (d *Terminal) Buffered() int {
	if d.linear != nil {
		return len(d.linear.out)
	}
	return d.screen.Buffered()
}

func (d *Terminal) Feed(p []byte, emit func(text.Input)) {
	d.emit = emit
	d.editor.Feed(p, emit)
	if choices := d.editor.Choices(); choices != nil {
		for i, choice := range choices {
			choices[i] = choice[strings.LastIndexByte(choice, ' ')+1:]
		}
		d.Show(wire.ForActor(wire.Hint{Words: strings.Join(choices, "  ")}))
	}
}

var (
	walkKeys = map[term.Key]string{
		term.KeyShiftUp: "north", term.KeyShiftDown: "south", term.KeyShiftLeft: "west", term.KeyShiftRight: "east",
	}
	arrowKeys = map[term.Key]string{term.KeyUp: "north", term.KeyDown: "south", term.KeyLeft: "west", term.KeyRight: "east"}
)

func (d *Terminal) press(key term.Key, lineEmpty bool) (taken bool) {
	switch {
	case key == term.KeyCtrlL:
		d.screen.Repaint()
	case key == term.KeyEscape && d.asking:
		d.asking = false
		d.editor.Discard()
		d.emit(text.Input{Kind: text.Cancel})
	case !d.canWalk():
		return false
	case walkKeys[key] != "":
		d.emit(text.Input{Line: walkKeys[key]})
	case lineEmpty && d.walking && arrowKeys[key] != "":
		d.emit(text.Input{Line: arrowKeys[key]})
	case lineEmpty && key == term.KeyTab:
		d.walking = !d.walking
		d.drawn = nil
	default:
		return false
	}
	return true
}

func (d *Terminal) canWalk() bool { return !d.secret && d.status != nil && d.status.Map != nil }

func (d *Terminal) look() look {
	// The last column stays empty, since terminals disagree about wrapping there.
	cols, _ := d.screen.Size()
	return d.preferences.apply(look{palette: d.colours, width: cols - 1, ascii: d.ascii})
}

func (d *Terminal) Show(m *wire.Message) {
	for style, row := range d.look().rows(m, d.before(m)) {
		if d.linear == nil {
			d.screen.PrintStyled(style, row)
		} else if style == "" {
			d.linear.print(row)
		} else {
			d.linear.print(style + row + reset)
		}
	}
}

func (d *Terminal) Ask(m *wire.Message, secret bool) {
	d.Show(m)
	question, _ := m.Event.(event.Question)
	d.secret = secret
	d.asking = question.Cancellable
	d.editor.SetSecret(secret)
}

func (d *Terminal) prompt() string {
	if d.walking && d.canWalk() {
		return "walk> "
	}
	return "> "
}

func (d *Terminal) Accept(line string) {
	d.asking = false
	if d.secret {
		d.secret = false
		line = ""
		d.editor.SetSecret(false)
	}
	d.editor.Remember(line)
	if d.linear != nil {
		d.linear.enter(line)
		return
	}
	for row := range text.Wrap("> "+line, d.look().width) {
		d.screen.Print(row)
	}
}

func (d *Terminal) Flush(w io.Writer) error {
	if d.linear != nil {
		typed, _ := d.editor.View(2 * text.MaxLine)
		d.linear.showTyped(typed)
		return send(w, d.linear.take())
	}
	if d.status == nil || d.preferences.NoPanel {
		d.pinned = nil
		d.drawn = nil
	} else if d.status != d.drawn {
		d.drawPanel()
	}
	cols, _ := d.screen.Size()
	prompt := d.prompt()
	typed, cursor := d.editor.View(cols - 1 - len(prompt))
	return send(w, d.screen.Render(d.pinned, prompt+typed, len(prompt)+cursor))
}

func (d *Terminal) drawPanel() {
	l := d.look()
	cols, rows := d.screen.Size()
	p := panel{d.status, borrowPage(l.palette), unicodeGlyphs, cols - 1, rows, d.walking}
	defer p.giveBack()
	if l.ascii {
		p.glyphs = asciiGlyphs
	}
	p.draw()
	d.pinned = p.strings(d.pinned)
	d.drawn = d.status
}

func (d *Terminal) Close(w io.Writer) error {
	if d.linear != nil {
		return send(w, d.linear.take())
	}
	return send(w, d.screen.Close())
}
