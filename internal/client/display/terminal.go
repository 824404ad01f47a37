package display

import (
	"bytes"
	"cmp"
	"io"
	"strings"
	"unicode"

	"catacomb/internal/client/term"
	"catacomb/internal/content"
	"catacomb/internal/content/wording"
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
	// teletype replaces the screen for a screen reader or a dumb terminal. Otherwise it is nil.
	teletype *teletype

	// name is the client's TERM.
	name        string
	colours     *palette
	ascii       bool
	preferences Preferences
	words       *panelWords

	status *game.Status
	// isPanelDrawn is false if the panel must be drawn again.
	isPanelDrawn bool
	secret       bool
	// cancellable means that Esc cancels the current question.
	cancellable bool
	// arrowsWalk means that the arrow keys move the hero without Shift.
	arrowsWalk bool
	// emit is the callback of the Feed that is running.
	emit func(text.Input)
}

// NewTerminal returns a display for a window of that size. It calls getenv to read the client's environment.
func NewTerminal(size Size, getenv func(string) string) *Terminal {
	name := getenv("TERM")
	// Many clients send no locale, and nearly all of those show UTF-8.
	locale := strings.ToLower(cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG"), "utf-8"))
	d := &Terminal{
		screen: term.NewScreen(size.Cols, size.Rows),
		words:  englishPanelWords(),
		name:   name,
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

// Resize tells the display the window's new size.
func (d *Terminal) Resize(size Size) {
	d.screen.Resize(size.Cols, size.Rows)
	d.isPanelDrawn = false
}

func (d *Terminal) Prefer(p Preferences) {
	d.preferences = p
	d.isPanelDrawn = false
	appendOnly := p.Reader || d.name == "dumb"
	switch {
	case appendOnly && d.teletype == nil:
		d.teletype = &teletype{out: d.screen.Close()}
	case !appendOnly && d.teletype != nil:
		for row := range strings.Lines(string(d.teletype.take())) {
			d.screen.Print(strings.TrimRight(row, "\r\n"))
		}
		d.teletype = nil
	}
	if !d.Needs().Status {
		// No more statuses will come, and the arrow keys must not act on a stale one.
		d.status = nil
	}
}

func (d *Terminal) SetWords(catalog *wording.Catalog) {
	if catalog == nil || catalog == wording.New(wording.English, nil) {
		d.words = englishPanelWords()
	} else {
		d.words = newPanelWords(catalog)
	}
	d.isPanelDrawn = false
}

func (d *Terminal) Needs() Needs {
	return Needs{Status: d.teletype == nil && !d.preferences.NoPanel, Hints: true}
}

func (d *Terminal) ShowStatus(status *game.Status) {
	d.status = status
	d.isPanelDrawn = false
}
func (d *Terminal) Finish(emit func(text.Input)) { d.editor.Finish(emit) }

func (d *Terminal) Buffered() int {
	if d.teletype != nil {
		return len(d.teletype.out)
	}
	return d.screen.Buffered()
}

func (d *Terminal) Feed(p []byte, emit func(text.Input)) {
	d.emit = emit
	d.editor.Feed(p, emit)
	candidates := d.editor.TakeCandidates()
	if candidates == nil {
		return
	}
	// Each candidate is a whole line, but only its last word is shown.
	for i, line := range candidates {
		candidates[i] = line[strings.LastIndexByte(line, ' ')+1:]
	}
	d.Show(wire.ForActor(wire.Hint{Words: strings.Join(candidates, "  ")}))
}

var (
	shiftArrowKeys = map[term.Key]string{
		term.KeyShiftUp: "north", term.KeyShiftDown: "south", term.KeyShiftLeft: "west", term.KeyShiftRight: "east",
	}
	arrowKeys = map[term.Key]string{term.KeyUp: "north", term.KeyDown: "south", term.KeyLeft: "west", term.KeyRight: "east"}
)

func (d *Terminal) press(key term.Key, lineEmpty bool) (taken bool) {
	switch {
	case key == term.KeyCtrlL:
		d.screen.Repaint()
	case key == term.KeyEscape && d.cancellable:
		d.cancellable = false
		d.editor.Discard()
		d.emit(text.Input{Kind: text.Cancel})
	case !d.canWalk():
		return false
	case shiftArrowKeys[key] != "":
		d.emit(text.Input{Line: shiftArrowKeys[key]})
	case lineEmpty && d.arrowsWalk && arrowKeys[key] != "":
		d.emit(text.Input{Line: arrowKeys[key]})
	case lineEmpty && key == term.KeyTab:
		d.arrowsWalk = !d.arrowsWalk
		d.isPanelDrawn = false
	default:
		return false
	}
	return true
}

func (d *Terminal) canWalk() bool { return !d.secret && d.status != nil && d.status.Map != nil }

func (d *Terminal) format() textFormat {
	// The last column stays empty, since terminals disagree about wrapping there.
	cols, _ := d.screen.Size()
	return d.preferences.apply(textFormat{palette: d.colours, width: cols - 1, ascii: d.ascii})
}

func (d *Terminal) Show(m *wire.Message) {
	indent := d.indentFor(m)
	for style, row := range d.format().rows(m, len(indent)) {
		if d.teletype == nil {
			d.screen.PrintStyled(style, indent, row)
		} else if style == "" {
			d.teletype.print(indent + row)
		} else {
			d.teletype.print(style + indent + row + reset)
		}
	}
}

func (d *Terminal) Ask(m *wire.Message, secret bool) {
	d.Show(m)
	question, _ := m.Event.(event.Question)
	d.secret = secret
	d.cancellable = question.Cancellable
	d.editor.SetSecret(secret)
}

func (d *Terminal) prompt() string {
	if d.arrowsWalk && d.canWalk() {
		return d.words.walkPrompt
	}
	return "> "
}

func (d *Terminal) Accept(line string) {
	d.cancellable = false
	if d.secret {
		d.secret = false
		line = ""
		d.editor.SetSecret(false)
	}
	if d.teletype == nil && content.DirectionOf(line) != nil {
		// The arrow keys send English, which works in every zone.
		line = text.Clean(d.words.catalog.CommandWord(line))
	}
	d.editor.Remember(line)
	if d.teletype != nil {
		d.teletype.enter(line)
		return
	}
	for row := range text.Wrap("> "+line, d.format().width) {
		d.screen.Echo(row)
	}
}

func (d *Terminal) Flush(w io.Writer) error {
	if d.teletype != nil {
		typed, _ := d.editor.View(2 * text.MaxLine)
		d.teletype.showTyped(typed)
		return send(w, d.teletype.take())
	}
	if d.status == nil || d.preferences.NoPanel {
		d.screen.Pin(nil)
		d.isPanelDrawn = false
	} else if !d.isPanelDrawn {
		d.drawPanel(d.screen.Pin)
	}
	cols, _ := d.screen.Size()
	prompt := d.prompt()
	promptCells := text.Width(prompt)
	typed, cursor := d.editor.View(cols - 1 - promptCells)
	return send(w, d.screen.Render(prompt+typed, promptCells+cursor))
}

// drawPanel passes the rows to a function, which must not keep them.
func (d *Terminal) drawPanel(use func([]term.Row)) {
	format := d.format()
	glyphs := unicodeGlyphs
	if format.ascii {
		glyphs = asciiGlyphs
	}
	cols, rows := d.screen.Size()
	p := panel{
		painter: painter{borrowRowBuffer(format.palette), glyphs, d.words},
		status:  d.status, width: cols - 1, height: rows, arrowsWalk: d.arrowsWalk,
	}
	defer p.release()
	p.draw()
	drawn := p.finish()
	for i, row := range drawn {
		if format.ascii && bytes.ContainsFunc(row.Text, func(r rune) bool { return r > unicode.MaxASCII }) {
			drawn[i] = term.RowOf(toASCII(string(row.Text)))
		}
	}
	use(drawn)
	d.isPanelDrawn = true
}

func (d *Terminal) Close(w io.Writer) error {
	if d.teletype != nil {
		return send(w, d.teletype.take())
	}
	return send(w, d.screen.Close())
}
