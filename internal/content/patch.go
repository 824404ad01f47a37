package content

import (
	"maps"
	"slices"
	"strings"
)

// A draft's Layout is the one exception to their never changing. It has no Rooms, is given
// all its content by patches, and belongs to one goroutine at a time: its maker's, and then the actor's.

// A Patch is what one revision does to a draft. Afterwards every ID that the draft mentions exists.
type Patch struct {
	Title, Welcome, Credits, Licence string
	Kit                              []string
	Start                            RoomID

	// These are by ID, and nil for what has gone.
	Areas    map[string]*Area
	Rooms    map[RoomID]*Room
	Monsters map[string]*MonsterKind // with no shop but their own
	Items    map[string]*Item
	Shops    map[string]*Shop
	Quests   map[string]*Quest
	QuestIDs []string // in the order of the files
}

// NewDraft returns a layout that has nothing in it yet but a catalog's callings.
func NewDraft(name string, catalog *Catalog) *Layout {
	return (&Layout{Name: name, Realm: &Realm{Catalog: catalog}}).Index()
}

// Apply takes time for what the patch has, and none for the draft's other rooms.
func (l *Layout) Apply(p *Patch) {
	r := l.Realm
	l.Title = p.Title
	r.Welcome = p.Welcome
	r.Credits = p.Credits
	r.Licence = p.Licence
	r.Kit = p.Kit
	r.applyAreas(p.Areas)
	l.applyRooms(p.Rooms)
	l.start = l.byID[p.Start]
	put(r.Catalog.Items, p.Items)
	put(r.Catalog.Monsters, p.Monsters)
	r.applyShops(p)
	r.applyQuests(p)
}

func (r *Realm) applyQuests(p *Patch) {
	if len(p.Quests) == 0 {
		return
	}
	for _, id := range p.QuestIDs {
		if r.quests[id] == nil {
			r.Quests = append(r.Quests, p.Quests[id])
		}
	}
	put(r.quests, p.Quests)
	for i, q := range r.Quests {
		r.Quests[i] = r.quests[q.ID]
	}
	r.Quests = slices.DeleteFunc(r.Quests, func(q *Quest) bool { return q == nil })
	r.indexQuests()
}

func put[T any](all, changes map[string]*T) {
	for id, changed := range changes {
		all[id] = changed
		if changed == nil {
			delete(all, id)
		}
	}
}

// applyAreas changes them in place, since rooms point to them.
func (r *Realm) applyAreas(changes map[string]*Area) {
	for _, id := range slices.Sorted(maps.Keys(changes)) {
		switch old, changed := r.byArea[id], changes[id]; {
		case changed == nil:
			delete(r.byArea, id)
			r.Areas = slices.DeleteFunc(r.Areas, func(a *Area) bool { return a == old })
		case old == nil:
			r.byArea[id] = changed
			r.Areas = append(r.Areas, changed)
		default:
			*old = *changed
		}
	}
	if len(changes) > 0 {
		r.listPlaces(slices.Clone(r.Areas))
	}
}

// applyRooms does too, since exits point to them. A room keeps its number, which messages on their way may point to.
func (l *Layout) applyRooms(changes map[RoomID]*Room) {
	for _, id := range slices.Sorted(maps.Keys(changes)) {
		switch old, changed := l.byID[id], changes[id]; {
		case changed == nil && old != nil:
			delete(l.byID, id)
			delete(l.Realm.byNumber, old.Number)
		case changed == nil:
		case old == nil:
			l.byID[id] = changed
			if l.Realm.byNumber[changed.Number] != nil {
				// Publishing refuses a number that is stated twice. To search for the next free one could take a step for every room.
				changed.Number = 0
			}
			l.Realm.number(l, changed)
		default:
			old.Name = changed.Name
			old.Description = changed.Description
			old.Exits = changed.Exits
			old.RealmRoom = changed.RealmRoom
			old.words = nil
			old.ways = nil
		}
	}
	for id := range changes {
		if room := l.byID[id]; room != nil {
			area, _, _ := strings.Cut(string(id), "/")
			room.Area = l.Realm.byArea[area]
			room.index()
			room.linkExits(l)
		}
	}
}

func (r *Realm) applyShops(p *Patch) {
	if len(p.Monsters) == 0 && len(p.Shops) == 0 {
		return
	}
	keepers := make(map[string]bool)
	for id := range p.Monsters {
		keepers[id] = true
	}
	r.Shops = slices.DeleteFunc(r.Shops, func(s *Shop) bool {
		_, isChanged := p.Shops[s.ID]
		if isChanged {
			keepers[s.Keeper] = true
		}
		return isChanged
	})
	for _, id := range slices.Sorted(maps.Keys(p.Shops)) {
		if s := p.Shops[id]; s != nil {
			r.Shops = append(r.Shops, s)
			keepers[s.Keeper] = true
		}
	}
	for id := range keepers {
		if c := r.Catalog.Monsters[id]; c != nil {
			c.Shops = slices.DeleteFunc(slices.Clone(c.Shops), func(s *Shop) bool { return s.ID != "" })
		}
	}
	for _, s := range r.Shops {
		if c := r.Catalog.Monsters[s.Keeper]; keepers[s.Keeper] && c != nil {
			c.Shops = append(c.Shops, s)
		}
	}
}
