package descent

import (
	"fmt"
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
)

// raisePrice is the health that passes from a hero to the friend whom they raise.
const raisePrice = 12

func isStanding(h *game.Hero) bool { return !h.Fallen && h.Health > 0 }

// Fall is death, unless a friend could yet raise the hero.
func (d *rules) Fall(z *game.Zone, h *game.Hero, killer string) {
	if !slices.ContainsFunc(z.Heroes, isStanding) {
		z.Die(h, killer)
		return
	}
	h.Fallen = true
	own(h).FelledBy = killer
	own(h).Descends = false
	z.Show(h, Fell{Hero: h.Name})
	z.ShowZone(h, Fell{Hero: h.Name, Room: h.Room})
	z.Ask(h)
}

// buryTheFallen ends their runs once nobody is left to raise them.
func buryTheFallen(z *game.Zone) {
	for len(z.Heroes) > 0 && !slices.ContainsFunc(z.Heroes, isStanding) {
		z.Die(z.Heroes[0], own(z.Heroes[0]).FelledBy)
	}
}

func fallenBeside(z *game.Zone, h *game.Hero) []*game.Hero {
	return slices.DeleteFunc(z.HeroesIn(h.Room), isStanding)
}

func raisable(z *game.Zone, h *game.Hero) (choices []event.Choice) {
	if len(z.Heroes) > 1 && !h.Fallen && z.Fights.Of(h) == nil {
		for _, friend := range fallenBeside(z, h) {
			choices = append(choices, event.Choices("raise "+friend.Name)...)
		}
	}
	return choices
}

func raise(z *game.Zone, h *game.Hero, name string) {
	fallen := fallenBeside(z, h)
	friend := game.Named(fallen, name)
	if name == "" && len(fallen) > 0 {
		friend = fallen[0]
	}
	switch {
	case !gear.RequireNoFight(z, h):
	case friend == nil:
		z.Refuse(h, "No such friend lies fallen here.")
	case h.Health <= raisePrice:
		z.Refuse(h, fmt.Sprintf("Raising takes %d of your health, and you have only %d.", raisePrice, h.Health))
	default:
		z.Changed()
		h.Health -= raisePrice
		lost := friend.Gold - friend.Gold/2
		friend.Gold -= lost
		friend.Health = raisePrice
		friend.Fallen = false
		own(friend).FelledBy = ""
		z.ShowAction(h.Room, h, friend, game.ActionReport{Act: "raise", Who: h.Name, Whom: friend.Name, Amount: raisePrice, Left: raisePrice})
		if lost > 0 {
			z.Show(friend, game.Listing{Lines: []string{fmt.Sprintf("It costs you %d gold, and you keep %d.", lost, friend.Gold)}})
			z.Show(h, game.Listing{Lines: []string{fmt.Sprintf("It costs %s %d gold.", friend.Name, lost)}})
		}
		rulesOf(z).arrive(z, friend)
		own(h).turnDue = true
	}
}
