package bot

import (
	"math"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
)

// A fightMemory is what a bot has noticed in this fight.
type fightMemory struct {
	round int
	// steps maps each monster's number to the place in its cycle of moves that the bot expects next.
	steps map[int]int
}

// A move is an order with its target.
type move struct {
	game.Order
	target int
}

func (b *Bot) order(s *game.Status, party []partyMember) string {
	defer func() { b.fight.round++ }()
	if b.Plans {
		return b.plan(s, party)
	}
	threatened := slices.ContainsFunc(s.Enemies, func(m game.FighterView) bool {
		switch m.Intent {
		case content.Heavy:
			return m.Aim == s.Hero
		case content.Sweep:
			return s.Sheet.Breath > 1
		}
		return m.Intent == content.Burst
	})
	if b.Guards && threatened && s.Sheet.Breath > 0 {
		return "guard"
	}
	if s.Health*100 < lowHealthPercent*s.MaxHealth/2 && b.heal(s) != "" {
		return b.heal(s)
	}
	return "attack"
}

// plan simulates the whole fight for each possible order, and returns the line for the order that does best.
func (b *Bot) plan(s *game.Status, party []partyMember) string {
	if b.simulator == nil {
		b.simulator = newSimulator()
	}
	sim := b.simulator
	sim.load(b, s, party)
	best := move{}
	bestScore := math.Inf(-1)
	for _, m := range b.possibleMoves(sim) {
		score := sim.try(m)
		if score > bestScore {
			best = m
			bestScore = score
		}
	}
	// The bot flees from a fight that would cost more than this share of its health.
	const maxLoss = 0.45
	loss := sim.score(sim.heroes) - bestScore
	canFlee := len(sim.heroes) == 1 && sim.monsters.Boss() == nil && !b.fled[s.RoomName] && s.Health > 12
	if canFlee && loss > maxLoss*float64(s.Health) {
		b.fled[s.RoomName] = true
		if slices.ContainsFunc(s.Sheet.Gear, func(has game.ItemView) bool { return has.ID == "smoke-pot" }) {
			return "use smoke pot"
		}
		return "flee"
	}
	return sim.line(best)
}

func (b *Bot) possibleMoves(sim *simulator) (moves []move) {
	me := sim.heroes[sim.me]
	monsters := sim.monsters
	if !b.Targets {
		monsters = game.Monsters{monsters.Target(0)}
	}
	focus := b.bestTarget(me, sim.monsters)
	add := func(order game.Order, e *content.Effect) {
		switch {
		case e.Helps():
			for _, h := range sim.heroes {
				order.Friend = h.ID
				moves = append(moves, move{order, me.Target})
			}
		case e.All:
			moves = append(moves, move{order, focus})
		case e.Harms():
			for _, m := range monsters {
				moves = append(moves, move{order, m.Number})
			}
		}
	}
	add(game.Order{Kind: game.Attack}, &content.Effect{Blow: 100})
	if b.Guards && me.Breath >= me.GuardCost() {
		add(game.Order{Kind: game.Guard}, &content.Effect{Ward: 1})
	}
	for _, id := range me.Skills() {
		if skill := catalog.Skills[id]; b.Skills && me.Breath >= skill.Breath {
			add(game.Order{Kind: game.UseSkill, With: id}, &skill.Effect)
		}
	}
	for i, t := range me.Pack {
		if e := me.Item(t).Use; e != nil && slices.Index(me.Pack, t) == i && (e.Heal == 0 || me.Health < me.MaxHealth) {
			from := len(moves)
			add(game.Order{Kind: game.UseItem, With: t.Kind}, e)
			if e.Helps() {
				// The bot uses its own items only on itself.
				moves = append(moves[:from], moves[from+sim.me])
			}
		}
	}
	return moves
}

// bestTarget returns the number of the monster that does the most harm for the health that it has left.
func (b *Bot) bestTarget(h *game.Hero, monsters game.Monsters) int {
	best := monsters.Target(0)
	bestScore := 0
	for _, m := range monsters {
		score := (m.Attack + 200) * 100 / (m.Health + 3)
		if m.Intent == content.Brace && h.Trait(content.Pierce) == 0 {
			score /= 4
		}
		if b.Targets && score > bestScore {
			best = m
			bestScore = score
		}
	}
	return best.Number
}

// defaultMove returns what a hero is assumed to do in the later rounds of a simulated fight.
func (b *Bot) defaultMove(h *game.Hero, monsters game.Monsters) move {
	focus := b.bestTarget(h, monsters)
	threat := 0
	worst := monsters[0]
	worstThreat := 0
	for _, m := range monsters {
		_, most := combat.DamageRange(m, h)
		threat += most
		if most > worstThreat {
			worst = m
			worstThreat = most
		}
	}
	isDangerous := worstThreat > 0 && combat.IsDangerous(worst)
	if isDangerous && b.Guards && h.Breath >= h.GuardCost() {
		return move{game.Order{Kind: game.Guard}, focus}
	}
	for _, t := range h.Pack {
		if e := h.Item(t).Use; e != nil && e.Heal > 0 && h.Health <= threat+h.Poison+5 && h.Health < h.MaxHealth {
			return move{game.Order{Kind: game.UseItem, With: t.Kind}, focus}
		}
	}
	if b.Skills && h.Breath == h.MaxBreath() && len(monsters) > 1 {
		if skill := catalog.Skills[h.Skills()[0]]; h.Breath >= skill.Breath && monsters.Target(focus).Exposed == 0 {
			return move{game.Order{Kind: game.UseSkill, With: skill.ID}, focus}
		}
	}
	return move{game.Order{Kind: game.Attack}, focus}
}

// line returns the command that a player would type for a move.
func (sim *simulator) line(m move) string {
	whom := strconv.Itoa(m.target)
	if m.Friend != 0 {
		whom = sim.heroes[m.Friend-1].Name
	}
	switch m.Kind {
	case game.UseSkill:
		return m.With + " " + whom
	case game.UseItem:
		return "use " + content.WithoutArticle(catalog.Item(m.With).Name) + " on " + whom
	}
	return string(m.Kind) + " " + whom
}
