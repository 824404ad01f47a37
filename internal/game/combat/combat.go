// Package combat plays the fights of every game. A fight is between all the heroes and all the monsters in one room,
// and is played in rounds. A game embeds Base in its rules, and calls Arrive when a hero comes into a room. Package
// orders decides when each round of a fight with Tactics is played.
package combat

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

// Engage brings a hero into the fight with the monsters in their room. It starts the fight if there is none.
func Engage(z *game.Zone, h *game.Hero) {
	h.Noncombatant = false
	h.HasActed = false
	front := z.Monsters.Front(h.Room)
	RulesOf(z).Confront(z, h, front)
	fight := z.Fights.In(h.Room)
	isNew := fight == nil
	if isNew {
		tactics := z.Catalog != nil
		fight = &game.Fight{Room: h.Room, Tactics: tactics, Melee: tactics, TurnBased: z.Policy().Pauses}
		// Otherwise a hero could strike at once, flee in the first round, and never be struck back.
		fight.MonstersFirst = tactics && z.Catalog.Rules.HasAutomaticFights()
		// A monster that has an intent has fought before. A hero who flees and returns gets no second opening round.
		if front.Intent != "" {
			fight.Round = 1
		}
		z.Fights = append(z.Fights, fight)
		showNeighbours(z, h.Room, game.FightHeard{Heroes: []string{h.Name}})
	}
	if fight.Tactics {
		r := newRound(z, fight)
		r.addHero(h, isNew)
	}
	if isNew && !fight.Tactics && !fight.TurnBased {
		ScheduleRound(z, fight)
	}
}

// Reinforce gives intents to monsters that have just come into a fight with Tactics.
func Reinforce(z *game.Zone, fight *game.Fight) {
	r := newRound(z, fight)
	r.chooseIntents()
	fight.IntentsShown = false
}

// afterHeroRemoved updates a fight with Tactics after a hero has been removed from the zone in the middle of it.
func afterHeroRemoved(z *game.Zone, fight *game.Fight) {
	r := newRound(z, fight)
	if len(r.heroes) == 0 {
		z.Fights.End(fight)
		return
	}
	r.chooseIntents()
	fight.IntentsShown = false
}

// Disengage takes a hero out of their fight, if they are in one, and leaves them in the room. It is for zones that
// have OptionalFights.
func Disengage(z *game.Zone, h *game.Hero) {
	fight := z.Fights.Of(h)
	if fight == nil {
		return
	}
	r := newRound(z, fight)
	r.removeHero(h)
	if r.conclude() {
		r.chooseIntents()
		fight.IntentsShown = false
	}
}

// ScheduleRound schedules the next round for one Pace from now. If the zone has no Pace or the fight is Brief, it fights
// every round at once.
func ScheduleRound(z *game.Zone, fight *game.Fight) {
	if z.Pace > 0 && !fight.Brief {
		z.Timers.Schedule(game.Timer{At: z.Now + z.Pace, Kind: game.RoundTimer, Room: fight.Room})
		return
	}
	for FightRound(z, fight) {
		continue
	}
}

// FightRound plays one round, and reports whether the fight goes on.
func FightRound(z *game.Zone, fight *game.Fight) bool {
	RulesOf(z).BeforeRound(z, fight)
	r := newRound(z, fight)
	return r.play()
}

// CarryOut carries out a hero's order at once, outside any round. The caller must have checked that the order is possible.
func CarryOut(z *game.Zone, h *game.Hero, order game.Order) {
	r := roundFor(z, h)
	if friend := z.Hero(order.Friend); r.isPeaceful && friend != nil && !slices.Contains(r.heroes, friend) {
		r.heroes = append(r.heroes, friend)
	}
	r.carryOut(h, order)
	if !r.isPeaceful {
		r.conclude()
		r.fight.IntentsShown = false
	}
}

// roundFor returns a round in which something can happen to a hero at once. If they are in no fight, it has only them and their
// group, and no monsters.
func roundFor(z *game.Zone, h *game.Hero) round {
	if fight := z.Fights.Of(h); fight != nil {
		return newRound(z, fight)
	}
	r := peacefulRound(z, h.Room, h)
	for _, member := range z.Group(h) {
		if member != h && member.Room == h.Room && !member.Fallen {
			r.heroes = append(r.heroes, member)
		}
	}
	return r
}

func newRound(z *game.Zone, fight *game.Fight) round {
	r := round{zone: z, fight: fight, heroes: z.FightersIn(fight.Room)}
	for _, h := range r.heroes {
		z.HeroChanged(h)
	}
	r.fought = r.heroes
	if fight.Melee {
		r.monsters = z.Monsters.In(fight.Room)
	} else {
		r.monsters = game.Monsters{z.Monsters.Front(fight.Room)}
	}
	z.Charge(len(r.heroes) * len(r.monsters))
	return r
}

// Arrive starts a fight if a monster waits in the hero's room, and otherwise lets the hero explore.
func Arrive(z *game.Zone, h *game.Hero) {
	if !h.Noncombatant && z.Monsters.Front(h.Room) != nil {
		Engage(z, h)
		return
	}
	RulesOf(z).Explore(z, h)
}

// showNeighbours tells the heroes in each room with an exit to source that they hear a fight in that direction.
func showNeighbours(z *game.Zone, source content.RoomID, heard game.FightHeard) {
	told := []content.RoomID{source}
	listeners := z.Heroes
	// A crowded zone has too many heroes to search, so one hero stands for each room that source leads to.
	if z.Policy().Crowded {
		listeners = nil
		for _, exit := range z.Layout.Room(source).Exits {
			near := z.Near(exit.To)
			listeners = append(listeners, near[:min(1, len(near))]...)
		}
	}
	for _, h := range listeners {
		if slices.Contains(told, h.Room) {
			continue
		}
		told = append(told, h.Room)
		if way := z.Layout.Room(h.Room).DirectionTo(source); way != nil {
			heard.Direction = way.Name
			z.ShowRoom(h.Room, nil, heard)
		}
	}
}

// plainDamage is the damage of a blow in a game with no Catalog: force * 100 / (100 + armor), in whole points.
// It rounds to the nearest point, and is at least 1.
func plainDamage(force, armor int) int {
	defence := 100*game.OnePoint + armor
	return max(1, (force*100+defence/2)/defence)
}

// Remove takes a monster out of its fight, with no reward. It must not be called in the middle of a round.
func Remove(z *game.Zone, m *game.Monster) {
	fight := z.Fights.In(m.Room)
	z.Monsters = slices.DeleteFunc(z.Monsters, func(other *game.Monster) bool { return other == m })
	if fight == nil {
		return
	}
	r := newRound(z, fight)
	if r.conclude() {
		Reinforce(z, fight)
	}
}
