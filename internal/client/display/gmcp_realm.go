package display

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

func isRealm(s *game.Status) bool { return s.Area != "" && s.Sheet != nil }

// mapperNumber is what FirstRoom + Room will be in another room. In a realm, FirstRoom
// is 0 where a room's number is made from its id, so one room's says nothing of the next's.
func mapperNumber(s *game.Status, room int) int {
	switch {
	case !isRealm(s):
		return s.FirstRoom + room
	case room >= content.FirstMadeNumber:
		return room
	}
	return s.Game.FirstRoom() + room
}

// progress is the part of Char.Vitals and Char.Status that only a realm has.
type progress struct {
	Level  int `json:"level"`
	XP     int `json:"xp"`
	LastXP int `json:"lastxp"`
	NextXP int `json:"nextxp"` // 0 at the last level
	Coins  int `json:"coins"`
}

func progressOf(s *game.Status) *progress {
	if !isRealm(s) {
		return nil
	}
	return &progress{s.Sheet.Level, s.Sheet.Experience, s.Sheet.LastLevel, s.Sheet.NextLevel, s.Gold}
}

type charStatus struct {
	Name  string `json:"name"`
	Class string `json:"class"`
	Realm string `json:"realm"`
	progress
}

// charStatusOf has every field outside a realm too, since Mudlet merges each into the last.
func charStatusOf(s *game.Status) charStatus {
	if !isRealm(s) {
		return charStatus{Name: s.Hero}
	}
	return charStatus{s.Hero, s.Sheet.Calling, s.Game.Title, *progressOf(s)}
}

type itemList struct {
	Location string       `json:"location"`
	Items    []listedItem `json:"items"`
}

type listedItem struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Attrib string `json:"attrib,omitempty"`
	Count  int    `json:"count"`
}

// add counts alike things as one entry.
func (l *itemList) add(id, name, attrib string, count int) {
	i := slices.IndexFunc(l.Items, func(other listedItem) bool { return other.ID == id && other.Attrib == attrib })
	if i < 0 {
		i = len(l.Items)
		l.Items = append(l.Items, listedItem{ID: id, Name: name, Attrib: attrib})
	}
	l.Items[i].Count += cmp.Or(count, 1)
}

func inventoryOf(s *game.Status) itemList {
	list := itemList{"inv", []listedItem{}}
	if !isRealm(s) {
		return list
	}
	for _, item := range s.Sheet.Gear {
		attrib := ""
		switch {
		case item.Worn && item.Slot == content.Weapon:
			attrib = "l"
		case item.Worn:
			attrib = "w"
		case item.Slot != "":
			attrib = "W"
		}
		list.add(item.ID, item.Name, attrib, item.Count)
	}
	return list
}

func roomItemsOf(s *game.Status) itemList {
	list := itemList{"room", []listedItem{}}
	if !isRealm(s) {
		return list
	}
	for _, foe := range s.Enemies {
		list.add(foe.Kind, foe.Name, "m", 1)
	}
	for _, one := range s.NPCs {
		list.add(one.ID, one.Name, "m", one.Count)
	}
	for _, thing := range s.Items {
		attrib := ""
		if slices.ContainsFunc(thing.Actions, func(c event.Choice) bool { return c.Line == "take "+thing.Noun() }) {
			attrib = "t"
		}
		list.add(thing.ID, thing.Name, attrib, thing.Count)
	}
	return list
}
