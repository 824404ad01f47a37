package realm

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

// A lying is a thing on a floor.
type lying struct {
	game.Thing
	Serial int           `json:"serial,omitempty"` // if a script put it there
	owners []game.HeroID // who alone may take it, until then
	until  game.Tick
}

// claimFor is how long a kill's items are for those who fought.
const claimFor = game.Minute

func (l *lying) isAnothers(z *game.Zone, h *game.Hero) bool {
	return z.Now < l.until && !slices.Contains(l.owners, h.ID)
}

// things returns what is on the floor, but for any whose kind has been edited away.
func (rm *room) things(z *game.Zone) (things []game.Thing) {
	for _, l := range rm.Floor {
		if z.Catalog.Items[l.Kind] != nil {
			things = append(things, l.Thing)
		}
	}
	return things
}

// find returns the place on the floor of such a thing, and one that a hero may take if there is any. Otherwise it is -1.
func (rm *room) find(z *game.Zone, h *game.Hero, t game.Thing) int {
	if i := slices.IndexFunc(rm.Floor, func(l lying) bool { return l.Thing == t && !l.isAnothers(z, h) }); i >= 0 {
		return i
	}
	return slices.IndexFunc(rm.Floor, func(l lying) bool { return l.Thing == t })
}

// lay puts a thing on a floor. A hero may not add to a full one, so only a reset or
// loot can overfill it, and then the oldest thing that does not belong there is lost.
func (g *ground) lay(rm *room, l lying) {
	if i := slices.IndexFunc(rm.Floor, func(l lying) bool { return !l.Placed }); i >= 0 && len(rm.Floor) >= 2*content.MaxThings {
		g.lift(rm, i)
	}
	rm.Floor, rm.scripted = append(rm.Floor, l), nil
	g.placed.count(l.Thing, 1)
}

func (g *ground) lift(rm *room, i int) game.Thing {
	thing := rm.Floor[i].Thing
	rm.Floor, rm.scripted = slices.Delete(rm.Floor, i, i+1), nil
	g.placed.count(thing, -1)
	return moved(thing)
}

// moved is a thing that is no longer where a reset put it.
func moved(t game.Thing) game.Thing {
	var inside []game.Thing
	for _, one := range contents(t) {
		inside = append(inside, moved(one))
	}
	t.Placed = false
	return withContents(t, inside)
}

// A ledger has how many of each kind of item are where resets put them, which is what a limit counts.
// So a key that a hero holds, or has left behind its own door, keeps nobody else from theirs.
type ledger map[string]int

func (l ledger) count(t game.Thing, change int) {
	if t.Placed {
		l[t.Kind] += change
		for _, inside := range contents(t) {
			l.count(inside, change)
		}
	}
}

func newThing(z *game.Zone, kind string) game.Thing {
	thing, item := game.Thing{Kind: kind}, z.Catalog.Item(kind)
	if item.Holds > 0 {
		thing.Bag = new(game.Bag)
	}
	if item.Lid != nil {
		thing = withLatch(thing, item.Lid.Latch)
	}
	return thing
}

// contents can be appended to, without touching the thing.
func contents(t game.Thing) []game.Thing {
	if t.Bag == nil {
		return nil
	}
	return slices.Clip(t.Bag.Things)
}

func latchOf(t game.Thing) content.Latch {
	if t.Bag == nil {
		return content.Open
	}
	return t.Bag.Latch
}

func withContents(t game.Thing, things []game.Thing) game.Thing {
	if len(things) > 0 || len(contents(t)) > 0 {
		t.Bag = &game.Bag{Things: things, Latch: latchOf(t)}
	}
	return t
}

func withLatch(t game.Thing, latch content.Latch) game.Thing {
	t.Bag = &game.Bag{Things: contents(t), Latch: latch}
	return t
}

// bulk counts a thing and all that is in it, and says how many containers deep that goes.
func bulk(t game.Thing) (things, depth int) {
	for _, inside := range contents(t) {
		n, d := bulk(inside)
		things, depth = things+n, max(depth, d)
	}
	if t.Bag != nil {
		depth++
	}
	return things + 1, depth
}
