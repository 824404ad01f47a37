package display

import "catacomb/internal/game"

const labelWidth = 8

func (p panel) putLabel(word string) {
	start := p.open.cells
	p.put(quiet, word)
	p.padTo(start + labelWidth)
}

func (p panel) putSpaced(glyph string) {
	p.gap(1)
	p.repeat(quiet, glyph, 1)
	p.gap(1)
}

func (p panel) putFact(fact *game.Fact) {
	p.putLabel(fact.Label)
	p.put(fact.Tone, fact.Value)
	if fact.Value != "" && fact.Note != "" {
		p.gap(1)
	}
	p.put(fact.Tone, fact.Note)
}

func (p panel) putList(t tone, items []string) {
	for i, item := range items {
		if i > 0 {
			p.put(t, ", ")
		}
		p.put(t, item)
	}
}

// putItem starts an item of a list that has a row to itself: with the label if it is the first, or else a comma.
func (p panel) putItem(label string, t tone, words ...string) {
	if p.open.cells == 0 {
		p.putLabel(label)
	} else {
		p.put(plain, ", ")
	}
	p.put(t, words...)
}

// putBar is never empty while there is life. With no cells, it is only the fraction.
func (p panel) putBar(part, whole, cells int, t tone) {
	if cells > 0 {
		full := min(cells, (part*cells+whole-1)/max(1, whole))
		p.repeat(t, p.full, full)
		p.repeat(quiet, p.empty, cells-full)
		p.gap(1)
	}
	p.putFraction(part, whole)
}

func (p panel) putFraction(part, whole int) {
	p.putNumber(plain, part)
	p.put(plain, "/")
	p.putNumber(plain, whole)
}

func (p panel) putHealth(cells int) {
	t := gain
	if p.Health*4 <= p.MaxHealth {
		t = harm
	} else if p.Health*2 <= p.MaxHealth {
		t = treasure
	}
	p.putBar(p.Health, p.MaxHealth, cells, t)
}

func (p panel) putCompany() {
	if len(p.OtherHeroes.Heroes) == 0 {
		p.put(quiet, "only you")
	}
	p.putList(omen, p.OtherHeroes.Heroes)
	if p.OtherHeroes.More > 0 {
		p.put(omen, " +")
		p.putNumber(omen, p.OtherHeroes.More)
	}
}
