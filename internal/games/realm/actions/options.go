package actions

import (
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/games/realm/state"
)

// This file has what heroes do by themselves, because of their state.Options.

// fleeIfWimpy gives the order to flee for each fighter whose health is below their limit, once the round is over.
func fleeIfWimpy(r *Realm, fighters []*game.Hero) {
	for _, h := range fighters {
		if h.Health >= state.Of(h).Options.Wimpy {
			continue
		}
		r.PostponeFor(h, func() {
			isHeld := slices.ContainsFunc(r.Monsters.In(h.Room), func(m *game.Monster) bool { return m.Prototype().Boss })
			if flee := r.Verb("flee"); flee != nil && state.IsFighting(h) && !isHeld && WayToFlee(r, h) != nil {
				r.Note(h, r.Words.Text("wimpy_flees"))
				flee.Run(r.Zone, h, "")
			}
		})
	}
}

// lootIfWanted has the first victor who wants it take what a slain monster has left, once the round is over.
func lootIfWanted(r *Realm, m *state.Monster, victors []*game.Hero) {
	room := r.Peek(m.Room)
	loot := m.Carries
	var corpse game.Thing
	if i := slices.IndexFunc(room.Floor, isCorpse); i >= 0 && r.Catalog.Rules.Monsters.CorpseSeconds > 0 {
		corpse = room.Floor[i].Thing
		loot = state.Contents(corpse)
	}
	if i := slices.IndexFunc(victors, func(h *game.Hero) bool { return state.Of(h).Options.AutoLoot }); i >= 0 && len(loot) > 0 {
		h := victors[i]
		r.PostponeFor(h, func() { takeLoot(r, h, room, corpse, loot) })
	}
	if i := slices.IndexFunc(victors, func(h *game.Hero) bool { return state.Of(h).Options.AutoSacrifice }); i >= 0 && corpse.ID != 0 {
		h := victors[i]
		r.PostponeFor(h, func() {
			if f := room.OnFloor(corpse.ID); f != nil && len(state.Contents(f.Thing)) == 0 {
				_ = Sacrifice(r, h, corpse) // A hero who has been moved away leaves the corpse.
			}
		})
	}
}

// takeLoot takes things out of a corpse, or off the floor if the corpse is zero.
func takeLoot(r *Realm, h *game.Hero, room *state.Room, corpse game.Thing, loot []game.Thing) {
	var told string
	for _, thing := range r.Known(loot) {
		if h.Room != room.ID || !r.IsPresent(Hero(h)) || !r.HasBudget() {
			return
		}
		var err error
		if corpse.ID != 0 {
			err = TakeOut(r, Hero(h), thing, corpse.ID)
		} else {
			err = Take(r, Hero(h), thing)
		}
		if reason := Explain(r, err); reason != "" && reason != told {
			told = reason
			r.Note(h, reason)
		}
	}
}

// Sacrifice has a hero offer up a corpse in their room, for one coin. Whatever was inside it stays on the floor.
func Sacrifice(r *Realm, h *game.Hero, thing game.Thing) error {
	room := r.Peek(h.Room)
	f := room.OnFloor(thing.ID)
	switch {
	case f == nil:
		return Gone
	case !isCorpse(*f):
		return Refuse(r, "sacrifice_no_corpse")
	}
	if err := r.checkClaim(Hero(h), f); err != nil {
		return err
	}
	r.tellAct(Hero(h), "act_sacrifice", "who", h.Noun(), "item", r.nounOf(thing))
	removeCorpse(r, room, *f)
	if r.Catalog.Rules.Heroes.HasMoney {
		explain(r, h, history.Found, "by a sacrifice", func() { Pay(r, h, 1) })
	}
	return nil
}
