package display

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
)

// vitalsOf returns the body of Char.Vitals. It leaves out any value whose id is the name of a fixed field.
func vitalsOf(s *game.Status) json.RawMessage {
	var body flatObject
	body.addNumber("hp", s.Health)
	body.addNumber("maxhp", s.MaxHealth)
	body.addNumber("gold", s.Gold)
	if s.Sheet == nil {
		return body.finish()
	}
	for _, gauge := range s.Sheet.Gauges {
		if body.isFree(gauge.ID) && body.isFree("max"+gauge.ID) {
			body.addNumber(gauge.ID, gauge.Value)
			body.addNumber("max"+gauge.ID, gauge.Max)
		}
	}
	for _, fact := range s.Facts {
		if fact.ID == "" || !body.isFree(fact.ID) {
			continue
		}
		if n, err := strconv.Atoi(fact.Value); err == nil && fact.Figure {
			body.addNumber(fact.ID, n)
		} else {
			body.add(fact.ID, marshal(fact.Value))
		}
	}
	if s.HasExperience() {
		p := progressOf(s)
		for i, n := range []int{p.Level, p.XP, p.LastXP, p.NextXP, p.Coins} {
			body.addNumber(progressFields[i], n)
		}
	}
	return body.finish()
}

// A flatObject is a JSON object whose fields stay in the order in which they were added.
type flatObject struct {
	names []string
	data  []byte
}

func (o *flatObject) isFree(name string) bool {
	return !slices.Contains(o.names, name) && !slices.Contains(progressFields, name)
}

func (o *flatObject) addNumber(name string, n int) { o.add(name, []byte(strconv.Itoa(n))) }

func (o *flatObject) add(name string, value []byte) {
	separator := byte(',')
	if o.data == nil {
		separator = '{'
	}
	o.names = append(o.names, name)
	o.data = append(o.data, separator)
	o.data = append(o.data, marshal(name)...)
	o.data = append(o.data, ':')
	o.data = append(o.data, value...)
}

func (o *flatObject) finish() json.RawMessage { return append(o.data, '}') }

var progressFields = []string{"level", "xp", "lastxp", "nextxp", "coins"}

// progress is the part of Char.Vitals and Char.Status that only a hero with experience has.
type progress struct {
	Level  int `json:"level"`
	XP     int `json:"xp"`
	LastXP int `json:"lastxp"`
	// NextXP is 0 at the highest level.
	NextXP int `json:"nextxp"`
	Coins  int `json:"coins"`
}

func progressOf(s *game.Status) progress {
	if !s.HasExperience() {
		return progress{Coins: s.Gold}
	}
	return progress{s.Sheet.Level, s.Sheet.Experience, s.Sheet.LastLevel, s.Sheet.NextLevel, s.Gold}
}

// isInRealm reports whether the hero has the lasting character that Char.Status describes.
func isInRealm(s *game.Status) bool { return s.HasExperience() || s.Sheet != nil && s.Area != "" }

// A charStatus is the body of Char.Status.
type charStatus struct {
	Name  string `json:"name"`
	Class string `json:"class"`
	Realm string `json:"realm"`
	progress
}

// charStatusOf returns empty fields for a hero outside a realm. They must still be sent, since Mudlet merges each Char.Status into
// the one before.
func charStatusOf(s *game.Status) charStatus {
	if !isInRealm(s) {
		return charStatus{Name: s.Hero}
	}
	return charStatus{s.Hero, s.Sheet.Calling, s.Game.Title, progressOf(s)}
}

// These are the letters that MUD clients know for the attributes of an item.
const (
	attribWielded   = "l"
	attribWorn      = "w"
	attribWearable  = "W"
	attribTakeable  = "t"
	attribMonster   = "m"
	attribContainer = "c"
	// attribNoTarget keeps a client's scripts from attacking a monster.
	attribNoTarget = "x"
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
	Icon   string `json:"icon,omitempty"`
}

// add counts things that are alike as one entry. It leaves out anything that has no ref, since a client expects that
// it can name whatever is listed in a command.
func (l *itemList) add(item *game.ItemView, attrib string) {
	if item.Ref == "" {
		return
	}
	if item.Container {
		attrib += attribContainer
	}
	i := slices.IndexFunc(l.Items, func(other listedItem) bool { return other.ID == item.ID && other.Attrib == attrib })
	if i < 0 {
		i = len(l.Items)
		l.Items = append(l.Items, listedItem{ID: item.ID, Name: item.Name, Attrib: attrib, Icon: iconOf(item, attrib)})
	}
	l.Items[i].Count += cmp.Or(item.Count, 1)
}

func iconOf(item *game.ItemView, attrib string) string {
	switch {
	case attrib == attribMonster:
		return "monster"
	case attrib == attribMonster+attribNoTarget:
		return "humanoid"
	case item.Container:
		return "container"
	case item.Slot == content.Weapon:
		return "weapon"
	case item.Slot != "":
		return "armor"
	}
	return ""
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

func roomItemsOf(s *game.Status, words *wording.Catalog) itemList {
	list := itemList{"room", []listedItem{}}
	for _, enemy := range s.Enemies {
		list.add(&game.ItemView{ID: enemy.Kind, Ref: enemy.Ref, Name: enemy.Name}, attribMonster)
	}
	for _, npc := range s.NPCs {
		attrib := attribMonster
		if _, canAttack := npc.Action(words.CommandWord("attack")); !canAttack {
			attrib += attribNoTarget
		}
		list.add(&npc, attrib)
	}
	for _, thing := range s.Items {
		attrib := ""
		if _, canTake := thing.Action(words.CommandWord("take")); canTake {
			attrib = attribTakeable
		}
		list.add(&thing, attrib)
	}
	return list
}
