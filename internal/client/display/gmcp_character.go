package display

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

// vitals is the body of Char.Vitals.
type vitals struct {
	HP    int `json:"hp"`
	MaxHP int `json:"maxhp"`
	Gold  int `json:"gold"`
	// The breath is set only for a hero who has a character sheet.
	Breath    *int `json:"breath,omitempty"`
	MaxBreath *int `json:"maxbreath,omitempty"`
	*progress
}

func vitalsOf(s *game.Status) vitals {
	v := vitals{HP: s.Health, MaxHP: s.MaxHealth, Gold: s.Gold, progress: progressOf(s)}
	if s.Sheet != nil {
		v.Breath = &s.Sheet.Breath
		v.MaxBreath = &s.Sheet.MaxBreath
	}
	return v
}

// progress is the part of Char.Vitals and Char.Status that only a hero with experience has.
type progress struct {
	Level  int `json:"level"`
	XP     int `json:"xp"`
	LastXP int `json:"lastxp"`
	// NextXP is 0 at the highest level.
	NextXP int `json:"nextxp"`
	Coins  int `json:"coins"`
}

func progressOf(s *game.Status) *progress {
	if !s.HasExperience() {
		return nil
	}
	return &progress{s.Sheet.Level, s.Sheet.Experience, s.Sheet.LastLevel, s.Sheet.NextLevel, s.Gold}
}

// A charStatus is the body of Char.Status.
type charStatus struct {
	Name  string `json:"name"`
	Class string `json:"class"`
	Realm string `json:"realm"`
	progress
}

// charStatusOf returns empty fields for a hero with no experience. They must still be sent, since Mudlet merges each Char.Status into
// the one before.
func charStatusOf(s *game.Status) charStatus {
	if !s.HasExperience() {
		return charStatus{Name: s.Hero}
	}
	return charStatus{s.Hero, s.Sheet.Calling, s.Game.Title, *progressOf(s)}
}

// These are the letters that MUD clients know for the attributes of an item.
const (
	attribWielded  = "l"
	attribWorn     = "w"
	attribWearable = "W"
	attribTakeable = "t"
	attribMonster  = "m"
)

// An itemList is the body of Char.Items.List.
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

// add counts things that are alike as one entry. It leaves out anything that has no ref, since a client expects that
// it can name whatever is listed in a command.
func (l *itemList) add(item *game.ItemView, attrib string) {
	if item.Ref == "" {
		return
	}
	i := slices.IndexFunc(l.Items, func(other listedItem) bool { return other.ID == item.ID && other.Attrib == attrib })
	if i < 0 {
		i = len(l.Items)
		l.Items = append(l.Items, listedItem{ID: item.ID, Name: item.Name, Attrib: attrib})
	}
	l.Items[i].Count += cmp.Or(item.Count, 1)
}

func inventoryOf(s *game.Status) itemList {
	list := itemList{"inv", []listedItem{}}
	if s.Sheet == nil {
		return list
	}
	for _, item := range s.Sheet.Gear {
		attrib := ""
		switch {
		case item.Worn && item.Slot == content.Weapon:
			attrib = attribWielded
		case item.Worn:
			attrib = attribWorn
		case item.Slot != "":
			attrib = attribWearable
		}
		list.add(&item, attrib)
	}
	return list
}

func roomItemsOf(s *game.Status) itemList {
	list := itemList{"room", []listedItem{}}
	for _, enemy := range s.Enemies {
		list.add(&game.ItemView{ID: enemy.Kind, Ref: enemy.Ref, Name: enemy.Name}, attribMonster)
	}
	for _, npc := range s.NPCs {
		list.add(&npc, attribMonster)
	}
	for _, thing := range s.Items {
		attrib := ""
		if _, canTake := thing.Action("take"); canTake {
			attrib = attribTakeable
		}
		list.add(&thing, attrib)
	}
	return list
}
