package verbs

import (
	"slices"
	"strings"
	"unicode"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/noun"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

func anyMonster(*content.MonsterKind) bool { return true }

func isHostile(kind *content.MonsterKind) bool { return !kind.Peaceful }

// MonsterNamed returns the monster in a room that a hero's words mean, or nil. It prefers a monster for which suits returns true.
func MonsterNamed(r *actions.Realm, room *state.Room, typed string, suits func(*content.MonsterKind) bool) *state.Monster {
	r.Charge(2 * state.MatchWork * len(room.Monsters))
	suited := slices.DeleteFunc(slices.Clone(room.Monsters), func(m *state.Monster) bool { return !suits(m.Prototype()) })
	if slices.Contains([]string{"", "it", "him", "her", "them"}, typed) {
		if len(suited) > 0 && !slices.ContainsFunc(suited, func(m *state.Monster) bool { return m.Kind != suited[0].Kind }) {
			return suited[0]
		}
		return nil
	}
	identify := func(m *state.Monster) (entity.ID, string) { return m.ID, m.Kind }
	for _, among := range [][]*state.Monster{suited, room.Monsters} {
		if named := noun.MatchEntities(typed, among, identify, (*state.Monster).Names); len(named) > 0 {
			return named[0]
		}
	}
	return nil
}

// chooseMonster is like MonsterNamed, but returns a refusal if it finds no monster. The verb is used in that refusal.
func chooseMonster(r *actions.Realm, h *game.Hero, verb, typed string, suits func(*content.MonsterKind) bool) (*state.Monster, error) {
	room := r.Peek(h.Room)
	if m := MonsterNamed(r, room, typed, suits); m != nil {
		return m, nil
	}
	if typed != "" {
		return nil, nobodyCalled(typed)
	}
	var names []string
	for _, m := range room.Monsters {
		if suits(m.Prototype()) {
			names = append(names, m.Prototype().Name)
		}
	}
	if names == nil || !r.IsLit(room) {
		return nil, refuse("There is nobody here to " + verb + ".")
	}
	return nil, refuse(text.Capitalize(verb) + " which? You see " + view.CountedList(names) + ".")
}

func nobodyCalled(typed string) error {
	if entity.IsRef(typed) {
		return actions.Gone
	}
	return refuse("You see nobody called " + typed + " here.")
}

func nothingCalled(r *actions.Realm, h *game.Hero, typed string) error {
	switch {
	case !r.IsLit(r.Peek(h.Room)):
		return refuse(view.TooDark)
	case entity.IsRef(typed):
		return actions.Gone
	}
	return refuse("You see nothing called " + typed + " here.")
}

// findOwnOrRefuse returns the things that a hero means to part with. If it returns none, the hero has been told why.
func findOwnOrRefuse(r *actions.Realm, h *game.Hero, verb, typed string) []game.Thing {
	r.Charge(3 * state.MatchWork * (len(h.Pack) + len(h.Worn)))
	if isMoney(typed) && gear.Match(h, typed, state.Held(h)) == nil {
		report(r, h, refuse("Coins can only be spent, or given to a hero: give 10 coins to NAME."))
		return nil
	}
	return gear.FindToGiveUpOrRefuse(r.Zone, h, verb, typed)
}

// withoutBound removes the bound things from a list. If that would leave nothing it keeps the first, so that the hero
// is told why it cannot go.
func withoutBound(things []game.Thing) []game.Thing {
	if len(things) < 2 {
		return things
	}
	free := slices.DeleteFunc(slices.Clone(things), func(t game.Thing) bool { return t.Bound })
	if len(free) == 0 {
		return things[:1]
	}
	return free
}

func isMoney(typed string) bool {
	words := strings.Fields(text.Fold(typed))
	return len(words) > 0 && slices.Contains([]string{"coin", "coins", "gold", "money"}, words[len(words)-1])
}

func detailNamed(r *actions.Realm, details []content.Detail, typed string) *content.Detail {
	r.Charge(state.MatchWork * len(details))
	named := noun.Match(noun.Parse(typed), details, func(d content.Detail) (string, string) { return d.Keywords, "" })
	if len(named) == 0 {
		return nil
	}
	return &named[0]
}

// mentions reports whether some prose contains a noun. A noun of more than three bytes may be part of a word, so
// "glint" finds "glints".
func mentions(r *actions.Realm, prose, typed string) bool {
	noun := text.Fold(content.WithoutArticle(typed))
	if len(noun) == 3 && noun != "the" {
		return hasWords(r, prose, noun)
	}
	r.Charge(len(prose) / proseBytesPerWork)
	return len(noun) > 3 && strings.Contains(text.Fold(prose), noun)
}

// proseBytesPerWork is how much prose can be searched for one unit of work.
const proseBytesPerWork = 4

// hasWords reports whether some prose has a noun's words, whole and in order.
func hasWords(r *actions.Realm, prose, typed string) bool {
	r.Charge(len(prose) / proseBytesPerWork)
	isSeparator := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	prose = text.Fold(prose)
	wanted := strings.FieldsFunc(text.Fold(content.WithoutArticle(typed)), isSeparator)
	if slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(prose, word) }) {
		return false
	}
	r.Charge(2 * len(prose) / proseBytesPerWork)
	spaced := func(words []string) string { return " " + strings.Join(words, " ") + " " }
	return strings.Contains(spaced(strings.FieldsFunc(prose, isSeparator)), spaced(wanted))
}
