package olc

import (
	"maps"
	"reflect"
	"slices"

	"catacomb/internal/build"
	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
)

// UpdateRelatedKeys makes the further changes that the set command makes after each key, such as giving a door its
// other side. The form has changed base into mine, and the caller has merged that into c.
func UpdateRelatedKeys(c *build.Change, base, mine *edit.Definition) {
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
	doorOf := func(exit *format.Exit) (door [5]any) {
		if exit == nil {
			exit = new(format.Exit)
		}
		return [5]any{exit.Door, exit.Keywords, exit.Key.ID, exit.Locked, exit.Closed != nil && !*exit.Closed}
	}
	for _, exit := range edit.As[format.Room](mine).Exits {
		if way := content.ExpandDirection(exit.Key); doorOf(&exit.Value) != doorOf(exitOf(base, way)) {
			mirrorDoor(c, mine.Key, way)
		}
	}
}
