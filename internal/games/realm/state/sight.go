package state

import (
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
)

// IsLit reports whether anything in a room can be seen. A crowd is assumed to have a light, to avoid searching every pack.
func (s *State) IsLit(room *Room) bool {
	if dark := s.Catalog.Rules.Sight.Dark; !room.Dark && (dark.IsEmpty() || s.Eval(dark, s.roomContext(room.ID)) == 0) {
		return true
	}
	heroes := s.Near(room.ID)
	if len(heroes) > game.CrowdSize {
		return true
	}
	shinesIfWorn := func(t game.Thing) bool {
		s.Charge(LookupWork)
		item := s.Catalog.Items[t.Kind]
		return item != nil && item.Light && (!item.Burns || !t.IsSpent(item))
	}
	shines := func(t game.Thing) bool { return shinesIfWorn(t) && !s.Catalog.Items[t.Kind].Burns }
	for _, h := range heroes {
		if !h.Unseen && (slices.ContainsFunc(h.Worn, shinesIfWorn) || slices.ContainsFunc(h.Pack, shines)) {
			return true
		}
	}
	return slices.ContainsFunc(room.VisibleFloor(), func(f FloorThing) bool { return shines(f.Thing) })
}

// IsLitFor reports whether a hero or a monster can see a room. They may be blind, or need no light.
func IsLitFor(s *State, who game.Combatant, room *Room) bool {
	if h, isHero := who.(*game.Hero); isHero && h.Unseen {
		return true
	}
	if who.RuleStats().Preventing(ruleset.Seeing) != nil {
		return false
	}
	return s.IsLit(room) || s.Eval(s.Catalog.Rules.Sight.InDark, s.Context(who, nil)) != 0
}

// NoticedMonsters returns the monsters in a room that are not hidden from a hero. The caller must not change the list.
func NoticedMonsters(s *State, h *game.Hero, room *Room) []*Monster {
	if s.Catalog.Rules.Sight.Sees.IsEmpty() {
		return room.Monsters
	}
	return slices.DeleteFunc(slices.Clone(room.Monsters), func(m *Monster) bool { return !s.Notices(h, m.Monster) })
}

// HasValues reports whether a thing has any of the values of items.
func HasValues(s *State, t game.Thing) bool {
	item := s.Catalog.Items[t.Kind]
	return item != nil && (item.Values != nil || t.Own != nil && t.Own.Values != nil)
}

// NoticesThing reports whether a thing on a floor is not hidden from a hero.
func NoticesThing(s *State, h *game.Hero, t game.Thing) bool {
	sees := s.Catalog.Rules.Sight.SeesItem
	if sees.IsEmpty() || !HasValues(s, t) {
		return true
	}
	defer FocusOn(s, t)()
	return s.Holds(sees, s.Context(h, nil))
}
