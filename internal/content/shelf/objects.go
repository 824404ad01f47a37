package shelf

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// readObjects takes lines in threes: name, description, room.
func (d *draft) readObjects(path, file string) error {
	lines := slices.DeleteFunc(splitLines(file), line.isComment)
	lines = trimStart(lines, line.isBlank)
	if title, rest, _ := cut(lines, line.isBlank); len(title) <= maxTitleLines && !d.startsObject(lines) && d.startsObject(rest) {
		d.warnings.Add(skipped(path, title[0], "an object is three lines: name, description, room"))
		lines = rest
	}
	for object := range slices.Chunk(slices.DeleteFunc(d.withoutExtraLines(path, lines), line.isFiller), 3) {
		if len(object) < 3 {
			d.warnings.Add(skipped(path, object[0], "an object is three lines: name, description, room"))
			break
		}
		d.addObject(path, object[2].number, object[0].text, object[1].text, object[2].text)
	}
	return nil
}

// withoutExtraLines keeps the first three lines of each paragraph, in a file whose
// paragraphs mostly start with an object and go on with something else.
func (d *draft) withoutExtraLines(path string, lines []line) []line {
	var kept, extra []line
	paragraphs := 0
	long := 0
	for rest := lines; len(rest) > 0; paragraphs++ {
		var paragraph []line
		paragraph, rest, _ = cut(trimStart(rest, line.isFiller), line.isFiller)
		if n := len(paragraph); n > 3 && d.startsObject(paragraph) && (n%3 != 0 || !d.startsObject(paragraph[3:])) {
			paragraph, extra = paragraph[:3], append(extra, paragraph[3:]...)
			long++
		}
		kept = append(kept, paragraph...)
	}
	if paragraphs < 2 || 2*long <= paragraphs {
		return lines
	}
	cause := "passed over " + text.Count(len(extra), "line", "lines") + " such as " + worldfile.Quote(extra[0].text)
	d.warnings.Add(worldfile.At(path, extra[0].number, cause, "an object is three lines: name, description, room"))
	return kept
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
		d.warnings.Add(worldfile.At(path, line, "skipped a second object called "+worldfile.Quote(object.Name), "give it another name"))
		return
	}
	if room, ok := d.find(place); ok {
		object.Room = d.layout.Rooms[room].ID
	} else if object.Carried = isHand(place); !object.Carried {
		cause := "unknown room: object " + worldfile.Quote(object.Name) + " is in " + worldfile.Quote(place)
		d.warnings.Add(worldfile.At(path, line, cause, "give a room's id, or PLAYER if it starts in hand"))
	}
	d.objects[object.Name] = true
	d.layout.Objects = append(d.layout.Objects, object)
}
