package adventure

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
)

// A monster has the same figures as one in the shared catacomb, unless its builder gives others.
const (
	defaultHealth                      = 25
	defaultMinDamage, defaultMaxDamage = 1, 5
	defaultGold                        = 30
)

// readWorldTOML reads the title, victories, monsters and gold, which the rooms format cannot express.
func (p *parser) readWorldTOML(path, file string) error {
	top, err := parseTOML(path, file)
	if err != nil {
		return err
	}
	top.allow("title", "victories", "monster", "gold")
	p.layout.Title = top.phrase("title", p.layout.Title)
	p.readVictories(top)
	for _, monster := range top.tables("monster") {
		p.readMonster(monster)
	}
	p.readGold(top.tables("gold"))
	return top.err()
}

func (p *parser) readVictories(top table) {
	ids, _ := get[[]any](top, "victories", "a list of rooms", `["12"]`)
	for _, id := range ids {
		room := p.layout.Rooms[p.roomIndex(top, "victories", id)]
		if len(room.Exits) > 0 && !slices.ContainsFunc(room.Exits, func(e content.Exit) bool { return e.To == content.GameOver }) {
			top.fail("victories", "room "+worldfile.Quote(string(room.ID))+" does not end the game", "give it FORCED 0, or no exits")
		}
		p.layout.Victories = append(p.layout.Victories, room.ID)
	}
}

func (p *parser) readMonster(t table) {
	t.allow("name", "room", "description", "health", "damage", "gold")
	t.require("name", "room")
	lair := content.Lair{
		Name:        t.phrase("name", ""),
		Description: t.phrase("description", ""),
		Room:        p.roomOf(t),
		Health:      t.number("health", 1, defaultHealth),
		Gold:        t.number("gold", 0, defaultGold),
	}
	lair.MinDamage, lair.MaxDamage = t.span("damage", defaultMinDamage, defaultMaxDamage)
	if lair.Room == p.layout.Rooms[0].ID {
		t.fail("room", "a monster cannot be in the start room", "move it, so that heroes arrive in safety")
	}
	p.layout.Lairs = append(p.layout.Lairs, lair)
}

func (p *parser) readGold(piles []table) {
	taken := make(map[content.RoomID]bool)
	for _, t := range piles {
		t.allow("room", "amount")
		t.require("room", "amount")
		pile := content.Pile{Room: p.roomOf(t), Amount: t.number("amount", 1, 0)}
		if taken[pile.Room] {
			t.fail("room", "room "+worldfile.Quote(string(pile.Room))+" already has gold", "add the two amounts together")
		}
		taken[pile.Room] = true
		p.layout.Piles = append(p.layout.Piles, pile)
	}
}

// roomOf returns the room that a table names. It must be a room where heroes stop.
func (p *parser) roomOf(t table) content.RoomID {
	room := p.roomIndex(t, "room", t.values["room"])
	id := p.layout.Rooms[room].ID
	if p.rooms[room].isPassage() {
		t.fail("room", "nobody stops in room "+worldfile.Quote(string(id))+", which has a FORCED exit", "choose another room")
	}
	return id
}

// roomIndex returns the index of the room that a value names. If there is none, it records a problem and returns 0.
func (p *parser) roomIndex(t table, key string, value any) int {
	switch value.(type) {
	case string, int64:
		id := fmt.Sprint(value)
		if room, ok := p.find(id); ok {
			return room
		}
		t.fail(key, "there is no room "+worldfile.Quote(id), "give an id from the rooms file")
	default:
		t.fail(key, "a room must be given by its id", `write it like 12 or "Cellar"`)
	}
	return 0
}
