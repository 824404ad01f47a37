package rooms

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/text"
)

// readObjects takes lines in threes: name, description, room.
func (d *draft) readObjects(path, file string) error {
	lines := slices.DeleteFunc(splitLines(file), line.isComment)
	lines = trimStart(lines, line.isBlank)
	if title, rest, _ := cut(lines, line.isBlank); len(title) <= maxTitleLines && !d.startsObject(lines) && d.startsObject(rest) {
		d.warnings.skip(path, title[0], "an object is three lines: name, description, room")
		lines = rest
	}
	for object := range slices.Chunk(slices.DeleteFunc(lines, line.isFiller), 3) {
		if len(object) < 3 {
			d.warnings.skip(path, object[0], "an object is three lines: name, description, room")
			break
		}
		d.addObject(path, object[2].number, object[0].text, object[1].text, object[2].text)
	}
	return nil
}

func (d *draft) startsObject(lines []line) bool {
	if len(lines) < 3 {
		return false
	}
	_, inRoom := d.find(lines[2].text)
	return inRoom || isHand(lines[2].text)
}

// isHand reports whether a place, unless a room has that id, means "carried".
func isHand(place string) bool { return strings.EqualFold(place, "PLAYER") || canonical(place) == "0" }

func (d *draft) addObject(path string, line int, name, description, place string) {
	object := content.Object{Name: objectName(name), Description: text.Clean(description)}
	if d.objects[object.Name] {
		d.warnings.add(Problem{path, line, "skipped a second object called " + quote(object.Name), "give it another name"})
		return
	}
	if room, ok := d.find(place); ok {
		object.Room = d.layout.Rooms[room].ID
	} else if object.Carried = isHand(place); !object.Carried {
		cause := "unknown room: object " + quote(object.Name) + " is in " + quote(place)
		d.warnings.add(Problem{path, line, cause, "give a room's id, or PLAYER if it starts in hand"})
	}
	d.objects[object.Name] = true
	d.layout.Objects = append(d.layout.Objects, object)
}
