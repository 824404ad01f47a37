package realm

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/orders"
	"catacomb/internal/text"
)

func init() {
	walking := game.Walking("In a realm, so do ne, nw, se, sw, up, down and any word on the Exits line.", verb(move).anytime)
	Game.Add(slices.DeleteFunc(walking, func(v game.Verb) bool { return v.Name == "exits" })...)
	Game.Add(game.Verb{
		Name: "climb", Aliases: []string{"enter"}, Args: "WAY", Group: "Move", When: game.AfterFight, Unlisted: true, Do: verb(enter).atLeisure,
		Help: "Goes through an exit, a door or a portal, by its name, or to a place that the room mentions.",
	}, game.Verb{
		Name: "recall", Group: "Move", When: game.BetweenRounds, Do: verb(recall).atLeisure,
		Help: "Takes you back to where the realm starts. It does not work in a fight.",
		Button: func(z *game.Zone, h *game.Hero) string {
			if h.Aloof && z.Layout.Realm.Travels() && h.Room != z.Layout.Start().ID { // which may have left them far from any way back
				return "Recall"
			}
			return ""
		},
	})
}

// move is also given every word that is no command.
func move(r *rules, z *game.Zone, h *game.Hero, way string) {
	rm := r.room(z, h.Room)
	if way = content.SpellOut(way); rm.Exit(way) == nil {
		way = cmp.Or(storeys[way], way)
	}
	exit := rm.Exit(way)
	switch isWay, fighting := exit != nil || content.DirectionOf(way) != nil, !h.Aloof; {
	case fighting && isWay:
		z.Refuse(h, "You can't walk out of a fight. Type attack, or flee.")
	case fighting && way != "" && orders.Monster(z, h, way) != nil:
		orders.Attack(z, h, way)
	case fighting:
		z.Refuse(h, orders.Unknown(h))
	case !isWay && strings.HasPrefix(way, "to "):
		walk(r, z, h, way)
	case !isWay:
		z.Refuse(h, Game.NoWay)
	case exit == nil:
		z.Refuse(h, "You can't go that way.")
	case rm.latch(exit) != content.Open:
		z.Refuse(h, "The "+exit.Door.Name+" is "+rm.latch(exit).String()+". Type open "+doorWord(rm, exit)+".")
	case mayLeave(z, h, rm, exit):
		z.Changed()
		h.Moves++
		own(h).sparedUntil = 0 // or logging in again would be a way past any guard
		r.stir(z, exit.To)     // before they are there to see it catch up
		z.ShowOthers(h, game.Departure(h, way))
		z.Put(h, exit.To)
		r.Explore(z, h)
	}
}

// enter takes an exit by its word or by its door, and otherwise goes in.
func enter(r *rules, z *game.Zone, h *game.Hero, typed string) {
	rm, way := r.room(z, h.Room), content.SpellOut(text.Fold(content.Bare(cmp.Or(typed, "in"))))
	named := game.Match(game.ParseNoun(way), rm.Exits, func(exit content.Exit) (string, string) {
		if exit.Door == nil {
			return exit.Verb, ""
		}
		return exit.Verb, exit.Door.Name + " " + exit.Door.Keywords
	})
	portals := slices.DeleteFunc(inReach(z, h, rm), func(t game.Thing) bool { return h.Item(t).LeadsTo == "" })
	if portal, found := gear.Find(h, way, portals); found && len(named) == 0 {
		it := content.Definite(h.Item(portal).Name)
		r.carry(z, h, h.Item(portal).LeadsTo, Act{Hero: h.Name, Own: "You step into " + it + ".", Seen: "steps into " + it + "."})
		return
	}
	if exit := cmp.Or(wayByRungs(rm, way), wayToward(h, rm, way)); len(named) == 0 && exit != nil {
		named = append(named, *exit)
	}
	if len(named) == 0 || named[0].Hidden && named[0].Verb != way {
		z.Refuse(h, "You see no such way. Type exits to list them.")
		return
	}
	z.Lead(h, Game.Verb(string(game.Go)), named[0].Verb)
}

var (
	storeys = map[string]string{"upstairs": "up", "downstairs": "down"}
	rungs   = []string{"ladder", "stair", "stairs", "steps"}
)

// wayByRungs returns the exit meant by "the ladder" or "down the stairs", or nil. Up is the likelier.
func wayByRungs(rm *room, typed string) *content.Exit {
	ways := []string{"up", "down"}
	if first, rest := text.CutWord(typed); slices.Contains(ways, first) {
		ways, typed = []string{first}, content.Bare(rest)
	}
	if !slices.Contains(rungs, typed) || !mentions(rm.Description, typed) {
		return nil
	}
	for _, way := range ways {
		if exit := rm.Exit(way); exit != nil && !exit.Hidden {
			return exit
		}
	}
	return nil
}

// wayToward returns the exit to a place that a room's description names, or nil. It gives away no other neighbour.
func wayToward(h *game.Hero, rm *room, typed string) (way *content.Exit) {
	isPlace := placeNamed(typed)
	if !mentions(rm.Description, typed) || isPlace(rm.Room) {
		return nil
	}
	for _, out := range waysOut(h, rm) {
		if exit := rm.Exit(out.Direction); isPlace(exit.Room()) && !exit.Room().Deadly {
			if way != nil {
				return nil
			}
			way = exit
		}
	}
	return way
}

func recall(r *rules, z *game.Zone, h *game.Hero, _ string) {
	if h.Room == z.Layout.Start().ID {
		z.Refuse(h, "You are at the start already.")
		return
	}
	r.carry(z, h, z.Layout.Start().ID, Act{Hero: h.Name, Own: "You shut your eyes, and think of where you began.", Seen: "fades away."})
}

// carry takes a hero to a room by some other way than an exit.
func (r *rules) carry(z *game.Zone, h *game.Hero, to content.RoomID, going Act) {
	z.Changed()
	z.ShowAll(h, going)
	r.stir(z, to)
	z.Put(h, to)
	r.Explore(z, h)
}

// Explore meets whatever is in the room that a hero has come to.
func (r *rules) Explore(z *game.Zone, h *game.Hero) {
	rm, me := r.stir(z, h.Room), own(h)
	me.resting = false
	r.occupancy.move(z, h, rm.Area.ID)
	if number := int32(rm.Number); !me.seen[number] {
		me.seen[number], me.newlySeen = true, append(me.newlySeen, number)
	}
	switch {
	case rm.Deadly && !isBuilding(z, h): // which the start never is
		z.Show(h, Place{Name: rm.Name, Description: rm.Description})
		r.Fall(z, h, "")
		return
	case len(me.route) > 0:
		z.Show(h, Place{Name: rm.Name})
	default:
		showRoom(z, h, rm)
	}
	reach(z, h, content.Visit, string(rm.ID))
	if !r.cueEntry(z, h, rm) {
		meet(z, h, rm)
	}
}
