package desk

import (
	"maps"
	"reflect"
	"slices"

	"catacomb/internal/build"
	"catacomb/internal/content"
	"catacomb/internal/content/native"
)

// UpdateRelatedKeys does after a form what set does after each key, such as giving a door its far side.
// The form has changed base into mine, and that has been merged into the change.
func UpdateRelatedKeys(c *build.Change, base, mine *native.Definition) {
	was := base.Values()
	now := mine.Values()
	for _, key := range slices.Sorted(maps.Keys(now)) {
		if !reflect.DeepEqual(was[key], now[key]) {
			updateRelatedKeys(c, c.Edit(mine.Key), key)
		}
	}
	if mine.Kind != native.RoomKind {
		return
	}
	doorOf := func(exit *native.Exit) (door [5]any) {
		if exit == nil {
			exit = new(native.Exit)
		}
		return [5]any{exit.Door, exit.Keywords, exit.Key.ID, exit.Locked, exit.Closed != nil && !*exit.Closed}
	}
	for _, exit := range native.As[native.Room](mine).Exits {
		if way := content.SpellOut(exit.Key); doorOf(&exit.Value) != doorOf(exitOf(base, way)) {
			mirrorDoor(c, mine.Key, way)
		}
	}
}
