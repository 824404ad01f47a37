package diku

import (
	"slices"
	"strings"
)

// ReadObjects reads a file or a section of objects.
func (s *Scanner) ReadObjects() {
	var numbers wordBlock
	s.Objects = slices.Grow(s.Objects, s.estimateRecords())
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
		// In ROM, the fourth string is the object's material.
		if o.Form != ROM {
			o.Message = s.Prose(message)
		}
		s.readObjectEntries(&o)
		if !s.Failed() {
			s.Objects = append(s.Objects, o)
		}
	})
}

// readObjectNumbers reads an object's three groups of numbers, and sets the object's Form. It reads one line for each
// group if it can, because derivatives add numbers to the end of each line.
func (s *Scanner) readObjectNumbers(o *Object, b *wordBlock) (kinds, values, costs []string) {
	line := s.Line()
	start := s.offset
	b.reset()
	for len(b.ends) < 3 && !s.AtRecordEnd() {
		if text := s.TakeLine(); len(b.ends) == 1 && !s.readsLines() && strings.Count(text, "~") >= 4 {
			s.Dialect = Envy
			b.addStrings(text)
		} else {
			b.add(text)
		}
	}
	kinds = b.line(0)
	values = b.line(1)
	costs = b.line(2)
	if len(kinds) < 3 || len(values) < 4 || len(costs) < 2 || !IsNumber(costs[0]) || !IsNumber(costs[1]) {
		b.reset()
		s.offset = start
		kinds, values, costs = s.readLooseNumbers(b)
	}
	switch {
	case len(costs) < 2 || !IsNumber(costs[0]) || !IsNumber(costs[1]):
		s.Fail("line %d should start the object's three lines of numbers, so a tilde may be missing before it", line)
	case s.readsLines() && len(kinds) >= 9:
		s.UseTBA()
		o.Form = TBA
	case s.readsLines():
		o.Form = Circle
	case len(values) >= 5 && len(costs) >= 3 && (!IsNumber(kinds[0]) || !IsNumber(costs[min(3, len(costs)-1)])):
		o.Form = ROM
	}
	return kinds, values, costs
}

// readLooseNumbers reads Merc's ten words or ROM's twelve, however they are divided into lines.
func (s *Scanner) readLooseNumbers(b *wordBlock) (kinds, values, costs []string) {
	for len(b.words) < 10 && !s.AtRecordEnd() {
		b.words = append(b.words, s.Word())
	}
	switch {
	case len(b.words) < 10 || s.readsLines():
		return nil, nil, nil
	case IsNumber(s.PeekLine()):
		b.words = append(b.words, s.Word(), s.Word())
		return b.words[:3], b.words[3:8], b.words[8:]
	}
	return b.words[:3], b.words[3:7], b.words[7:]
}

func (o *Object) readNumbers(kinds, values, costs []string) {
	o.Sort = SortOf(kinds[0], o.Form)
	o.Flags = parseFlags(kinds[1], o.Form)
	o.Wear = parseFlags(kinds[2], o.Form)
	o.Weight = int32(Number(costs[0]))
	o.Cost = Number(costs[1])
	switch o.Form {
	case ROM:
		o.Level = Number(costs[0])
		o.Weight = int32(Number(costs[1]))
		o.Cost = Number(costs[2])
	case TBA:
		o.Wear = parseFlags(kinds[5], TBA)
		if len(kinds) > 9 {
			o.Effects = parseFlags(kinds[9], TBA) >> 1
		}
		fallthrough
	case Circle:
		if len(costs) > 3 {
			o.Level = Number(costs[3])
		}
		if len(costs) > 4 {
			o.Timer = int32(Number(costs[4]))
		}
	}
	values = values[:min(len(values), len(o.Values))]
	for i, value := range values {
		o.Values[i] = Number(value)
		// ROT may write any number as flags.
		if !IsNumber(value) || strings.Contains(value, "|") {
			o.Values[i] = int(min(parseFlags(value, o.Form), maxNumber))
		}
	}
	o.nameValues(values)
}

// nameValues reads the values that stand for names, whether the file gives them as numbers or as words.
func (o *Object) nameValues(values []string) {
	var spells []string
	switch o.Sort {
	case "weapon":
		o.Verb = verbOf(values[3], o.Form)
		if o.Form == ROM {
			o.Class = nameIn(weaponClasses, values[0])
		}
	case "drink", "fountain":
		o.Liquid = nameIn(liquids, values[2])
		o.Poisoned = o.Values[3] != 0
	case "food":
		o.Poisoned = o.Values[3] != 0
	case "potion", "scroll", "pill":
		spells = values[1:]
		if o.Form != ROM {
			spells = values[1:4]
		}
	case "wand", "staff":
		spells = values[3:4]
	}
	for _, spell := range spells {
		if name := spellOf(spell, o.Form); name != "" {
			o.Spells = append(o.Spells, name)
		}
	}
}

func (s *Scanner) readObjectEntries(o *Object) {
	for !s.AtRecordEnd() {
		if isTriggerLine(s.PeekLine()) {
			o.Triggers = s.readTriggerLines(o.Triggers)
			continue
		}
		start := s.offset
		letter, number := s.readEntryLetter()
		switch {
		case letter == 'E' && number == "":
			o.Extras = s.readExtra(o.Extras)
		case letter == 'A' && number == "" && IsNumber(s.PeekLine()):
			bonus := Bonus{Kind: Number(s.Word())}
			if IsNumber(s.PeekLine()) {
				bonus.Amount = Number(s.Word())
			}
			o.Bonuses = append(o.Bonuses, bonus)
		case letter == 'F' && number == "" && o.Form == ROM:
			o.Grants = append(o.Grants, s.readGrant())
		default:
			s.offset = start
			s.SkipUnknownLine()
		}
	}
}

func (s *Scanner) readGrant() Grant {
	var words [4]string
	for i := 0; i < len(words) && !s.AtRecordEnd(); i++ {
		words[i] = s.Word()
	}
	grant := Grant{Bonus: Bonus{Number(words[1]), Number(words[2])}, Flags: parseFlags(words[3], ROM)}
	if words[0] != "" {
		grant.To = words[0][0] &^ 0x20
	}
	return grant
}

// sorts gives this server's words for the object types that have the same number in both families.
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

// SortOf returns this server's word for an object type, given the type's number or name.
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
