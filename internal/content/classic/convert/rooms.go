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

type room struct {
	*diku.Room
	origin
	made     *content.Room
	next     []*room // where each of its made exits leads
	monsters []*spawn
	items    []*load
	mark     int // of the last search that reached it
}

// Bits of a room. Circle and Merc part ways after the first few.
const (
	darkBit, noWanderBit                      = 0, 2
	circleDeadly, circleSafe, circleStaffOnly = 1, 4, 10
	mercSafe                                  = 10
)

func (r *room) isForStaff() bool {
	if r.Form < diku.Merc {
		return r.Flags.Has(circleStaffOnly)
	}
	return r.Flags.Has(14) || r.Flags.Has(15)
}

// makeRooms allocates each sort of part at once, since there may be a hundred thousand.
func (b *builder) makeRooms() []content.Room {
	all := b.rooms.all
	count := 0
	for i := range all {
		count += len(all[i].Exits)
	}
	rooms := make([]content.Room, len(all))
	places := make([]content.RealmRoom, len(all))
	exits := make([]content.Exit, count)
	next := make([]*room, count)
	for i := range all {
		r, n := &all[i], len(all[i].Exits)
		places[i] = content.RealmRoom{Area: r.area.Area, Dark: r.Flags.Has(darkBit), NoWander: r.Flags.Has(noWanderBit), Safe: r.Flags.Has(mercSafe)}
		if r.Form < diku.Merc {
			places[i].Deadly, places[i].Safe = r.Flags.Has(circleDeadly), r.Flags.Has(circleSafe)
		}
		rooms[i] = content.Room{ID: content.RoomID(r.id), Name: cmp.Or(r.Name, "A nameless place"), Description: r.Description, RealmRoom: &places[i]}
		if r.Vnum < content.FirstMadeNumber {
			rooms[i].Number = r.Vnum
		}
		r.made = &rooms[i]
		r.area.rooms = append(r.area.rooms, r)
		r.made.Exits, exits, r.next, next = exits[:0:n], exits[n:], next[:0:n], next[n:]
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

// isCredits finds the note that tba's builders leave in a zone's first room.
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
	way := diku.Directions[e.Way]
	to := b.rooms.get(int(e.To))
	if isScenery := e.To < 0 || e.To == 0 && r.Form != diku.Circle; isScenery || to == nil {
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
		exit.Door, exit.Hidden = b.door(e), r.Form == diku.TBA && (e.Door == 3 || e.Door == 4)
	}
	r.made.Exits = append(r.made.Exits, exit)
	r.next = append(r.next, to)
}

// door stands open until a reset closes it.
func (b *builder) door(e *diku.Exit) *content.Door {
	name, others, _ := strings.Cut(e.Keywords, " ")
	return &content.Door{Name: cmp.Or(name, "door"), Keywords: others, Key: b.objectID(int(e.Key))}
}

// objectID returns "" for a key that is no object. Builders write both 0 and -1 for none.
func (b *builder) objectID(vnum int) string {
	if key := b.objects.get(vnum); key != nil && vnum > 0 {
		return key.id
	}
	return ""
}

// setDoor reports whether the room has such an exit. It gives one a door if need be, or nobody could open it.
func (b *builder) setDoor(r *room, way, state int) bool {
	i := slices.IndexFunc(r.Exits, func(e diku.Exit) bool { return int(e.Way) == way })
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
