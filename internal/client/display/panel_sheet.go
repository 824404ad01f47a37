package display

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/game"
)

// sheetRows go under the heading, for a hero with a calling. With that and
// the input line, they keep to half of the window.
func (p panel) sheetRows() []string {
	most := max(2, p.height/2-2)
	var rows []string
	switch {
	case len(p.Enemies) > 0: // nobody walks in a fight, so the intents have the map's room
		rows = p.fightRows(most)
	case isRealm(p.Status):
		rows = p.realmRows(most)
	case p.isCompact():
		rows = slices.Concat([]string{p.vitals()}, p.standing(), p.notes(p.width, 1), p.pack())
	case p.Chart == nil || p.height < mapHeight:
		rows = indent(p.exploring(p.width-1, most))
	default:
		rows = p.besideMap(most)
	}
	rows = rows[:min(most, len(rows))]
	for i, row := range rows {
		rows[i] = p.clip(row, p.width)
	}
	return rows
}

func (p panel) besideMap(most int) []string {
	chart, width := p.drawNumberedMap(most)
	return p.sideBySide(chart, width, p.exploring(p.width-width-len(" | "), most), most)
}

func (p panel) sideBySide(chart []string, width int, facts []string, most int) []string {
	rows := make([]string, min(most, max(len(chart), len(facts))))
	for i := range rows {
		left, right := strings.Repeat(" ", width), ""
		if i < len(chart) {
			left = chart[i]
		}
		if i < len(facts) {
			right = facts[i]
		}
		rows[i] = left + " " + p.paint(quiet, p.divider) + " " + right
	}
	return rows
}

// exploring puts last what can best be spared.
func (p panel) exploring(width, most int) []string {
	const barCells = 16
	first := append([]string{
		p.label("Health") + p.bar(p.Health, p.MaxHealth, barCells, p.healthTone()),
		p.label("Breath") + p.breath() + p.figures(),
	}, p.standing()...)
	last := slices.Concat(p.pack(), p.worn(), p.legend(width))
	return slices.Concat(first, p.notes(width, min(3, max(1, most-len(first)-len(last)))), last, []string{p.keys()})
}

// vitals is health, breath and gold in one row. A realm's coins go with its level, in another.
func (p panel) vitals() string {
	figures := ""
	if !isRealm(p.Status) {
		figures = p.figures()
	}
	if p.isCompact() {
		return p.bar(p.Health, p.MaxHealth, 4, p.healthTone()) + p.paint(quiet, " Breath ") + p.pips() + figures
	}
	return p.label("Health") + p.bar(p.Health, p.MaxHealth, 16, p.healthTone()) + p.paint(quiet, "   Breath ") + p.breath() + figures
}

func (p panel) pips() string {
	return p.paint(omen, strings.Repeat(p.pip, p.Sheet.Breath)) + p.paint(quiet, strings.Repeat(p.spent, max(0, p.Sheet.MaxBreath-p.Sheet.Breath)))
}

func (p panel) breath() string {
	return p.pips() + " " + strconv.Itoa(p.Sheet.Breath) + "/" + strconv.Itoa(p.Sheet.MaxBreath) + "  "
}

// figures are the facts that share a row.
func (p panel) figures() (row string) {
	for _, fact := range p.Facts {
		if !fact.Apart {
			row += p.paint(quiet, " "+fact.Label+" ") + p.paint(fact.Tone, fact.Value)
		}
	}
	return row
}

// standing is a row for each other fact, and one for the party.
func (p panel) standing() (rows []string) {
	for _, fact := range p.Facts {
		if fact.Apart {
			rows = append(rows, p.label(fact.Label)+p.paint(fact.Tone, strings.TrimSpace(fact.Value+" "+fact.Note)))
		}
	}
	var friends []string
	for _, friend := range p.Friends {
		friends = append(friends, memberWords(friend))
	}
	return append(rows, p.list("Party", omen, friends)...)
}

func memberWords(m game.Member) string {
	words := m.Name + " " + strconv.Itoa(m.Health)
	if m.Health == 0 {
		words = m.Name + " fallen"
	}
	if m.Place != "here" {
		words += " " + m.Place
	}
	if m.Away {
		words += " (away)"
	}
	return words
}

func (p panel) worn() []string { return p.list("Wears", plain, p.gear(true)) }

func (p panel) pack() []string {
	names := p.gear(false)
	if names == nil {
		return p.list("Pack", quiet, []string{"empty"})
	}
	return p.list("Pack", plain, names)
}

func (p panel) gear(worn bool) (names []string) {
	for _, item := range p.Sheet.Gear {
		if item.Worn == worn {
			names = append(names, item.Name)
		}
	}
	return names
}

// list is one row, or none if there is nothing to list.
func (p panel) list(label string, t tone, items []string) []string {
	if items == nil {
		return nil
	}
	return []string{p.label(label) + p.paint(t, strings.Join(items, ", "))}
}

// notes are what was smelt in other rooms, the nearest first, in at most so many rows.
func (p panel) notes(width, most int) []string {
	if p.Chart == nil {
		return nil
	}
	cells, cols := p.Chart.Cells, p.Chart.Cols
	here := slices.IndexFunc(cells, func(c event.Cell) bool { return c.Here })
	steps := func(i int) int {
		down, right := i/cols-here/cols, i%cols-here%cols
		return max(down, -down) + max(right, -right)
	}
	var rooms []int
	for i, cell := range cells {
		if cell.Note != "" && i != here {
			rooms = append(rooms, i)
		}
	}
	slices.SortStableFunc(rooms, func(a, b int) int { return cmp.Compare(steps(a), steps(b)) })
	notes := make([]string, len(rooms))
	for n, i := range rooms {
		notes[n] = p.paint(quiet, strconv.Itoa(i/cols)+","+strconv.Itoa(i%cols)) + " " + cells[i].Note
	}
	rows := flow(notes, width-labelWidth)
	rows = rows[:min(most, len(rows))]
	label := "Noted"
	for i := range rows {
		rows[i], label = p.label(label)+rows[i], ""
	}
	return rows
}

// legend explains the marks that are on the map.
func (p panel) legend(width int) []string {
	if p.Chart == nil || p.height < mapHeight {
		return nil
	}
	var marks []string
	for _, mark := range event.Marks {
		if slices.ContainsFunc(p.Chart.Cells, func(c event.Cell) bool { return c.Mark == mark }) {
			marks = append(marks, p.paint(markTones[mark], mark.Glyph())+" "+p.paint(quiet, string(mark)))
		}
	}
	return flow(marks, width)
}
