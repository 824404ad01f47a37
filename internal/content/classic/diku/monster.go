package diku

import (
	"fmt"
	"slices"
	"strings"
)

// ReadMonsters reads a file or a section of them.
func (s *Scanner) ReadMonsters() {
	var numbers block
	s.Monsters = slices.Grow(s.Monsters, s.guessRecords())
	s.Records("monster", func(record Record) {
		keywords := s.String()
		name := s.String()
		inRoom := s.String()
		description := s.String()
		m := Monster{Record: record, Health: Unknown, Damage: Unknown, Coins: Unknown, Armor: Unknown}
		if !s.byLines() && !s.AtEnd() && strings.Contains(s.PeekLine(), "~") {
			_, m.Form = s.String(), ROM // its race
		}
		s.readMonsterLines(&numbers)
		if s.Failed() {
			return
		}
		if s.byLines() {
			m.Form = Circle
			if len(numbers.line(0)) >= 10 {
				s.UseTBA()
				m.Form = TBA
			}
		}
		if m.Form == Merc && numbers.dice() > 2 {
			m.Form = ROM
			s.Warn(m.Line, fmt.Sprintf("monster %d has no race, so a tilde may be missing in it", m.Vnum), "compare it with its neighbours, and mend it")
		}
		if !m.readNumbers(&numbers) {
			s.Warn(m.Line, fmt.Sprintf("the numbers of monster %d cannot be read, so it has those of level %d", m.Vnum, max(1, m.Level)), "compare them with its neighbours', and mend them")
		}
		m.Names, m.Description = s.names(keywords, name, inRoom), s.Prose(description)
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

// A block is the words of some lines.
type block struct {
	words []string
	ends  []int // of each line
}

func (b *block) reset() {
	b.words = b.words[:0]
	b.ends = b.ends[:0]
}

func (b *block) add(line string) {
	b.words = appendWords(b.words, line)
	b.ends = append(b.ends, len(b.words))
}

func (b *block) line(i int) []string {
	switch {
	case i >= len(b.ends):
		return nil
	case i == 0:
		return b.words[:b.ends[0]]
	}
	return b.words[b.ends[i-1]:b.ends[i]]
}

// word returns "" for one that is not there.
func (b *block) word(i int) string {
	if i < 0 || i >= len(b.words) {
		return ""
	}
	return b.words[i]
}

// dice counts the words that are.
func (b *block) dice() (count int) {
	for _, word := range b.words {
		if _, isDice := mean(word); isDice {
			count++
		}
	}
	return count
}

// lineOf returns the line that a word is on.
func (b *block) lineOf(word int) int {
	line, _ := slices.BinarySearch(b.ends, word+1)
	return line
}

// readMonsterLines takes the rest of a record, which has no fixed length.
func (s *Scanner) readMonsterLines(numbers *block) {
	for numbers.reset(); !s.AtEnd(); {
		switch line := s.PeekLine(); {
		case line[0] == '>':
			s.Omit(Triggers, s.Line(), "")
			_, _ = s.String(), s.String()
		case len(numbers.ends) > 2 && strings.HasPrefix(line, "M ") && strings.HasSuffix(line, "~"): // attaches a program
			s.TakeLine()
		case len(numbers.words) < 4*maxWords:
			numbers.add(s.TakeLine())
		default:
			s.TakeLine()
		}
	}
}

// readNumbers finds its way by the first dice, so that fields which a derivative adds before them do no harm.
func (m *Monster) readNumbers(b *block) (whole bool) {
	m.Flags = flags(b.word(0), m.Form)
	dice := slices.IndexFunc(b.words, func(word string) bool { _, isDice := mean(word); return isDice })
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
		m.Effects = flags(b.word(4), TBA) >> 1
	case m.Form == ROM && level == 6: // as in ROT, which has two sets of each
		m.Effects = flags(b.word(2), ROM)
	default:
		m.Effects = flags(b.word(1), m.Form)
	}
	if m.Form == Merc {
		return IsNumber(b.word(level))
	}
	damageAt := dice + 1
	if m.Form == ROM {
		damageAt++ // past mana
	}
	health, hasHealth := mean(b.word(dice))
	damage, hasDamage := mean(b.word(damageAt))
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

func known(word string) int {
	if IsNumber(word) {
		return Number(word)
	}
	return Unknown
}

const asleep = 4

func (m *Monster) readCircleTail(b *block, dice int) {
	line := b.lineOf(dice)
	m.Armor = known(b.word(dice - 1))
	if gold, positions := b.line(line+1), b.line(line+2); len(gold) > 0 && len(positions) > 0 {
		m.Coins, m.Asleep = known(gold[0]), Number(positions[0]) == asleep
	}
}

func (m *Monster) readROMTail(b *block, damage int) {
	armor := damage + 2
	position := damage + 10
	if line := b.lineOf(damage); len(b.line(line+1)) >= 4 && len(b.line(line+2)) >= 4 && len(b.line(line+3)) >= 4 {
		armor = b.ends[line]
		position = b.ends[line+2]
	}
	m.Armor, m.Coins = known(b.word(armor)), known(b.word(position+3))
	m.Asleep = Number(b.word(position)) == asleep || strings.HasPrefix(strings.ToLower(b.word(position)), "sleep")
}
