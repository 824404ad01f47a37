package adventure

import (
	"strings"
	"unicode"

	"catacomb/internal/content/worldfile"
)

// A room in the named dialect looks like this:
//
//	OutsideGrate
//	Outside grate
//	A description, which may hold blank lines.
//	-----
//	DOWN: BeneathGrate/KEYS
//	DOWN: MissingKeys

func startsNamedRoom(lines []line) bool {
	if len(lines) < 2 || !lines[0].isName() && !isInteger(lines[0].text) || lines[0].isComment() || !lines[1].isName() {
		return false
	}
	return !strings.ContainsFunc(lines[0].text, unicode.IsSpace) && !strings.ContainsAny(lines[0].text, ":,/")
}

// startsNamedWorld is stricter than startsNamedRoom, because many other files start with a single word.
// It also requires a separator line, which must come before any numbered room.
func startsNamedWorld(lines []line) bool {
	if !startsNamedRoom(lines) {
		return false
	}
	for i := range lines {
		if lines[i].isRule() || startsNumberedRoom(lines[i:]) {
			return lines[i].isRule()
		}
	}
	return false
}

func (p *parser) readNamed(lines []line) error {
	for len(lines) > 0 {
		description, rest, _ := cut(lines[2:], line.isRule)
		if err := p.addRoom(lines[0], len(p.rooms)+1, lines[1].text, prose(description)); err != nil {
			return err
		}
		p.warnOfHiddenExits(description, colonExit)
		p.warnOfHiddenRoom(description)
		lines = p.readNamedExits(rest)
	}
	return nil
}

// warnOfHiddenRoom warns of a room that was read as description because the room before it has no separator line.
func (p *parser) warnOfHiddenRoom(description []line) {
	for i := 1; i < len(description); i++ {
		id := description[i]
		if description[i-1].isBlank() && startsNamedRoom(description[i:]) && !strings.ContainsAny(id.text, `.!?"`) {
			p.warn(id.number, worldfile.Quote(id.text)+" looks like a room's id, but is read as part of a description",
				"end the description above with a line of dashes, even if that room has no exits")
			return
		}
	}
}

// readNamedExits reads the exits of the last room, and returns the lines from the start of the next room.
func (p *parser) readNamedExits(lines []line) []line {
	// After a blank line, only a line with a colon counts as an exit. After other text no line does,
	// because such exits may belong to a room whose id could not be read.
	pastBlank := false
	pastText := false
	for i, l := range lines {
		if startsNamedRoom(lines[i:]) {
			if _, amongExits := colonExit(lines[i+1]); pastBlank || !amongExits {
				return lines[i:]
			}
		}
		parse := parseExit
		if pastBlank {
			parse = colonExit
		}
		switch e, ok := parse(l); {
		case l.isFiller():
			pastBlank = pastBlank || l.isBlank()
		case ok && !pastText:
			p.addExit(p.lastRoom(), e)
		case pastBlank:
			pastText = true
			p.warnings.Add(skipped(p.path, l, "start a room with an id of one word, and its name on the next line"))
		default:
			p.warnings.Add(skipped(p.path, l, "write an exit as NORTH: Hall or NORTH: Hall/KEY"))
		}
	}
	return nil
}

func colonExit(l line) (exit, bool) {
	e, ok := parseExit(l)
	return e, ok && strings.Contains(l.text, ":")
}
