package realm

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/text"
)

const (
	maxScriptedItems = 16 // kinds on one hero, or on one floor, that hear speech and verbs
	maxVerbsHere     = 48
)

func init() {
	Game.Add(game.Verb{Name: string(game.Custom), Hidden: true, When: game.AfterFight, Do: verb(customVerb).anytime})
}

func hasScriptedItems(catalog *content.Catalog) bool {
	for _, item := range catalog.Items {
		if item.Program != nil {
			return true
		}
	}
	return false
}

// isScripted reports whether a room or any of its monsters has a script. It is all that a move pays in a realm with none.
func (rm *room) isScripted() bool {
	return rm.Program != nil || slices.ContainsFunc(rm.dwellers, func(d *dweller) bool { return d.Creature().Program != nil })
}

// owners appends a room and its monsters, if they have scripts.
func (rm *room) owners(all []owner) []owner {
	if rm.Program != nil {
		all = append(all, roomOwner(rm.ID))
	}
	for _, d := range rm.dwellers {
		if d.Creature().Program != nil {
			all = append(all, d.owner())
		}
	}
	return all
}

// scriptedKinds are those on a floor. Any change to the floor drops them, and an edit makes them stale.
type scriptedKinds struct {
	kinds   []string
	edition int
}

func appendScripted(z *game.Zone, kinds []string, kind string) []string {
	if len(kinds) < maxScriptedItems && itemOwner(kind).program(z) != nil && !slices.Contains(kinds, kind) {
		return append(kinds, kind)
	}
	return kinds
}

// hearers returns all that hear a hero's speech and verbs: the room, its monsters, what they have, and what is on the floor.
func (g *ground) hearers(z *game.Zone, h *game.Hero, rm *room) []owner {
	all := rm.owners(nil)
	if !g.scripts.onItems {
		return all
	}
	floor, held := rm.scripted, []string(nil)
	if floor == nil || floor.edition != g.edition {
		floor = &scriptedKinds{edition: g.edition}
		rm.scripted = floor
		for i := range rm.Floor {
			floor.kinds = appendScripted(z, floor.kinds, rm.Floor[i].Kind)
		}
	}
	for _, things := range [...][]game.Thing{h.Worn, h.Pack} {
		for i := range things {
			held = appendScripted(z, held, things[i].Kind)
		}
	}
	for _, kind := range held {
		all = append(all, itemOwner(kind))
	}
	for _, kind := range floor.kinds {
		if !slices.Contains(held, kind) {
			all = append(all, itemOwner(kind))
		}
	}
	return all
}

// cueAll reports whether any of some owners will run a handler.
func (g *ground) cueAll(z *game.Zone, owners []owner, handler string, h *game.Hero, detail any) (some bool) {
	for _, o := range owners {
		some = g.scripts.add(z, cue{owner: o, handler: handler, room: h.Room, hero: h.ID, detail: detail}) || some
	}
	return some
}

// cueEntry reports whether scripts are to meet a hero first. If so, the rest of the arrival follows them.
func (g *ground) cueEntry(z *game.Zone, h *game.Hero, rm *room) bool {
	if !rm.isScripted() || !g.cueAll(z, rm.owners(nil), content.OnEnter, h, nil) {
		return false
	}
	g.scripts.cues = append(g.scripts.cues, cue{room: rm.ID, hero: h.ID})
	return true
}

// meet ends an arrival.
func meet(z *game.Zone, h *game.Hero, rm *room) {
	if !ambush(z, h, rm) && !backUp(z, h, rm) {
		z.Ask(h)
	}
}

// cueReset is for a room that has a script. A new or edited one is due at once.
func (g *ground) cueReset(z *game.Zone, rm *room) {
	if rm.ResetFor != rm.Program.Digest || g.occupancy.isDue(z, rm.Area, rm.ResetAt, rm.Area.BusyReset) {
		rm.ResetFor, rm.ResetAt = rm.Program.Digest, rm.nextReset(z)
		g.scripts.add(z, cue{owner: roomOwner(rm.ID), handler: content.OnReset, room: rm.ID})
	}
}

func (r *rules) Hear(z *game.Zone, h *game.Hero, words string) {
	r.cueAll(z, r.hearers(z, h, r.room(z, h.Room)), content.OnSay, h, words)
}

func (r *rules) AfterRound(z *game.Zone, f *game.Fight) {
	if rm := r.rooms[f.Room]; rm.isScripted() && z.Fights.In(f.Room) == f {
		fighters := z.FightersIn(f.Room)
		owners := slices.DeleteFunc(rm.owners(nil), func(o owner) bool { return o.dweller != nil && !o.dweller.isFighting() })
		r.cueAll(z, owners, content.OnRound, fighters[(f.Round-1)%len(fighters)], f.Round)
	}
	r.runCues(z)
}

// cueDeath comes before the monster is removed.
func (r *rules) cueDeath(z *game.Zone, m *game.Monster, victors []*game.Hero) {
	if d := r.dwellerOf(m); d != nil && len(victors) > 0 && m.Creature().Program != nil {
		r.cueAll(z, []owner{d.owner()}, content.OnDeath, victors[0], nil)
	}
}

// consult runs a handler of each owner in turn, until one refuses. It also counts as
// a refusal that the hero is moved or set upon, since their action then makes no sense.
func consult(z *game.Zone, h *game.Hero, owners []owner, handler string, detail any) (all outcome) {
	from, wasAloof := h.Room, h.Aloof
	for _, o := range owners {
		one := call(z, cue{owner: o, handler: handler, room: from, hero: h.ID, detail: detail})
		all.ran, all.acted = all.ran || one.ran, all.acted || one.acted
		if all.refused = one.refused || h.Room != from || h.Aloof != wasAloof || z.Hero(h.ID) != h; all.refused {
			if !all.acted {
				z.Show(h, refusal("Something stops you."))
			}
			break
		}
	}
	return all
}

// mayLeave answers a hero who may not.
func mayLeave(z *game.Zone, h *game.Hero, rm *room, exit *content.Exit) bool {
	r := rulesOf(z)
	if !rm.isScripted() && exit.Room().Program == nil {
		return true
	}
	refused := consult(z, h, rm.owners(nil), content.OnLeave, exit.Verb).refused
	if !refused && len(r.scripts.cues) == 0 { // so that they come to a room that has had its on_reset
		r.room(z, exit.To)
		r.runCues(z)
	}
	if refused || h.Room != rm.ID || !h.Aloof || rm.latch(exit) != content.Open {
		own(h).route = nil
		askUnlessAsked(z, h, rm)
		return false
	}
	return true
}

// askUnlessAsked ends a verb in which a script may have moved the hero, or started a fight.
func askUnlessAsked(z *game.Zone, h *game.Hero, from *room) {
	if z.Hero(h.ID) == h && h.Room == from.ID && (h.Aloof || z.Fights.Of(h).Shown) {
		z.Ask(h)
	}
}

// handle is consult for what is done with a thing. It is also refused if scripts have taken away any of those needed.
func handle(z *game.Zone, h *game.Hero, rm *room, others []owner, handler, kind string, needed ...game.Thing) outcome {
	if z.Catalog.Item(kind).Program != nil {
		others = slices.Insert(others, 0, itemOwner(kind))
	}
	all := consult(z, h, others, handler, itemKind(kind))
	for _, t := range needed {
		if all.acted && !slices.Contains(h.Pack, t) && !slices.Contains(h.Worn, t) && (handler != content.OnTake || rm.find(z, h, t) < 0) {
			all.refused = true
		}
	}
	return all
}

// mayHandle is handle for one of several things, in a verb that asks its own question. What holds the thing may be itself.
func mayHandle(z *game.Zone, h *game.Hero, rm *room, handler string, thing, holder game.Thing) bool {
	switch {
	case h.Room != rm.ID || !h.Aloof: // for an earlier one
		return false
	case handler == content.OnDrop && !slices.Contains(h.Pack, thing) && !slices.Contains(h.Worn, thing),
		handler == content.OnTake && rm.find(z, h, holder) < 0 && !slices.Contains(h.Pack, holder) && !slices.Contains(h.Worn, holder):
		return false
	}
	return !handle(z, h, rm, rm.owners(nil), handler, thing.Kind, holder).refused
}

// mayGive leaves out what its own script will not have given to a hero, and answers if that is everything.
func mayGive(z *game.Zone, h, friend *game.Hero, things []game.Thing) (allowed []game.Thing) {
	r := rulesOf(z)
	rm, before := r.room(z, h.Room), slices.Concat(h.Pack, h.Worn)
	for _, thing := range slices.Clone(things) {
		if !handle(z, h, rm, nil, content.OnGive, thing.Kind).refused {
			allowed = append(allowed, thing)
		}
	}
	if now := slices.Concat(h.Pack, h.Worn); !slices.Equal(before, now) {
		allowed = slices.DeleteFunc(allowed, func(t game.Thing) bool {
			i := slices.Index(now, t)
			if i >= 0 {
				now = slices.Delete(now, i, i+1)
			}
			return i < 0
		})
	}
	if len(allowed) == 0 || !h.Aloof || h.Room != rm.ID || friend.Room != rm.ID {
		askUnlessAsked(z, h, rm)
		return nil
	}
	return allowed
}

// useByScript reports whether scripts have answered. A thing with a use of its own has that too, unless they refuse.
func useByScript(z *game.Zone, h *game.Hero, typed string) bool {
	r := rulesOf(z)
	rm := r.room(z, h.Room)
	if !rm.isScripted() && !r.scripts.onItems {
		return false
	}
	name, _ := game.CutPhrase(typed, "on", "at")
	thing, isHeld := gear.Find(h, name, slices.Concat(h.Pack, h.Worn))
	needed, found := []game.Thing{thing}, isHeld
	if !isHeld && h.Aloof {
		needed = nil
		thing, found = gear.Find(h, name, inSight(z, rm))
	}
	if !found {
		return false
	}
	all := handle(z, h, rm, rm.owners(nil), content.OnUse, thing.Kind, needed...)
	if all.refused || all.acted && (!isHeld || h.Item(thing).Use == nil) {
		askUnlessAsked(z, h, rm)
		return true
	}
	return false
}

// verbsFor returns the builders' own that a hero could use. It wakes no room.
func (g *ground) verbsFor(z *game.Zone, h *game.Hero) (words []string) {
	rm := g.rooms[h.Room]
	if rm == nil || !g.scripts.onItems && !rm.isScripted() {
		return nil
	}
	for _, o := range g.hearers(z, h, rm) {
		for word := range content.VerbsOf(o.program(z)) {
			if words = append(words, word); len(words) == maxVerbsHere {
				return words
			}
		}
	}
	return words
}

// customVerb gives a line to the first script that wants it. If none does, it means what it would with no scripts.
func customVerb(r *rules, z *game.Zone, h *game.Hero, typed string) {
	word, rest := text.CutWord(typed)
	rm := r.room(z, h.Room)
	for _, o := range r.hearers(z, h, rm) {
		if !content.MayBeVerb(word) {
			break
		}
		one := call(z, cue{owner: o, handler: content.OnVerb + word, room: rm.ID, hero: h.ID, detail: rest})
		if one.ran && !one.refused && !one.acted {
			z.Show(h, Note{"Nothing happens."})
		}
		if one.ran && (!one.refused || one.acted) {
			askUnlessAsked(z, h, rm)
			return
		}
	}
	for _, v := range Game.Verbs() {
		if (v.Name == word || slices.Contains(v.Aliases, word)) && v.GivesWay() && h.Aloof {
			v.Do(z, h, rest)
			return
		}
	}
	z.Refuse(h, "Nothing happens.")
}
