package adventure

import (
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/text"
)

func init() {
	event.Register[RoomView](event.Type{Name: "room"})
	event.Register[MonstersHeard](event.Type{Name: "lurking", Tone: event.Omen})
	event.Register[Ending](event.Type{Name: "adventure_over", Tone: event.Triumph})
	event.Register[Atlas](event.Type{Name: "atlas"})
	event.Register[ObjectsHere](event.Type{Name: "objects", Tone: event.Treasure})
	event.Register[Handled](event.Type{Name: "handled", Tone: event.Treasure})
	event.Register[Examined](event.Type{Name: "examined"})
	event.Register[Carrying](event.Type{Name: "inventory"})
}

// A RoomView describes a room to a hero who arrives or looks.
type RoomView struct {
	Number      int    `json:"number"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Familiar    bool   `json:"familiar,omitempty"`
}

func (e RoomView) Text(v event.View) string { return event.JoinParts(e.Parts(v)) }

func (e RoomView) Parts(event.View) (first, second event.Block) {
	heading := event.Heading("You are at " + roomTitle(e.Number, e.Name))
	switch {
	case e.Familiar:
		return event.Lines("This looks familiar."), heading
	case e.Description == "":
		return heading, event.Block{}
	}
	return heading, event.Prose(e.Description)
}

func roomTitle(number int, name string) string {
	if name == "" {
		return "Room " + strconv.Itoa(number)
	}
	return "Room " + strconv.Itoa(number) + ": " + name
}

// MonstersHeard tells a hero which exits have a monster behind them.
type MonstersHeard struct {
	Directions []string `json:"directions"`
}

func (e MonstersHeard) Text(event.View) string {
	places := make([]string, len(e.Directions))
	for i, way := range e.Directions {
		places[i] = content.Towards(way)
	}
	return "You hear something moving " + text.List(places, "and") + "."
}

// An Ending tells that a hero has reached an end of the adventure.
type Ending struct {
	Hero    string `json:"hero"`
	Victory bool   `json:"victory,omitempty"`
}

func (e Ending) Text(v event.View) string {
	switch {
	case v == event.Actor && e.Victory:
		return "You have won!\n" + theEnd
	case v == event.Actor:
		return theEnd
	case e.Victory:
		return e.Hero + " has won the adventure!"
	}
	return e.Hero + "'s adventure has come to an end."
}

// An ObjectView is what a player is told about an object.
type ObjectView struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

func (o ObjectView) names() (key, shown string) { return o.Name, o.Description }

func (o ObjectView) phrase() string { return strings.TrimSuffix(o.Description, ".") }

// ObjectsHere lists what a hero could take.
type ObjectsHere struct {
	Objects []ObjectView `json:"objects"`
}

func (e ObjectsHere) Text(event.View) string {
	lines := make([]string, len(e.Objects))
	for i, object := range e.Objects {
		lines[i] = "There is " + object.phrase() + " here. (" + object.Name + ")"
	}
	return strings.Join(lines, "\n")
}

func (e ObjectsHere) Blocks(v event.View) []event.Block {
	return []event.Block{event.Lines(e.Text(v), takeChoices(e.Objects, maxInlineTakeButtons)...)}
}

// Handled tells that a hero has taken or dropped an object.
type Handled struct {
	Object ObjectView `json:"object"`
	Taken  bool       `json:"taken"`
}

func (e Handled) Text(event.View) string {
	if e.Taken {
		return "Taken: " + e.Object.phrase() + "."
	}
	return "Dropped: " + e.Object.phrase() + "."
}

// Examined describes one object that a hero has looked at.
type Examined struct {
	Object  ObjectView `json:"object"`
	Carried bool       `json:"carried,omitempty"`
}

func (e Examined) Text(event.View) string {
	if e.Carried {
		return "You are carrying " + e.Object.phrase() + "."
	}
	return "It is " + e.Object.phrase() + ", and you could take it."
}

// Carrying lists what a hero has in hand.
type Carrying struct {
	Objects []ObjectView `json:"objects"`
}

func (e Carrying) Text(event.View) string {
	if len(e.Objects) == 0 {
		return "You are empty-handed."
	}
	lines := []string{"You are carrying:"}
	for _, object := range e.Objects {
		lines = append(lines, "  "+object.phrase()+" ("+object.Name+")")
	}
	return strings.Join(lines, "\n")
}
