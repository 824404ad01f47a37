package shelf

import (
	"strings"
	"unicode"

	"catacomb/internal/content/worldfile"
)

// The named dialect:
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

// startsNamedWorld is stricter, since many a file starts with one word: a rule
// must follow, and before any numbered room does.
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

func (d *draft) readNamed(lines []line) error {
	for len(lines) > 0 {
		description, rest, _ := cut(lines[2:], line.isRule)
		if err := d.addRoom(lines[0], len(d.rooms)+1, lines[1].text, prose(description)); err != nil {
			return err
		}
		d.warnOfHiddenExits(description, colonExit)
		d.warnOfHiddenRoom(description)
		lines = d.readNamedExits(rest)
	}
	return nil
}

// warnOfHiddenRoom finds a room that has been taken for prose, because the one before has no rule.
func (d *draft) warnOfHiddenRoom(description []line) {
	for i := 1; i < len(description); i++ {
		if id := description[i]; description[i-1].isBlank() && startsNamedRoom(description[i:]) && !strings.ContainsAny(id.text, `.!?"`) {
			d.warnings.Add(worldfile.At(d.path, id.number, worldfile.Quote(id.text)+" looks like a room's id, but is read as part of a description",
				"end the description above with a line of dashes, even if that room has no exits"))
			return
		}
	}
}

// readNamedExits returns the lines from the start of the next room.
func (d *draft) readNamedExits(lines []line) []line {
	// Past a blank line only a colon marks an exit. Past other text as well, the
	// exits may be those of a room whose id could not be read.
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
			d.addExit(d.lastRoom(), e)
		case pastBlank:
			pastText = true
			d.warnings.Add(skipped(d.path, l, "start a room with an id of one word, and its name on the next line"))
		default:
			d.warnings.Add(skipped(d.path, l, "write an exit as NORTH: Hall or NORTH: Hall/KEY"))
		}
	}
	return nil
}

func colonExit(l line) (exit, bool) {
	e, ok := parseExit(l)
	return e, ok && strings.Contains(l.text, ":")
}
