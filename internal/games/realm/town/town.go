// Package town is the services that a realm's things and monsters give: banks, boards, post offices and inns. It also keeps heroes'
// titles, and shows who leads the realm's rankings. Package verbs calls it.
package town

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
)

// Desks reports whether a hero is beside a postmaster, and whether beside an innkeeper. Their session runs the commands for those.
func Desks(r *actions.Realm, h *game.Hero) (atPost, atInn bool) {
	room := r.Peek(h.Room)
	if room == nil {
		return false, false
	}
	for _, m := range room.Monsters {
		kind := m.Prototype()
		atPost = atPost || kind != nil && kind.Post
		atInn = atInn || kind != nil && kind.Inn
	}
	return atPost, atInn
}

func monsterWho(r *actions.Realm, h *game.Hero, serves func(*content.MonsterKind) bool) *state.Monster {
	monsters := r.Peek(h.Room).Monsters
	if i := slices.IndexFunc(monsters, func(m *state.Monster) bool { return serves(m.Prototype()) }); i >= 0 {
		return monsters[i]
	}
	return nil
}

// Offer tells a hero what a room at the inn would cost.
func Offer(r *actions.Realm, h *game.Hero, _ string) error {
	keeper := monsterWho(r, h, func(kind *content.MonsterKind) bool { return kind.Inn })
	if keeper == nil {
		return actions.Refuse(r, "inn_none")
	}
	r.Show(h, Counter{Words: r.Words.Text("inn_offer", "keeper", keeper.Prototype().Noun()), Choices: choices(r, "rent")})
	return nil
}
