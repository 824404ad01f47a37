package orders

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/noun"
	"catacomb/internal/text"
)

// MonsterNamed returns the monster in a hero's room that their words mean, or nil.
func MonsterNamed(z *game.Zone, h *game.Hero, typed string) *game.Monster {
	identify := func(m *game.Monster) (entity.ID, string) { return m.ID, m.Kind }
	named := noun.MatchEntities(typed, z.Monsters.In(h.Room), identify, func(m *game.Monster) (string, string) {
		return strconv.Itoa(m.Number), text.Fold(m.Name + " " + m.Prototype().Keywords)
	})
	if len(named) == 0 {
		return nil
	}
	return named[0]
}

// chooseTarget makes the monster that a hero names their target, and reports whether it could. With no name it keeps the old target.
func chooseTarget(z *game.Zone, h *game.Hero, typed string) bool {
	if typed == "" {
		return true
	}
	if m := MonsterNamed(z, h, typed); m != nil {
		h.Target = m.Number
		return true
	}
	// The hero may mean a monster that is in the room but not yet in the fight.
	if z.Policy().OptionalFights {
		return combat.RulesOf(z).Provoke(z, h, typed)
	}
	var choices []string
	for _, m := range z.Monsters.In(h.Room) {
		choices = append(choices, fmt.Sprintf("%d (%s)", m.Number, content.WithoutArticle(m.Name)))
	}
	z.Refuse(h, "No monster here is called "+typed+". The choices are "+text.List(choices, "and")+".")
	return false
}

// FriendNamed returns the standing hero in the room whom a hero's words mean, or nil. No words, or a word such as "me", mean the hero.
func FriendNamed(z *game.Zone, h *game.Hero, typed string) *game.Hero {
	company := z.StandingIn
	if z.Fights.Of(h) != nil {
		company = z.FightersIn
	}
	if typed == "" {
		return h
	}
	if friend := game.HeroNamed(company(h.Room), typed); friend != nil {
		return friend
	}
	if slices.Contains([]string{"me", "self", "myself"}, text.Fold(typed)) {
		return h
	}
	return nil
}

// aimEffect points an effect at the friend or the monster that a hero names, and reports whether it could. A stun with no
// named target goes to the first monster that has a dangerous intent.
func aimEffect(z *game.Zone, h *game.Hero, order *game.Order, e *content.Effect, whom string) bool {
	whom = strings.TrimPrefix(strings.TrimPrefix(whom, "on "), "at ")
	friend := FriendNamed(z, h, whom)
	switch {
	case whom == "" && e.Stun && !e.All:
		isDangerous := func(m *game.Monster) bool { return m.Room == h.Room && combat.IsDangerous(m) }
		if i := slices.IndexFunc(z.Monsters, isDangerous); i >= 0 {
			h.Target = z.Monsters[i].Number
		}
	case friend != nil && (e.Helps() || whom == ""):
		order.Friend = friend.ID
	case e.Harms():
		return chooseTarget(z, h, whom)
	default:
		z.Refuse(h, "Nobody called "+whom+" is standing here.")
		return false
	}
	return true
}
