package adventure

import (
	"slices"

	"catacomb/internal/content/worldfile"
)

// maxTitleLines is the most text that is taken for a title above the first room.
const maxTitleLines = 3

// readRooms parses a rooms file in the dialect of its first room.
func (p *parser) readRooms(lines []line) error {
	body := skipHeading(lines)
	if len(body) == 0 {
		return notRooms{worldfile.At(p.path, 1, "the file has no rooms", "write a room: its number, name, description, ----- and exits")}
	}
	if len(body) < len(lines) {
		p.warn(lines[0].number, "skipped the heading "+worldfile.Quote(lines[0].text), "remove it; a title belongs in the World.toml file")
	}
	var err error
	switch {
	case startsNumberedRoom(body):
		err = p.readNumbered(body)
	case startsTabbedRoom(body):
		err = p.readTabbed(body)
	case startsNamedWorld(body):
		err = p.readNamed(body)
	default:
		err = p.noRoomID(body[0])
	}
	if err == nil && !p.hasAnyExit() {
		const fix = "give each exit a line with a word and a room, such as NORTH 2; exits by position cannot be read"
		return worldfile.At(p.path, body[0].number, "no room has an exit", fix)
	}
	return err
}

func (p *parser) noRoomID(first line) error {
	if isInteger(first.text) {
		return worldfile.At(p.path, first.number, "the first room has no name", "put its name on the line straight after its number")
	}
	const fix = "start with a room's number, alone on its line, and leave a blank line after any title"
	return notRooms{worldfile.At(p.path, first.number, "the first line is not a room id: "+worldfile.Quote(first.text), fix)}
}

// skipHeading drops leading comments, and a title if a room follows it. It looks for a title
// before it looks for a named room, because a one-word title looks like the id of a named room.
func skipHeading(lines []line) []line {
	isIgnored := func(l line) bool { return l.isBlank() || l.isComment() }
	lines = trimStart(lines, isIgnored)
	if startsNumberedRoom(lines) || startsTabbedRoom(lines) {
		return lines
	}
	title, rest, _ := cut(lines, line.isBlank)
	rest = trimStart(rest, isIgnored)
	if len(title) <= maxTitleLines && (startsNumberedRoom(rest) || startsTabbedRoom(rest) || startsNamedWorld(rest)) {
		return rest
	}
	return lines
}

// warnOfHiddenExits warns if a line of a description looks like an exit that was put in the wrong place.
func (p *parser) warnOfHiddenExits(description []line, parse func(line) (exit, bool)) {
	i := slices.IndexFunc(description, func(l line) bool {
		e, ok := parse(l)
		return ok && e.isOrdinary()
	})
	if i >= 0 {
		l := description[i]
		p.warn(l.number, worldfile.Quote(l.text)+" looks like an exit but is read as description", "put a ----- line above the exits")
	}
}
