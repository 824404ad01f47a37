package bot

import (
	"math"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
)

// The bot knows these parts of the Descent's rules by name.
var (
	breath = catalog.Rules.Values.Get("breath")
	vigour = catalog.Rules.Values.Get("vigour")
	guard  = catalog.Rules.Skills.Get("guard")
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
		case "heavy":
			return m.Aim == s.Hero
		case "sweep":
			return s.Sheet.Breath > 1
		}
		return m.Intent == "burst"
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
	add := func(order game.Order, skill *ruleset.Skill) {
		switch {
		case skill.Helps:
			for _, h := range sim.heroes {
				order.Friend = h.ID
				moves = append(moves, move{order, me.Target})
			}
		case skill.HitsAll:
			moves = append(moves, move{order, focus})
		case skill.Harms:
			for _, m := range monsters {
				moves = append(moves, move{order, m.Number})
			}
		}
	}
	add(game.Order{Kind: game.Attack}, &ruleset.Skill{Harms: true})
	for _, skill := range me.Skills() {
		isAllowed := b.Skills
		if skill == guard {
			isAllowed = b.Guards
		}
		if isAllowed && sim.canPay(me, skill) {
			add(game.Order{Kind: game.UseSkill, With: skill.ID}, skill)
		}
	}
	for i, t := range me.Pack {
		if item := me.Item(t); item.Skill != nil && slices.Index(me.Pack, t) == i && (item.Use["heal"] == 0 || me.Health < me.MaxHealth) {
			from := len(moves)
			add(game.Order{Kind: game.UseItem, With: t.Kind}, item.Skill)
			if item.Skill.Helps {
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
		if m.Intent == "brace" && h.Stats.AmountOf("pierce") == 0 {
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
func (sim *simulator) defaultMove(h *game.Hero) move {
	b := sim.bot
	z := sim.zone
	monsters := z.Monsters
	focus := b.bestTarget(h, monsters)
	threat := 0
	worst := monsters[0]
	worstThreat := 0
	for _, m := range monsters {
		_, most := combat.DamageRange(z, m, h)
		threat += most
		if most > worstThreat {
			worst = m
			worstThreat = most
		}
	}
	isDangerous := worstThreat > 0 && combat.IsDangerous(z, worst)
	if isDangerous && b.Guards && sim.canPay(h, guard) {
		return move{game.Order{Kind: game.UseSkill, With: guard.ID}, focus}
	}
	for _, t := range h.Pack {
		if h.Item(t).Use["heal"] > 0 && h.Health <= threat+h.Stats.AmountOf("poison")+5 && h.Health < h.MaxHealth {
			return move{game.Order{Kind: game.UseItem, With: t.Kind}, focus}
		}
	}
	if b.Skills && len(monsters) > 1 && h.Stats.Stored(breath) == z.MaxOf(h, breath) {
		if skill := h.Stats.Calling().Learns[0].Skill; sim.canPay(h, skill) && monsters.Target(focus).Stats.AmountOf("exposed") == 0 {
			return move{game.Order{Kind: game.UseSkill, With: skill.ID}, focus}
		}
	}
	return move{game.Order{Kind: game.Attack}, focus}
}

func (sim *simulator) canPay(h *game.Hero, skill *ruleset.Skill) bool {
	return combat.SkillRefusal(sim.zone, h, skill) == ""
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
