// Package noun works out which things, monsters and heroes a player's words mean. Verbs call it.
package noun

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"catacomb/internal/content/wording"
	"catacomb/internal/game/entity"
	"catacomb/internal/text"
)

// A Noun is what a player typed to mean a thing. It can be any words of the thing's name, in any case, with or without
// an article or accents. "2.rat" means the second rat, and "all.coin" means every coin.
type Noun struct {
	whole string
	words []string
	// nth says which of the matching things is meant, counted from 1.
	nth int
	all bool
}

// maxNounWords limits the cost of a match. Any further words count only toward an exact match of the whole name.
const maxNounWords = 8

var articles = []string{"a", "an", "the", "some", "my", "that", "this"}

// Parse reads a noun from what a player typed.
func Parse(typed string) Noun {
	n := Noun{whole: text.Fold(text.Trim(typed)), nth: 1}
	if entity.IsRef(n.whole) {
		return n // An identity is no part of any name.
	}
	rest := n.whole
	if number, name, dotted := strings.Cut(rest, "."); dotted {
		if nth, err := strconv.Atoi(number); err == nil && name != "" {
			n.nth = nth
			rest = name
		}
	}
	n.words = wordsOf(rest)
	if len(n.words) > 0 && (n.words[0] == "all" || n.words[0] == "everything") {
		n.all = true
		n.words = n.words[1:]
	}
	for len(n.words) > 1 && slices.Contains(articles, n.words[0]) {
		n.words = n.words[1:]
	}
	slices.Sort(n.words)
	n.words = slices.Compact(n.words)
	n.words = n.words[:min(len(n.words), maxNounWords)]
	return n
}

// Translate replaces the words that a language puts before a name with those that Parse and CutCount read. So in Spanish,
// "todas las velas" becomes "all the velas". The last word is always left as a name, unless it means "all".
func Translate(language *wording.Catalog, typed string) string {
	word, rest := text.CutWord(typed)
	if all, name, isDotted := strings.Cut(word, "."); isDotted && isSynonym(language, text.Fold(all), "all") {
		return "all." + strings.TrimSpace(name+" "+rest)
	}
	var translated string
	for range maxNounWords {
		english := inEnglish(language, text.Fold(word))
		if english == "" || rest == "" && english != "all" {
			break
		}
		translated += english + " "
		word, rest = text.CutWord(rest)
	}
	if translated == "" {
		return typed
	}
	return strings.TrimSpace(translated + word + " " + rest)
}

// inEnglish returns the English for a folded word that can come before a name, or "" if it is no such word.
func inEnglish(language *wording.Catalog, word string) string {
	if slices.Contains(articles, word) {
		return word
	}
	if language.IsArticle(word) {
		return "the"
	}
	if i := slices.IndexFunc(leadingWords, func(english string) bool { return isSynonym(language, word, english) }); i >= 0 {
		return leadingWords[i]
	}
	return ""
}

var leadingWords = append([]string{"all", "the"}, countWords...)

func isSynonym(language *wording.Catalog, word, english string) bool {
	return slices.Contains(language.Synonyms(english)[1:], word)
}

// IsAll reports whether the noun means every thing that fits it.
func (n Noun) IsAll() bool { return n.all }

func wordsOf(name string) []string { return strings.FieldsFunc(name, separatesWords) }

func separatesWords(r rune) bool {
	return !unicode.IsLetter(r) && (r == ' ' || !unicode.IsNumber(r) && !unicode.IsMark(r))
}

// CutPhrase splits a phrase such as "coin from chest" at the first of the prepositions. If there is none, other is empty.
func CutPhrase(typed string, prepositions ...string) (thing, other string) {
	words := strings.FieldsFunc(typed, text.IsSpace)
	for i := 1; i < len(words); i++ {
		if slices.Contains(prepositions, text.Fold(words[i])) {
			return strings.Join(words[:i], " "), strings.Join(words[i+1:], " ")
		}
	}
	return typed, ""
}

var countWords = strings.Fields("one two three four five six seven eight nine ten")

// CutCount reads "2 pies", "two pies" and "pie 2". The count is 0 if there is none.
func CutCount(typed string) (count int, thing string) {
	words := strings.FieldsFunc(typed, text.IsSpace)
	if len(words) < 2 {
		return 0, typed
	}
	for _, i := range []int{0, len(words) - 1} {
		count, err := strconv.Atoi(words[i])
		if err != nil {
			count = 1 + slices.Index(countWords, text.Fold(words[i]))
		}
		if count > 0 {
			return count, strings.Join(slices.Delete(words, i, i+1), " ")
		}
	}
	return 0, typed
}

// These say how well a noun fits a thing, from worst to best.
const (
	noFit = iota
	// byStart means that each typed word is at least the start of a word in the thing's key or name.
	byStart
	// byWords means that each typed word is a whole word of the name that is shown.
	byWords
	// byKeyWord means that each typed word is a whole word, and that at least one of them is in the key.
	byKeyWord
	// byWholeKey means that the typed words are all the words of the key, or their plurals.
	byWholeKey
	// byKey means that the player typed exactly the key.
	byKey
)

// withoutAccents returns the noun as it would be typed on a keyboard that has no accents.
func (n Noun) withoutAccents() Noun {
	plain := text.WithoutAccents(n.whole)
	if plain == n.whole {
		return n
	}
	n.whole = plain
	n.words = slices.Clone(n.words)
	for i, word := range n.words {
		// A word that is nothing but accents must not become empty.
		n.words[i] = cmp.Or(text.WithoutAccents(word), word)
	}
	return n
}

// ranksPerFit leaves room for two ranks at each fit. The higher one is for a name whose accents were typed as they are written.
const ranksPerFit = 2

// rank says how well a noun fits a thing, given also the noun without its accents. A rank of 0 is no fit.
func (n Noun) rank(plain Noun, key, shown string) int {
	exact := n.fit(key, shown)
	loose := exact
	plainKey := text.WithoutAccents(key)
	plainShown := text.WithoutAccents(shown)
	if plain.whole != n.whole || plainKey != key || plainShown != shown {
		loose = plain.fit(plainKey, plainShown)
	}
	if exact != noFit && exact >= loose {
		return exact*ranksPerFit + 1
	}
	return loose * ranksPerFit
}

func (n Noun) fit(key, shown string) int {
	if key == n.whole {
		return byKey
	}
	if len(n.words) == 0 {
		return noFit
	}
	inKey, startInKey := n.wordsFoundIn(key)
	inShown, startInShown := n.wordsFoundIn(shown)
	all := uint(1)<<len(n.words) - 1
	switch {
	case inKey == all && countWordsOf(key) == len(n.words):
		return byWholeKey
	case inKey|inShown == all && inKey != 0:
		return byKeyWord
	case inKey|inShown == all:
		return byWords
	case inKey|inShown|startInKey|startInShown == all:
		return byStart
	}
	return noFit
}

func countWordsOf(name string) (count int) {
	for range strings.FieldsFuncSeq(name, separatesWords) {
		count++
	}
	return count
}

// wordsFoundIn returns two sets, with one bit for each word of the noun. The first has the words that are whole words
// of name, and the second has those that only start a word of name.
func (n Noun) wordsFoundIn(name string) (whole, start uint) {
	mayBeThere := func(word string) bool { return strings.Contains(name, strings.TrimSuffix(word, "s")) }
	if !slices.ContainsFunc(n.words, mayBeThere) {
		return 0, 0
	}
	for other := range strings.FieldsFuncSeq(name, separatesWords) {
		for i, word := range n.words {
			switch {
			case word[0] != other[0]:
			case word == other || strings.TrimSuffix(word, "s") == other:
				whole |= 1 << i
			case len(word) > 1 && strings.HasPrefix(other, word):
				start |= 1 << i
			}
		}
		if whole == 1<<len(n.words)-1 {
			break
		}
	}
	return whole, start
}

// Match returns the things that a noun means. That is at most one thing, unless the noun starts with "all". The name
// function returns a thing's short key, and the name by which it is shown. Of several things that fit equally well the
// first is chosen, so a caller should list the likeliest first.
func Match[T any](n Noun, things []T, name func(T) (key, shown string)) []T {
	return matchFolded(n, things, func(thing T) (string, string) {
		key, shown := name(thing)
		return text.Fold(key), text.Fold(shown)
	})
}

func matchFolded[T any](n Noun, things []T, name func(T) (key, shown string)) (matched []T) {
	fits := make([]int, len(things))
	best := noFit
	plain := n.withoutAccents()
	for i, thing := range things {
		key, shown := name(thing)
		fits[i] = n.rank(plain, key, shown)
		best = max(best, fits[i])
	}
	switch {
	case n.all && len(n.words) == 0 && best < byKey*ranksPerFit: // A thing whose key is "all" is matched by name instead.
		return things
	case best == noFit:
		return nil
	case n.all || n.nth > 1:
		best = min(best, byWords*ranksPerFit) // These forms count every thing that is shown with those words.
	}
	for i, thing := range things {
		if fits[i] >= best {
			matched = append(matched, thing)
		}
	}
	if n.all {
		return matched
	}
	if n.nth < 1 || n.nth > len(matched) {
		return nil
	}
	return matched[n.nth-1 : n.nth]
}

// PreferWholeNames returns the things whose whole key a noun says, or else all of them. So "turnips" leaves out turnip seeds if
// there is a turnip. The name function must return text that has already been through text.Fold.
func PreferWholeNames[T any](n Noun, things []T, name func(T) (key, shown string)) (whole []T) {
	plain := n.withoutAccents()
	for _, thing := range things {
		if key, _ := name(thing); n.rank(plain, key, "") >= byWholeKey*ranksPerFit {
			whole = append(whole, thing)
		}
	}
	if whole == nil {
		return things
	}
	return whole
}

// KindTagged returns the ID of a kind, if a player has typed one as a tag in brackets.
func KindTagged(typed string) (kind string, isTagged bool) {
	_, tag, _ := strings.Cut(typed, "[")
	kind, isClosed := strings.CutSuffix(tag, "]")
	return kind, isClosed && strings.Contains(kind, "/")
}

// MatchEntities is like Match, for things and monsters that can also be named by identity or by tag. The list can be
// very long, so the name function must return text that has already been through text.Fold.
func MatchEntities[T any](typed string, among []T, identify func(T) (entity.ID, string), name func(T) (key, shown string)) (matched []T) {
	wantedID, isRef := entity.ParseRef(typed)
	wantedKind, isTagged := KindTagged(typed)
	if !isRef && !isTagged {
		return matchFolded(Parse(typed), among, name)
	}
	for _, one := range among {
		id, kind := identify(one)
		if isRef && id == wantedID || isTagged && kind == wantedKind {
			return []T{one}
		}
	}
	return nil
}
