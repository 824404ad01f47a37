package history

import (
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/games/realm/state"
)

// holdings are a hero's things, pets and coins at one moment. They share the hero's lists, which are never changed in place.
type holdings struct {
	// things starts with what is worn.
	things              [4][]game.Thing
	pets                game.Monsters
	missingPets         []state.PetRecord
	coins, bank, robbed int
	// petAssets has the pets as they were when their list last changed. A pet itself has no health or time left once it is lost.
	petAssets []Asset
}

// holdingsOf returns what a hero has now. It reuses what it can of their earlier holdings.
func holdingsOf(h *game.Hero, old *holdings) holdings {
	c := state.Of(h)
	now := holdings{
		things: [...][]game.Thing{h.Worn, h.Pack, c.Overflow, c.Missing},
		pets:   h.Pets, missingPets: c.MissingPets, petAssets: old.petAssets,
		coins: h.Gold, bank: c.Balance, robbed: h.Robbed,
	}
	if !old.hasSamePets(&now) {
		now.petAssets = petAssets(h)
	}
	return now
}

// isSameList reports whether two slices are the very same list, which takes no time.
func isSameList[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

func (old *holdings) hasSamePets(now *holdings) bool {
	return isSameList(old.pets, now.pets) && isSameList(old.missingPets, now.missingPets)
}

func (old *holdings) isSame(now *holdings) bool {
	for i := range old.things {
		if !isSameList(old.things[i], now.things[i]) {
			return false
		}
	}
	return old.coins == now.coins && old.bank == now.bank && old.robbed == now.robbed && old.hasSamePets(now)
}

// changeTo returns what has been gained and lost. A thing that has only been worn or put in the hero's own bag is neither.
func (old *holdings) changeTo(s *state.State, now *holdings) *Change {
	var before, after []Asset
	for i := range old.things {
		was, is := withoutSharedEnds(old.things[i], now.things[i])
		before = appendThings(before, s, was, i == 0)
		after = appendThings(after, s, is, i == 0)
	}
	if !old.hasSamePets(now) {
		before = append(before, old.petAssets...)
		after = append(after, now.petAssets...)
	}
	c := &Change{Lost: notIn(before, after), Coins: now.coins - old.coins, Bank: now.bank - old.bank}
	for _, a := range notIn(after, before) {
		c.Gained = append(c.Gained, Asset{ID: a.ID, Name: a.Name})
	}
	return c
}

// withoutSharedEnds cuts off what two lists both start with and both end with.
func withoutSharedEnds(a, b []game.Thing) (restOfA, restOfB []game.Thing) {
	if shared := min(len(a), len(b)); isSameList(a[:shared], b[:shared]) {
		return a[shared:], b[shared:]
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return a, b
}

func notIn(assets, others []Asset) (rest []Asset) {
	isOther := make(map[entity.ID]bool, len(others))
	for _, a := range others {
		isOther[a.ID] = true
	}
	for _, a := range assets {
		if !isOther[a.ID] {
			rest = append(rest, a)
		}
	}
	return rest
}

func assetsOf(s *state.State, h *game.Hero) (assets []Asset) {
	held := holdingsOf(h, new(holdings))
	for i, things := range held.things {
		assets = appendThings(assets, s, things, i == 0)
	}
	return append(assets, held.petAssets...)
}

func appendThings(assets []Asset, s *state.State, things []game.Thing, areWorn bool) []Asset {
	for _, t := range things {
		assets = append(assets, Asset{ID: t.ID, Name: NameOf(s, t), Thing: state.WithContents(t, nil), IsWorn: areWorn})
		assets = appendThings(assets, s, state.Contents(t), false)
	}
	return assets
}

// NameOf returns the name of a thing, or the ID of its kind if an edit has removed that.
func NameOf(s *state.State, t game.Thing) string {
	if t.Own != nil && t.Own.Name != "" {
		return t.Own.Name
	}
	if item := s.Catalog.Items[t.Kind]; item != nil {
		return item.Noun().Text
	}
	return t.Kind
}

func petAssets(h *game.Hero) (assets []Asset) {
	for i, record := range state.PetRecords(h) {
		name := record.Kind
		if i < len(h.Pets) {
			name = h.Pets[i].Prototype().Noun().Text
			record.Health = h.Pets[i].MaxHealth
		}
		assets = append(assets, Asset{ID: record.ID, Name: name + " (pet)", Pet: &record})
	}
	return assets
}
