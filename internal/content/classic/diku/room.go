package diku

import (
	"slices"
	"strings"
)

// ReadRooms reads a file or a section of them.
func (s *Scanner) ReadRooms() {
	var exits []Exit
	s.Rooms = slices.Grow(s.Rooms, s.guessRecords())
	s.Records("room", func(record Record) {
		name := s.String()
		description := s.String()
		numbers := s.Numbers(3, "the room's zone, flags and sector")
		room := Room{Record: record, Flags: flags(numbers[1], s.form), Sector: Number(numbers[2])}
		if s.byLines() {
			room.Form = Circle
			if len(numbers) >= 6 {
				s.UseTBA()
				room.Form, room.Sector = TBA, Number(numbers[5])
			}
		}
		room.Name, room.Description = s.Phrase(name), s.Prose(description)
		exits = s.readRoomEntries(&room, exits[:0])
		if !s.Failed() {
			room.Exits = slices.Clone(exits)
			s.Rooms = append(s.Rooms, room)
		}
	})
}

func (s *Scanner) readRoomEntries(room *Room, exits []Exit) []Exit {
	for !s.AtEnd() {
		line := s.Line()
		start := s.at
		switch letter, number := s.entry(); {
		case letter == 'S' && number == "":
			s.skipTriggers()
			return exits
		case letter == 'E' && number == "":
			room.Extras = s.readExtra(room.Extras)
		case letter == 'D' && (number != "" || IsNumber(s.PeekLine())):
			if number == "" {
				number = s.Word()
			}
			exits = s.readExit(exits, line, Number(number))
		case room.Form >= Merc && (letter == 'H' || letter == 'M') && IsNumber(number+s.PeekLine()): // rates of healing
			if number == "" {
				s.Word()
			}
		case room.Form >= Merc && (letter == 'C' || letter == 'O') && strings.Contains(s.PeekLine(), "~"): // its clan or owner
			_ = s.String()
		default:
			s.at = start
			s.PassLine()
		}
	}
	return exits
}

// entry takes a word that is one letter, in either case, with any number joined to it. The letter is 0 for any other word.
func (s *Scanner) entry() (letter byte, number string) {
	line := s.PeekLine()
	word := s.Word()
	if word == "" || !isLetter(word[0]) || len(word) > 1 && !IsNumber(word[1:]) {
		return 0, ""
	}
	letter = word[0] &^ 0x20
	if isAlone := len(word) == len(line); s.byLines() && !isAlone && (letter == 'S' || letter == 'E') {
		return 0, ""
	}
	return letter, word[1:]
}

// skipTriggers passes the lines that attach them, since they are counted where they are defined.
func (s *Scanner) skipTriggers() {
	for s.SkipComments(); isTriggerLine(s.PeekLine()); s.SkipComments() {
		s.TakeLine()
	}
}

func isTriggerLine(line string) bool {
	return len(line) > 2 && line[0]&^0x20 == 'T' && isSpace(line[1]) && IsNumber(strings.TrimSpace(line[2:]))
}

func (s *Scanner) readExtra(extras []Extra) []Extra {
	keywords := s.String()
	text := s.String()
	return append(extras, Extra{s.Keywords(keywords), s.Prose(text)})
}

// readExit keeps exits in order, and the last that is given for each direction.
func (s *Scanner) readExit(exits []Exit, line, way int) []Exit {
	if s.byLines() {
		s.RestOfLine()
	}
	description := s.String()
	keywords := s.String()
	numbers := s.Numbers(3, "an exit's door, key and room")
	exit := Exit{
		Description: s.Prose(description), Keywords: s.Keywords(keywords), Line: int32(line), Way: int32(way),
		Door: int32(Number(numbers[0])), Key: int32(Number(numbers[1])), To: int32(Number(numbers[2])),
	}
	if way < 0 || way >= len(Directions) {
		s.Omit("exits in directions that are not known", line, "")
		return exits
	}
	i, isRepeated := slices.BinarySearchFunc(exits, exit.Way, func(e Exit, way int32) int { return int(e.Way - way) })
	if isRepeated {
		exits[i] = exit
		return exits
	}
	return slices.Insert(exits, i, exit)
}
