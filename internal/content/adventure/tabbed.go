package adventure

import (
	"strings"

	"catacomb/internal/content/worldfile"
)

// A world in the tabbed dialect looks like this, where two spaces stand for a tab:
//
//	6  Outside grate  A description.
//
//	6  DOWN  8/KEYS  DOWN  7
//
//	KEYS  a set of keys  3

func startsTabbedRoom(lines []line) bool {
	if len(lines) == 0 {
		return false
	}
	fields := lines[0].fields()
	return len(fields) >= 2 && isInteger(fields[0]) && !isInteger(fields[1])
}

// fields splits a line at its tabs. Several tabs count as one, because people add them to line up columns.
func (l line) fields() (fields []string) {
	for field := range strings.SplitSeq(l.text, "\t") {
		field = strings.TrimSpace(field)
		if field != "" {
			fields = append(fields, unquote(field))
		}
	}
	return fields
}

// unquote undoes what a spreadsheet does to a cell that has quotation marks.
func unquote(cell string) string {
	if n := len(cell); n > 2 && cell[0] == '"' && cell[n-1] == '"' && strings.Contains(cell[1:n-1], `""`) {
		return strings.ReplaceAll(cell[1:n-1], `""`, `"`)
	}
	return cell
}

// readTabbed recognises each section by the shape of its rows, so an extra or missing blank line does no harm.
func (p *parser) readTabbed(lines []line) error {
	inRooms := true
	for i, l := range lines {
		if l.isBlank() {
			continue
		}
		fields := l.fields()
		if inRooms && i > 0 {
			inRooms = !p.startsExits(l, fields, lines[i-1].isBlank())
		}
		number, numbered := integer(fields[0])
		switch {
		case numbered && !inRooms:
			p.readExitRow(l, fields)
		case numbered && len(fields) >= 2:
			id := line{text: fields[0], number: l.number}
			if err := p.addRoom(id, number, fields[1], strings.Join(fields[2:], " ")); err != nil {
				return err
			}
		case !inRooms && len(fields) == 3:
			p.addObject(p.path, l.number, fields[0], fields[1], fields[2])
		default:
			p.warnings.Add(skipped(p.path, l, "separate a row's fields with tabs, and keep each row on one line"))
		}
	}
	return nil
}

// startsExits reports whether a row is the first of the exits section, and not another room.
func (p *parser) startsExits(l line, fields []string, afterBlank bool) bool {
	_, defined := p.find(fields[0])
	if len(fields) < 3 {
		return defined && afterBlank
	}
	_, isExit := tabbedExit(l, fields[1:3])
	return isExit && (defined || afterBlank)
}

func (p *parser) readExitRow(l line, fields []string) {
	room, ok := p.find(fields[0])
	if !ok {
		cause := "skipped the exits of room " + worldfile.Quote(fields[0]) + ", which does not exist"
		p.warn(l.number, cause, "add it to the first section")
		return
	}
	for i := 1; i < len(fields); i += 2 {
		pair := fields[i:min(i+2, len(fields))]
		if e, ok := tabbedExit(l, pair); ok {
			p.addExit(room, e)
		} else {
			p.warn(l.number, "skipped "+worldfile.Quote(strings.Join(pair, " ")), "follow each verb with a tab and a room number")
		}
	}
}

func tabbedExit(row line, pair []string) (exit, bool) {
	e, ok := parseExit(line{text: strings.Join(pair, ":"), number: row.number})
	return e, ok && (e.isNumbered() || isEnding(e.target))
}
