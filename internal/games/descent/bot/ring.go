package bot

import (
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/games/descent"
)

const (
	tries     = 3  // of each move, with the same dice for all
	maxRounds = 30 // of one
)

// A ring is where a planner imagines a fight. It is a zone of the bot's own,
// with its own dice, and holds only what the party has been shown.
type ring struct {
	combat.Base
	zone *game.Zone
	bot  *Bot

	heroes []*game.Hero // as they stand; a hero's ID is their place here, from 1
	foes   game.Monsters
	me     int
	orders []*move // already given this round
	thrift float64 // how much an item that is kept is worth, in health for each gold of its price

	// Each try works on copies, which are kept here to spare the collector.
	heroCopies []game.Hero
	foeCopies  []game.Monster
}

func newRing() *ring {
	r := &ring{zone: game.New(game.ZoneConfig{Spec: game.Spec{Kind: descent.Kind}})}
	r.zone.Rules = r
	return r
}

func (*ring) ShowTurn(*game.Zone, *game.Hero)                               {}
func (*ring) Question(*game.Zone, *game.Hero) string                        { return "" }
func (*ring) FightOver(*game.Zone, *game.Fight, []*game.Hero, []*game.Hero) {}
func (*ring) Fall(_ *game.Zone, h *game.Hero, _ string)                     { h.Fallen = true }

// set rebuilds a fight from what its heroes can see.
func (r *ring) set(b *Bot, s *game.Status, party []friend) {
	r.bot = b
	r.heroes = nil
	r.foes = nil
	r.orders = nil
	party = slices.DeleteFunc(slices.Clone(party), func(f friend) bool { return f.Health == 0 || f.Room != s.Room })
	for i, f := range party {
		r.heroes = append(r.heroes, r.heroOf(f.Status, i))
		if f.Hero == s.Hero {
			r.me = i
		}
	}
	for i, f := range party {
		r.orders = append(r.orders, r.moveOf(r.heroes[i], f.order))
	}
	steps := make(map[int]int)
	for _, seen := range s.Enemies {
		m := game.NewMonster(catalog.Monsters[seen.Kind], seen.Bulk, 0)
		m.Room = r.heroes[0].Room
		m.Number = seen.Number
		m.Gold = 0
		m.Health = seen.Health
		m.Intent = seen.Intent
		m.MonsterEffects = seen.MonsterEffects
		m.Aim = game.HeroID(1 + slices.IndexFunc(party, func(f friend) bool { return f.Hero == seen.Aim }))
		m.Step = guessStep(m.Prototype().Moves, seen.Intent, b.fight.steps[seen.Number])
		r.foes = append(r.foes, m)
		steps[seen.Number] = m.Step + 1
	}
	b.fight.steps = steps
	switch isBoss := r.foes.Boss() != nil; {
	case isBoss && s.Floor == 9:
		r.thrift = 0
	case isBoss || r.heroes[r.me].IsPackFull():
		r.thrift = 0.12
	default:
		r.thrift = 0.25
	}
}

func (r *ring) heroOf(s *game.Status, place int) *game.Hero {
	h := r.zone.NewHero(game.HeroID(place+1), s.Hero)
	h.SetCalling(catalog, catalog.Callings[s.Sheet.Calling])
	h.GainLevels(s.Sheet.Level)
	h.Worn = nil
	h.Pack = nil
	h.Vigour = s.MaxHealth - h.MaxHealth
	for _, has := range s.Sheet.Gear {
		if thing := (game.Thing{Kind: has.ID}); has.Worn {
			h.Wear(thing)
		} else {
			h.Pack = append(h.Pack, thing)
		}
	}
	h.Health = s.Health
	h.Breath = s.Sheet.Breath
	h.HeroEffects = s.Sheet.HeroEffects
	h.Gold = s.Gold
	for _, m := range s.Enemies {
		if m.Targeted {
			h.Target = m.Number
		}
	}
	return h
}

// moveOf reads back a line that a friend has typed, or gives nil.
func (r *ring) moveOf(h *game.Hero, line string) *move {
	if line == "" {
		return nil
	}
	words := strings.Fields(line)
	m := &move{Order: game.Order{Kind: game.OrderKind(words[0])}, target: h.Target}
	whom := words[len(words)-1]
	if number, err := strconv.Atoi(whom); err == nil {
		m.target = number
	} else {
		m.Friend = game.HeroID(1 + slices.IndexFunc(r.heroes, func(h *game.Hero) bool { return h.Name == whom }))
	}
	if catalog.Skills[words[0]] != nil {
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
func guessStep(moves []content.Move, shown content.Move, expected int) int {
	for step := expected; step < expected+len(moves); step++ {
		if moves[step%len(moves)] == shown {
			return step
		}
	}
	return expected
}

// try returns how well the party comes out of the fight, on average, if the bot starts with a move.
func (r *ring) try(first move) (score float64) {
	for attempt := range tries {
		fight := r.reset(attempt)
		z := r.zone
		if me := z.Heroes[r.me]; first.Kind == game.UseItem && me.Trait(content.QuickHands) > 0 {
			me.Target = first.target
			combat.CarryOut(z, me, first.Order)
			r.fightOn(fight, nil)
		} else {
			r.fightOn(fight, &first)
		}
		score += r.score(z.Heroes)
		for _, m := range z.Monsters {
			score -= float64(m.Health)
		}
	}
	return score / tries
}

func (r *ring) reset(attempt int) *game.Fight {
	z := r.zone
	z.Step(0, game.Input{}) // forgets what the last try showed
	z.Heroes = z.Heroes[:0]
	z.Monsters = z.Monsters[:0]
	r.heroCopies, r.foeCopies = slices.Grow(r.heroCopies[:0], len(r.heroes)), slices.Grow(r.foeCopies[:0], len(r.foes))
	for i, h := range r.heroes {
		r.heroCopies = append(r.heroCopies, *h)
		z.Heroes = append(z.Heroes, &r.heroCopies[i])
	}
	dice := game.Dice(attempt + tries*r.bot.fight.round)
	for i, m := range r.foes {
		r.foeCopies = append(r.foeCopies, *m)
		r.foeCopies[i].Dice = dice.Split()
		z.Monsters = append(z.Monsters, &r.foeCopies[i])
	}
	fight := &game.Fight{Room: r.foes[0].Room, Melee: true, Tactics: true, Brief: true, Round: r.bot.fight.round}
	z.Fights = append(z.Fights[:0], fight)
	return fight
}

func (r *ring) fightOn(fight *game.Fight, first *move) {
	z := r.zone
	for round := 0; round < maxRounds && len(z.Fights) > 0; round++ {
		for i, h := range z.Heroes {
			var m move
			switch {
			case h.Fallen:
				continue
			case round == 0 && i == r.me && first != nil:
				m = *first
			case round == 0 && r.orders[i] != nil:
				m = *r.orders[i]
			default:
				m = r.bot.habit(h, z.Monsters)
			}
			h.Order = m.Order
			h.Target = m.target
		}
		combat.FightRound(z, fight)
	}
}

// score is in health.
func (r *ring) score(heroes []*game.Hero) (score float64) {
	const life, goldPerHealth = 100, 5
	for _, h := range heroes {
		if h.Fallen {
			continue
		}
		score += life + float64(h.Health) + float64(h.Gold)/goldPerHealth + float64(h.Trait(content.Reprieve))*1.1
		for _, t := range h.Pack {
			if item := h.Item(t); item.Use != nil && item.Use.Heal > 0 && r.thrift > 0 {
				score += float64(item.Use.Heal * (100 + h.Trait(content.Thrift)) / 100)
			} else {
				score += r.thrift * float64(item.Price)
			}
		}
	}
	return score
}
