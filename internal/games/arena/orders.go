package arena

import (
	"strconv"

	"catacomb/internal/event"
	"catacomb/internal/game"
)

func inSurvival(label string) func(*game.Zone, *game.Hero) string {
	return func(z *game.Zone, _ *game.Hero) string {
		if z.Spec.Mode == Survival {
			return label
		}
		return ""
	}
}

func attacks(z *game.Zone, _ *game.Hero) (choices []event.Choice) {
	for _, m := range z.Monsters {
		if m.Number > 0 {
			choices = append(choices, event.Choice{Label: "Attack " + m.Name, Line: "attack " + strconv.Itoa(m.Number)})
		}
	}
	return choices
}

// order keeps a verb from those who have fallen.
func order(do func(*game.Zone, *game.Hero, string)) func(*game.Zone, *game.Hero, string) {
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
		aim(z, h, target)
		return
	}
	getReady(z, h)
}

func bareWord(z *game.Zone, h *game.Hero, word string) {
	if z.Spec.Mode == Standard {
		aim(z, h, word)
		return
	}
	z.Refuse(h, "The choices are next, auto and retire.")
}

func auto(z *game.Zone, h *game.Hero, _ string) {
	z.Changed()
	own(h).Auto = true
	h.Target = 0
	callParty(z, h)
}

func getReady(z *game.Zone, h *game.Hero) {
	z.Changed()
	own(h).Ready = true
	callParty(z, h)
}

// callParty tells everyone, if a hero who is ready has anyone to wait for.
func callParty(z *game.Zone, h *game.Hero) {
	if waiting := unready(z); len(waiting) > 0 {
		z.ShowAll(h, Readied{Hero: h.Name, Waiting: game.Names(waiting), Seconds: int(readyWait / game.Second)})
	}
}

func standDown(z *game.Zone, h *game.Hero, _ string) {
	z.Changed()
	own(h).Auto = false
	own(h).Ready = false
	z.Rules.ShowTurn(z, h)
}

func retire(z *game.Zone, h *game.Hero) {
	switch {
	case h.Fallen || contestOf(z).Bouts == 0:
		z.Leave(h)
	case z.Spec.Mode == Standard:
		z.Refuse(h, "Nobody retires from a battle that has begun.")
	default:
		conclude(z, h, game.Retired)
	}
}
