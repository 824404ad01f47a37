package game

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/text"
)

// An ItemView is an item as a player is shown it. It may be carried, on the floor or for sale.
type ItemView struct {
	ID string `json:"id"`
	// Ref is the word by which a command can name this instance in a realm.
	Ref       string       `json:"ref,omitempty"`
	Name      string       `json:"name"`
	Summary   string       `json:"does"`
	Slot      content.Slot `json:"slot,omitempty"`
	Worn      bool         `json:"worn,omitempty"`
	Bound     bool         `json:"bound,omitempty"`
	Container bool         `json:"container,omitempty"`
	// Count is set if the view stands for several identical things.
	Count int `json:"count,omitempty"`
	// Price is set if the item is for sale.
	Price   int            `json:"price,omitempty"`
	Actions []event.Choice `json:"actions,omitempty"`
	// Topics are the commands that ask a monster about something.
	Topics []event.Choice `json:"topics,omitempty"`

	words *wording.Catalog
}

// ItemView returns the view of an item, with no actions.
func (z *Zone) ItemView(item *content.Item) ItemView {
	return ItemView{ID: item.ID, Name: z.Words.Bare(item.Name), Summary: item.Summary, Slot: item.Slot, words: z.Words}
}

// ThingView returns the view of one instance of an item, with no actions.
func (z *Zone) ThingView(item *content.Item, t Thing) ItemView {
	shown := z.ItemView(item)
	shown.Ref = t.ID.Ref()
	shown.Bound = t.Bound
	shown.Container = item.Holds > 0
	switch {
	case t.IsSpent(item):
		shown.Summary += z.Words.Text("summary_spent")
	case t.Spent > 0:
		shown.Summary += z.Words.Text("summary_charges_left", "n", max(1, item.Charges-t.Spent))
	}
	if t.Own != nil && t.Own.Name != "" {
		shown.Name = z.Words.Bare(t.Own.Name)
		shown.Summary = ""
	}
	return shown
}

// Line returns the item's line in a list.
func (i *ItemView) Line() string {
	line := text.Capitalize(i.Name)
	if i.Count > 1 {
		line += " (" + strconv.Itoa(i.Count) + ")"
	}
	if i.Bound {
		line += i.words.Text("belongings_bound_note")
	}
	if i.Summary != "" {
		line += ": " + i.Summary
	}
	return line + "."
}

// Noun returns what a button sends to mean this item.
func (i *ItemView) Noun() string { return cmp.Or(i.Ref, i.Name) }

// SizeOfItems estimates the bytes of the items' lines.
func SizeOfItems(items []ItemView) (size int) {
	for i := range items {
		size += event.LineSize + len(items[i].Name) + len(items[i].Summary)
	}
	return size
}

// usualActions is enough for the buttons of most items, so that their list is made only once.
const usualActions = 3

// AddAction adds a button that applies a verb to the item. The button sends the zone's own word for that verb.
func (i *ItemView) AddAction(label, verb string) {
	if i.Actions == nil {
		i.Actions = make([]event.Choice, 0, usualActions)
	}
	i.Actions = append(i.Actions, event.Choice{Label: label, Line: i.words.CommandWord(verb) + " " + i.Noun()})
}

// Two kinds of thing or monster can have one name. Where both are in one list, each is shown with
// a tag in brackets, such as "bottle [beer]", and a player can type the tag to say which they mean.

// Disambiguate adds a tag to the name of each item that has the same name as an item of another kind. The tag is a
// keyword that those other items lack, or else the ID of the item's kind.
func Disambiguate(items []ItemView, keywordsOf func(kind string) string) {
	if !hasSharedNames(items) {
		return
	}
	kindsByName := make(map[string][]string)
	for i := range items {
		if kinds := kindsByName[items[i].Name]; len(kinds) <= maxKindsPerName && !slices.Contains(kinds, items[i].ID) {
			kindsByName[items[i].Name] = append(kinds, items[i].ID)
		}
	}
	for i := range items {
		if kinds := kindsByName[items[i].Name]; len(kinds) > 1 {
			items[i].Name += " [" + tagOf(&items[i], kinds, keywordsOf) + "]"
		}
	}
}

func hasSharedNames(items []ItemView) bool {
	if len(items) < 2 {
		return false
	}
	kindByName := make(map[string]string)
	for i := range items {
		if kind, isListed := kindByName[items[i].Name]; isListed && kind != items[i].ID {
			return true
		}
		kindByName[items[i].Name] = items[i].ID
	}
	return false
}

// These limits keep the search for a keyword cheap. Past either of them, the tag is the kind's ID.
const (
	maxKindsPerName  = 8
	maxKeywordsTried = 8
)

// tagOf chooses an item's tag. The kinds are all those that have the item's name, including its own.
func tagOf(item *ItemView, kinds []string, keywordsOf func(kind string) string) string {
	if len(kinds) > maxKindsPerName {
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
