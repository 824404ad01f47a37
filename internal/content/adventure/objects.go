package adventure

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// readObjects reads an objects file, in which each object is three lines: its name, its description and its room.
func (p *parser) readObjects(path, file string) error {
	lines := slices.DeleteFunc(splitLines(file), line.isComment)
	lines = trimStart(lines, line.isBlank)
	if title, rest, _ := cut(lines, line.isBlank); len(title) <= maxTitleLines && !p.startsObject(lines) && p.startsObject(rest) {
		p.warnings.Add(skipped(path, title[0], "an object is three lines: name, description, room"))
		lines = rest
	}
	for object := range slices.Chunk(slices.DeleteFunc(p.withoutExtraLines(path, lines), line.isFiller), 3) {
		if len(object) < 3 {
			p.warnings.Add(skipped(path, object[0], "an object is three lines: name, description, room"))
			break
		}
		p.addObject(path, object[2].number, object[0].text, object[1].text, object[2].text)
	}
	return nil
}

// withoutExtraLines keeps the first three lines of each paragraph, in a file whose
// paragraphs mostly start with an object and go on with something else.
func (p *parser) withoutExtraLines(path string, lines []line) []line {
	var kept, extra []line
	paragraphs := 0
	long := 0
	for rest := lines; len(rest) > 0; paragraphs++ {
		var paragraph []line
		paragraph, rest, _ = cut(trimStart(rest, line.isFiller), line.isFiller)
		if n := len(paragraph); n > 3 && p.startsObject(paragraph) && (n%3 != 0 || !p.startsObject(paragraph[3:])) {
			extra = append(extra, paragraph[3:]...)
			paragraph = paragraph[:3]
			long++
		}
		kept = append(kept, paragraph...)
	}
	if paragraphs < 2 || 2*long <= paragraphs {
		return lines
	}
	cause := "passed over " + text.Count(len(extra), "line", "lines") + " such as " + worldfile.Quote(extra[0].text)
	p.warnings.Add(worldfile.At(path, extra[0].number, cause, "an object is three lines: name, description, room"))
	return kept
}

func (p *parser) startsObject(lines []line) bool {
	if len(lines) < 3 {
		return false
	}
	_, inRoom := p.find(lines[2].text)
	return inRoom || meansCarried(lines[2].text)
}

// meansCarried reports whether a place says that the hero starts with the object. A room with that id takes priority.
func meansCarried(place string) bool {
	return strings.EqualFold(place, "PLAYER") || canonical(place) == "0"
}

func (p *parser) addObject(path string, line int, name, description, place string) {
	object := content.Object{Name: objectName(name), Description: text.Clean(description)}
	if p.objects[object.Name] {
		p.warnings.Add(worldfile.At(path, line, "skipped a second object called "+worldfile.Quote(object.Name), "give it another name"))
		return
	}
	if room, ok := p.find(place); ok {
		object.Room = p.layout.Rooms[room].ID
	} else if meansCarried(place) {
		object.Carried = true
	} else {
		cause := "unknown room: object " + worldfile.Quote(object.Name) + " is in " + worldfile.Quote(place)
		p.warnings.Add(worldfile.At(path, line, cause, "give a room's id, or PLAYER if it starts in hand"))
	}
	p.objects[object.Name] = true
	p.layout.Objects = append(p.layout.Objects, object)
}
