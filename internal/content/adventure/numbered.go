package adventure

// A room in the numbered dialect looks like this:
//
//	6
//	Outside grate
//	A description, of any number of lines.
//	-----
//	DOWN   8/KEYS
//	DOWN   7

func startsNumberedRoom(lines []line) bool {
	return len(lines) >= 2 && isInteger(lines[0].text) && lines[1].isName()
}

func (p *parser) readNumbered(lines []line) error {
	for len(lines) > 0 {
		end := 2
		for end < len(lines) && !startsNumberedRoom(lines[end:]) {
			end++
		}
		if err := p.readNumberedRoom(lines[0], lines[1], lines[2:end]); err != nil {
			return err
		}
		lines = lines[end:]
	}
	return nil
}

func (p *parser) readNumberedRoom(id, name line, body []line) error {
	// Some files end each room with a separator line.
	body = trimEnd(body, line.isFiller)
	description, exits, ruled := cut(body, line.isRule)
	if !ruled {
		description = trimEnd(body, func(l line) bool {
			_, ok := strictExit(l)
			return ok || l.isBlank()
		})
		exits = body[len(description):]
	}
	number, _ := integer(id.text)
	if err := p.addRoom(id, number, name.text, prose(description)); err != nil {
		return err
	}
	p.warnOfHiddenExits(description, strictExit)
	for _, l := range exits {
		switch e, ok := parseExit(l); {
		case ok && (e.isNumbered() || isEnding(e.target)):
			p.addExit(p.lastRoom(), e)
		case isInteger(l.text):
			p.warnings.Add(skipped(p.path, l, "if it starts a room, put the room's name on the very next line"))
		case !l.isFiller():
			p.warnings.Add(skipped(p.path, l, "write an exit as NORTH 2 or NORTH 2/KEY, and description above the -----"))
		}
	}
	return nil
}

// strictExit parses an exit where no separator line divides exits from prose, so it accepts only a word and a number.
func strictExit(l line) (exit, bool) {
	e, ok := parseExit(l)
	return e, ok && e.isNumbered() && e.isWorded()
}
