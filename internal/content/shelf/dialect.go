package shelf

import (
	"slices"

	"catacomb/internal/content/worldfile"
)

// maxTitleLines is the most text that is taken for a title above the first room.
const maxTitleLines = 3

// readRooms parses a rooms file in the dialect of its first room.
func (d *draft) readRooms(lines []line) error {
	body := skipHeading(lines)
	if len(body) == 0 {
		return notRooms{worldfile.At(d.path, 1, "the file has no rooms", "write a room: its number, name, description, ----- and exits")}
	}
	if len(body) < len(lines) {
		d.warn(lines[0].number, "skipped the heading "+worldfile.Quote(lines[0].text), "remove it; a title belongs in the World.toml file")
	}
	var err error
	switch {
	case startsNumberedRoom(body):
		err = d.readNumbered(body)
	case startsTabbedRoom(body):
		err = d.readTabbed(body)
	case startsNamedWorld(body):
		err = d.readNamed(body)
	default:
		err = d.noRoomID(body[0])
	}
	if err == nil && !d.hasAnyExit() {
		const fix = "give each exit a line with a word and a room, such as NORTH 2; exits by position cannot be read"
		return worldfile.At(d.path, body[0].number, "no room has an exit", fix)
	}
	return err
}

func (d *draft) noRoomID(first line) error {
	if isInteger(first.text) {
		return worldfile.At(d.path, first.number, "the first room has no name", "put its name on the line straight after its number")
	}
	const fix = "start with a room's number, alone on its line, and leave a blank line after any title"
	return notRooms{worldfile.At(d.path, first.number, "the first line is not a room id: "+worldfile.Quote(first.text), fix)}
}

// skipHeading drops comments, and a title if a room follows it. A title is
// looked for before a named room, because a title of one word looks like one.
func skipHeading(lines []line) []line {
	isAside := func(l line) bool { return l.isBlank() || l.isComment() }
	lines = trimStart(lines, isAside)
	if startsNumberedRoom(lines) || startsTabbedRoom(lines) {
		return lines
	}
	title, rest, _ := cut(lines, line.isBlank)
	rest = trimStart(rest, isAside)
	if len(title) <= maxTitleLines && (startsNumberedRoom(rest) || startsTabbedRoom(rest) || startsNamedWorld(rest)) {
		return rest
	}
	return lines
}

// warnOfHiddenExits keeps a misplaced exit from passing silently for prose.
func (d *draft) warnOfHiddenExits(description []line, parse func(line) (exit, bool)) {
	i := slices.IndexFunc(description, func(l line) bool {
		e, ok := parse(l)
		return ok && e.isOrdinary()
	})
	if i >= 0 {
		l := description[i]
		d.warn(l.number, worldfile.Quote(l.text)+" looks like an exit but is read as description", "put a ----- line above the exits")
	}
}
