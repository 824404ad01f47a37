package shelf

// The numbered dialect:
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

func (d *draft) readNumbered(lines []line) error {
	for len(lines) > 0 {
		end := 2
		for end < len(lines) && !startsNumberedRoom(lines[end:]) {
			end++
		}
		if err := d.readNumberedRoom(lines[0], lines[1], lines[2:end]); err != nil {
			return err
		}
		lines = lines[end:]
	}
	return nil
}

func (d *draft) readNumberedRoom(id, name line, body []line) error {
	body = trimEnd(body, line.isFiller) // some files close each room with a rule
	description, exits, ruled := cut(body, line.isRule)
	if !ruled {
		description = trimEnd(body, func(l line) bool {
			_, ok := unruledExit(l)
			return ok || l.isBlank()
		})
		exits = body[len(description):]
	}
	number, _ := integer(id.text)
	if err := d.addRoom(id, number, name.text, prose(description)); err != nil {
		return err
	}
	d.warnOfHiddenExits(description, unruledExit)
	for _, l := range exits {
		switch e, ok := parseExit(l); {
		case ok && (e.isNumbered() || isEnding(e.target)):
			d.addExit(d.lastRoom(), e)
		case isInteger(l.text):
			d.warnings.Add(skipped(d.path, l, "if it starts a room, put the room's name on the very next line"))
		case !l.isFiller():
			d.warnings.Add(skipped(d.path, l, "write an exit as NORTH 2 or NORTH 2/KEY, and description above the -----"))
		}
	}
	return nil
}

// unruledExit is strict, for where nothing else tells an exit from prose.
func unruledExit(l line) (exit, bool) {
	e, ok := parseExit(l)
	return e, ok && e.isNumbered() && e.isWorded()
}
