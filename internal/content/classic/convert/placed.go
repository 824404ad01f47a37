package convert

import (
	"regexp"
	"slices"

	"catacomb/internal/content/classic/diku"
)

// In ROM, a copy that an O reset places is worth nothing, so that nobody can sell it after every reset. A price belongs to
// a kind of item here. A kind that also has other copies therefore gets a second kind for the placed ones.

const placedSuffix = "-placed"

var placedID = regexp.MustCompile(`/\d+` + placedSuffix + `$`)

// IsSecondKind reports whether an item only stands in for the placed copies of another, and so is no record of the world.
func IsSecondKind(itemID string) bool { return placedID.MatchString(itemID) }

// reserveSecondKinds makes space for the second kinds, so that adding them moves no object that a reset points to.
func (b *builder) reserveSecondKinds() {
	if !b.isROM {
		return
	}
	count := 0
	for _, a := range b.areas.all {
		for _, reset := range a.file.Resets {
			if reset.Command == 'O' {
				count++
			}
		}
	}
	b.objects.all = slices.Grow(b.objects.all, min(count, len(b.objects.all)))
}

// separatePlacedCopies gives the copies on floors a kind of their own, where there are others that keep their price. A key
// keeps its one kind, since a lock names only one.
func (b *builder) separatePlacedCopies() {
	if !b.isROM {
		return
	}
	isElsewhere := b.kindsOffFloors()
	isKey := b.keyVnums()
	seconds := make(map[*object]*object)
	for i := range b.rooms.all {
		for _, placed := range b.rooms.all[i].items {
			kind := placed.kind
			hasPrice := kind.Cost > 0 || kind.Form == diku.Merc
			switch {
			case !isElsewhere[kind]:
				placed.isWorthless = true
			case hasPrice && !isKey[kind.Vnum] && kind.Wear.Has(canBeTaken):
				if seconds[kind] == nil {
					b.objects.all = append(b.objects.all, *kind)
					seconds[kind] = &b.objects.all[len(b.objects.all)-1]
					seconds[kind].id += placedSuffix
				}
				placed.kind = seconds[kind]
				placed.isWorthless = true
			}
		}
	}
}

// kindsOffFloors returns the kinds that have a copy on a monster or in a container.
func (b *builder) kindsOffFloors() map[*object]bool {
	found := make(map[*object]bool)
	var add func([]*objectCopy)
	add = func(copies []*objectCopy) {
		for _, c := range copies {
			found[c.kind] = true
			add(c.inside)
		}
	}
	for i := range b.rooms.all {
		for _, placed := range b.rooms.all[i].items {
			add(placed.inside)
		}
		for _, s := range b.rooms.all[i].monsters {
			add(s.carries)
		}
	}
	return found
}

func (b *builder) keyVnums() map[int]bool {
	keys := make(map[int]bool)
	for i := range b.rooms.all {
		for _, exit := range b.rooms.all[i].Exits {
			keys[int(exit.Key)] = true
		}
	}
	for i := range b.objects.all {
		if o := &b.objects.all[i]; o.Sort == "container" {
			keys[o.Values[2]] = true
		}
	}
	return keys
}

func (b *builder) clearPlacedPrices() {
	for i := range b.rooms.all {
		for _, placed := range b.rooms.all[i].items {
			if placed.isWorthless {
				placed.kind.made.Price = 0
			}
		}
	}
}
