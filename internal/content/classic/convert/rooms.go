package convert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/worldfile"
)

// A room is a room's record, together with the realm's room that is made from it.
type room struct {
	*diku.Room
	origin
	made *content.Room
	// next has the room that each exit in made.Exits leads to.
	next     []*room
	monsters []*spawn
	items    []*objectCopy
	// mark is the number of the last search that reached the room.
	mark int
}

// These are the bits of a room's flags. Circle and Merc agree only on the first few.
const (
	darkBit     = 0
	noWanderBit = 2
	indoorsBit  = 3

	circleDeadly    = 1
	circleSafe      = 4
	circleStaffOnly = 10

	mercSafe             = 10
	mercPetShop          = 12
	mercImplementorsOnly = 14
	mercGodsOnly         = 15
)

func (r *room) isForStaff() bool {
	if r.Form < diku.Merc {
		return r.Flags.Has(circleStaffOnly)
	}
	return r.Flags.Has(mercImplementorsOnly) || r.Flags.Has(mercGodsOnly)
}

// makeRooms converts every room. It allocates the rooms and the exits in a few large slices, because there may be a
// hundred thousand rooms.
func (b *builder) makeRooms() []content.Room {
	all := b.rooms.all
	count := 0
	for i := range all {
		count += len(all[i].Exits)
	}
	rooms := make([]content.Room, len(all))
	realmRooms := make([]content.RealmRoom, len(all))
	exits := make([]content.Exit, count)
	next := make([]*room, count)
	for i := range all {
		r := &all[i]
		n := len(all[i].Exits)
		realmRooms[i] = r.realmRoom()
		b.tables.add("terrain", r.terrain())
		if r.isForStaff() {
			b.tables.add("members", staffMembers)
		}
		realmRooms[i].Values = b.tables.finish(maxValue)
		rooms[i] = content.Room{
			ID:          content.RoomID(r.id),
			Name:        cmp.Or(r.Name, "A nameless place"),
			Description: r.Description,
			RealmRoom:   &realmRooms[i],
		}
		if r.Vnum < content.FirstGeneratedNumber {
			rooms[i].Number = r.Vnum
		}
		r.made = &rooms[i]
		r.area.rooms = append(r.area.rooms, r)
		r.made.Exits = exits[:0:n]
		exits = exits[n:]
		r.next = next[:0:n]
		next = next[n:]
		r.made.Details = addDetails(nil, r.Extras...)
		if i := slices.IndexFunc(r.Extras, isCredits); i >= 0 && r.area.Credits == "" {
			r.area.Credits = r.Extras[i].Text
		}
		for j := range r.Exits {
			b.addExit(r, &r.Exits[j])
		}
	}
	return rooms
}

func (r *room) realmRoom() content.RealmRoom {
	made := content.RealmRoom{Area: r.area.Area, Dark: r.Flags.Has(darkBit), NoWander: r.Flags.Has(noWanderBit)}
	made.Indoors = r.Flags.Has(indoorsBit)
	if r.Form < diku.Merc {
		made.Deadly = r.Flags.Has(circleDeadly)
		made.Safe = r.Flags.Has(circleSafe)
	} else {
		made.Safe = r.Flags.Has(mercSafe)
	}
	return made
}

// terrain returns the room's sector as the rules number it, which is Circle's way with Merc's desert added.
func (r *room) terrain() int {
	const air, mercAir, desert = 8, 9, 10
	switch {
	case r.Form >= diku.Merc && r.Sector == mercAir:
		return air
	case r.Sector < 0, r.Sector > desert, r.Form >= diku.Merc && r.Sector == air, r.Form < diku.Merc && r.Sector == desert:
		return 0
	}
	return r.Sector
}

// isCredits recognises the note that tbaMUD's builders leave in the first room of a zone.
func isCredits(e diku.Extra) bool {
	return e.Keywords == "credits info" || e.Keywords == "info credits"
}

func addDetails(details []content.Detail, extras ...diku.Extra) []content.Detail {
	for _, e := range extras {
		isRepeated := slices.ContainsFunc(details, func(d content.Detail) bool { return d.Keywords == e.Keywords })
		if e.Keywords != "" && e.Text != "" && !isRepeated && len(details) < worldfile.MaxEntries {
			details = append(details, content.Detail(e))
		}
	}
	return details
}

func (b *builder) addExit(r *room, e *diku.Exit) {
	way := diku.Directions[e.Direction]
	to := b.rooms.get(int(e.To))
	// An exit that leads nowhere becomes a detail that a hero can look at.
	isScenery := e.To < 0 || (e.To == 0 && r.Form != diku.Circle)
	if isScenery || to == nil {
		if !isScenery {
			r.log.Omit("exits to rooms that do not exist", int(e.Line), fmt.Sprintf("%s from room %d to %d", way, r.Vnum, e.To))
		}
		keywords := way
		if len(e.Keywords) < worldfile.MaxPhrase/2 {
			keywords = strings.TrimSpace(way + " " + e.Keywords)
		}
		r.made.Details = addDetails(r.made.Details, diku.Extra{Keywords: keywords, Text: e.Description})
		return
	}
	exit := content.Exit{Verb: way, To: content.RoomID(to.id), Description: e.Description}
	if e.Door > 0 {
		exit.Door = b.door(e)
		exit.Hidden = r.Form == diku.TBA && (e.Door == 3 || e.Door == 4)
	}
	r.made.Exits = append(r.made.Exits, exit)
	r.next = append(r.next, to)
}

// door returns the door of an exit. The door is open unless a reset closes it.
func (b *builder) door(e *diku.Exit) *content.Door {
	name, others, _ := strings.Cut(e.Keywords, " ")
	return &content.Door{Name: cmp.Or(name, "door"), Keywords: others, Key: b.objectID(int(e.Key)), Pickproof: e.Door == 2 || e.Door == 4}
}

// objectID returns the ID of the object with a vnum, or "" if there is none. Builders write either 0 or -1 for a door
// with no key.
func (b *builder) objectID(vnum int) string {
	if key := b.objects.get(vnum); key != nil && vnum > 0 {
		return key.id
	}
	return ""
}

// setDoor sets the state of a door, and reports whether the room has an exit in that direction. If a reset closes an
// exit that has no door, setDoor adds one, because otherwise nobody could open the exit.
func (b *builder) setDoor(r *room, way, state int) bool {
	i := slices.IndexFunc(r.Exits, func(e diku.Exit) bool { return int(e.Direction) == way })
	if i < 0 {
		return false
	}
	if exit := r.made.Exit(diku.Directions[way]); exit != nil && state >= 0 && state <= int(content.Locked) {
		if exit.Door == nil && state > 0 {
			exit.Door = b.door(&r.Exits[i])
		}
		if exit.Door != nil {
			exit.Door.State = content.DoorState(state)
		}
	}
	return true
}
