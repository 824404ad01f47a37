package adventure

import (
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/text"
)

func init() {
	event.Register[RoomView](event.Type{Name: "room"})
	event.Register[Lurking](event.Type{Name: "lurking", Tone: event.Omen})
	event.Register[Over](event.Type{Name: "adventure_over", Tone: event.Triumph})
}

// A RoomView is a room, on arrival or on a look.
type RoomView struct {
	Number      int    `json:"number"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	Familiar    bool   `json:"familiar,omitempty"`
}

func (e RoomView) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e RoomView) Blocks(event.View) []event.Block {
	heading := event.Heading("You are at " + roomTitle(e.Number, e.Name))
	switch {
	case e.Familiar:
		return []event.Block{event.Lines("This looks familiar."), heading}
	case e.Description == "":
		return []event.Block{heading}
	}
	return []event.Block{heading, event.Prose(e.Description)}
}

func roomTitle(number int, name string) string {
	if name == "" {
		return "Room " + strconv.Itoa(number)
	}
	return "Room " + strconv.Itoa(number) + ": " + name
}

// Lurking is monsters heard through a room's exits.
type Lurking struct {
	Directions []string `json:"directions"`
}

func (e Lurking) Text(event.View) string {
	places := make([]string, len(e.Directions))
	for i, way := range e.Directions {
		places[i] = content.Towards(way)
	}
	return "You hear something moving " + text.List(places, "and") + "."
}

// Over is a hero reaching an ending.
type Over struct {
	Hero    string `json:"hero"`
	Victory bool   `json:"victory,omitempty"`
}

func (e Over) Text(v event.View) string {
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
