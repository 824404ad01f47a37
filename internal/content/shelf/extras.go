package shelf

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
)

// A monster is the catacomb's, unless its builder says otherwise.
const (
	usualHealth                    = 25
	usualMinDamage, usualMaxDamage = 1, 5
	usualGold                      = 30
)

// readExtras reads what the rooms format has no way to say.
func (d *draft) readExtras(path, file string) error {
	top, err := parseTOML(path, file)
	if err != nil {
		return err
	}
	top.allow("title", "victories", "monster", "gold")
	d.layout.Title = top.phrase("title", d.layout.Title)
	d.readVictories(top)
	for _, monster := range top.tables("monster") {
		d.readMonster(monster)
	}
	d.readGold(top.tables("gold"))
	return top.err()
}

func (d *draft) readVictories(top table) {
	ids, _ := get[[]any](top, "victories", "a list of rooms", `["12"]`)
	for _, id := range ids {
		room := d.layout.Rooms[d.roomIn(top, "victories", id)]
		if len(room.Exits) > 0 && !slices.ContainsFunc(room.Exits, func(e content.Exit) bool { return e.To == content.GameOver }) {
			top.fail("victories", "room "+worldfile.Quote(string(room.ID))+" does not end the game", "give it FORCED 0, or no exits")
		}
		d.layout.Victories = append(d.layout.Victories, room.ID)
	}
}

func (d *draft) readMonster(t table) {
	t.allow("name", "room", "description", "health", "damage", "gold")
	t.require("name", "room")
	lair := content.Lair{
		Name:        t.phrase("name", ""),
		Description: t.phrase("description", ""),
		Room:        d.placeOf(t),
		Health:      t.number("health", 1, usualHealth),
		Gold:        t.number("gold", 0, usualGold),
	}
	lair.MinDamage, lair.MaxDamage = t.span("damage", usualMinDamage, usualMaxDamage)
	if lair.Room == d.layout.Rooms[0].ID {
		t.fail("room", "a monster cannot be in the start room", "move it, so that heroes arrive in safety")
	}
	d.layout.Lairs = append(d.layout.Lairs, lair)
}

func (d *draft) readGold(piles []table) {
	taken := make(map[content.RoomID]bool)
	for _, t := range piles {
		t.allow("room", "amount")
		t.require("room", "amount")
		pile := content.Pile{Room: d.placeOf(t), Amount: t.number("amount", 1, 0)}
		if taken[pile.Room] {
			t.fail("room", "room "+worldfile.Quote(string(pile.Room))+" already has gold", "add the two amounts together")
		}
		taken[pile.Room] = true
		d.layout.Piles = append(d.layout.Piles, pile)
	}
}

// placeOf returns the table's room, which must be one where heroes stop.
func (d *draft) placeOf(t table) content.RoomID {
	room := d.roomIn(t, "room", t.values["room"])
	id := d.layout.Rooms[room].ID
	if d.rooms[room].isPassage() {
		t.fail("room", "nobody stops in room "+worldfile.Quote(string(id))+", which has a FORCED exit", "choose another room")
	}
	return id
}

// roomIn returns the index of the room that a value names, or fails with 0.
func (d *draft) roomIn(t table, key string, value any) int {
	switch value.(type) {
	case string, int64:
		id := fmt.Sprint(value)
		if room, ok := d.find(id); ok {
			return room
		}
		t.fail(key, "there is no room "+worldfile.Quote(id), "give an id from the rooms file")
	default:
		t.fail(key, "a room must be given by its id", `write it like 12 or "Cellar"`)
	}
	return 0
}
