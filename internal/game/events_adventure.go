package game

import (
	"strconv"
	"strings"
)

// A RoomView is a room of an adventure, on arrival or on a look.
type RoomView struct {
	Number      int    `json:"number"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Familiar    bool   `json:"familiar,omitempty"`
}

func (e RoomView) Text(View) string {
	heading := "You are at " + roomTitle(e.Number, e.Name)
	switch {
	case e.Familiar:
		return "This looks familiar.\n" + heading
	case e.Description == "":
		return heading
	}
	return heading + "\n" + e.Description
}

func roomTitle(number int, name string) string {
	if name == "" {
		return "Room " + strconv.Itoa(number)
	}
	return "Room " + strconv.Itoa(number) + ": " + name
}

// A Passage is prose with no turn after it: a forced move, or a monster's entrance.
type Passage struct {
	Description string `json:"description"`
}

func (e Passage) Text(View) string { return e.Description }

// WaysOut lists a room's ordinary directions. Magic words stay secret.
type WaysOut struct {
	Exits   []string `json:"exits"`
	DeadEnd bool     `json:"dead_end,omitempty"`
}

func (e WaysOut) Text(View) string {
	switch {
	case e.DeadEnd:
		return "There is no way out of here. Type restart to begin again."
	case len(e.Exits) == 0:
		return "Exits: none that you can see"
	}
	return "Exits: " + strings.Join(e.Exits, ", ")
}

// Lurking is monsters heard through a room's exits.
type Lurking struct {
	Directions []string `json:"directions"`
}

func (e Lurking) Text(View) string {
	places := make([]string, len(e.Directions))
	for i, way := range e.Directions {
		places[i] = towards(way)
	}
	return "You hear something moving " + List(places, "and") + "."
}

// ObjectsHere lists what a hero could take.
type ObjectsHere struct {
	Objects []Thing `json:"objects"`
}

func (e ObjectsHere) Text(View) string {
	lines := make([]string, len(e.Objects))
	for i, thing := range e.Objects {
		lines[i] = "There is " + thing.phrase() + " here. (" + thing.Name + ")"
	}
	return strings.Join(lines, "\n")
}

func (t Thing) phrase() string { return strings.TrimSuffix(t.Description, ".") }

// Handled is an object taken or dropped.
type Handled struct {
	Object Thing `json:"object"`
	Taken  bool  `json:"taken"`
}

func (e Handled) Text(View) string {
	if e.Taken {
		return "Taken: " + e.Object.phrase() + "."
	}
	return "Dropped: " + e.Object.phrase() + "."
}

// Carrying lists what a hero has in hand.
type Carrying struct {
	Objects []Thing `json:"objects"`
}

func (e Carrying) Text(View) string {
	if len(e.Objects) == 0 {
		return "You are empty-handed."
	}
	lines := []string{"You are carrying:"}
	for _, thing := range e.Objects {
		lines = append(lines, "  "+thing.phrase()+" ("+thing.Name+")")
	}
	return strings.Join(lines, "\n")
}

// AdventureOver is a hero reaching an ending.
type AdventureOver struct {
	Hero    string `json:"hero"`
	Victory bool   `json:"victory,omitempty"`
}

func (e AdventureOver) Text(v View) string {
	switch {
	case v == Actor && e.Victory:
		return "You have won!\nThe adventure is over."
	case v == Actor:
		return "The adventure is over."
	case e.Victory:
		return e.Hero + " has won the adventure!"
	}
	return e.Hero + "'s adventure has come to an end."
}

// Rebuilt is a world being edited under its heroes.
type Rebuilt struct {
	Moved bool `json:"moved,omitempty"`
}

func (e Rebuilt) Text(View) string {
	if e.Moved {
		return "The world has been rebuilt, and your room is gone. You find yourself back at the start."
	}
	return "The world has been rebuilt around you."
}
