package diku

import (
	"fmt"
	"slices"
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
		if !s.readsLines() && !s.AtRecordEnd() && strings.Contains(s.PeekLine(), "~") {
			// Only ROM has a fifth string, which is the monster's race.
			_ = s.String()
			m.Form = ROM
		}
		s.readMonsterLines(&numbers)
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

// countDice counts the words that are dice, such as 3d6+20.
func (b *wordBlock) countDice() (count int) {
	for _, word := range b.words {
		if _, isDice := diceMean(word); isDice {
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
func (s *Scanner) readMonsterLines(numbers *wordBlock) {
	numbers.reset()
	for !s.AtRecordEnd() {
		switch line := s.PeekLine(); {
		case line[0] == '>':
			s.Omit(Triggers, s.Line(), "")
			// An inline mob program is two strings.
			_ = s.String()
			_ = s.String()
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

// readNumbers fills in a monster's numbers, and reports whether it found them all. It finds each number by its distance
// from the first dice roll, such as 2d8+10, because some MUDs that derive from Diku add fields earlier in the record.
func (m *Monster) readNumbers(b *wordBlock) bool {
	m.Flags = parseFlags(b.word(0), m.Form)
	dice := slices.IndexFunc(b.words, func(word string) bool { _, isDice := diceMean(word); return isDice })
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
	switch {
	case m.Form == TBA:
		m.Effects = parseFlags(b.word(4), TBA) >> 1
	case m.Form == ROM && level == 6:
		// ROT has two words of flags and two words of effects.
		m.Effects = parseFlags(b.word(2), ROM)
	default:
		m.Effects = parseFlags(b.word(1), m.Form)
	}
	if m.Form == Merc {
		return IsNumber(b.word(level))
	}
	damageAt := dice + 1
	if m.Form == ROM {
		// ROM has dice for mana between those for health and damage.
		damageAt++
	}
	health, hasHealth := diceMean(b.word(dice))
	damage, hasDamage := diceMean(b.word(damageAt))
	if !hasHealth || !hasDamage || !IsNumber(b.word(level)) {
		return false
	}
	m.Health = health
	m.Damage = damage
	if m.Form == ROM {
		m.readROMTail(b, damageAt)
	} else {
		m.readCircleTail(b, dice)
	}
	return true
}

func numberOrUnknown(word string) int {
	if IsNumber(word) {
		return Number(word)
	}
	return Unknown
}

const sleepingPosition = 4

func (m *Monster) readCircleTail(b *wordBlock, dice int) {
	line := b.lineOf(dice)
	m.Armor = numberOrUnknown(b.word(dice - 1))
	gold := b.line(line + 1)
	positions := b.line(line + 2)
	if len(gold) > 0 && len(positions) > 0 {
		m.Coins = numberOrUnknown(gold[0])
		m.Asleep = Number(positions[0]) == sleepingPosition
	}
}

func (m *Monster) readROMTail(b *wordBlock, damage int) {
	armor := damage + 2
	position := damage + 10
	if line := b.lineOf(damage); len(b.line(line+1)) >= 4 && len(b.line(line+2)) >= 4 && len(b.line(line+3)) >= 4 {
		armor = b.ends[line]
		position = b.ends[line+2]
	}
	m.Armor = numberOrUnknown(b.word(armor))
	m.Coins = numberOrUnknown(b.word(position + 3))
	m.Asleep = Number(b.word(position)) == sleepingPosition || strings.HasPrefix(strings.ToLower(b.word(position)), "sleep")
}
