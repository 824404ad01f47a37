package game

import (
	"slices"

	"catacomb/internal/content"
)

// SetUnseen hides a hero of the zone from everyone else, or shows them again. It tells nobody.
func (o *Occupants) SetUnseen(h *Hero, isUnseen bool) {
	o.forgetUnseen(h)
	h.Unseen = isUnseen
	if isUnseen {
		o.unseen = append(o.unseen, h)
	}
}

func (o *Occupants) forgetUnseen(h *Hero) {
	o.unseen = slices.DeleteFunc(o.unseen, func(other *Hero) bool { return other == h })
}

// IsUnseen reports whether the hero with an ID is in the zone, and unseen.
func (o *Occupants) IsUnseen(id HeroID) bool {
	return slices.ContainsFunc(o.unseen, func(h *Hero) bool { return h.ID == id })
}

// CountSeen counts the heroes in a room of a Crowded zone, apart from any that are hidden from an onlooker.
func (o *Occupants) CountSeen(onlooker *Hero, room content.RoomID) int {
	count := len(o.Near(room))
	for _, h := range o.unseen {
		if h.Room == room && h != onlooker {
			count--
		}
	}
	return count
}

// Seen returns a list without its unseen heroes. It makes a copy only if there are any.
func Seen(heroes []*Hero) []*Hero {
	if !slices.ContainsFunc(heroes, isUnseen) {
		return heroes
	}
	return slices.DeleteFunc(slices.Clone(heroes), isUnseen)
}

func isUnseen(h *Hero) bool { return h != nil && h.Unseen }
