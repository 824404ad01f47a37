package build

import (
	"slices"
	"strings"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
)

// What is here reads no definition, so that looking round a large draft holds up nobody's change.

// Body returns a definition's text as it was before the change, or "".
func (c *Change) Body(key native.Key) string { return c.draft.body(key) }

// Newest returns up to so many of a kind that fit and have every word in their id or name, and how many there are in all.
func (c *Change) Newest(kind native.Kind, words string, most int, matches func(native.Key) bool) (keys []native.Key, total int) {
	type found struct {
		key   native.Key
		place int
	}
	var best []found
	wanted := strings.Fields(strings.ToLower(words))
	oldest := -1
	trim := func() {
		slices.SortFunc(best, func(a, b found) int { return b.place - a.place })
		if len(best) > most {
			best, oldest = best[:most], best[most].place
		}
	}
	for key, e := range c.draft.entries[kind] {
		lacks := func(word string) bool { return !strings.Contains(e.search, word) && !strings.Contains(key.Area, word) }
		if !matches(key) || slices.ContainsFunc(wanted, lacks) {
			continue
		}
		total++
		if e.place > oldest {
			best = append(best, found{key, e.place})
			if len(best) > 2*most {
				trim()
			}
		}
	}
	trim()
	for _, one := range best {
		keys = append(keys, one.key)
	}
	return keys, total
}

// RoomsAround returns the rooms of an area that are nearest one, by exits in either direction, and then any others,
// up to so many and so many bytes. They are in the order in which they were made. Total counts the area's.
func (c *Change) RoomsAround(room native.Key, most, bytes int) (rooms []edit.Part, total int) {
	inArea := func(key native.Key) bool { return key.Kind == native.RoomKind && key.Area == room.Area }
	taken := make(map[native.Key]bool)
	take := func(keys ...native.Key) {
		for _, key := range keys {
			if len(rooms) == most || bytes <= 0 {
				return
			} else if inArea(key) && !taken[key] && c.Has(key) {
				rooms, taken[key], bytes = append(rooms, edit.Part{Key: key, Body: c.Body(key)}), true, bytes-len(c.Body(key))
			}
		}
	}
	take(room)
	for i := 0; i < len(rooms); i++ {
		take(c.draft.entry(rooms[i].Key).needs...)
		take(c.draft.usedBy[rooms[i].Key]...)
	}
	others, total := c.Newest(native.RoomKind, "", most, inArea)
	take(others...)
	slices.SortFunc(rooms, func(a, b edit.Part) int { return c.draft.entry(a.Key).place - c.draft.entry(b.Key).place })
	return rooms, total
}

// Needs returns what a definition names, but for its area.
func (c *Change) Needs(key native.Key) []native.Key {
	if e := c.draft.entry(key); e != nil {
		return slices.Clone(e.needs)
	}
	return nil
}
