package adventure

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/noun"
	"catacomb/internal/text"
)

func init() {
	event.Register[ObjectsHere](event.Type{Name: "objects", Tone: event.Treasure})
	event.Register[Handled](event.Type{Name: "handled", Tone: event.Treasure})
	event.Register[Examined](event.Type{Name: "examined"})
	event.Register[Carrying](event.Type{Name: "inventory"})
}

// The most objects that get a button: under the story, and in it.
const maxOffered, maxListed = 3, 20

func takings(things []Thing, most int) (choices []event.Choice) {
	for _, thing := range things[:min(most, len(things))] {
		choices = append(choices, event.Choices("take "+strings.ToLower(thing.Name))...)
	}
	return choices
}

// find returns the things that a player means, who may have used a particle, as
// in "pick up", a holder, as in "from the table", or the world's synonyms.
func find(z *game.Zone, things []Thing, typed, particle string) []Thing {
	words := strings.FieldsFunc(strings.ToLower(typed), text.IsSpace)
	words = slices.DeleteFunc(words, func(word string) bool { return word == particle })
	bare, _ := noun.CutPhrase(strings.Join(words, " "), "from", "off", "in", "on")
	words = strings.Fields(bare)
	for i, word := range words {
		words[i] = cmp.Or(z.Layout.Synonyms[word], word)
	}
	for _, wanted := range slices.Compact([]string{typed, bare, strings.Join(words, " ")}) {
		if found := noun.Match(noun.Parse(wanted), things, Thing.names); len(found) > 0 {
			return found
		}
	}
	return nil
}

func inReach(z *game.Zone, h *game.Hero) []Thing {
	return append(objectsIn(z, h, inHand), objectsIn(z, h, h.Room)...)
}

func take(z *game.Zone, h *game.Hero, name string) {
	switch things := find(z, objectsIn(z, h, h.Room), name, "up"); {
	case name == "":
		z.Refuse(h, "Take what? Type take and an object's name, or take all.")
	case len(things) > 0 && !own(h).carries(strings.ToUpper(name)):
		shift(z, h, things, inHand)
	case name != "all" && len(find(z, objectsIn(z, h, inHand), name, "up")) > 0:
		z.Refuse(h, "You already have that.")
	default:
		z.Refuse(h, "You don't see that here.")
	}
}

func drop(z *game.Zone, h *game.Hero, name string) {
	switch things := find(z, objectsIn(z, h, inHand), name, "down"); {
	case name == "":
		z.Refuse(h, "Drop what? Type drop and an object's name.")
	case len(things) == 0:
		z.Refuse(h, "You aren't carrying that.")
	default:
		shift(z, h, things, h.Room)
	}
}

func shift(z *game.Zone, h *game.Hero, things []Thing, to content.RoomID) {
	z.Changed()
	own(h).put(things, to)
	for _, thing := range things {
		z.Show(h, Handled{Object: thing, Taken: to == inHand})
	}
	z.Ask(h)
}

func examine(z *game.Zone, h *game.Hero, name string) {
	switch things := find(z, inReach(z, h), name, "at"); {
	case name == "":
		z.Refuse(h, "Examine what? Type examine and an object's name.")
	case len(things) == 0:
		z.Refuse(h, "There is no more to see of that than look shows.")
	default:
		z.Show(h, Examined{Object: things[0], Carried: own(h).carries(things[0].Name)})
		z.Ask(h)
	}
}

// A Thing is an object as a player is told of it.
type Thing struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

func (t Thing) names() (key, shown string) { return t.Name, t.Description }

func (t Thing) phrase() string { return strings.TrimSuffix(t.Description, ".") }

// ObjectsHere lists what a hero could take.
type ObjectsHere struct {
	Objects []Thing `json:"objects"`
}

func (e ObjectsHere) Text(event.View) string {
	lines := make([]string, len(e.Objects))
	for i, thing := range e.Objects {
		lines[i] = "There is " + thing.phrase() + " here. (" + thing.Name + ")"
	}
	return strings.Join(lines, "\n")
}

func (e ObjectsHere) Blocks(v event.View) []event.Block {
	return []event.Block{event.Lines(e.Text(v), takings(e.Objects, maxListed)...)}
}

// Handled is an object taken or dropped.
type Handled struct {
	Object Thing `json:"object"`
	Taken  bool  `json:"taken"`
}

func (e Handled) Text(event.View) string {
	if e.Taken {
		return "Taken: " + e.Object.phrase() + "."
	}
	return "Dropped: " + e.Object.phrase() + "."
}

// Examined is a look at one object.
type Examined struct {
	Object  Thing `json:"object"`
	Carried bool  `json:"carried,omitempty"`
}

func (e Examined) Text(event.View) string {
	if e.Carried {
		return "You are carrying " + e.Object.phrase() + "."
	}
	return "It is " + e.Object.phrase() + ", and you could take it."
}

// Carrying lists what a hero has in hand.
type Carrying struct {
	Objects []Thing `json:"objects"`
}

func (e Carrying) Text(event.View) string {
	if len(e.Objects) == 0 {
		return "You are empty-handed."
	}
	lines := []string{"You are carrying:"}
	for _, thing := range e.Objects {
		lines = append(lines, "  "+thing.phrase()+" ("+thing.Name+")")
	}
	return strings.Join(lines, "\n")
}
