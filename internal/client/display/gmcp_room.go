package display

import (
	"catacomb/internal/content"
	"catacomb/internal/game"
)

// roomInfo is the body of Room.Info.
type roomInfo struct {
	Num         int       `json:"num"`
	Name        string    `json:"name"`
	Area        string    `json:"area"`
	Environment game.Kind `json:"environment"`
	// Exits has the Num of the room behind each exit, or 0 if the hero has not seen that room.
	Exits   map[string]int `json:"exits"`
	Details []string       `json:"details"`

	Realm string `json:"realm,omitempty"`
	// Doors describes the doors that are shut, by their exits.
	Doors map[string]string `json:"doors,omitempty"`
}

func roomInfoOf(s *game.Status) roomInfo {
	info := roomInfo{
		Num: s.FirstRoom + s.Room, Name: s.RoomName, Area: s.Game.String(), Environment: s.Game.Kind,
		Exits: make(map[string]int), Details: []string{}, Doors: make(map[string]string),
	}
	if s.Area != "" {
		info.Area = s.Area
		info.Realm = s.Game.Title
	}
	if info.Name == "" {
		info.Name = info.Area
	}
	for _, exit := range s.Exits {
		to := 0
		if exit.To != nil {
			to = mapperNumber(s, *exit.To)
		}
		info.Exits[shortDirection(exit)] = to
		if exit.Door != "" {
			info.Doors[shortDirection(exit)] = exit.Door
		}
	}
	return info
}

// shortDirection abbreviates a direction, and leaves a named exit as it is.
func shortDirection(exit game.ExitView) string {
	if direction := content.DirectionOf(exit.Direction); direction != nil {
		return direction.Short
	}
	return exit.Direction
}

// mapperNumber returns the Num that Room.Info will have in another room of the same layout.
//
// In a world of areas, a room may have a number that was made from its ID. Such a number is already unique, so that room's
// status has no FirstRoom, and the offset for a neighbour with an ordinary number has to come from the game.
func mapperNumber(s *game.Status, room int) int {
	switch {
	case s.Area == "":
		return s.FirstRoom + room
	case room >= content.FirstGeneratedNumber:
		return room
	}
	return s.Game.FirstRoom() + room
}
