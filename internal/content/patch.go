package content

import (
	"maps"
	"slices"
	"strings"
)

// A Patch is the change that one revision makes to a draft. After a patch is applied, every ID that the draft mentions
// exists.
//
// A draft's Layout is the only kind that changes. Its Rooms field is empty, and it gets all its content from patches.
// It belongs to one goroutine at a time: first the one that makes it, and then the world's actor.
type Patch struct {
	Title, Welcome, Credits, Licence string
	Kit                              []string
	Topics, Answers                  []Detail
	Start                            RoomID

	// Each of these maps is keyed by ID. A nil value deletes the entry.
	Areas map[string]*Area
	Rooms map[RoomID]*Room
	// A monster in Monsters lists only the shop that is part of its own definition. Apply adds the others.
	Monsters map[string]*MonsterKind
	Items    map[string]*Item
	Shops    map[string]*Shop
	Quests   map[string]*Quest
	Triggers map[string]*Trigger
	// QuestIDs gives the order in which the new quests are added.
	QuestIDs []string
}

// NewDraft returns the layout of an empty draft.
func NewDraft(name string, catalog *Catalog) *Layout {
	return (&Layout{Name: name, Realm: &Realm{Catalog: catalog, Triggers: make(map[string]*Trigger)}}).Index()
}

// Apply changes a draft's layout. The time that it takes depends on the size of the patch, and not on the number of
// rooms in the draft.
func (l *Layout) Apply(p *Patch) {
	r := l.Realm
	l.Title = p.Title
	r.Welcome = p.Welcome
	r.Credits = p.Credits
	r.Licence = p.Licence
	r.Kit = p.Kit
	r.Topics = p.Topics
	r.Answers = p.Answers
	r.applyAreas(p.Areas)
	l.applyRooms(p.Rooms)
	l.start = l.byID[p.Start]
	applyChanges(r.Catalog.Items, p.Items)
	applyChanges(r.Catalog.Monsters, p.Monsters)
	r.applyShops(p)
	r.applyQuests(p)
	applyChanges(r.Triggers, p.Triggers)
	r.forTriggers.add(p.Rooms, p.Monsters, p.Items, p.Triggers)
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
	applyChanges(r.quests, p.Quests)
	for i, q := range r.Quests {
		r.Quests[i] = r.quests[q.ID]
	}
	r.Quests = slices.DeleteFunc(r.Quests, func(q *Quest) bool { return q == nil })
	r.indexQuests()
}

func applyChanges[T any](all, changes map[string]*T) {
	for id, changed := range changes {
		all[id] = changed
		if changed == nil {
			delete(all, id)
		}
	}
}

// applyAreas changes existing areas in place, because rooms point to them.
func (r *Realm) applyAreas(changes map[string]*Area) {
	for _, id := range slices.Sorted(maps.Keys(changes)) {
		old := r.byArea[id]
		changed := changes[id]
		switch {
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
		r.setDestinations(slices.Clone(r.Areas))
	}
}

// applyRooms changes existing rooms in place, because exits point to them. A room's Number is never written again,
// because messages that are still being sent may point to it.
func (l *Layout) applyRooms(changes map[RoomID]*Room) {
	for _, id := range slices.Sorted(maps.Keys(changes)) {
		old := l.byID[id]
		changed := changes[id]
		switch {
		case changed == nil && old != nil:
			delete(l.byID, id)
			delete(l.Realm.byNumber, old.Number)
		case changed == nil:
			// The room is already absent.
		case old == nil:
			l.byID[id] = changed
			if l.Realm.byNumber[changed.Number] != nil {
				// Searching for the next free number could take a step for every room, so the room gets a generated
				// number instead. A draft with a duplicate number cannot be published.
				changed.Number = 0
			}
			l.Realm.assignNumber(l, changed)
			l.Realm.forTriggers.addToArea(changed)
		default:
			old.Name = changed.Name
			old.Description = changed.Description
			old.Exits = changed.Exits
			old.RealmRoom = changed.RealmRoom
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

// applyShops updates the realm's list of shops, and then rebuilds the Shops of each keeper that the patch affects.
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
		if keeper := r.Catalog.Monsters[id]; keeper != nil {
			keeper.Shops = slices.DeleteFunc(slices.Clone(keeper.Shops), func(s *Shop) bool { return s.ID != "" })
		}
	}
	for _, s := range r.Shops {
		if keeper := r.Catalog.Monsters[s.Keeper]; keepers[s.Keeper] && keeper != nil {
			keeper.Shops = append(keeper.Shops, s)
		}
	}
}
