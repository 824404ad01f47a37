package verbs

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// inspect prefers a hero, then a monster or a thing that is at hand, and then anything that the realm was built with.
func inspect(s actions.Staffer, typed string) error {
	list, err := inspected(s, typed)
	if err == nil {
		s.Realm.Show(s.Hero, list)
	}
	return err
}

func inspected(s actions.Staffer, typed string) (game.Listing, error) {
	r := s.Realm
	room := r.Peek(s.Hero.Room)
	sort, name := cutSort(typed)
	allows := func(other string) bool { return sort == "" || sort == other }
	if name == "" || means(r, name, "here") {
		if !allows(roomSort) {
			return game.Listing{}, usage(r, "inspect hero Ann")
		}
		return view.InspectRoom(r.State, room), nil
	}
	if h, err := findHero(s, name); err == nil && allows(heroSort) {
		return view.InspectHero(r.State, h), nil
	} else if sort == heroSort {
		return game.Listing{}, err
	}
	if m := MonsterNamed(r, room, name, anyMonster); m != nil && allows(monsterSort) {
		return view.InspectMonster(r.State, m), nil
	}
	if thing, found := gear.Find(s.Hero, name, r.Known(slices.Concat(floorOf(room), state.Held(s.Hero)))); found && allows(itemSort) {
		return view.InspectThing(r.State, thing), nil
	}
	sorts := slices.DeleteFunc([]string{monsterSort, itemSort, roomSort}, func(other string) bool { return !allows(other) })
	switch found, err := findEntry(r, name, sorts...); {
	case err != nil:
		return game.Listing{}, err
	case found.sort == monsterSort:
		return view.InspectMonster(r.State, &state.Monster{Monster: game.NewMonster(r.Catalog.Monsters[found.id], 0, 0)}), nil
	case found.sort == itemSort:
		return view.InspectThing(r.State, game.Thing{Kind: found.id}), nil
	default:
		return view.InspectRoom(r.State, r.Room(content.RoomID(found.id))), nil
	}
}
