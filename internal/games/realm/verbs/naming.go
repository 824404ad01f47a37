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
)

func anyMonster(*content.MonsterKind) bool { return true }

func isHostile(kind *content.MonsterKind) bool { return !kind.Peaceful }

// MonsterNamed returns the monster in a room that a hero's words mean, or nil. It prefers a monster for which suits returns true.
func MonsterNamed(r *actions.Realm, room *state.Room, typed string, suits func(*content.MonsterKind) bool) *state.Monster {
	return monsterAmong(r, room.Monsters, typed, suits)
}

// noticedMonster is like MonsterNamed, for the monsters beside a hero that are not hidden from them.
func noticedMonster(r *actions.Realm, h *game.Hero, typed string, suits func(*content.MonsterKind) bool) *state.Monster {
	return monsterAmong(r, state.NoticedMonsters(r.State, h, r.Peek(h.Room)), typed, suits)
}

func monsterAmong(r *actions.Realm, monsters []*state.Monster, typed string, suits func(*content.MonsterKind) bool) *state.Monster {
	r.Charge(2 * state.MatchWork * len(monsters))
	suited := slices.DeleteFunc(slices.Clone(monsters), func(m *state.Monster) bool { return !suits(m.Prototype()) })
	if typed == "" || means(r, typed, "it", "him", "her", "them") {
		if len(suited) > 0 && !slices.ContainsFunc(suited, func(m *state.Monster) bool { return m.Kind != suited[0].Kind }) {
			return suited[0]
		}
		return nil
	}
	identify := func(m *state.Monster) (entity.ID, string) { return m.ID, m.Kind }
	for _, among := range [][]*state.Monster{suited, monsters} {
		if named := noun.MatchEntities(noun.Translate(r.Words, typed), among, identify, (*state.Monster).Names); len(named) > 0 {
			return named[0]
		}
	}
	return nil
}

// chooseMonster is like MonsterNamed, but returns a refusal if it finds no monster. That refusal names the verb.
func chooseMonster(r *actions.Realm, h *game.Hero, verb, typed string, suits func(*content.MonsterKind) bool) (*state.Monster, error) {
	room := r.Peek(h.Room)
	if m := noticedMonster(r, h, typed, suits); m != nil {
		return m, nil
	}
	if typed != "" {
		return nil, nobodyCalled(r, typed)
	}
	var names []string
	for _, m := range state.NoticedMonsters(r.State, h, room) {
		if suits(m.Prototype()) {
			names = append(names, m.Prototype().Name)
		}
	}
	if names == nil || !state.IsLitFor(r.State, h, room) {
		return nil, refuse(r, "choose_nobody", "verb", verb)
	}
	return nil, refuse(r, "choose_which", "verb", verb, "names", view.CountedList(r.Words, names))
}

func nobodyCalled(r *actions.Realm, typed string) error {
	if entity.IsRef(typed) {
		return actions.Gone
	}
	return refuse(r, "realm_nobody_called", "name", typed)
}

func nothingCalled(r *actions.Realm, h *game.Hero, typed string) error {
	switch {
	case !state.IsLitFor(r.State, h, r.Peek(h.Room)):
		return actions.Refusal(view.WhyUnseen(r.State, h))
	case entity.IsRef(typed):
		return actions.Gone
	}
	return refuse(r, "realm_nothing_called", "name", typed)
}

// findOwnOrRefuse returns the things that a hero means to part with. If it returns none, the hero has been told why.
func findOwnOrRefuse(r *actions.Realm, h *game.Hero, verb, typed string) []game.Thing {
	r.Charge(3 * state.MatchWork * (len(h.Pack) + len(h.Worn)))
	if isMoney(r, typed) && gear.Match(h, typed, state.Held(h)) == nil {
		report(r, h, refuse(r, "money_is_no_item"))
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

func detailNamed(r *actions.Realm, details []content.Detail, typed string) *content.Detail {
	r.Charge(state.MatchWork * len(details))
	named := noun.Match(parseNoun(r, typed), details, func(d content.Detail) (string, string) { return d.Keywords, "" })
	if len(named) == 0 {
		return nil
	}
	return &named[0]
}

// mentions reports whether some prose contains a noun. A noun of more than three bytes may be part of a word, so
// "glint" finds "glints".
func mentions(r *actions.Realm, prose, typed string) bool {
	noun := plain(r.Words.Bare(typed))
	if len(noun) == 3 && !r.Words.IsArticle(noun) {
		return hasWords(r, prose, noun)
	}
	r.Charge(len(prose) / proseBytesPerWork)
	if len(noun) > 4 {
		noun = singular(noun)
	}
	return len(noun) > 3 && strings.Contains(plain(prose), noun)
}

// proseBytesPerWork is how much prose can be searched for one unit of work.
const proseBytesPerWork = 4

// hasWords reports whether some prose has a noun's words, whole and in order.
func hasWords(r *actions.Realm, prose, typed string) bool {
	r.Charge(len(prose) / proseBytesPerWork)
	isSeparator := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	prose = plain(prose)
	wanted := strings.FieldsFunc(plain(r.Words.Bare(typed)), isSeparator)
	if slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(prose, word) }) {
		return false
	}
	r.Charge(2 * len(prose) / proseBytesPerWork)
	spaced := func(words []string) string { return " " + strings.Join(words, " ") + " " }
	return strings.Contains(spaced(strings.FieldsFunc(prose, isSeparator)), spaced(wanted))
}
