package arena

import (
	"strconv"

	"catacomb/internal/event"
	"catacomb/internal/game"
)

// survivalButton returns a Verb.Button that is shown only in Survival.
func survivalButton(label string) func(*game.Zone, *game.Hero) string {
	return func(z *game.Zone, _ *game.Hero) string {
		if z.Spec.Mode == Survival {
			return label
		}
		return ""
	}
}

func attackChoices(z *game.Zone, _ *game.Hero) (choices []event.Choice) {
	for _, m := range z.Monsters {
		if m.Number > 0 {
			choices = append(choices, event.Choice{Label: "Attack " + m.Name, Line: "attack " + strconv.Itoa(m.Number)})
		}
	}
	return choices
}

// unlessFallen wraps a verb so that it refuses a hero who has fallen.
func unlessFallen(do func(*game.Zone, *game.Hero, string)) func(*game.Zone, *game.Hero, string) {
	return func(z *game.Zone, h *game.Hero, argument string) {
		if h.Fallen {
			z.Refuse(h, "You have fallen, and can only watch. Type retire to leave.")
			return
		}
		do(z, h, argument)
	}
}

func attack(z *game.Zone, h *game.Hero, target string) {
	if z.Spec.Mode == Standard {
		chooseTarget(z, h, target)
		return
	}
	getReady(z, h)
}

// unknownWord handles a word that is not a command. In a battle, the word may be an enemy's number or name.
func unknownWord(z *game.Zone, h *game.Hero, word string) {
	if z.Spec.Mode == Standard {
		chooseTarget(z, h, word)
		return
	}
	z.Refuse(h, "The choices are next, auto and retire.")
}

func auto(z *game.Zone, h *game.Hero, _ string) {
	z.MarkStepChanged()
	dataOf(h).Auto = true
	h.Target = 0
	announceReady(z, h)
}

func getReady(z *game.Zone, h *game.Hero) {
	z.MarkStepChanged()
	dataOf(h).Ready = true
	announceReady(z, h)
}

// announceReady tells the party that a hero is ready, if there is anyone to wait for.
func announceReady(z *game.Zone, h *game.Hero) {
	if waiting := heroesNotReady(z); len(waiting) > 0 {
		z.ShowAll(h, Readied{Hero: h.Name, Waiting: game.Names(waiting), Seconds: int(readyWait / game.Second)})
	}
}

// stop cancels a hero's order, and takes them off auto.
func stop(z *game.Zone, h *game.Hero, _ string) {
	z.MarkStepChanged()
	dataOf(h).Auto = false
	dataOf(h).Ready = false
	z.Rules.ShowTurn(z, h)
}

func retire(z *game.Zone, h *game.Hero, _ string) {
	switch {
	case h.Fallen || matchOf(z).Bouts == 0:
		z.Leave(h)
	case z.Spec.Mode == Standard:
		z.Refuse(h, "Nobody retires from a battle that has begun.")
	default:
		endRun(z, h, game.Retired)
	}
}
