package realm

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

// A dweller is a monster in a room. It is among the zone's Monsters only while it fights.
type dweller struct {
	*game.Monster
	post    *post
	carries []game.Thing // falls when it is slain
	counted ledger       // that has those
	resells []game.Thing // that heroes have sold it, oldest first
	moved   game.Tick

	flags       flags
	hasSetTimer bool
}

// A post is where one monster belongs.
type post struct {
	home    content.RoomID
	kind    string
	dweller *dweller  // wherever it has got to, or nil
	due     game.Tick // when there is next to be one

	isSummoned bool // by a script, so it is none of its room's
}

func (d *dweller) isFighting() bool { return d.Number != 0 }

func (d *dweller) names() (key, words string) {
	kind := d.Creature()
	return content.Bare(kind.Name), kind.Keywords + " " + content.Bare(d.Name)
}

func (g *ground) spawn(z *game.Zone, rm *room, p *post, s *content.Spawn) {
	kind := z.Catalog.Creatures[s.Kind]
	d := &dweller{Monster: game.NewMonster(kind, 0, z.Dice.Split()), post: p, counted: g.placed}
	for _, wanted := range slices.Concat(s.Carries, kind.Loot) {
		if thing, made := g.produce(z, wanted); made {
			d.carries = append(d.carries, thing)
			d.counted.count(thing, 1)
		}
	}
	if shop := kind.ShopIn(rm.ID); shop != nil {
		for _, ware := range shop.SellsOnce {
			d.resells = append(d.resells, game.Thing{Kind: ware})
		}
	}
	d.Room, p.dweller, rm.dwellers = rm.ID, d, append(rm.dwellers, d)
	if rm.stirred != 0 {
		announce(z, rm, text.Capitalize(kind.Name)+" arrives.")
	}
	if kind.Program != nil {
		g.scripts.add(z, cue{owner: d.owner(), handler: content.OnReset})
	}
}

// announce tells a room of a monster's coming or going, if it can be seen.
func announce(z *game.Zone, rm *room, words string) {
	if len(z.Near(rm.ID)) > 0 && isLit(z, rm) {
		z.Changed()
		z.ShowRoom(rm.ID, nil, Stir{words})
	}
}

// remove takes a monster out of the world, and has another come in time. It returns what it carried.
func (g *ground) remove(z *game.Zone, d *dweller) []game.Thing {
	rm := g.rooms[d.Room]
	rm.dwellers = slices.DeleteFunc(rm.dwellers, func(other *dweller) bool { return other == d })
	d.post.dweller, d.post.due = nil, g.rooms[d.post.home].nextReset(z)
	for _, thing := range d.carries {
		d.counted.count(thing, -1)
	}
	g.scripts.forget(d)
	return d.carries
}

// fitDwellers gives a room the posts of the latest edit. A monster that has lost its
// post or its room goes; one that is fighting is left as it is until the fight is over.
func (g *ground) fitDwellers(z *game.Zone, rm *room) {
	old := rm.posts
	rm.posts = make([]*post, len(rm.Monsters))
	for i, s := range rm.Monsters {
		rm.posts[i] = &post{home: rm.ID, kind: s.Kind}
		if j := slices.IndexFunc(old, func(p *post) bool { return p.kind == s.Kind }); j >= 0 {
			rm.posts[i] = old[j]
			old = slices.Delete(old, j, j+1)
			rm.posts[i].due = min(rm.posts[i].due, rm.nextReset(z))
		}
	}
	for _, p := range slices.Concat(old, rm.posts) {
		if d := p.dweller; d != nil && (z.Layout.Room(d.Room) == nil || slices.Contains(old, p) && z.Fights.In(d.Room) == nil) {
			g.remove(z, d)
			p.due = 0
		}
	}
	if z.Fights.In(rm.ID) == nil {
		g.settle(z, rm)
	}
}

// settle leaves a room's monsters ready for their next fight, as today's catalog has them.
func (g *ground) settle(z *game.Zone, rm *room) {
	for _, d := range slices.Clone(rm.dwellers) {
		kind := z.Catalog.Creatures[d.Kind]
		if kind == nil || z.Layout.Room(d.post.home) == nil || !d.post.isSummoned && !slices.Contains(g.rooms[d.post.home].posts, d.post) ||
			!slices.EqualFunc(kind.Loot, d.Creature().Loot, samePlacement) {
			g.remove(z, d)
			d.post.due = 0
			continue
		}
		fresh := game.NewMonster(kind, 0, d.Dice)
		fresh.Health = max(1, fresh.MaxHealth*d.Health/d.MaxHealth)
		fresh.Room, fresh.Stolen, fresh.Cornered, fresh.Step = rm.ID, d.Stolen, d.Cornered, d.Step
		d.Monster = fresh
	}
}

// mayEnter reports whether a monster would take an exit. One that has run finds no sanctuary, or a thief would keep its takings.
func (g *ground) mayEnter(z *game.Zone, d *dweller, rm *room, exit *content.Exit) bool {
	to := exit.Room()
	return rm.latch(exit) == content.Open && !exit.Hidden && to.ID != rm.ID && to.Area == rm.Area && !to.NoWander && !to.Deadly &&
		(!to.Safe || !d.Creature().Aggressive && !d.Cornered) && len(g.room(z, to.ID).dwellers) < content.MaxMonsters
}

// wayOut picks an exit for a monster, or gives nil.
func (g *ground) wayOut(z *game.Zone, d *dweller, rm *room) *content.Exit {
	first := z.Dice.Roll(0, max(0, len(rm.Exits)-1))
	for i := range rm.Exits {
		if exit := &rm.Exits[(first+i)%len(rm.Exits)]; g.mayEnter(z, d, rm, exit) {
			return exit
		}
	}
	return nil
}

func (g *ground) moveDweller(z *game.Zone, d *dweller, from *room, exit *content.Exit) {
	to, name := g.rooms[exit.To], d.Creature().Name
	from.dwellers = slices.DeleteFunc(from.dwellers, func(other *dweller) bool { return other == d })
	d.Room, d.moved, to.dwellers = to.ID, z.Now, append(to.dwellers, d)
	announce(z, from, game.Departure(&game.Hero{Fighter: game.Fighter{Name: the(name)}}, exit.Verb).Text(""))
	arrival := game.Arrived{Hero: text.Capitalize(name)}
	if back := to.WayTo(from.ID); back != nil {
		arrival.From = back.Name
	}
	announce(z, to, arrival.Text(""))
}

// dwellerNamed returns the one in a room that a hero means, or nil. Those that suit come first.
func (rm *room) dwellerNamed(typed string, suits func(*content.Creature) bool) *dweller {
	likely := slices.DeleteFunc(slices.Clone(rm.dwellers), func(d *dweller) bool { return !suits(d.Creature()) })
	if typed == "" || typed == "it" || typed == "him" || typed == "her" || typed == "them" {
		if len(likely) > 0 && !slices.ContainsFunc(likely, func(d *dweller) bool { return d.Kind != likely[0].Kind }) {
			return likely[0]
		}
		return nil
	}
	for _, among := range [][]*dweller{likely, rm.dwellers} {
		if named := game.Match(game.ParseNoun(typed), among, (*dweller).names); len(named) > 0 {
			return named[0]
		}
	}
	return nil
}

func anyCreature(*content.Creature) bool { return true }

// whom is dwellerNamed for a verb, and says why if it finds nobody.
func (g *ground) whom(z *game.Zone, h *game.Hero, verb, typed string, suits func(*content.Creature) bool) *dweller {
	rm := g.room(z, h.Room)
	if d := rm.dwellerNamed(typed, suits); d != nil {
		return d
	}
	var names []string
	for _, d := range rm.dwellers {
		if suits(d.Creature()) && isLit(z, rm) {
			names = append(names, d.Creature().Name)
		}
	}
	switch {
	case typed == "" && names == nil:
		z.Refuse(h, "There is nobody here to "+verb+".")
	case typed == "":
		z.Refuse(h, text.Capitalize(verb)+" which? You see "+tally(names)+".")
	default:
		z.Refuse(h, "You see nobody called "+typed+" here.")
	}
	return nil
}
