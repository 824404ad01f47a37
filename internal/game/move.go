package game

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
)

// Departure returns the event for a hero who leaves by a way. If the way is a magic word, the event keeps it secret.
func Departure(h *Hero, way string) Departed {
	if content.DirectionOf(way) == nil {
		way = ""
	}
	return Departed{Hero: h.Name, Direction: way}
}

// MoveHero moves a hero to a room, and tells the heroes who are already there.
func (z *Zone) MoveHero(h *Hero, to content.RoomID) {
	arrival := Arrived{Hero: h.Name}
	if back := z.Layout.Room(to).DirectionTo(h.Room); back != nil {
		arrival.From = back.Name
	}
	z.move(h, to)
	z.ShowOthers(h, arrival)
}

// MoveUnheard moves a hero to a room, and tells nobody.
func (z *Zone) MoveUnheard(h *Hero, to content.RoomID) { z.move(h, to) }

// FindGold gives a hero the pile of gold in their room, unless they have already had it in this run.
func (z *Zone) FindGold(h *Hero, piles []content.Pile) {
	for _, pile := range piles {
		if pile.Room != h.Room || h.Found[pile.Room] {
			continue
		}
		if h.Found == nil {
			h.Found = make(map[content.RoomID]bool)
		}
		h.Found[pile.Room] = true
		h.Gold += pile.Amount
		z.Show(h, FoundGold{Amount: pile.Amount})
	}
}

// ShowOtherHeroes tells a hero who else is here, and who is fighting next door.
func (z *Zone) ShowOtherHeroes(h *Hero) {
	if company := z.company(h, z.Notices, nil); len(company.Heroes) > 0 {
		company.Titles = titlesOf(z, company.Heroes, h.Room)
		z.Show(h, company)
	}
	room := z.Layout.Room(h.Room)
	for _, fight := range z.Fights {
		way := room.DirectionTo(fight.Room)
		if way == nil || fight.Room == h.Room {
			continue
		}
		if fighters := z.combatantsIn(fight.Room); len(fighters) > 0 {
			z.ShowAs(h, event.Bystander, FightHeard{Heroes: Names(fighters), Direction: way.Name})
		}
	}
}

func (z *Zone) combatantsIn(room content.RoomID) []*Hero {
	return slices.DeleteFunc(z.HeroesIn(room), func(h *Hero) bool { return h.Noncombatant })
}

// PlaceHero puts a hero in another room, and tells nobody.
func (o *Occupants) PlaceHero(h *Hero, to content.RoomID) { o.move(h, to) }
