package diku

import (
	"slices"
	"strings"
)

// ReadObjects reads a file or a section of them.
func (s *Scanner) ReadObjects() {
	var numbers block
	s.Objects = slices.Grow(s.Objects, s.guessRecords())
	s.Records("object", func(record Record) {
		keywords := s.String()
		name := s.String()
		inRoom := s.String()
		message := s.String()
		o := Object{Record: record}
		kinds, values, costs := s.readObjectNumbers(&o, &numbers)
		if s.Failed() {
			return
		}
		o.readNumbers(kinds, values, costs)
		o.Names = s.names(keywords, name, inRoom)
		if o.Form != ROM { // where it is a material
			o.Message = s.Prose(message)
		}
		s.readObjectEntries(&o)
		if !s.Failed() {
			s.Objects = append(s.Objects, o)
		}
	})
}

// readObjectNumbers sets the object's form. It goes by lines where they are the usual three, since derivatives add to each.
func (s *Scanner) readObjectNumbers(o *Object, b *block) (kinds, values, costs []string) {
	line := s.Line()
	start := s.at
	for b.reset(); len(b.ends) < 3 && !s.AtEnd(); {
		b.add(s.TakeLine())
	}
	kinds = b.line(0)
	values = b.line(1)
	costs = b.line(2)
	if len(kinds) < 3 || len(values) < 4 || len(costs) < 2 || !IsNumber(costs[0]) || !IsNumber(costs[1]) {
		b.reset()
		s.at = start
		kinds, values, costs = s.readLooseNumbers(b)
	}
	switch {
	case len(costs) < 2 || !IsNumber(costs[0]) || !IsNumber(costs[1]):
		s.Fail("line %d should start the object's three lines of numbers, so a tilde may be missing before it", line)
	case s.byLines() && len(kinds) >= 9:
		s.UseTBA()
		o.Form = TBA
	case s.byLines():
		o.Form = Circle
	case len(values) >= 5 && len(costs) >= 3 && (!IsNumber(kinds[0]) || !IsNumber(costs[min(3, len(costs)-1)])):
		o.Form = ROM
	}
	return kinds, values, costs
}

// readLooseNumbers takes Merc's ten words, or ROM's twelve, however they are spaced.
func (s *Scanner) readLooseNumbers(b *block) (kinds, values, costs []string) {
	for len(b.words) < 10 && !s.AtEnd() {
		b.words = append(b.words, s.Word())
	}
	switch {
	case len(b.words) < 10 || s.byLines():
		return nil, nil, nil
	case IsNumber(s.PeekLine()):
		b.words = append(b.words, s.Word(), s.Word())
		return b.words[:3], b.words[3:8], b.words[8:]
	}
	return b.words[:3], b.words[3:7], b.words[7:]
}

func (o *Object) readNumbers(kinds, values, costs []string) {
	o.Sort, o.Flags, o.Wear, o.Cost = SortOf(kinds[0], o.Form), flags(kinds[1], o.Form), flags(kinds[2], o.Form), Number(costs[1])
	switch o.Form {
	case ROM:
		o.Level, o.Cost = Number(costs[0]), Number(costs[2])
	case TBA:
		o.Wear = flags(kinds[5], TBA)
		fallthrough
	case Circle:
		if len(costs) > 3 {
			o.Level = Number(costs[3])
		}
	}
	values = values[:min(len(values), len(o.Values))]
	for i, value := range values {
		o.Values[i] = Number(value)
		if !IsNumber(value) || strings.Contains(value, "|") { // ROT writes any number as flags
			o.Values[i] = int(min(flags(value, o.Form), limit))
		}
	}
	var spells []string
	switch o.Sort {
	case "potion", "scroll", "pill":
		spells = values[1:]
		if o.Form != ROM {
			spells = values[1:4]
		}
	case "wand", "staff":
		spells = values[3:4]
	}
	for _, spell := range spells {
		if name := spellOf(spell, o.Form); name != "" && !slices.Contains(o.Spells, name) {
			o.Spells = append(o.Spells, name)
		}
	}
}

func (s *Scanner) readObjectEntries(o *Object) {
	for s.skipTriggers(); !s.AtEnd(); s.skipTriggers() {
		start := s.at
		switch letter, number := s.entry(); {
		case letter == 'E' && number == "":
			o.Extras = s.readExtra(o.Extras)
		case letter == 'A' && number == "" && IsNumber(s.PeekLine()):
			bonus := Bonus{Kind: Number(s.Word())}
			if IsNumber(s.PeekLine()) {
				bonus.Amount = Number(s.Word())
			}
			o.Bonuses = append(o.Bonuses, bonus)
		case letter == 'F' && number == "" && o.Form == ROM: // an effect on its wearer
			for i := 0; i < 4 && !s.AtEnd(); i++ {
				s.Word()
			}
		default:
			s.at = start
			s.PassLine()
		}
	}
}

// sorts are our words for the types of object that both families number alike.
var sorts = map[int]string{
	1: "light", 2: "scroll", 3: "wand", 4: "staff", 5: "weapon", 8: "treasure", 9: "armor", 10: "potion", 11: "clothing",
	13: "trash", 15: "container", 17: "drink", 18: "key", 19: "food", 20: "money", 22: "boat",
}

var (
	circleSorts = map[int]string{16: "note", 23: "fountain"}
	mercSorts   = map[int]string{12: "furniture", 25: "fountain", 26: "pill", 28: "map", 29: "portal", 32: "gem", 33: "jewelry"}
	sortAliases = map[string]string{"worn": "clothing", "liq": "drink", "drinkcon": "drink", "armour": "armor"}
	sortsByName = func() map[string]string {
		all := make(map[string]string)
		for _, numbered := range []map[int]string{sorts, circleSorts, mercSorts} {
			for _, sort := range numbered {
				all[sort] = sort
			}
		}
		return all
	}()
)

// SortOf returns our word for a type of object, given its number or its name.
func SortOf(word string, form Form) string {
	family := circleSorts
	if form >= Merc {
		family = mercSorts
	}
	name := strings.ToLower(word)
	for _, sort := range [...]string{sorts[Number(word)], family[Number(word)], sortsByName[name], sortAliases[name]} {
		if sort != "" {
			return sort
		}
	}
	return "other"
}
