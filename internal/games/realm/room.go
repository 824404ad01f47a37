package realm

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

// The ground is the state of a realm's rooms: their floors, doors and monsters.
type ground struct {
	rooms     map[content.RoomID]*room // that anyone has been near
	kept      fixtures                 // from the last clean stop, for rooms that are not yet among those
	placed    ledger                   // since the last edit: each room adds its own again as it is fitted
	occupancy occupancy
	edition   int            // counts edits
	resets    map[string]int // that builders have asked for, by area
	scripts   scripts
}

// A room is the state of one. Each of its resets falls due some time after what it undoes.
type room struct {
	*content.Room
	fixture
	edition   int            // that it was last fitted to
	fitted    *content.Place // then, since a draft's rooms change in place
	resets    int            // of its area, that it has had
	dwellers  []*dweller
	posts     []*post // for each of its Monsters
	stirred   game.Tick
	shuffleAt game.Tick // if it is a maze
}

// A fixture is the part of a room that a clean stop keeps.
type fixture struct {
	Floor     []lying                  `json:"floor,omitempty"`
	Latches   map[string]content.Latch `json:"latches,omitempty"` // by exit, where they are not as a reset leaves them
	RestockAt game.Tick                `json:"restock_at,omitempty"`
	RelatchAt game.Tick                `json:"relatch_at,omitempty"`

	ResetAt  game.Tick `json:"reset_at,omitempty"`  // of its script's next on_reset
	ResetFor uint64    `json:"reset_for,omitempty"` // the digest of the script that had the last
	Scripts  *memory   `json:"scripts,omitempty"`   // only under scriptsKey
	scripted *scriptedKinds
}

type fixtures map[content.RoomID]*fixture

func furnish(z *game.Zone, kept any) {
	r := rulesOf(z)
	r.kept = *kept.(*fixtures)
	r.scripts.restoreFrom(z, r.kept)
}

func fixturesOf(z *game.Zone) any {
	r, all := rulesOf(z), make(fixtures)
	for id, kept := range r.kept {
		all[id] = kept
	}
	for id, rm := range r.rooms {
		if rm.RestockAt != 0 || rm.RelatchAt != 0 || rm.ResetAt > z.Now || slices.ContainsFunc(rm.Floor, func(l lying) bool { return !l.Placed || l.Bag != nil }) {
			all[id] = &rm.fixture
		}
	}
	r.scripts.saveIn(all)
	return all
}

// room returns one of the layout's, having put back whatever is due.
func (g *ground) room(z *game.Zone, id content.RoomID) *room {
	rm := g.rooms[id]
	if rm == nil {
		rm = &room{fixture: fixture{RestockAt: atOnce}}
		if kept := g.kept[id]; kept != nil {
			rm.fixture = *kept
			delete(g.kept, id)
		}
		g.rooms[id] = rm
	}
	if rm.Room == nil || rm.edition != g.edition {
		g.fit(z, rm, id)
	}
	if rm.RestockAt != 0 && g.occupancy.isDue(z, rm.Area, rm.RestockAt, rm.Area.BusyRestock) {
		g.restock(z, rm)
	}
	if rm.RelatchAt != 0 && g.occupancy.isDue(z, rm.Area, rm.RelatchAt, rm.Area.BusyReset) {
		g.relatch(z, rm)
	}
	if rm.Maze > 0 && g.occupancy.isDue(z, rm.Area, rm.shuffleAt, rm.Area.BusyReset) && len(z.Near(id)) == 0 {
		rm.shuffle(z)
	}
	for i, p := range rm.posts {
		if p.dweller == nil && g.occupancy.isDue(z, rm.Area, p.due, rm.Area.BusyReset) && len(rm.dwellers) < content.MaxMonsters {
			g.spawn(z, rm, p, &rm.Monsters[i])
		}
	}
	if rm.Program != nil {
		g.cueReset(z, rm)
	}
	return rm
}

// fit moves a room onto the latest edit. What heroes have left there stays.
func (g *ground) fit(z *game.Zone, rm *room, id content.RoomID) {
	before := rm.fitted
	rm.Room, rm.edition = z.Layout.Room(id), g.edition
	rm.fitted = rm.Place
	if asked := g.resets[rm.Area.ID]; rm.resets != asked {
		rm.resets = asked
		g.wipe(z, rm)
	}
	old := rm.Floor
	rm.Floor = nil
	for _, l := range old {
		if !l.Placed || slices.ContainsFunc(rm.Items, func(p content.Placement) bool { return p.Kind == l.Kind }) {
			g.lay(rm, l)
		} else {
			g.spill(rm, l.Thing)
		}
	}
	if before != nil && !slices.EqualFunc(before.Items, rm.Items, samePlacement) || before == nil && rm.RestockAt == 0 {
		rm.RestockAt = atOnce
	}
	if before == nil && rm.Area.Reset == content.Never { // which lasts only while the server runs
		rm.RestockAt, rm.RelatchAt, rm.ResetAt = atOnce, atOnce, atOnce
	}
	rm.shuffleAt = atOnce
	g.fitDwellers(z, rm)
}

// spill leaves on the floor what heroes have put in a container that has been edited away.
func (g *ground) spill(rm *room, container game.Thing) {
	for _, t := range contents(container) {
		if t.Placed {
			g.spill(rm, t)
		} else {
			g.lay(rm, lying{Thing: t})
		}
	}
}

func samePlacement(a, b content.Placement) bool {
	return a.Kind == b.Kind && slices.EqualFunc(a.Inside, b.Inside, samePlacement)
}

func (rm *room) nextReset(z *game.Zone) game.Tick {
	return z.Now + game.Tick(rm.Area.Reset)*game.Second
}

// shuffle gives a maze's room a copy of its own, whose exits lie in other directions.
func (rm *room) shuffle(z *game.Zone) {
	ways := slices.Clone(content.MazeWays[:rm.Maze])
	for i := range ways {
		j := z.Dice.Roll(i, len(ways)-1)
		ways[i], ways[j] = ways[j], ways[i]
	}
	rm.Room, rm.Latches, rm.shuffleAt = z.Layout.Room(rm.ID).Shuffled(ways), nil, rm.nextReset(z)
}

// today returns one of the layout's rooms with its exits as they now lie.
func (g *ground) today(fixed *content.Room) *content.Room {
	if fixed.Maze > 0 {
		if rm := g.rooms[fixed.ID]; rm != nil && rm.edition == g.edition {
			return rm.Room
		}
	}
	return fixed
}

// disturb notes that something which belongs in a room has been moved.
func (rm *room) disturb(z *game.Zone) { rm.RestockAt = game.Sooner(rm.RestockAt, rm.nextReset(z)) }

// restock puts back the room's own items, and those of its containers.
func (g *ground) restock(z *game.Zone, rm *room) {
	rm.RestockAt = 0
	isWatched, matched := len(z.Near(rm.ID)) > 0, make([]bool, len(rm.Floor))
	for _, p := range rm.Items {
		i := 0
		for i < len(matched) && (matched[i] || rm.Floor[i].Kind != p.Kind) {
			i++
		}
		if i < len(matched) {
			matched[i] = true
			g.refill(z, rm, &rm.Floor[i], p, isWatched)
		} else if thing, made := g.produce(z, p); !made {
			rm.disturb(z)
		} else if g.lay(rm, lying{Thing: thing}); rm.stirred != 0 && isWatched && isLit(z, rm) {
			z.Changed()
			z.ShowRoom(rm.ID, nil, Stir{"You notice " + z.Catalog.Item(p.Kind).Name + "."})
		}
	}
}

// refill shuts no lid in anyone's face.
func (g *ground) refill(z *game.Zone, rm *room, container *lying, p content.Placement, isWatched bool) {
	item := z.Catalog.Item(p.Kind)
	if item.Holds == 0 {
		return
	}
	g.placed.count(container.Thing, -1)
	inside, had := slices.Clone(contents(container.Thing)), slices.Clone(contents(container.Thing))
	for _, wanted := range p.Inside {
		if i := slices.IndexFunc(had, func(t game.Thing) bool { return t.Kind == wanted.Kind }); i >= 0 {
			had = slices.Delete(had, i, i+1)
		} else if thing, made := g.produce(z, wanted); made && len(inside) < content.MaxThings {
			inside = append(inside, thing)
		} else {
			rm.disturb(z)
		}
	}
	container.Thing = withContents(container.Thing, inside)
	if item.Lid != nil && latchOf(container.Thing) != item.Lid.Latch {
		if isWatched {
			rm.disturb(z)
		} else {
			container.Thing = withLatch(container.Thing, item.Lid.Latch)
		}
	}
	g.placed.count(container.Thing, 1)
}

// produce makes what a placement calls for, unless its chance or its limit forbids. It counts nothing.
func (g *ground) produce(z *game.Zone, p content.Placement) (thing game.Thing, made bool) {
	if p.Limit > 0 && g.placed[p.Kind] >= p.Limit || p.Chance > 0 && z.Dice.Roll(1, 100) > p.Chance {
		return thing, false
	}
	thing = newThing(z, p.Kind)
	thing.Placed = true
	for _, wanted := range p.Inside {
		if one, made := g.produce(z, wanted); made {
			thing = withContents(thing, append(contents(thing), one))
		}
	}
	return thing, true
}

// isLit reports whether anything in a room can be seen.
func isLit(z *game.Zone, rm *room) bool {
	isLight := func(t game.Thing) bool { return z.Catalog.Item(t.Kind).Light }
	near := z.Near(rm.ID)
	return !rm.Dark || len(near) > game.Throng || slices.ContainsFunc(rm.Floor, func(l lying) bool { return isLight(l.Thing) }) ||
		slices.ContainsFunc(near, func(h *game.Hero) bool {
			return slices.ContainsFunc(h.Worn, isLight) || slices.ContainsFunc(h.Pack, isLight)
		})
}

// tally names things, with a count for those that are alike.
func tally(names []string) string {
	return text.List(collapse(names), "and")
}
