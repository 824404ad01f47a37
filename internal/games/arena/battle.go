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
	battleEnemyNames = []string{"Brute", "Lancer", "Reaver", "Duelist", "Minotaur", "Ogre", "Pikeman", "Wyvern"}
	targetWords      = []string{"1", "2", "3"}
)

// spawnBattleEnemies makes the enemies of a Standard battle to suit the size of the party, until the battle begins. It
// rolls a copy of the dice, so each call chooses the same enemies.
func spawnBattleEnemies(z *game.Zone) {
	if z.Spec.Mode != Standard || matchOf(z).Bouts > 0 {
		return
	}
	dice := matchOf(z).Dice
	party := len(z.Heroes)
	unusedNames := slices.Clone(battleEnemyNames)
	z.Monsters = nil
	for number := 1; number <= battleEnemies; number++ {
		i := dice.Roll(0, len(unusedNames)-1)
		health := dice.Roll(200, 300) * party
		attack := dice.Roll(15, 30) * game.OnePoint * party
		armor := dice.Roll(5, 15) * game.OnePoint
		fighter := game.Fighter{Name: unusedNames[i], Health: health, MaxHealth: health, Attack: attack, Armor: armor}
		z.Monsters = append(z.Monsters, &game.Monster{Fighter: fighter, Room: game.OnlyRoom, Number: number})
		unusedNames = slices.Delete(unusedNames, i, i+1)
	}
}

// chooseTarget orders an attack on a living enemy, given by number or name. Any other target is refused, and costs no
// turn.
func chooseTarget(z *game.Zone, h *game.Hero, target string) {
	target = strings.TrimPrefix(strings.ToLower(target), "enemy ")
	named := noun.Match(noun.Parse(target), z.Monsters, enemyNames)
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

func enemyNames(m *game.Monster) (number, name string) { return strconv.Itoa(m.Number), m.Name }

func targetNumbers(z *game.Zone) string {
	numbers := make([]string, len(z.Monsters))
	for i, m := range z.Monsters {
		numbers[i] = strconv.Itoa(m.Number)
	}
	return strings.Join(numbers, ", ")
}

// battleTurn fights one turn of the Standard battle. If the battle goes on, it asks for the next orders.
func battleTurn(z *game.Zone) {
	fight := z.Fights.In(game.OnlyRoom)
	if fight == nil {
		fight = &game.Fight{Room: game.OnlyRoom, Melee: true, TurnBased: true}
		z.Fights = append(z.Fights, fight)
	}
	if !combat.FightRound(z, fight) {
		return
	}
	for _, h := range z.Heroes {
		if !dataOf(h).Auto && !h.Fallen {
			showLineup(z, h)
			z.Ask(h)
		}
	}
}
