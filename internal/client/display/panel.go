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
}

var (
	unicodeGlyphs = &glyphs{"─", "█", "░", " · ", "·", "□", "─", "│", "│"}
	asciiGlyphs   = &glyphs{"-", "#", ".", " - ", ".", "o", "-", "|", "|"}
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
	rows := append(make([]string, 0, 12), p.heading())
	if p.isCompact() {
		return p.appendCompact(rows)
	}
	if p.Chart == nil || p.height < mapHeight {
		for _, fact := range p.facts() {
			if fact != "" {
				rows = append(rows, " "+fact)
			}
		}
		return rows
	}
	chart, facts := p.drawMap((p.height-10)/2), p.facts()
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
	if p.Place != "" {
		where += p.dot + p.Place
	}
	left := min(p.width, ruleWidth) - text.Width(p.Hero) - text.Width(where) - len("--  -  ")
	return p.paint(quiet, p.rule+p.rule+" ") + p.paint(strong, p.Hero) + p.paint(quiet, p.dot+where+" "+strings.Repeat(p.rule, max(0, left)))
}

// facts are four rows, and one for each enemy. A row may be empty, so that each keeps its place.
func (p panel) facts() []string {
	const barCells = 16
	if p.Game.Kind == game.Camp {
		return []string{p.here()}
	}
	health := p.label("Health") + p.bar(p.Health, p.MaxHealth, barCells, p.healthTone())
	gold := p.label("Gold") + p.paint(treasure, text.Pad(strconv.Itoa(p.Gold), 6))
	way := ""
	switch {
	case p.Game.Kind.IsCatacomb():
		gold += p.label("Smell") + p.paint(smellTone(p.Smell), strconv.Itoa(p.Smell))
		way = p.label("Exit") + game.Count(p.ToExit, "move", "moves")
		if p.ExitCost() >= p.Health {
			way += p.paint(danger, ", too far")
		}
	case p.Game.Mode == game.Survival:
		gold += p.label("Rounds") + strconv.Itoa(p.Rounds)
	case p.Game.Kind == game.Adventure:
		way = p.label("Exits") + p.exits()
		if len(p.Carrying) > 0 {
			gold += p.label("Has") + strings.ToLower(strings.Join(p.Carrying, ", "))
		}
	}
	facts := []string{health, gold, way, p.here()}
	for _, enemy := range p.Enemies {
		facts = append(facts, p.label("Enemy")+p.bar(enemy.Health, enemy.MaxHealth, barCells, harm)+"  "+enemyName(enemy))
	}
	return facts
}

func (p panel) appendCompact(rows []string) []string {
	const barCells = 6
	second := p.here()
	if p.Game.Kind == game.Camp {
		return append(rows, second)
	}
	first := p.bar(p.Health, p.MaxHealth, barCells, p.healthTone()) + p.paint(quiet, " Gold ") + p.paint(treasure, strconv.Itoa(p.Gold))
	if p.Game.Kind.IsCatacomb() {
		first += p.paint(quiet, " Smell ") + p.paint(smellTone(p.Smell), strconv.Itoa(p.Smell))
		second = p.paint(quiet, "Exit ") + strconv.Itoa(p.ToExit) + " " + second
	}
	if len(p.Enemies) > 0 {
		enemy := p.Enemies[0]
		return append(rows, first, second, p.bar(enemy.Health, enemy.MaxHealth, barCells, harm)+" "+enemyName(enemy))
	}
	return append(rows, first, second)
}

func (p panel) label(word string) string { return p.paint(quiet, text.Pad(word, 8)) }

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

func smellTone(smell int) tone {
	if smell > 0 {
		return danger
	}
	return plain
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

func (p panel) exits() string {
	ways := make([]string, len(p.Ways))
	for i, way := range p.Ways {
		ways[i] = way.Direction
	}
	return strings.Join(ways, ", ")
}

func (p panel) keys() string {
	if p.walking {
		return p.paint(quiet, "Arrows walk"+p.dot+"Tab: back to typing")
	}
	return p.paint(quiet, "Shift+arrows walk"+p.dot+"Tab: arrows alone")
}
