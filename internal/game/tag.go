package game

import (
	"slices"
	"strings"
)

// Two kinds of thing or monster can have one name. Where both are in one list, each is shown with
// a tag in brackets, such as "bottle [beer]", and a player can type the tag to say which they mean.

// TellApart adds a tag to the name of each item that shares it with an item of another kind.
// The tag is a keyword that no such other has, or else the kind's own ID.
func TellApart(items []ItemShown, keywordsOf func(kind string) string) {
	if len(items) < 2 {
		return
	}
	var tags map[string]string
	for i := range items {
		item := &items[i]
		if _, isTagged := tags[item.ID]; isTagged {
			continue
		}
		var rivals []string
		for j := range items {
			if len(rivals) <= maxRivals && items[j].Name == item.Name && items[j].ID != item.ID {
				rivals = append(rivals, items[j].ID)
			}
		}
		if rivals == nil {
			continue
		}
		if tags == nil {
			tags = make(map[string]string)
		}
		tags[item.ID] = tagOf(item, rivals, keywordsOf)
	}
	for i := range items {
		if tag := tags[items[i].ID]; tag != "" {
			items[i].Name += " [" + tag + "]"
		}
	}
}

// Past these, the search for a keyword would cost more than it is worth, and the tag is the kind's ID.
const (
	maxRivals        = 8
	maxKeywordsTried = 8
)

func tagOf(item *ItemShown, rivals []string, keywordsOf func(kind string) string) string {
	tried := 0
	for keyword := range strings.FieldsSeq(keywordsOf(item.ID)) {
		tried++
		if tried > maxKeywordsTried || len(rivals) > maxRivals {
			break
		}
		isShared := func(rival string) bool { return strings.Contains(keywordsOf(rival), keyword) }
		if !strings.Contains(strings.ToLower(item.Name), keyword) && !slices.ContainsFunc(rivals, isShared) {
			return keyword
		}
	}
	return item.ID
}

// KindTagged returns the ID of a kind, if a player has typed one as a tag.
func KindTagged(typed string) (kind string, isTagged bool) {
	_, tag, _ := strings.Cut(typed, "[")
	kind, isClosed := strings.CutSuffix(tag, "]")
	return kind, isClosed && strings.Contains(kind, "/")
}

// MatchEntities is Match for things and monsters, which can also be named by identity or by tag.
func MatchEntities[T any](typed string, among []T, identify func(T) (EntityID, string), name func(T) (key, shown string)) (matched []T) {
	wantedID, isRef := ParseRef(typed)
	wantedKind, isTagged := KindTagged(typed)
	if !isRef && !isTagged {
		return Match(ParseNoun(typed), among, name)
	}
	for _, one := range among {
		id, kind := identify(one)
		if isRef && id == wantedID || isTagged && kind == wantedKind {
			return []T{one}
		}
	}
	return nil
}
