package arena

import (
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/noun"
	"catacomb/internal/text"
)

const battleEnemies = 3

var (
	champions   = []string{"Brute", "Lancer", "Reaver", "Duelist", "Minotaur", "Ogre", "Pikeman", "Wyvern"}
	targetWords = []string{"1", "2", "3"}
)

// stockBattle lines up Standard's enemies to suit the party, until the battle
// begins. It leaves the dice unrolled, so they are the same enemies each time.
func stockBattle(z *game.Zone) {
	if z.Spec.Mode != Standard || contestOf(z).Bouts > 0 {
		return
	}
	dice := contestOf(z).Dice
	party := len(z.Heroes)
	left := slices.Clone(champions)
	z.Monsters = nil
	for number := 1; number <= battleEnemies; number++ {
		i := dice.Roll(0, len(left)-1)
		health := dice.Roll(200, 300) * party
		z.Monsters = append(z.Monsters, &game.Monster{Room: game.Floor, Number: number, Fighter: game.Fighter{
			Name: left[i], Health: health, MaxHealth: health,
			Attack: dice.Roll(15, 30) * game.OnePoint * party, Armor: dice.Roll(5, 15) * game.OnePoint,
		}})
		left = slices.Delete(left, i, i+1)
	}
}

// aim takes a living enemy's number or name. Anything else costs no turn.
func aim(z *game.Zone, h *game.Hero, target string) {
	target = strings.TrimPrefix(strings.ToLower(target), "enemy ")
	named := noun.Match(noun.Parse(target), z.Monsters, func(m *game.Monster) (string, string) { return strconv.Itoa(m.Number), m.Name })
	if target == "" {
		named = z.Monsters
	}
	if len(named) == 1 {
		h.Target = named[0].Number
		getReady(z, h)
		return
	}
	var choices []string
	for _, m := range z.Monsters {
		choices = append(choices, "attack "+strconv.Itoa(m.Number)+" ("+m.Name+")")
	}
	z.Refuse(h, "The choices are "+text.List(append(choices, "auto"), "and")+".")
}

func targets(z *game.Zone) string {
	numbers := make([]string, len(z.Monsters))
	for i, m := range z.Monsters {
		numbers[i] = strconv.Itoa(m.Number)
	}
	return strings.Join(numbers, ", ")
}

func battleTurn(z *game.Zone) {
	fight := z.Fights.In(game.Floor)
	if fight == nil {
		fight = &game.Fight{Room: game.Floor, Melee: true, Turns: true}
		z.Fights = append(z.Fights, fight)
	}
	if !combat.FightRound(z, fight) {
		return
	}
	for _, h := range z.Heroes {
		if !own(h).Auto && !h.Fallen {
			showLineup(z, h)
			z.Ask(h)
		}
	}
}
