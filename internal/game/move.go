package game

import "slices"

// moveCost is the health that a step through a catacomb takes.
const moveCost = 2

func (z *Zone) move(h *Hero, verb string) {
	verb, _ = Direction(verb)
	exit := z.exitFor(h, verb)
	if exit == nil {
		z.refuse(h, z.noWay())
		return
	}
	z.changed()
	h.Moves++
	z.showOthers(h, Departed{Hero: h.Name, Direction: verb})
	h.Health = max(0, h.Health-moveCost)
	z.place(h, exit.To)
	if h.Health == 0 {
		z.die(h, "")
		return
	}
	z.arrive(h)
}

func (z *Zone) exitFor(h *Hero, verb string) *Exit {
	exits := z.layout.Room(h.Room).Exits
	for i := range exits {
		if exits[i].Verb == verb {
			return &exits[i]
		}
	}
	return nil
}

func (z *Zone) noWay() string {
	if z.Spec.Kind.IsCatacomb() {
		return "You can't move that way!"
	}
	return "There is nowhere to go from the camp. Type again or play for a game, or help."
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
	case h.Leaving:
		z.leave(h)
	default:
		z.look(h)
	}
}

// A Pile is gold that every hero finds once per run.
type Pile struct {
	Room   RoomID `json:"room"`
	Amount int    `json:"amount"`
}

func (z *Zone) findGold(h *Hero) {
	for _, pile := range z.Piles {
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
