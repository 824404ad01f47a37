// Package editor is what the browser's editor asks of a draft: an area's map, lists, and forms.
// All else that it does, it does by the commands of package desk.
package editor

import (
	"cmp"
	"context"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content/native"
	"catacomb/internal/content/worldfile"
)

// An Editor is one builder in one draft, for one request.
type Editor struct {
	Context  context.Context
	Workshop *build.Workshop
	Who      build.Builder
	Realm    string
}

// Missing is the error for a definition that the draft does not have.
type Missing native.Key

func (m Missing) Error() string {
	return "The draft has no " + worldfile.Clip(worldfile.Phrase(native.Key(m).String()), worldfile.MaxPhrase) + ". It may just have been destroyed."
}

func (e Editor) view(read func(*build.Change) error) error {
	return e.Workshop.View(e.Context, e.Who, e.Realm, read)
}

// A Listing is the newest definitions of one kind.
type Listing struct {
	Kind   native.Kind `json:"kind"`
	Things []ListEntry `json:"things"`
	Total  int         `json:"total"`
}

// A ListEntry is one of them.
type ListEntry struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

const maxListed = 100

// Lists returns what an area has of each kind, and the realm's areas, by any words in their ids or names.
func (e Editor) Lists(area, words string) (lists []Listing, err error) {
	err = e.view(func(c *build.Change) error {
		for _, kind := range []native.Kind{native.MonsterKind, native.ItemKind, native.QuestKind, native.ShopKind, native.RoomKind, native.AreaKind} {
			lists = append(lists, list(c, kind, words, func(key native.Key) bool { return key.Area == area || kind == native.AreaKind }))
		}
		return nil
	})
	return lists, err
}

// Offers returns what some words could go on to name, from a definition in an area. That area's come first.
func (e Editor) Offers(kind native.Kind, area, words string) (offers Listing, err error) {
	words = strings.ReplaceAll(words, "/", " ")
	err = e.view(func(c *build.Change) error {
		offers = list(c, kind, words, func(key native.Key) bool { return key.Area == area })
		for i := range offers.Things {
			offers.Things[i].ID = strings.TrimPrefix(offers.Things[i].ID, area+"/")
		}
		far := list(c, kind, words, func(key native.Key) bool { return key.Area != area })
		offers.Things = append(offers.Things, far.Things...)
		offers.Total = offers.Total + far.Total
		return nil
	})
	return offers, err
}

func list(c *build.Change, kind native.Kind, words string, fits func(native.Key) bool) Listing {
	const longestSearch = 80
	keys, total := c.Newest(kind, worldfile.Clip(words, longestSearch), maxListed, fits)
	listing := Listing{Kind: kind, Things: []ListEntry{}, Total: total}
	for _, key := range keys {
		listing.Things = append(listing.Things, ListEntry{key.ID(), cmp.Or(c.Title(key), key.Name, key.Area)})
	}
	return listing
}
