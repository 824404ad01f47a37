package game

import (
	"slices"
	"strings"
)

// Two kinds of thing or monster can have one name. Where both are in one list, each is shown with
// a tag in brackets, such as "bottle [beer]", and a player can type the tag to say which they mean.

// Disambiguate adds a tag to the name of each item that shares it with an item of another kind.
// The tag is a keyword that no such other has, or else the kind's own ID.
func Disambiguate(items []ItemView, keywordsOf func(kind string) string) {
	if !hasNamesakes(items) {
		return
	}
	kindsByName := make(map[string][]string)
	for i := range items {
		if kinds := kindsByName[items[i].Name]; len(kinds) <= maxNamesakes && !slices.Contains(kinds, items[i].ID) {
			kindsByName[items[i].Name] = append(kinds, items[i].ID)
		}
	}
	for i := range items {
		if kinds := kindsByName[items[i].Name]; len(kinds) > 1 {
			items[i].Name += " [" + tagOf(&items[i], kinds, keywordsOf) + "]"
		}
	}
}

func hasNamesakes(items []ItemView) bool {
	kindByName := make(map[string]string)
	for i := range items {
		if kind, isListed := kindByName[items[i].Name]; isListed && kind != items[i].ID {
			return true
		}
		kindByName[items[i].Name] = items[i].ID
	}
	return false
}

// Past these, the search for a keyword would cost more than it is worth, and the tag is the kind's ID.
const (
	maxNamesakes     = 8
	maxKeywordsTried = 8
)

// tagOf is given all the kinds that have the item's name, with its own among them.
func tagOf(item *ItemView, kinds []string, keywordsOf func(kind string) string) string {
	if len(kinds) > maxNamesakes {
		return item.ID
	}
	tried := 0
	name := strings.ToLower(item.Name)
	for keyword := range strings.FieldsSeq(keywordsOf(item.ID)) {
		isShared := func(kind string) bool { return kind != item.ID && strings.Contains(keywordsOf(kind), keyword) }
		if !strings.Contains(name, keyword) && !slices.ContainsFunc(kinds, isShared) {
			return keyword
		}
		tried++
		if tried == maxKeywordsTried {
			break
		}
	}
	return item.ID
}
