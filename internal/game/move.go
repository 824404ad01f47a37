package game

import "slices"

// moveCost is the health that a step through a catacomb takes.
const moveCost = 2

func (z *Zone) move(h *Hero, verb string) {
	verb, _ = Direction(verb)
	room := z.layout.Room(h.Room)
	exit := z.exitFor(h, room, verb)
	if exit == nil || verb == Forced {
		exit = z.exitFor(h, room, AnyVerb)
	}
	if exit == nil {
		z.refuse(h, z.Spec.Kind.NoWay())
		return
	}
	z.changed()
	h.Moves++
	if z.Spec.Kind == Adventure {
		z.travel(h, verb, exit.To)
		return
	}
	z.showOthers(h, departure(h, verb))
	h.Health = max(0, h.Health-moveCost)
	z.place(h, exit.To)
	if h.Health == 0 {
		z.die(h, "")
		return
	}
	z.arrive(h)
}

// exitFor returns the first exit with that verb that the hero can take, or nil.
func (z *Zone) exitFor(h *Hero, room *Room, verb string) *Exit {
	for i := range room.Exits {
		if exit := &room.Exits[i]; exit.Verb == verb && (exit.Needs == "" || h.carries(exit.Needs)) {
			return exit
		}
	}
	return nil
}

// NoWay is how a game refuses a move.
func (k Kind) NoWay() string {
	switch {
	case k.IsCatacomb():
		return "You can't move that way!"
	case k == Adventure:
		return "You can't go this way."
	case k == Arena:
		return "That means nothing in the arena. Type help arena for the choices."
	}
	return "There is nowhere to go from the camp. Type again or play for a game, or help."
}

// departure keeps a magic word to the hero who said it.
func departure(h *Hero, verb string) Departed {
	if directionOf(verb) == nil {
		verb = ""
	}
	return Departed{Hero: h.Name, Direction: verb}
}

// place puts a hero in a room, last in the order of arrival, and tells those there.
func (z *Zone) place(h *Hero, to RoomID) {
	arrival := Arrived{Hero: h.Name}
	if back := z.layout.Room(to).wayTo(h.Room); back != nil {
		arrival.From = back.name
	}
	h.Room = to
	i := slices.Index(z.Heroes, h)
	z.Heroes = append(slices.Delete(z.Heroes, i, i+1), h)
	z.showOthers(h, arrival)
}

// arrive meets whatever waits in the hero's room.
func (z *Zone) arrive(h *Hero) {
	if z.frontMonster(h.Room) != nil {
		z.engage(h)
		return
	}
	z.settle(h)
}

// settle gives a hero the run of a room with no monster in it.
func (z *Zone) settle(h *Hero) {
	z.findGold(h)
	switch {
	case z.Spec.Kind.IsCatacomb() && h.Room == z.layout.last().ID:
		escape := Escape{Hero: h.Name, Gold: h.Gold}
		z.show(h, escape)
		z.showZone(h, escape)
		z.finish(h, Escaped)
	case z.hasWon(h):
		z.endAdventure(h, h.Room)
	case h.Leaving:
		z.leave(h)
	default:
		z.turn(h)
	}
}

// A Pile is gold that every hero finds once per run.
type Pile struct {
	Room   RoomID `json:"room"`
	Amount int    `json:"amount"`
}

func (z *Zone) findGold(h *Hero) {
	piles := z.Piles
	if z.Spec.Kind == Adventure {
		piles = z.layout.Piles
	}
	for _, pile := range piles {
		if pile.Room != h.Room || h.Found[pile.Room] {
			continue
		}
		if h.Found == nil {
			h.Found = make(map[RoomID]bool)
		}
		h.Found[pile.Room] = true
		h.Gold += pile.Amount
		z.show(h, FoundGold{Amount: pile.Amount})
	}
}
