package diku

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ReadMonsters reads a file or a section of monsters.
func (s *Scanner) ReadMonsters() {
	var numbers wordBlock
	s.Monsters = slices.Grow(s.Monsters, s.estimateRecords())
	s.Records("monster", func(record Record) {
		keywords := s.String()
		name := s.String()
		inRoom := s.String()
		description := s.String()
		m := Monster{Record: record, Health: Unknown, Damage: Unknown, Coins: Unknown, Armor: Unknown}
		m.Position = Standing
		m.DefaultPosition = Standing
		if !s.readsLines() && !s.AtRecordEnd() && strings.Contains(s.PeekLine(), "~") {
			// Only ROM has a fifth string, which is the monster's race.
			m.Race = s.Keywords(s.String())
			m.Form = ROM
		}
		s.readMonsterLines(&m, &numbers)
		if s.Failed() {
			return
		}
		if s.readsLines() {
			m.Form = Circle
			if len(numbers.line(0)) >= 10 {
				s.UseTBA()
				m.Form = TBA
			}
		}
		if m.Form == Merc && numbers.countDice() > 2 {
			m.Form = ROM
			cause := fmt.Sprintf("monster %d has no race, so a tilde may be missing in it", m.Vnum)
			s.Warn(m.Line, cause, "compare it with its neighbours, and mend it")
		}
		if !m.readNumbers(&numbers) {
			cause := fmt.Sprintf("the numbers of monster %d cannot be read, so it has those of level %d", m.Vnum, max(1, m.Level))
			s.Warn(m.Line, cause, "compare them with its neighbours', and mend them")
		}
		m.Names = s.names(keywords, name, inRoom)
		m.Description = s.Prose(description)
		s.Monsters = append(s.Monsters, m)
	})
}

func (s *Scanner) names(keywords, name, inRoom string) Names {
	inRoom = trimEnd(inRoom)
	if strings.Contains(inRoom, "\n") {
		inRoom = strings.Join(strings.Fields(inRoom), " ")
	}
	return Names{s.Keywords(keywords), s.Phrase(name), s.Prose(inRoom)}
}

// A wordBlock holds the words of several lines.
type wordBlock struct {
	words []string
	// ends has, for each line, the index in words just past the line's last word.
	ends []int
}

func (b *wordBlock) reset() {
	b.words = b.words[:0]
	b.ends = b.ends[:0]
}

func (b *wordBlock) add(line string) {
	b.words = appendWords(b.words, line)
	b.ends = append(b.ends, len(b.words))
}

// addStrings adds a line on which each word ends with a tilde, as Envy writes an object's values. Such a word may be empty,
// or contain spaces.
func (b *wordBlock) addStrings(line string) {
	words := strings.SplitN(line, "~", maxWords)
	for _, word := range words[:len(words)-1] {
		b.words = append(b.words, strings.TrimSpace(word))
	}
	b.ends = append(b.ends, len(b.words))
}

func (b *wordBlock) line(i int) []string {
	switch {
	case i >= len(b.ends):
		return nil
	case i == 0:
		return b.words[:b.ends[0]]
	}
	return b.words[b.ends[i-1]:b.ends[i]]
}

// word returns the word at an index, or "" if the index is out of range.
func (b *wordBlock) word(i int) string {
	if i < 0 || i >= len(b.words) {
		return ""
	}
	return b.words[i]
}

func (b *wordBlock) number(i int) int32 { return int32(Number(b.word(i))) }

// countDice counts the words that are dice, such as 3d6+20.
func (b *wordBlock) countDice() (count int) {
	for _, word := range b.words {
		if isDice(word) {
			count++
		}
	}
	return count
}

// lineOf returns the index of the line that a word is on.
func (b *wordBlock) lineOf(word int) int {
	line, _ := slices.BinarySearch(b.ends, word+1)
	return line
}

// readMonsterLines reads the rest of a monster's record, whose length differs from one derivative to another.
func (s *Scanner) readMonsterLines(m *Monster, numbers *wordBlock) {
	numbers.reset()
	for !s.AtRecordEnd() {
		switch line := s.PeekLine(); {
		case line[0] == '>':
			s.skipProgram(m)
		case isTriggerLine(line):
			m.Triggers = s.readTriggerLines(m.Triggers)
		case len(numbers.ends) > 2 && strings.HasPrefix(line, "M ") && strings.HasSuffix(line, "~"):
			// This line attaches a mob program.
			s.TakeLine()
		case len(numbers.words) < 4*maxWords:
			numbers.add(s.TakeLine())
		default:
			s.TakeLine()
		}
	}
}

// skipProgram skips a mob program that follows a monster. It is a heading and a script, or only a heading that names a
// file. A bar follows a monster's last program.
func (s *Scanner) skipProgram(m *Monster) {
	s.Omit(Programs, s.Line(), "monster "+strconv.Itoa(m.Vnum))
	tildes := 2
	if strings.Contains(strings.ToLower(s.PeekLine()), "in_file_prog") {
		tildes = 1
	}
	for tildes > 0 && !s.AtSection() && s.PeekLine() != "|" {
		if _, isHeader := parseRecordHeader(s.PeekLine()); isHeader {
			return
		}
		tildes -= strings.Count(s.TakeLine(), "~")
	}
}

// readNumbers fills in a monster's numbers, and reports whether it found them all. It finds each number by its distance
// from the first dice roll, such as 2d8+10, because some MUDs that derive from Diku add fields earlier in the record.
func (m *Monster) readNumbers(b *wordBlock) bool {
	m.Flags = parseFlags(b.word(0), m.Form)
	dice := slices.IndexFunc(b.words, isDice)
	level := dice - 3
	if m.Form == ROM {
		level = dice - 2
	}
	switch line := b.lineOf(dice); {
	case dice < 0 && len(b.ends) > 0:
		level = b.ends[0]
	case line > 0 && b.ends[line-1] <= level:
		level = b.ends[line-1]
	}
	m.Level = Number(b.word(level))
	alignment := 2
	switch {
	case m.Form == TBA:
		m.Effects = parseFlags(b.word(4), TBA) >> 1
		alignment = 8
	case m.Form == ROM && level == 6:
		// ROT has two words of flags and two words of effects.
		m.Effects = parseFlags(b.word(2), ROM)
		alignment = 4
	default:
		m.Effects = parseFlags(b.word(1), m.Form)
	}
	m.Alignment = b.number(alignment)
	if m.Form == Merc {
		// The sex is the sixth word after the first dice, but in Envy a race of several words may come before it.
		sex := dice + 6
		if last := slices.IndexFunc(b.words, func(word string) bool { return strings.HasSuffix(word, "~") }); last >= sex {
			sex = last + 1
		}
		m.Sex = sexOf(b.word(sex))
		return IsNumber(b.word(level))
	}
	damageAt := dice + 1
	if m.Form == ROM {
		// ROM has dice for mana between those for health and damage.
		damageAt++
	}
	if !isDice(b.word(dice)) || !isDice(b.word(damageAt)) || !IsNumber(b.word(level)) {
		return false
	}
	m.HitDice, _ = parseDice(b.word(dice))
	m.DamageDice, _ = parseDice(b.word(damageAt))
	m.Health = m.HitDice.Mean()
	m.Damage = m.DamageDice.Mean()
	if m.Form == ROM {
		m.Group = b.number(alignment + 1)
		m.Hitroll = b.number(level + 1)
		m.ManaDice, _ = parseDice(b.word(dice + 1))
		m.readROMTail(b, damageAt)
	} else {
		m.THAC0 = b.number(level + 1)
		m.readCircleTail(b, dice)
	}
	m.Asleep = m.Position == Sleeping
	return true
}

func numberOrUnknown(word string) int {
	if IsNumber(word) {
		return Number(word)
	}
	return Unknown
}

// positionOf parses a position's number or name. Anything that a healthy monster cannot be in counts as standing.
func positionOf(word string) Position {
	for i, name := range [...]string{"sleep", "rest", "sit", "fight"} {
		if position := Sleeping + Position(i); Number(word) == int(position) || strings.HasPrefix(strings.ToLower(word), name) {
			return position
		}
	}
	return Standing
}

func sexOf(word string) uint8 {
	for sex, name := range [...]string{"none", "male", "female", "either"} {
		if word == strconv.Itoa(sex) || strings.EqualFold(word, name) {
			return uint8(sex)
		}
	}
	return 0
}

func (m *Monster) readCircleTail(b *wordBlock, dice int) {
	line := b.lineOf(dice)
	m.Armor = numberOrUnknown(b.word(dice - 1))
	gold := b.line(line + 1)
	positions := b.line(line + 2)
	if len(gold) > 0 && len(positions) > 0 {
		m.Coins = numberOrUnknown(gold[0])
		m.Position = positionOf(positions[0])
	}
	if len(gold) >= 2 && len(positions) >= 3 {
		m.Experience = int32(Number(gold[1]))
		m.DefaultPosition = positionOf(positions[1])
		m.Sex = sexOf(positions[2])
	}
	for i := line + 3; i < len(b.ends); i++ {
		if words := b.line(i); len(words) >= 2 {
			m.setNamedNumber(strings.TrimSuffix(words[0], ":"), words[1])
		}
	}
}

var (
	abilityNames = []string{"Str", "Dex", "Int", "Wis", "Con", "Cha"}
	saveNames    = []string{"SavingPara", "SavingRod", "SavingPetri", "SavingBreath", "SavingSpell"}
)

// setNamedNumber applies one line of Circle's E block.
func (m *Monster) setNamedNumber(name, value string) {
	isName := func(known string) bool { return strings.EqualFold(name, known) }
	number := int8(min(max(Number(value), -100), 100))
	if i := slices.IndexFunc(abilityNames, isName); i >= 0 {
		m.Abilities[i] = number
	} else if i := slices.IndexFunc(saveNames, isName); i >= 0 {
		m.Saves[i] = number
	} else if isName("StrAdd") {
		m.StrAdd = number
	} else if isName("BareHandAttack") {
		m.Verb = verbOf(value, m.Form)
	}
}

func (m *Monster) readROMTail(b *wordBlock, damage int) {
	armor := damage + 2
	offence := damage + 6
	position := damage + 10
	if line := b.lineOf(damage); len(b.line(line+1)) >= 4 && len(b.line(line+2)) >= 4 && len(b.line(line+3)) >= 4 {
		armor = b.ends[line]
		offence = b.ends[line+1]
		position = b.ends[line+2]
	}
	m.Verb = verbOf(b.word(damage+1), ROM)
	m.Armor = numberOrUnknown(b.word(armor))
	for i := range m.Armors {
		m.Armors[i] = b.number(armor + i)
	}
	for i, set := range [...]*Flags{&m.Offence, &m.Immune, &m.Resistant, &m.Vulnerable} {
		*set = parseFlags(b.word(offence+i), ROM)
	}
	m.Position = positionOf(b.word(position))
	m.DefaultPosition = positionOf(b.word(position + 1))
	m.Sex = sexOf(b.word(position + 2))
	m.Coins = numberOrUnknown(b.word(position + 3))
	m.addRace()
	for i := position + 4; i < len(b.words); i++ {
		if strings.EqualFold(b.words[i], "F") {
			m.removeFlags(b.word(i+1), parseFlags(b.word(i+2), ROM))
		}
	}
}
