package display

import (
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/game"
)

// wideWidth leaves room for the whole of a realm's chart beside the facts.
const wideWidth = 76

// realmRows are for a hero who is not fighting. A compact panel has its map last, if there are rows for it.
func (p panel) realmRows(most int) []string {
	const leastMap = 5
	if p.isCompact() {
		rows := slices.Concat([]string{p.vitals(), p.briefProgress()}, p.surroundings(), p.standing())
		if spare := most - len(rows); spare >= leastMap {
			chart, _ := p.drawPassages(spare, p.Chart.Cols)
			rows = append(rows, chart...)
		}
		return rows
	}
	cols, barCells := p.Chart.Cols, 16
	if p.width < wideWidth {
		cols, barCells = 3, 8
	}
	chart, width := p.drawPassages(most, cols)
	facts := slices.Concat([]string{
		p.label("Health") + p.bar(p.Health, p.MaxHealth, barCells, p.healthTone()),
		p.label("Breath") + p.breath() + p.coins(),
		p.label("Level "+strconv.Itoa(p.Sheet.Level)+" ") + p.experience(barCells),
	}, p.surroundings(), p.standing(), p.list("Shop", treasure, counted(p.Wares)), p.pack(), p.list("Area", quiet, []string{p.Area}), []string{p.keys()})
	return p.sideBySide(chart, width, facts, most)
}

func (p panel) coins() string {
	return p.paint(quiet, " Coins ") + p.paint(treasure, strconv.Itoa(p.Gold))
}

// gained returns the experience since the last level, and all that the next takes.
func (p panel) gained() (gained, needed int) {
	return max(0, p.Sheet.Experience-p.Sheet.LastLevel), p.Sheet.NextLevel - p.Sheet.LastLevel
}

func (p panel) experience(cells int) string {
	if p.Sheet.NextLevel == 0 {
		return strconv.Itoa(p.Sheet.Experience) + p.paint(quiet, " XP")
	}
	gained, needed := p.gained()
	return p.bar(gained, needed, cells, triumph) + p.paint(quiet, " XP")
}

func (p panel) briefProgress() string {
	return p.paint(quiet, "Level ") + strconv.Itoa(p.Sheet.Level) + " " + strings.TrimPrefix(p.experience(0), " ") + p.coins()
}

// surroundings are who and what is here, and the ways out.
func (p panel) surroundings() []string {
	var here, ways []string
	if len(p.Company.Heroes) > 0 {
		here = append(here, p.company())
	}
	for _, name := range counted(p.Folk) {
		here = append(here, p.paint(strong, name))
	}
	for _, name := range counted(p.Things) {
		here = append(here, p.paint(treasure, name))
	}
	if p.Dark {
		here = append(here, p.paint(quiet, "too dark to see"))
	} else if here == nil {
		here = append(here, p.company())
	}
	for _, way := range p.Ways {
		word := shortWay(way)
		if way.Door != "" {
			word += " (" + way.Door + ")"
		}
		ways = append(ways, word)
	}
	if ways == nil {
		ways = []string{"none"}
	}
	return slices.Concat(p.list("Here", plain, here), p.list("Exits", plain, ways))
}

func counted(items []game.ItemShown) (names []string) {
	for _, item := range items {
		if item.Count > 1 {
			item.Name += " (" + strconv.Itoa(item.Count) + ")"
		}
		names = append(names, item.Name)
	}
	return names
}
