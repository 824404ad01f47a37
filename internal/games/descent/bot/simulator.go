package bot

import (
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/formula"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/games/descent"
)

const (
	// triesPerMove is how many times each move is simulated. Every move is tried with the same dice.
	triesPerMove = 3
	// maxRounds limits the length of one simulated fight.
	maxRounds = 30
)

// A simulator is where a planner tries out a fight. It has a zone and dice of its own, and holds only what the party has
// been shown.
type simulator struct {
	combat.Base
	zone *game.Zone
	bot  *Bot

	// heroes and monsters are the fight as it stands. A hero's ID is their index plus 1.
	heroes   []*game.Hero
	monsters game.Monsters
	// me is the index of the bot's own hero.
	me int
	// orders holds the move that each hero has already given this round, or nil.
	orders []*move
	// itemValue is what an unused item is worth, in health for each gold of its price.
	itemValue float64

	// Each try works on copies. Their memory is reused, so that a try makes little garbage.
	heroCopies    []game.Hero
	monsterCopies []game.Monster
}

func newSimulator() *simulator {
	sim := &simulator{zone: game.New(game.ZoneConfig{Spec: game.Spec{Kind: descent.Kind}})}
	sim.zone.Rules = sim
	return sim
}

func (*simulator) ShowTurn(*game.Zone, *game.Hero)                               {}
func (*simulator) Question(*game.Zone, *game.Hero) string                        { return "" }
func (*simulator) FightOver(*game.Zone, *game.Fight, []*game.Hero, []*game.Hero) {}
func (*simulator) Fall(_ *game.Zone, h *game.Hero, _ string)                     { h.Fallen = true }

// load rebuilds a fight from what its heroes can see.
func (sim *simulator) load(b *Bot, s *game.Status, party []partyMember) {
	sim.bot = b
	sim.heroes = nil
	sim.monsters = nil
	sim.orders = nil
	party = slices.DeleteFunc(slices.Clone(party), func(f partyMember) bool { return f.Health == 0 || f.Room != s.Room })
	for i, f := range party {
		sim.heroes = append(sim.heroes, sim.heroOf(f.Status, i))
		if f.Hero == s.Hero {
			sim.me = i
		}
	}
	for i, f := range party {
		sim.orders = append(sim.orders, sim.moveOf(sim.heroes[i], f.order))
	}
	steps := make(map[int]int)
	for _, seen := range s.Enemies {
		m := game.NewMonster(catalog.Monsters[seen.Kind], seen.PartyBonus, 0)
		m.Room = sim.heroes[0].Room
		m.Number = seen.Number
		m.Gold = 0
		m.Health = seen.Health
		m.Intent = seen.Intent
		m.Stolen = seen.Stolen
		sim.addEffects(m, map[string]int{
			"stunned": formula.Bool(seen.Stunned), "burn": seen.Burn, "exposed": seen.Exposed, "weakened": seen.Weakened, "fury": seen.Fury,
		})
		m.Aim = game.HeroID(1 + slices.IndexFunc(party, func(f partyMember) bool { return f.Hero == seen.Aim }))
		m.MoveCount = guessStep(m.Prototype().Moves, seen.Intent, b.fight.steps[seen.Number])
		sim.monsters = append(sim.monsters, m)
		steps[seen.Number] = m.MoveCount + 1
	}
	b.fight.steps = steps
	isBoss := sim.monsters.Boss() != nil
	switch {
	case isBoss && s.Floor == 9:
		sim.itemValue = 0
	case isBoss || sim.heroes[sim.me].IsPackFull():
		sim.itemValue = 0.12
	default:
		sim.itemValue = 0.25
	}
}

func (sim *simulator) heroOf(s *game.Status, place int) *game.Hero {
	h := sim.zone.NewHero(game.HeroID(place+1), s.Hero)
	h.SetCalling(sim.zone, catalog.Rules.Callings.Get(s.Sheet.Calling))
	h.GainLevels(s.Sheet.Level)
	h.Worn = nil
	h.Pack = nil
	sim.zone.Store(h, vigour, s.MaxHealth-h.MaxHealth)
	for _, has := range s.Sheet.Gear {
		thing := game.Thing{Kind: has.ID}
		if has.Worn {
			h.Wear(thing)
		} else {
			h.Pack = append(h.Pack, thing)
		}
	}
	h.Health = s.Health
	sheet := s.Sheet
	sim.zone.Store(h, breath, sheet.Breath)
	sim.addEffects(h, map[string]int{
		"edge": formula.Bool(sheet.DoubleNext), "guarded": formula.Bool(sheet.Guarded),
		"poison": sheet.Poison, "ward": sheet.Ward, "might": sheet.Might,
	})
	h.Gold = s.Gold
	for _, m := range s.Enemies {
		if m.Targeted {
			h.Target = m.Number
		}
	}
	return h
}

// addEffects puts a fighter under some effects, given the amount of each by its id.
func (sim *simulator) addEffects(who game.Combatant, amounts map[string]int) {
	for _, effect := range catalog.Rules.Effects.All {
		if amount := amounts[effect.ID]; amount != 0 {
			who.RuleStats().AddEffect(effect, ruleset.Active{ID: effect.ID, Amount: amount})
		}
	}
	sim.zone.Retotal(who)
}

// moveOf parses a line that a friend has typed. It returns nil for an empty line.
func (sim *simulator) moveOf(h *game.Hero, line string) *move {
	if line == "" {
		return nil
	}
	words := strings.Fields(line)
	m := &move{Order: game.Order{Kind: game.OrderKind(words[0])}, target: h.Target}
	whom := words[len(words)-1]
	if number, err := strconv.Atoi(whom); err == nil {
		m.target = number
	} else {
		m.Friend = game.HeroID(1 + slices.IndexFunc(sim.heroes, func(h *game.Hero) bool { return h.Name == whom }))
	}
	if catalog.Rules.Skills.Get(words[0]) != nil {
		m.Kind = game.UseSkill
		m.With = words[0]
	}
	for _, t := range h.Pack {
		if strings.HasPrefix(line, "use "+content.WithoutArticle(h.Item(t).Name)) {
			m.With = t.Kind
		}
	}
	return m
}

// guessStep returns the first step, from the one expected, at which a monster would show that move.
func guessStep(moves []string, shown string, expected int) int {
	for step := expected; step < expected+len(moves); step++ {
		if moves[step%len(moves)] == shown {
			return step
		}
	}
	return expected
}

// try returns how well the party comes out of the fight, on average, if the bot starts with a move.
func (sim *simulator) try(first move) (score float64) {
	for attempt := range triesPerMove {
		fight := sim.reset(attempt)
		z := sim.zone
		if me := z.Heroes[sim.me]; first.Kind == game.UseItem && me.Stats.AmountOf("quick_hands") > 0 {
			me.Target = first.target
			combat.CarryOut(z, me, first.Order)
			sim.fightOn(fight, nil)
		} else {
			sim.fightOn(fight, &first)
		}
		score += sim.score(z.Heroes)
		for _, m := range z.Monsters {
			score -= float64(m.Health)
		}
	}
	return score / triesPerMove
}

func (sim *simulator) reset(attempt int) *game.Fight {
	z := sim.zone
	// An empty step discards the events of the last try.
	z.Step(0, game.Input{})
	z.Heroes = z.Heroes[:0]
	z.Monsters = z.Monsters[:0]
	sim.heroCopies = slices.Grow(sim.heroCopies[:0], len(sim.heroes))
	sim.monsterCopies = slices.Grow(sim.monsterCopies[:0], len(sim.monsters))
	for i, h := range sim.heroes {
		sim.heroCopies = append(sim.heroCopies, *h)
		z.Heroes = append(z.Heroes, &sim.heroCopies[i])
	}
	dice := game.Dice(attempt + triesPerMove*sim.bot.fight.round)
	for i, m := range sim.monsters {
		sim.monsterCopies = append(sim.monsterCopies, *m)
		sim.monsterCopies[i].Dice = dice.Split()
		z.Monsters = append(z.Monsters, &sim.monsterCopies[i])
	}
	fight := &game.Fight{Room: sim.monsters[0].Room, Melee: true, Tactics: true, Brief: true, Round: sim.bot.fight.round}
	z.Fights = append(z.Fights[:0], fight)
	return fight
}

func (sim *simulator) fightOn(fight *game.Fight, first *move) {
	z := sim.zone
	for round := 0; round < maxRounds && len(z.Fights) > 0; round++ {
		for i, h := range z.Heroes {
			var m move
			switch {
			case h.Fallen:
				continue
			case round == 0 && i == sim.me && first != nil:
				m = *first
			case round == 0 && sim.orders[i] != nil:
				m = *sim.orders[i]
			default:
				m = sim.defaultMove(h)
			}
			h.Order = m.Order
			h.Target = m.target
		}
		combat.FightRound(z, fight)
	}
}

// score returns how well off the heroes are, measured in health.
func (sim *simulator) score(heroes []*game.Hero) (score float64) {
	const life, goldPerHealth = 100, 5
	for _, h := range heroes {
		if h.Fallen {
			continue
		}
		score += life + float64(h.Health) + float64(h.Gold)/goldPerHealth + float64(h.Stats.AmountOf("reprieve"))*1.1
		for _, t := range h.Pack {
			if item := h.Item(t); item.Use["heal"] > 0 && sim.itemValue > 0 {
				score += float64(item.Use["heal"] * (100 + h.Stats.AmountOf("thrift")) / 100)
			} else {
				score += sim.itemValue * float64(item.Price)
			}
		}
	}
	return score
}
