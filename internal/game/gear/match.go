package gear

import (
	"slices"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/noun"
)

// Match returns the things in a list that a hero's words mean.
func Match(h *game.Hero, typed string, among []game.Thing) []game.Thing {
	names := func(t game.Thing) (string, string) { return h.Item(t).Names() }
	identify := func(t game.Thing) (entity.ID, string) { return t.ID, t.Kind }
	typed = noun.Translate(h.Words(), typed)
	named := noun.MatchEntities(typed, among, identify, names)
	if count, name := noun.CutCount(typed); named == nil && count > 0 {
		several := noun.Parse("all " + name)
		named = noun.PreferWholeNames(several, noun.Match(several, among, names), names)
		return named[:min(count, len(named))]
	}
	// "all turnips" names a kind of thing, but "all.turnip" means whatever has that word.
	if len(named) > 1 && strings.HasSuffix(strings.ToLower(typed), "s") {
		return noun.PreferWholeNames(noun.Parse(typed), named, names)
	}
	return named
}

// MeansAll reports whether a hero's words mean every thing that fits them.
func MeansAll(h *game.Hero, typed string) bool {
	return noun.Parse(noun.Translate(h.Words(), typed)).IsAll()
}

// Find returns the first thing in a list that a hero's words mean.
func Find(h *game.Hero, typed string, among []game.Thing) (game.Thing, bool) {
	named := Match(h, typed, among)
	if len(named) == 0 {
		return game.Thing{}, false
	}
	return named[0], true
}

// FindToGiveUpOrRefuse returns the things that a hero means to part with. If there are none, it tells the hero why. The word
// "all" never includes what the hero wears.
func FindToGiveUpOrRefuse(z *game.Zone, h *game.Hero, verb, typed string) []game.Thing {
	if packed := Match(h, typed, h.Pack); len(packed) > 0 {
		return slices.Clone(packed)
	}
	among := h.Worn
	if MeansAll(h, typed) {
		among = nil
	}
	thing, found := FindOrRefuse(z, h, verb, typed, among)
	if found {
		return []game.Thing{thing}
	}
	return nil
}

// FindOrRefuse is like Find, but tells the hero why if it finds nothing. The verb is used in that message.
func FindOrRefuse(z *game.Zone, h *game.Hero, verb, typed string, among []game.Thing) (game.Thing, bool) {
	thing, found := Find(h, typed, among)
	switch {
	case h.Fallen:
		z.Refuse(h, FallenRefusal)
		return thing, false
	case found:
	case typed == "":
		z.Refuse(h, z.Words.Text("handling_what", "verb", verb)+" "+describePack(h))
	default:
		z.Refuse(h, notAtHand(h, typed))
	}
	return thing, found
}

// notAtHand returns the refusal for a thing that is not in a hero's pack.
func notAtHand(h *game.Hero, typed string) string {
	for _, bag := range slices.Concat(h.Pack, h.Worn) {
		if bag.Bag == nil || MeansAll(h, typed) {
			continue
		}
		if thing, found := Find(h, typed, bag.Bag.Things); found {
			return h.Words().Text("handling_in_bag", "item", h.Item(thing).Noun(), "bag", h.Item(bag).Noun())
		}
	}
	if thing, found := Find(h, typed, h.Worn); found && !MeansAll(h, typed) {
		return RemoveFirst(h, thing)
	}
	if entity.IsRef(typed) {
		return h.Words().Text("handling_gone")
	}
	return h.Words().Text("handling_lacks", "typed", typed) + " " + describePack(h)
}

// RemoveFirst returns the refusal for an action that cannot be done with a worn thing.
func RemoveFirst(h *game.Hero, worn game.Thing) string {
	return h.Words().Text("handling_worn", "item", h.Item(worn).Noun())
}

// describePack returns a sentence that lists what is in a hero's pack.
func describePack(h *game.Hero) string {
	if len(h.Pack) == 0 {
		return h.Words().Text("belongings_empty")
	}
	return h.Words().Text("belongings_list", "items", Names(h, h.Pack))
}

// CutFriend splits "bread to Ann", "Ann bread" or "bread Ann" into the words for a thing and the hero who is to get it.
func CutFriend(typed string, heroes []*game.Hero) (thing string, friend *game.Hero) {
	if len(heroes) == 0 {
		return "", nil
	}
	if thing, name := noun.CutPhrase(typed, heroes[0].Words().Synonyms("to")...); name != "" {
		return thing, game.HeroNamed(heroes, name)
	}
	words := strings.Fields(typed)
	if len(words) < 2 {
		return "", nil
	}
	if friend := game.HeroNamed(heroes, words[0]); friend != nil {
		return strings.Join(words[1:], " "), friend
	}
	return strings.Join(words[:len(words)-1], " "), game.HeroNamed(heroes, words[len(words)-1])
}
