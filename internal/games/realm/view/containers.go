package view

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

// maxContainersOffered limits the buttons in a status, since each thing in the pack has a button for each container.
const maxContainersOffered = 2

// HoldsKey reports whether the key to a door or a lid is loose in a hero's pack.
func HoldsKey(h *game.Hero, door *content.Door) bool {
	return door.Key != "" && slices.ContainsFunc(h.Pack, func(t game.Thing) bool { return t.Kind == door.Key })
}

func offerLidVerbs(s *state.State, h *game.Hero, shown *game.ItemView, lid *content.Door, current content.DoorState) {
	if current == content.Open {
		shown.AddAction(s.Words.Text("realm_button_close"), "close")
	}
	if current != content.Locked && HoldsKey(h, lid) {
		shown.AddAction(s.Words.Text("realm_button_lock"), "lock")
	}
}

func hasSpace(s *state.State, t game.Thing) bool {
	item := s.Catalog.Items[t.Kind]
	return item != nil && len(state.Contents(t)) < item.Holds && (item.Lid == nil || state.LidState(t) == content.Open)
}

// openContainerOnFloor returns the first container on a floor that a hero could put something in, or the zero Thing.
func openContainerOnFloor(s *state.State, h *game.Hero, room *state.Room) game.Thing {
	floor := room.VisibleFloor()
	for i := range floor[:min(len(floor), maxThingsShown)] {
		if t := floor[i].Thing; hasSpace(s, t) && state.NoticesThing(s, h, t) && state.IsLitFor(s, h, room) {
			return t
		}
	}
	return game.Thing{}
}

// offerContainers gives each thing in a hero's pack a button that puts it in a container. The chest may be the zero Thing.
func offerContainers(s *state.State, h *game.Hero, chest game.Thing, pack []game.ItemView) {
	containers := make([]game.Thing, 0, maxContainersOffered)
	if chest.ID != 0 {
		containers = append(containers, chest)
	}
	for _, things := range [...][]game.Thing{h.Worn, h.Pack} {
		for _, t := range things {
			if len(containers) < maxContainersOffered && hasSpace(s, t) {
				containers = append(containers, t)
			}
		}
	}
	for _, container := range containers {
		label := s.Words.Text("realm_button_put", "container", h.Item(container).Noun())
		into := " in " + container.ID.Ref()
		for i, t := range h.Pack {
			if !t.Bound && t.ID != container.ID {
				pack[i].Actions = append(pack[i].Actions, event.Choice{Label: label, Line: "put " + pack[i].Ref + into})
			}
		}
	}
}
