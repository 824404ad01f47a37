package display

import (
	"strconv"

	"github.com/charmbracelet/x/ansi"

	"catacomb/internal/game"
	"catacomb/internal/text"
)

const (
	// A gauge whose maximum is no more than maxPips is drawn with a pip for each point. Any other is drawn as a bar.
	maxPips       = 10
	gaugeBarCells = 6
	// maxLabelCells keeps a long name from pushing its value out of the window.
	maxLabelCells = 16
)

// A valueFlow puts a hero's gauges and facts side by side. It starts a new row when one is full, until it has no rows to spare.
// The last row then runs on, and the panel clips it.
type valueFlow struct {
	painter
	width     int
	spareRows int
}

// prepareFor puts a gap, or starts a row, before an entry of that many cells.
func (f *valueFlow) prepareFor(cells, gap int) {
	switch {
	case f.current.cells == 0:
	case f.spareRows > 0 && f.current.cells+gap+cells > f.width:
		f.spareRows--
		f.endRow()
	default:
		f.gap(gap)
	}
}

// putName puts the name of a value. At the start of a row it is padded to line up with the other labels, if isAligned is set.
func (f *valueFlow) putName(name string, isAligned bool) {
	startsRow := f.current.cells == 0
	if len(name) > maxLabelCells {
		name = ansi.Truncate(name, maxLabelCells, f.glyphs.ellipsis)
	}
	f.putCapitalized(quiet, name)
	f.gap(1)
	if startsRow && isAligned {
		f.padTo(labelWidth)
	}
}

func labelCells(name string) int { return min(text.Width(name), maxLabelCells) + 1 }

func numberCells(n int) int {
	var digits [20]byte
	return len(strconv.AppendInt(digits[:0], int64(n), 10))
}

// putGauges leaves out, in a compact window, the number beside pips and the bar beside a number.
func (f *valueFlow) putGauges(gauges []game.Gauge, isCompact bool) {
	gap := 3
	barCells := gaugeBarCells
	if isCompact {
		gap = 1
		barCells = 0
	}
	for i := range gauges {
		g := &gauges[i]
		fractionCells := numberCells(g.Value) + len("/") + numberCells(g.Max)
		hasPips := 0 < g.Max && g.Max <= maxPips && 0 <= g.Value && g.Value <= g.Max
		cells := barCells + 1 + fractionCells
		if hasPips && isCompact {
			cells = g.Max
		} else if hasPips {
			cells = g.Max + 1 + fractionCells
		}
		f.prepareFor(labelCells(g.Name)+cells, gap)
		f.putName(g.Name, !isCompact)
		switch {
		case hasPips:
			f.putPips(g, !isCompact)
		case g.Max > 0:
			f.putBar(g.Value, g.Max, barCells, omen)
		default:
			f.putNumber(plain, g.Value)
		}
	}
}

func (f *valueFlow) putPips(g *game.Gauge, hasFraction bool) {
	f.repeat(omen, f.glyphs.pipFull, g.Value)
	f.repeat(quiet, f.glyphs.pipEmpty, g.Max-g.Value)
	if hasFraction {
		f.gap(1)
		f.putFraction(g.Value, g.Max)
	}
}

// putMoney puts nothing in a game that has no money.
func (f *valueFlow) putMoney(s *game.Status, gap int) {
	if s.Money != "" {
		f.prepareFor(labelCells(s.Money)+numberCells(s.Gold), gap)
		f.putName(s.Money, gap > 1)
		f.putNumber(treasure, s.Gold)
	}
}

// putFacts leaves out the facts that have a row of their own, and the level and the money, which are drawn from the status itself.
func (f *valueFlow) putFacts(s *game.Status, gap int) {
	for i := range s.Facts {
		fact := &s.Facts[i]
		if fact.Apart || fact.ID == game.MoneyFactID || fact.ID == game.LevelFactID && s.HasExperience() {
			continue
		}
		f.prepareFor(labelCells(fact.Label)+text.Width(fact.Value), gap)
		f.putName(fact.Label, gap > 1)
		f.put(fact.Tone, fact.Value)
	}
}
