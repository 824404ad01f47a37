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
	steps map[int]int // how far through its moves each monster was, by its number
}

// A move is an order with its target.
type move struct {
	game.Order
	target int
}

func (b *Bot) order(s *game.Status, party []friend) string {
	defer func() { b.fight.round++ }()
	if b.Plans {
		return b.plan(s, party)
	}
	threatened := slices.ContainsFunc(s.Enemies, func(m game.FighterView) bool {
		return m.Intent == content.Heavy && m.Aim == s.Hero || m.Intent == content.Burst || m.Intent == content.Sweep && s.Sheet.Breath > 1
	})
	if b.Guards && threatened && s.Sheet.Breath > 0 {
		return "guard"
	}
	if s.Health*100 < lowHealth*s.MaxHealth/2 && b.mend(s) != "" {
		return b.mend(s)
	}
	return "attack"
}

// plan fights each possible order out to the end, in its head, and gives the one that does best.
func (b *Bot) plan(s *game.Status, party []friend) string {
	if b.ring == nil {
		b.ring = newRing()
	}
	r := b.ring
	r.set(b, s, party)
	best := move{}
	bestScore := math.Inf(-1)
	for _, m := range b.moves(r) {
		if score := r.try(m); score > bestScore {
			best = m
			bestScore = score
		}
	}
	const tooDear = 0.45 // of its health
	if loss := r.score(r.heroes) - bestScore; len(r.heroes) == 1 && loss > tooDear*float64(s.Health) && r.foes.Boss() == nil && !b.fled[s.RoomName] && s.Health > 12 {
		b.fled[s.RoomName] = true
		if slices.ContainsFunc(s.Sheet.Gear, func(has game.ItemView) bool { return has.ID == "smoke-pot" }) {
			return "use smoke pot"
		}
		return "flee"
	}
	return r.line(best)
}

func (b *Bot) moves(r *ring) (moves []move) {
	me := r.heroes[r.me]
	foes := r.foes
	if !b.Targets {
		foes = game.Monsters{foes.Target(0)}
	}
	focus := b.focus(me, r.foes)
	add := func(order game.Order, e *content.Effect) {
		switch {
		case e.Helps():
			for _, h := range r.heroes {
				order.Friend = h.ID
				moves = append(moves, move{order, me.Target})
			}
		case e.All:
			moves = append(moves, move{order, focus})
		case e.Harms():
			for _, m := range foes {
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
			if e.Helps() { // its own are for itself
				moves = append(moves[:from], moves[from+r.me])
			}
		}
	}
	return moves
}

// focus is the monster that does most harm for the health that it has left.
func (b *Bot) focus(h *game.Hero, foes game.Monsters) int {
	best := foes.Target(0)
	bestScore := 0
	for _, m := range foes {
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

// habit is what a planner expects that it would do in later rounds.
func (b *Bot) habit(h *game.Hero, foes game.Monsters) move {
	focus := b.focus(h, foes)
	threat := 0
	worst := foes[0]
	worstThreat := 0
	for _, m := range foes {
		_, most := combat.Threat(m, h)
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
	if b.Skills && h.Breath == h.MaxBreath() && len(foes) > 1 {
		if skill := catalog.Skills[h.Skills()[0]]; h.Breath >= skill.Breath && foes.Target(focus).Exposed == 0 {
			return move{game.Order{Kind: game.UseSkill, With: skill.ID}, focus}
		}
	}
	return move{game.Order{Kind: game.Attack}, focus}
}

// line is a move as it is typed.
func (r *ring) line(m move) string {
	whom := strconv.Itoa(m.target)
	if m.Friend != 0 {
		whom = r.heroes[m.Friend-1].Name
	}
	switch m.Kind {
	case game.UseSkill:
		return m.With + " " + whom
	case game.UseItem:
		return "use " + content.WithoutArticle(catalog.Item(m.With).Name) + " on " + whom
	}
	return string(m.Kind) + " " + whom
}
