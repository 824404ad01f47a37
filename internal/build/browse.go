package build

import (
	"slices"
	"strings"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
)

// The methods in this file parse no definition, so that browsing a large draft does not delay other builders' changes.

// Body returns a definition's text as it was before the change, or "".
func (c *Change) Body(key native.Key) string { return c.draft.body(key) }

// Newest returns the newest definitions of a kind that match and have every word in their id or name. It returns at
// most most keys, and the total number that were found.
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
			oldest = best[most].place
			best = best[:most]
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

// RoomsAround returns the rooms of an area that are nearest to a room, by exits in either direction, and then any
// others. It stops at most rooms or at about bytes of text. The rooms are in the order in which they were made, and
// total counts all the rooms of the area.
func (c *Change) RoomsAround(room native.Key, most, bytes int) (rooms []edit.Part, total int) {
	inArea := func(key native.Key) bool { return key.Kind == native.RoomKind && key.Area == room.Area }
	taken := make(map[native.Key]bool)
	take := func(keys ...native.Key) {
		for _, key := range keys {
			if len(rooms) == most || bytes <= 0 {
				return
			}
			if inArea(key) && !taken[key] && c.Has(key) {
				rooms = append(rooms, edit.Part{Key: key, Body: c.Body(key)})
				taken[key] = true
				bytes -= len(c.Body(key))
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

// Needs returns the definitions that a definition names, other than its area.
func (c *Change) Needs(key native.Key) []native.Key {
	if e := c.draft.entry(key); e != nil {
		return slices.Clone(e.needs)
	}
	return nil
}
