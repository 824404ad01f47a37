package display

import (
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/text"
)

// Glyphs are what a panel is drawn with.
type glyphs struct {
	rule, full, empty, dot                  string
	unseen, floor, across, upright, divider string
	pip, spent, more                        string
	falling, rising, crossing, up, down     string
}

var (
	unicodeGlyphs = &glyphs{"─", "█", "░", " · ", "·", "□", "─", "│", "│", "●", "○", "…", "╲", "╱", "╳", "↑", "↓"}
	asciiGlyphs   = &glyphs{"-", "#", ".", " - ", ".", "o", "-", "|", "|", "*", "-", "~", `\`, "/", "X", "^", "v"}
)

// A panel is the rows pinned above the input line. Every colour in it repeats
// something that a word, a number or a shape also says.
type panel struct {
	*game.Status
	*palette
	*glyphs
	width, height int // of the window, less its last column
	walking       bool
}

// The smallest window with a label for everything, and with a map beside that.
const (
	roomyWidth, roomyHeight = 55, 16
	mapHeight               = 20
)

// ruleWidth ends the heading where the facts end. A terminal that rewraps would
// keep a scrap of a longer one each time that its window narrowed.
const ruleWidth = 66

func (p panel) rows() []string {
	rows := p.statusRows()
	if len(p.Waiting) > 0 {
		rows = append(rows, p.paint(quiet, " Waiting (stop forgets): ")+strings.Join(p.Waiting, ", "))
	}
	return rows
}

func (p panel) statusRows() []string {
	rows := append(make([]string, 0, 12), p.heading())
	if p.Sheet != nil {
		return append(rows, p.sheetRows()...)
	}
	if p.isCompact() {
		return p.appendCompact(rows)
	}
	if p.Chart == nil || p.height < mapHeight {
		for _, fact := range p.facts() {
			rows = append(rows, " "+fact)
		}
		return rows
	}
	chart, _ := p.drawMap((p.height - 10) / 2)
	facts := p.facts()
	divider := " " + p.paint(quiet, p.divider) + " "
	for i, line := range chart {
		switch {
		case i < len(facts):
			rows = append(rows, line+divider+facts[i])
		case i == len(chart)-1:
			rows = append(rows, line+divider+p.keys())
		default:
			rows = append(rows, line+divider)
		}
	}
	for _, fact := range facts[min(len(chart), len(facts)):] {
		rows = append(rows, strings.Repeat(" ", 3*p.Chart.Cols)+divider+fact)
	}
	return rows
}

func (p panel) isCompact() bool { return p.width < roomyWidth || p.height < roomyHeight }

// A drawing is a panel's rows. The zero one has yet to be drawn.
type drawing struct {
	rows []string
	of   *game.Status
	// In a crowd it is mostly the company alone that changes. It ends this row, after this text.
	hereRow  int
	hereLead string
}

func (p panel) update(d *drawing) {
	switch {
	case d.of == nil || !p.LooksLike(d.of):
		*d = drawing{rows: p.rows()}
	case p.Company.More != d.of.Company.More || !slices.Equal(p.Company.Heroes, d.of.Company.Heroes):
		if d.hereLead == "" {
			was := p
			was.Status = d.of
			stale := was.here()
			d.hereRow = slices.IndexFunc(d.rows, func(row string) bool { return strings.HasSuffix(row, stale) })
			d.hereLead = strings.TrimSuffix(d.rows[d.hereRow], was.company())
		}
		d.rows[d.hereRow] = d.hereLead + p.company()
	}
	d.of = p.Status
}

// here ends whichever row it is in.
func (p panel) here() string {
	if p.isCompact() {
		return p.paint(quiet, "Here ") + p.company()
	}
	return p.label("Here") + p.company()
}

func (p panel) heading() string {
	where := p.Game.String()
	if p.RoomName != "" {
		where += p.dot + p.RoomName
	}
	left := min(p.width, ruleWidth) - text.Width(p.Hero) - text.Width(where) - len("--  -  ")
	return p.paint(quiet, p.rule+p.rule+" ") + p.paint(strong, p.Hero) + p.paint(quiet, p.dot+where+" "+strings.Repeat(p.rule, max(0, left)))
}

// facts are a row for health, one that most facts share, and one each for the rest.
func (p panel) facts() []string {
	const barCells, figureCells = 16, 6
	facts := make([]string, 0, 6)
	if !p.Safe {
		facts = append(facts, p.label("Health")+p.bar(p.Health, p.MaxHealth, barCells, p.healthTone()))
	}
	shared, gap, apart := "", "", []string(nil)
	for _, fact := range p.Facts {
		value := strings.TrimSpace(fact.Value + " " + fact.Note)
		if shown := p.label(fact.Label) + p.paint(fact.Tone, value); fact.Apart {
			apart = append(apart, shown)
		} else {
			shared, gap = shared+gap+shown, strings.Repeat(" ", max(1, figureCells-text.Width(value)))
		}
	}
	if shared != "" {
		facts = append(facts, shared)
	}
	facts = append(append(facts, apart...), p.here())
	for _, enemy := range p.Enemies {
		facts = append(facts, p.label("Enemy")+p.bar(enemy.Health, enemy.MaxHealth, barCells, harm)+"  "+enemyName(enemy))
	}
	return facts
}

func (p panel) appendCompact(rows []string) []string {
	const barCells = 6
	first, second := "", ""
	if !p.Safe {
		first = p.bar(p.Health, p.MaxHealth, barCells, p.healthTone())
	}
	for _, fact := range p.Facts {
		switch {
		case fact.Figure && fact.Apart:
			second += p.paint(quiet, fact.Label+" ") + p.paint(fact.Tone, fact.Value) + " "
		case fact.Figure:
			first += p.paint(quiet, " "+fact.Label+" ") + p.paint(fact.Tone, fact.Value)
		}
	}
	if first != "" {
		rows = append(rows, first)
	}
	rows = append(rows, second+p.here())
	if len(p.Enemies) > 0 {
		enemy := p.Enemies[0]
		rows = append(rows, p.bar(enemy.Health, enemy.MaxHealth, barCells, harm)+" "+enemyName(enemy))
	}
	return rows
}

const labelWidth = 8

func (p panel) label(word string) string { return p.paint(quiet, text.Pad(word, labelWidth)) }

func enemyName(enemy game.Stats) string {
	if enemy.Number > 0 {
		return strconv.Itoa(enemy.Number) + ". " + enemy.Name
	}
	return enemy.Name
}

// bar is never empty while there is life.
func (p panel) bar(health, most, cells int, t tone) string {
	full := min(cells, (health*cells+most-1)/max(1, most))
	return p.paint(t, strings.Repeat(p.full, full)) + p.paint(quiet, strings.Repeat(p.empty, cells-full)) +
		" " + strconv.Itoa(health) + "/" + strconv.Itoa(most)
}

func (p panel) healthTone() tone {
	switch {
	case p.Health*4 <= p.MaxHealth:
		return harm
	case p.Health*2 <= p.MaxHealth:
		return treasure
	}
	return gain
}

func (p panel) company() string {
	if len(p.Company.Heroes) == 0 {
		return p.paint(quiet, "only you")
	}
	names := strings.Join(p.Company.Heroes, ", ")
	if p.Company.More > 0 {
		names += " +" + strconv.Itoa(p.Company.More)
	}
	return p.paint(omen, names)
}

func (p panel) keys() string {
	if p.walking {
		return p.paint(quiet, "Arrows walk"+p.dot+"Tab: back to typing")
	}
	return p.paint(quiet, "Shift+arrows walk"+p.dot+"Tab: arrows alone")
}
