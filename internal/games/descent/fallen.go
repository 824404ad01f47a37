package descent

import (
	"fmt"
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
)

// raiseCost is the health that passes from a hero to the friend whom they raise.
const raiseCost = 12

func isStanding(h *game.Hero) bool { return !h.Fallen && h.Health > 0 }

// Fall kills a hero who has no health left, unless a friend is still standing and could raise them.
func (r *rules) Fall(z *game.Zone, h *game.Hero, killer string) {
	if !slices.ContainsFunc(z.Heroes, isStanding) {
		z.Die(h, killer)
		return
	}
	h.Fallen = true
	dataOf(h).Killer = killer
	dataOf(h).WantsToDescend = false
	z.Show(h, Fell{Hero: h.Name})
	z.ShowZone(h, Fell{Hero: h.Name, Room: h.Room})
	z.Ask(h)
}

// endRunsIfAllFallen kills the fallen heroes once nobody is left to raise them.
func endRunsIfAllFallen(z *game.Zone) {
	for len(z.Heroes) > 0 && !slices.ContainsFunc(z.Heroes, isStanding) {
		z.Die(z.Heroes[0], dataOf(z.Heroes[0]).Killer)
	}
}

func fallenBeside(z *game.Zone, h *game.Hero) []*game.Hero {
	return slices.DeleteFunc(z.HeroesIn(h.Room), isStanding)
}

func raiseChoices(z *game.Zone, h *game.Hero) (choices []event.Choice) {
	if len(z.Heroes) > 1 && !h.Fallen && z.Fights.Of(h) == nil {
		for _, friend := range fallenBeside(z, h) {
			choices = append(choices, event.Choices("raise "+friend.Name)...)
		}
	}
	return choices
}

func raise(z *game.Zone, h *game.Hero, name string) {
	if !gear.RequireNoFight(z, h) {
		return
	}
	fallen := fallenBeside(z, h)
	friend := game.HeroNamed(fallen, name)
	if name == "" && len(fallen) > 0 {
		friend = fallen[0]
	}
	switch {
	case friend == nil:
		z.Refuse(h, "No such friend lies fallen here.")
	case h.Health <= raiseCost:
		z.Refuse(h, fmt.Sprintf("Raising takes %d of your health, and you have only %d.", raiseCost, h.Health))
	default:
		revive(z, h, friend)
	}
}

// revive stands a fallen friend up. It costs the hero some health, and the friend half of their gold.
func revive(z *game.Zone, h, friend *game.Hero) {
	z.MarkStepChanged()
	h.Health -= raiseCost
	lost := friend.Gold - friend.Gold/2
	friend.Gold -= lost
	friend.Health = raiseCost
	friend.Fallen = false
	dataOf(friend).Killer = ""
	report := game.ActionReport{Act: "raise", Colour: event.Triumph, Amount: raiseCost, Left: raiseCost}
	z.ShowAction(h.Room, h, friend, report)
	if lost > 0 {
		z.Show(friend, game.Listing{Lines: []string{fmt.Sprintf("It costs you %d gold, and you keep %d.", lost, friend.Gold)}})
		z.Show(h, game.Listing{Lines: []string{fmt.Sprintf("It costs %s %d gold.", friend.Name, lost)}})
	}
	rulesOf(z).arrive(z, friend)
	dataOf(h).turnDue = true
}

// firstFallen returns a fallen hero from anywhere on the floor, or nil.
func firstFallen(z *game.Zone) *game.Hero {
	for _, h := range z.Heroes {
		if h.Fallen {
			return h
		}
	}
	return nil
}
