package game

import "slices"

// An adventurer's progress is all their own, so they can change zones in
// mid-run. That lets an absent one be put away without those who play on.

// withdraw takes a hero out with no end to their run.
func (z *Zone) withdraw(h *Hero) {
	z.remove(h)
	z.result.Withdrawn = h
}

// rejoin takes in a hero who has been withdrawn from a zone with the same layout.
func (z *Zone) rejoin(h *Hero) {
	z.changed()
	z.Monsters = slices.DeleteFunc(z.Monsters, func(m *Monster) bool { return m.Room == h.Room })
	z.add(h)
}

// HasRoomFor reports whether a hero of another zone could rejoin in this one,
// and find their room as they left it.
func (z *Zone) HasRoomFor(from *Zone, id HeroID) bool {
	h := from.byID[id]
	return z.Spec.Kind == Adventure && z.Spec == from.Spec && z.Digest == from.Digest &&
		!from.fighting(h) && z.frontMonster(h.Room) == nil
}
