package game

import (
	"slices"
	"strconv"
	"strings"
)

const battleEnemies = 3

var (
	champions   = []string{"Brute", "Lancer", "Reaver", "Duelist", "Minotaur", "Ogre", "Pikeman", "Wyvern"}
	targetVerbs = []string{"1", "2", "3"}
)

// stockBattle lines up Standard's enemies to suit the party, until the battle
// begins. It leaves the dice unrolled, so they are the same enemies each time.
func (z *Zone) stockBattle() {
	if z.Spec.Mode != Standard || z.Arena.Bouts > 0 {
		return
	}
	dice, party, left := z.Arena.Dice, len(z.Heroes), slices.Clone(champions)
	z.Monsters = nil
	for number := 1; number <= battleEnemies; number++ {
		i, health := dice.roll(0, len(left)-1), dice.roll(200, 300)*party
		z.Monsters = append(z.Monsters, &Monster{Room: arenaFloor, Number: number, Fighter: Fighter{
			Name: left[i], Health: health, MaxHealth: health,
			Attack: dice.roll(15, 30) * whole * party, Armor: dice.roll(5, 15) * whole,
		}})
		left = slices.Delete(left, i, i+1)
	}
}

// aim takes a living enemy's number or name. Anything else costs no turn.
func (z *Zone) aim(h *Hero, target string) {
	target = strings.TrimPrefix(strings.ToLower(target), "enemy ")
	var choices []string
	for _, m := range z.Monsters {
		if target == strconv.Itoa(m.Number) || target == strings.ToLower(m.Name) || target == "" && len(z.Monsters) == 1 {
			h.Target = m.Number
			z.getReady(h)
			return
		}
		choices = append(choices, "attack "+strconv.Itoa(m.Number)+" ("+m.Name+")")
	}
	z.refuse(h, "The choices are "+List(append(choices, "auto"), "and")+".")
}

func (z *Zone) targets() string {
	numbers := make([]string, len(z.Monsters))
	for i, m := range z.Monsters {
		numbers[i] = strconv.Itoa(m.Number)
	}
	return strings.Join(numbers, ", ")
}

func (z *Zone) battleTurn() {
	fight := z.fightIn(arenaFloor)
	if fight == nil {
		fight = &Fight{Room: arenaFloor, Melee: true, Turns: true}
		z.Fights = append(z.Fights, fight)
	}
	if !z.round(fight) {
		return
	}
	for _, h := range z.Heroes {
		if !h.Auto && !h.Fallen {
			z.showArena(h)
			z.ask(h)
		}
	}
}

// inBattle reports whether the hero is in a fight that waits for their orders.
func (z *Zone) inBattle(h *Hero) bool {
	fight := z.fightIn(h.Room)
	return fight != nil && fight.Turns && !h.Fallen
}
