package orders

import (
	"fmt"
	"slices"
	"strconv"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/noun"
	"catacomb/internal/text"
)

// MonsterNamed returns the monster in a hero's room that their words mean, or nil.
func MonsterNamed(z *game.Zone, h *game.Hero, typed string) *game.Monster {
	identify := func(m *game.Monster) (entity.ID, string) { return m.ID, m.Kind }
	typed = noun.Translate(z.Words, typed)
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
		choices = append(choices, fmt.Sprintf("%d (%s)", m.Number, z.Words.Bare(m.Name)))
	}
	z.Refuse(h, z.Words.Text("no_such_enemy", "typed", typed, "choices", z.Words.And(choices)))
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
	if slices.Contains(z.Words.Synonyms("me", "self", "myself"), text.Fold(typed)) {
		return h
	}
	return nil
}

// aimSkill points a skill at the friend or the monster that a hero names, and reports whether it could. A skill that interrupts goes
// by default to the first monster that has a dangerous intent.
func aimSkill(z *game.Zone, h *game.Hero, order *game.Order, s *ruleset.Skill, whom string) bool {
	if word, rest := text.CutWord(whom); rest != "" && slices.Contains(z.Words.Synonyms("on", "at"), text.Fold(word)) {
		whom = rest
	}
	friend := FriendNamed(z, h, whom)
	switch {
	case whom == "" && s.Interrupts && !s.HitsAll:
		isDangerous := func(m *game.Monster) bool { return m.Room == h.Room && combat.IsDangerous(z, m) }
		if i := slices.IndexFunc(z.Monsters, isDangerous); i >= 0 {
			h.Target = z.Monsters[i].Number
		}
	case friend != nil && (s.Helps || whom == ""):
		order.Friend = friend.ID
	case s.Harms:
		return chooseTarget(z, h, whom)
	case s.Protects && MonsterNamed(z, h, whom) != nil:
		// To guard against one monster is to guard against all of them.
	case s.Protects:
		z.Refuse(h, z.Words.Text("no_such_friend_to_protect", "typed", whom, "skill", s.Name))
		return false
	case s.Script != "" || s.TakesWords || !s.Helps && s.ID != "":
		// The skill has no target to choose. Any script makes what it can of the words.
	default:
		z.Refuse(h, z.Words.Text("no_such_friend", "typed", whom))
		return false
	}
	return true
}
