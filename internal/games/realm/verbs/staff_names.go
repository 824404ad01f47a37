package verbs

import (
	"maps"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

// This file finds what staff mean, anywhere in a realm.

// These are the sorts of thing that staff can name.
const (
	heroSort    = "hero"
	monsterSort = "monster"
	itemSort    = "item"
	roomSort    = "room"
	areaSort    = "area"
)

var sortsByWord = map[string]string{
	"hero": heroSort, "player": heroSort, "monster": monsterSort, "mob": monsterSort,
	"item": itemSort, "obj": itemSort, "object": itemSort, "room": roomSort,
}

// cutSort splits off a first word such as "mob". The sort is empty if there is no such word.
func cutSort(typed string) (sort, rest string) {
	word, rest := text.CutWord(typed)
	if sort := sortsByWord[text.Fold(word)]; sort != "" {
		return sort, rest
	}
	return "", typed
}

// cutLastWord splits a phrase such as "key to Ann". The last word is empty unless it follows the preposition.
func cutLastWord(r *actions.Realm, typed, preposition string) (rest, last string) {
	words := strings.Fields(typed)
	if n := len(words); n > 2 && means(r, words[n-2], preposition) {
		return strings.Join(words[:n-2], " "), words[n-1]
	}
	return typed, ""
}

// findHero takes only a whole name, so that a slip cannot change the wrong hero. It finds unseen heroes too.
func findHero(s actions.Staffer, name string) (*game.Hero, error) {
	r := s.Realm
	r.Charge(len(r.Heroes) / 8)
	if i := slices.IndexFunc(r.Heroes, func(h *game.Hero) bool { return strings.EqualFold(h.Name, name) }); i >= 0 {
		return r.Heroes[i], nil
	}
	if means(r, name, "me", "self") {
		return s.Hero, nil
	}
	return nil, refuse(r, "staff_no_hero", "name", name)
}

// findPlace returns the room of a hero, or the room that some words name. With no words it returns the staffer's own.
func findPlace(s actions.Staffer, typed string) (*content.Room, error) {
	r := s.Realm
	sort, name := cutSort(typed)
	if sort != roomSort {
		name = typed
	}
	if name == "" {
		return r.Layout.Room(s.Hero.Room), nil
	}
	if h, err := findHero(s, name); err == nil && sort != roomSort {
		return r.Layout.Room(h.Room), nil
	}
	found, err := findEntry(r, name, roomSort)
	return r.Layout.Room(content.RoomID(found.id)), err
}

// An entry is a monster, an item, a room or an area, as it was built.
type entry struct{ sort, id, name, keywords string }

func (e entry) String() string { return e.sort + " " + e.id + ": " + e.name }

func entriesOf(r *actions.Realm, sorts ...string) (all []entry) {
	for _, sort := range sorts {
		switch sort {
		case monsterSort:
			for _, id := range slices.Sorted(maps.Keys(r.Catalog.Monsters)) {
				all = append(all, entry{sort, id, r.Catalog.Monsters[id].Name, r.Catalog.MonsterKeywords(id)})
			}
		case itemSort:
			for _, id := range slices.Sorted(maps.Keys(r.Catalog.Items)) {
				all = append(all, entry{sort, id, r.Catalog.Items[id].Noun().Text, r.Catalog.ItemKeywords(id)})
			}
		case roomSort:
			for i := range r.Layout.Rooms {
				all = append(all, entry{sort, string(r.Layout.Rooms[i].ID), r.Layout.Rooms[i].Name, ""})
			}
		case areaSort:
			for _, area := range r.Layout.Realm.Areas {
				all = append(all, entry{sort, area.ID, area.Title, ""})
			}
		}
	}
	r.Charge(state.LookupWork * len(all))
	return all
}

func entriesWhere(all []entry, fits func(entry) bool) (found []entry) {
	for _, e := range all {
		if fits(e) {
			found = append(found, e)
		}
	}
	return found
}

func hasEveryWord(typed string) func(entry) bool {
	words := strings.Fields(plain(typed))
	return func(e entry) bool {
		names := plain(e.name + " " + e.keywords)
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(names, word) })
	}
}

// findEntry returns the one entry that some words mean. It tries them as an id, as an id without its area, which in a classic
// world is a number, as a whole name, and as parts of a name. If several entries fit, its refusal lists some.
func findEntry(r *actions.Realm, typed string, sorts ...string) (entry, error) {
	const maxListed = 8
	all := entriesOf(r, sorts...)
	name := plain(typed)
	for _, fits := range []func(entry) bool{
		func(e entry) bool { return e.id == name },
		func(e entry) bool { return strings.HasSuffix(e.id, "/"+name) },
		func(e entry) bool { return plain(e.name) == name || plain(r.Words.Bare(e.name)) == name },
		hasEveryWord(typed),
	} {
		switch found := entriesWhere(all, fits); len(found) {
		case 0:
		case 1:
			return found[0], nil
		default:
			list := strings.Join(entryLines(r, found, maxListed), "\n")
			return entry{}, actions.Refusal(r.Words.Text("staff_which", "name", typed) + "\n" + list)
		}
	}
	return entry{}, refuse(r, "staff_no_entry", "name", typed)
}

func entryLines(r *actions.Realm, entries []entry, limit int) (lines []string) {
	for _, e := range entries[:min(len(entries), limit)] {
		lines = append(lines, "  "+e.String())
	}
	if len(entries) > limit {
		lines = append(lines, "  "+r.Words.Text("staff_more", "n", len(entries)-limit))
	}
	return lines
}

func listIDs(s actions.Staffer, typed string) error {
	const maxListed = 40
	r := s.Realm
	sorts := []string{monsterSort, itemSort, roomSort}
	sort, words := cutSort(typed)
	if words == "" {
		return usage(r, "vnum item sword")
	}
	if slices.Contains(sorts, sort) {
		sorts = []string{sort}
	}
	found := entriesWhere(entriesOf(r, sorts...), hasEveryWord(words))
	if found == nil {
		return refuse(r, "staff_no_entry", "name", words)
	}
	r.Show(s.Hero, game.Listing{Lines: entryLines(r, found, maxListed)})
	return nil
}
