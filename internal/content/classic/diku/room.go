package diku

import (
	"slices"
	"strings"
)

// ReadRooms reads a file or a section of rooms.
func (s *Scanner) ReadRooms() {
	var exits []Exit
	s.Rooms = slices.Grow(s.Rooms, s.estimateRecords())
	s.Records("room", func(record Record) {
		name := s.String()
		description := s.String()
		numbers := s.Numbers(3, "the room's zone, flags and sector")
		room := Room{Record: record, Flags: parseFlags(numbers[1], s.form), Sector: Number(numbers[2])}
		if s.readsLines() {
			room.Form = Circle
			if len(numbers) >= 6 {
				s.UseTBA()
				room.Form = TBA
				room.Sector = Number(numbers[5])
			}
		}
		room.Name = s.Phrase(name)
		room.Description = s.Prose(description)
		exits = s.readRoomEntries(&room, exits[:0])
		if !s.Failed() {
			room.Exits = slices.Clone(exits)
			s.Rooms = append(s.Rooms, room)
		}
	})
}

func (s *Scanner) readRoomEntries(room *Room, exits []Exit) []Exit {
	for !s.AtRecordEnd() {
		line := s.Line()
		start := s.offset
		letter, number := s.readEntryLetter()
		switch {
		case letter == 'S' && number == "":
			room.Triggers = s.readTriggerLines(nil)
			return exits
		case letter == 'E' && number == "":
			room.Extras = s.readExtra(room.Extras)
		case letter == 'D' && (number != "" || IsNumber(s.PeekLine())):
			if number == "" {
				number = s.Word()
			}
			exits = s.readExit(exits, line, Number(number))
		case room.Form >= Merc && (letter == 'H' || letter == 'M') && IsNumber(number+s.PeekLine()):
			// The rates of healing and mana are not used.
			if number == "" {
				s.Word()
			}
		case room.Form >= Merc && (letter == 'C' || letter == 'O') && strings.Contains(s.PeekLine(), "~"):
			// The room's clan and owner are not used.
			_ = s.String()
		default:
			s.offset = start
			s.SkipUnknownLine()
		}
	}
	return exits
}

// readEntryLetter reads the word that starts an entry of a record: one letter, with an optional number joined to it, as
// in D0. It returns the letter in upper case, or 0 if the word has any other form.
func (s *Scanner) readEntryLetter() (letter byte, number string) {
	line := s.PeekLine()
	word := s.Word()
	if word == "" || !isLetter(word[0]) || len(word) > 1 && !IsNumber(word[1:]) {
		return 0, ""
	}
	letter = word[0] &^ 0x20
	isAlone := len(word) == len(line)
	if s.readsLines() && !isAlone && (letter == 'S' || letter == 'E') {
		return 0, ""
	}
	return letter, word[1:]
}

// readTriggerLines reads the lines that attach triggers, and appends their vnums to a list.
func (s *Scanner) readTriggerLines(vnums []int32) []int32 {
	for s.SkipComments(); isTriggerLine(s.PeekLine()); s.SkipComments() {
		vnums = append(vnums, int32(Number(strings.TrimSpace(s.TakeLine()[1:]))))
	}
	return vnums
}

func isTriggerLine(line string) bool {
	return len(line) > 2 && line[0]&^0x20 == 'T' && isSpace(line[1]) && IsNumber(strings.TrimSpace(line[2:]))
}

func (s *Scanner) readExtra(extras []Extra) []Extra {
	keywords := s.String()
	text := s.String()
	return append(extras, Extra{s.Keywords(keywords), s.Prose(text)})
}

// readExit adds an exit to a list that is sorted by direction. If a direction is repeated, the later exit wins.
func (s *Scanner) readExit(exits []Exit, line, way int) []Exit {
	if s.readsLines() {
		s.RestOfLine()
	}
	description := s.String()
	keywords := s.String()
	numbers := s.Numbers(3, "an exit's door, key and room")
	exit := Exit{
		Description: s.Prose(description), Keywords: s.Keywords(keywords), Line: int32(line), Direction: int32(way),
		Door: int32(Number(numbers[0])), Key: int32(Number(numbers[1])), To: int32(Number(numbers[2])),
	}
	if way < 0 || way >= len(Directions) {
		s.Omit("exits in directions that are not known", line, "")
		return exits
	}
	i, isRepeated := slices.BinarySearchFunc(exits, exit.Direction, func(e Exit, way int32) int { return int(e.Direction - way) })
	if isRepeated {
		exits[i] = exit
		return exits
	}
	return slices.Insert(exits, i, exit)
}
