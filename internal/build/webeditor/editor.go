// Package webeditor answers the web editor's requests about a draft: an area's map, lists of definitions, and forms. The
// server's HTTP handlers call it. For everything else, the web editor sends builders' commands.
package webeditor

import (
	"cmp"
	"context"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content/native"
	"catacomb/internal/content/worldfile"
)

// An Editor serves one request of one builder about one draft.
type Editor struct {
	Context context.Context
	Service *build.Service
	Who     build.Builder
	Realm   string
}

// Missing is the error for a definition that the draft does not have.
type Missing native.Key

func (m Missing) Error() string {
	name := worldfile.Truncate(worldfile.Phrase(native.Key(m).String()), worldfile.MaxPhrase)
	return "The draft has no " + name + ". It may just have been destroyed."
}

func (e Editor) view(read func(*build.Change) error) error {
	return e.Service.View(e.Context, e.Who, e.Realm, read)
}

// A Listing holds the newest definitions of one kind.
type Listing struct {
	Kind    native.Kind `json:"kind"`
	Entries []ListEntry `json:"things"`
	Total   int         `json:"total"`
}

// A ListEntry is one definition in a Listing.
type ListEntry struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

const maxListed = 100

var listedKinds = []native.Kind{
	native.MonsterKind, native.ItemKind, native.QuestKind, native.ShopKind, native.TriggerKind, native.RoomKind, native.AreaKind,
}

// Lists returns an area's definitions of each kind, and the realm's areas and rules. Any words narrow the lists by id or name.
func (e Editor) Lists(area, words string) (lists []Listing, err error) {
	err = e.view(func(c *build.Change) error {
		for _, kind := range listedKinds {
			lists = append(lists, list(c, kind, words, func(key native.Key) bool { return key.Area == area || kind == native.AreaKind }))
		}
		for _, kind := range native.RuleKinds {
			lists = append(lists, list(c, kind, words, func(native.Key) bool { return true }))
		}
		return nil
	})
	return lists, err
}

// Suggestions returns the definitions that a partly typed reference could name. Those in the given area come first.
func (e Editor) Suggestions(kind native.Kind, area, words string) (offers Listing, err error) {
	words = strings.ReplaceAll(words, "/", " ")
	err = e.view(func(c *build.Change) error {
		offers = list(c, kind, words, func(key native.Key) bool { return key.Area == area })
		for i := range offers.Entries {
			offers.Entries[i].ID = strings.TrimPrefix(offers.Entries[i].ID, area+"/")
		}
		far := list(c, kind, words, func(key native.Key) bool { return key.Area != area })
		offers.Entries = append(offers.Entries, far.Entries...)
		offers.Total += far.Total
		return nil
	})
	return offers, err
}

func list(c *build.Change, kind native.Kind, words string, matches func(native.Key) bool) Listing {
	const longestSearch = 80
	keys, total := c.Newest(kind, worldfile.Truncate(words, longestSearch), maxListed, matches)
	listing := Listing{Kind: kind, Entries: []ListEntry{}, Total: total}
	for _, key := range keys {
		listing.Entries = append(listing.Entries, ListEntry{key.ID(), cmp.Or(c.Title(key), key.Name, key.Area)})
	}
	return listing
}
