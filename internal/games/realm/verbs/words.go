package verbs

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game/noun"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

// This file reads the small words inside a command, in English and in the realm's language.

// plain returns text as it is compared: folded, and without accents.
func plain(s string) string { return text.WithoutAccents(text.Fold(s)) }

// means reports whether what a hero typed is one of some English words, or the realm's word for one of them.
func means(r *actions.Realm, typed string, english ...string) bool {
	typed = plain(typed)
	return slices.ContainsFunc(r.Words.Synonyms(english...), func(word string) bool { return text.WithoutAccents(word) == typed })
}

// withoutLeading drops the first word of a phrase, if it means one of the given words and more follows it.
func withoutLeading(r *actions.Realm, typed string, english ...string) string {
	if first, rest := text.CutWord(typed); rest != "" && means(r, first, english...) {
		return rest
	}
	return typed
}

// cutAt splits a phrase at the first word that means one of some prepositions.
func cutAt(r *actions.Realm, typed string, english ...string) (thing, other string) {
	return noun.CutPhrase(typed, r.Words.Synonyms(english...)...)
}

// parseNoun reads the name of something, which may start with the language's own article.
func parseNoun(r *actions.Realm, typed string) noun.Noun {
	return noun.Parse(noun.Translate(r.Words, typed))
}

// wayMeant returns the word under which a room stores the exit that some folded words mean. If the room has no such exit, it
// returns the English name of the direction that they mean, or else the words themselves.
func wayMeant(r *actions.Realm, room *state.Room, typed string) string {
	way := content.ExpandDirection(typed)
	if room.Exit(way) != nil {
		return way
	}
	if direction := content.DirectionOf(r.Words.Command(typed)); direction != nil {
		return direction.Name
	}
	unaccented := text.WithoutAccents(way)
	for i := range room.Exits {
		if verb := room.Exits[i].Verb; text.WithoutAccents(verb) == unaccented {
			return verb
		}
	}
	return way
}

// doorNames returns the two names by which package noun matches a door.
func doorNames(r *actions.Realm, door *content.Door) (key, words string) {
	return text.Fold(door.Name), strings.Join(r.Words.Synonyms("door"), " ") + " " + door.Keywords
}

// isMoney reports whether a phrase ends in a word for money. None does under rules that have no money.
func isMoney(r *actions.Realm, typed string) bool {
	words := strings.Fields(plain(typed))
	if len(words) == 0 || !r.Catalog.Rules.Heroes.HasMoney {
		return false
	}
	endsIn := func(name string) bool { return strings.HasSuffix(" "+strings.Join(words, " "), " "+plain(name)) }
	isUsualWord := means(r, words[len(words)-1], "coin", "coins", "gold", "money")
	return isUsualWord || endsIn(r.Words.Text("money_one")) || endsIn(r.Words.Text("money_many"))
}
