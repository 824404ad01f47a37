package realm

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/text"
)

func init() {
	for _, v := range []struct{ name, help string }{
		{"open", "Opens a door or a container, and first unlocks it if you have the key."},
		{"close", "Closes a door or a container."},
		{"unlock", "Unlocks a door or a container, if you have the key. You keep the key."},
		{"lock", "Closes and locks a door or a container, if you have the key."},
	} {
		do := func(r *rules, z *game.Zone, h *game.Hero, typed string) { r.work(z, h, v.name, typed) }
		entry := game.Verb{Name: v.name, Args: "THING", Group: "Things", When: game.AfterFight, Do: verb(do).atLeisure, Help: v.help}
		switch v.name {
		case "open":
			entry.Targets = shutDoors
		case "close":
			entry.Aliases = []string{"shut"}
		}
		Game.Add(entry)
	}
}

// latch also answers for a room that has no state yet.
func (rm *room) latch(exit *content.Exit) content.Latch {
	if exit.Door == nil {
		return content.Open
	}
	if rm != nil {
		if latch, changed := rm.Latches[exit.Verb]; changed {
			return latch
		}
	}
	return exit.Door.Latch
}

// otherSide returns the door that leads straight back, or nil.
func otherSide(from *content.Room, exit *content.Exit) (back *content.Exit) {
	way := content.DirectionOf(exit.Verb)
	for i := range exit.Room().Exits {
		other := &exit.Room().Exits[i]
		if other.To != from.ID || other.Door == nil || other == exit {
			continue
		}
		if facing := content.DirectionOf(other.Verb); back == nil || way != nil && facing != nil && facing.Down == -way.Down && facing.Right == -way.Right {
			back = other
		}
	}
	return back
}

func (rm *room) setLatch(z *game.Zone, exit *content.Exit, latch content.Latch) {
	if rm.Latches == nil {
		rm.Latches = make(map[string]content.Latch)
	}
	rm.Latches[exit.Verb], rm.RelatchAt = latch, rm.nextReset(z)
}

// relatch puts doors back as they belong, on both sides, but never with a hero beside one.
func (g *ground) relatch(z *game.Zone, rm *room) {
	if len(z.Near(rm.ID)) > 0 {
		return
	}
	for i := range rm.Exits {
		if exit := &rm.Exits[i]; exit.Door != nil && len(z.Near(exit.To)) == 0 {
			delete(rm.Latches, exit.Verb)
			if back := otherSide(rm.Room, exit); back != nil {
				delete(g.fixtureOf(exit.To).Latches, back.Verb)
			}
		}
	}
	if !slices.ContainsFunc(rm.Exits, func(exit content.Exit) bool { _, changed := rm.Latches[exit.Verb]; return changed && exit.Door != nil }) {
		rm.Latches, rm.RelatchAt = nil, 0
	}
}

// fixtureOf does not wake a room.
func (g *ground) fixtureOf(id content.RoomID) *fixture {
	if rm := g.rooms[id]; rm != nil {
		return &rm.fixture
	} else if kept := g.kept[id]; kept != nil {
		return kept
	}
	return new(fixture)
}

// A closure is a door or a lid that a hero can reach.
type closure struct {
	*content.Door
	key, words string // by which it is named
	title      string
	latch      content.Latch
	set        func(content.Latch)
}

func (g *ground) door(z *game.Zone, rm *room, exit *content.Exit) closure {
	return closure{exit.Door, exit.Door.Name, exit.Verb + " door " + exit.Door.Keywords, "the " + exit.Door.Name, rm.latch(exit), func(latch content.Latch) {
		before := rm.latch(exit)
		if back := otherSide(rm.Room, exit); back != nil {
			far := g.room(z, exit.To)
			far.setLatch(z, back, latch)
			if (before == content.Open) != (latch == content.Open) {
				z.ShowRoom(far.ID, nil, Stir{"The " + back.Door.Name + " is " + map[bool]string{true: "opened", false: "closed"}[latch == content.Open] + " from the other side."})
			}
		}
		rm.setLatch(z, exit, latch)
	}}
}

func (g *ground) closures(z *game.Zone, h *game.Hero, rm *room) (all []closure) {
	for i := range rm.Exits {
		if exit := &rm.Exits[i]; exit.Door != nil {
			all = append(all, g.door(z, rm, exit))
		}
	}
	for _, thing := range inReach(z, h, rm) {
		if item := h.Item(thing); item.Lid != nil {
			key, words := item.Names()
			all = append(all, closure{item.Lid, key, words + " " + item.Lid.Name, content.Definite(item.Name), latchOf(thing), func(latch content.Latch) {
				changed := withLatch(thing, latch)
				g.replace(z, h, rm, thing, changed)
				thing = changed
			}})
		}
	}
	return all
}

func hasKey(h *game.Hero, door *content.Door) bool {
	var isKey func(t game.Thing) bool
	isKey = func(t game.Thing) bool {
		return t.Kind == door.Key || latchOf(t) == content.Open && slices.ContainsFunc(contents(t), isKey)
	}
	return slices.ContainsFunc(h.Pack, isKey) || slices.ContainsFunc(h.Worn, isKey)
}

// work carries out any of the four verbs, on the likeliest thing of that name.
func (g *ground) work(z *game.Zone, h *game.Hero, verb, typed string) {
	rm := g.room(z, h.Room)
	typed, _ = game.CutPhrase(typed, "with", "using")
	all, needsIt := g.closures(z, h, rm), func(c closure) bool {
		return map[string]bool{"open": c.latch != content.Open, "close": c.latch == content.Open, "unlock": c.latch == content.Locked, "lock": c.latch != content.Locked}[verb]
	}
	slices.SortStableFunc(all, func(a, b closure) int { return rank(needsIt(a)) - rank(needsIt(b)) })
	named := game.Match(game.ParseNoun(content.SpellOut(text.Fold(typed))), all, func(c closure) (string, string) { return c.key, c.words })
	if (typed == "" || typed == "it") && len(all) == 1 {
		named = all
	}
	_, isThing := gear.Find(h, typed, inReach(z, h, rm))
	switch {
	case len(named) > 0:
		if turnLatch(z, h, verb, named[0]) && verb == "open" {
			if thing, found := gear.Find(h, named[0].key, inReach(z, h, rm)); found && h.Item(thing).Lid == named[0].Door {
				z.Show(h, Note{describeContents(z, thing)})
			}
		}
		z.Ask(h)
	case typed == "":
		z.Refuse(h, text.Capitalize(verb)+" what?")
	case isThing:
		z.Refuse(h, "That does not "+verb+".")
	default:
		z.Refuse(h, "You see nothing called "+typed+" to "+verb+".")
	}
}

func rank(first bool) int {
	if first {
		return 0
	}
	return 1
}

// turnLatch reports whether the closure has changed, and tells the hero why if not.
func turnLatch(z *game.Zone, h *game.Hero, verb string, c closure) bool {
	it := text.Capitalize(c.title)
	refuse := func(reason string) bool {
		z.Show(h, refusal(reason))
		return false
	}
	do := func(verb, how string, latch content.Latch) {
		z.Changed()
		c.set(latch)
		z.ShowAll(h, Act{Hero: h.Name, Own: "You " + verb + " " + c.title + how + ".", Seen: verb + "s " + c.title + "."})
	}
	withKey, usesKey := " with "+content.Definite(z.Catalog.Item(c.Key).Name), verb == "lock" || c.latch == content.Locked && verb != "close"
	switch {
	case verb == "open" && c.latch == content.Open, verb == "close" && c.latch != content.Open, verb == "lock" && c.latch == content.Locked:
		return refuse(it + " is " + c.latch.String() + " already.")
	case verb == "unlock" && c.latch != content.Locked:
		return refuse(it + " is not locked.")
	case verb == "lock" && c.Key == "":
		return refuse(it + " has no lock.")
	case usesKey && !hasKey(h, c.Door) && verb == "lock":
		return refuse("You do not have the key to " + c.title + ".")
	case usesKey && !hasKey(h, c.Door):
		return refuse(it + " is locked, and you do not have the key.")
	case verb == "lock":
		do("lock", withKey, content.Locked)
	case verb == "close":
		do("close", "", content.Closed)
	case verb == "unlock":
		do("unlock", withKey, content.Closed)
	case usesKey:
		z.Show(h, Note{it + " is locked, so you unlock it" + withKey + "."})
		fallthrough
	default:
		do("open", "", content.Open)
	}
	return true
}

func (g *ground) openDoor(z *game.Zone, h *game.Hero, rm *room, exit *content.Exit) bool {
	return turnLatch(z, h, "open", g.door(z, rm, exit))
}

// doorWord returns what tells a door from the room's others.
func doorWord(rm *room, exit *content.Exit) string {
	for i := range rm.Exits {
		if other := &rm.Exits[i]; other != exit && other.Door != nil && other.Door.Name == exit.Door.Name {
			return exit.Verb
		}
	}
	return exit.Door.Name
}
