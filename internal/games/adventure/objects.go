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

const (
	// maxTakeButtons is the most objects that get a button under the story.
	maxTakeButtons = 3
	// maxInlineTakeButtons is the most objects that get a button within the story.
	maxInlineTakeButtons = 20
)

func takeTargets(z *game.Zone, h *game.Hero) []event.Choice {
	return takeChoices(objectsIn(z, h, h.Room), maxTakeButtons)
}

func takeChoices(objects []ObjectView, most int) (choices []event.Choice) {
	for _, object := range objects[:min(most, len(objects))] {
		choices = append(choices, event.Choices("take "+strings.ToLower(object.Name))...)
	}
	return choices
}

// findObjects returns the objects that a player means. It tries the words as typed, then without the particle (the "up"
// of "pick up") and any place ("from the table"), and then with the world's synonyms.
func findObjects(z *game.Zone, objects []ObjectView, typed, particle string) []ObjectView {
	words := strings.FieldsFunc(strings.ToLower(typed), text.IsSpace)
	words = slices.DeleteFunc(words, func(word string) bool { return word == particle })
	bare, _ := noun.CutPhrase(strings.Join(words, " "), "from", "off", "in", "on")
	words = strings.Fields(bare)
	for i, word := range words {
		words[i] = cmp.Or(z.Layout.Synonyms[word], word)
	}
	for _, wanted := range slices.Compact([]string{typed, bare, strings.Join(words, " ")}) {
		if found := noun.Match(noun.Parse(wanted), objects, ObjectView.names); len(found) > 0 {
			return found
		}
	}
	return nil
}

func objectsInReach(z *game.Zone, h *game.Hero) []ObjectView {
	return append(objectsIn(z, h, inHand), objectsIn(z, h, h.Room)...)
}

func take(z *game.Zone, h *game.Hero, name string) {
	objects := findObjects(z, objectsIn(z, h, h.Room), name, "up")
	switch {
	case name == "":
		z.Refuse(h, "Take what? Type take and an object's name, or take all.")
	case len(objects) > 0 && !dataOf(h).carries(strings.ToUpper(name)):
		moveObjects(z, h, objects, inHand)
	case name != "all" && len(findObjects(z, objectsIn(z, h, inHand), name, "up")) > 0:
		z.Refuse(h, "You already have that.")
	default:
		z.Refuse(h, "You don't see that here.")
	}
}

func drop(z *game.Zone, h *game.Hero, name string) {
	objects := findObjects(z, objectsIn(z, h, inHand), name, "down")
	switch {
	case name == "":
		z.Refuse(h, "Drop what? Type drop and an object's name.")
	case len(objects) == 0:
		z.Refuse(h, "You aren't carrying that.")
	default:
		moveObjects(z, h, objects, h.Room)
	}
}

func moveObjects(z *game.Zone, h *game.Hero, objects []ObjectView, to content.RoomID) {
	z.MarkStepChanged()
	dataOf(h).put(objects, to)
	for _, object := range objects {
		z.Show(h, Handled{Object: object, Taken: to == inHand})
	}
	z.Ask(h)
}

func examine(z *game.Zone, h *game.Hero, name string) {
	objects := findObjects(z, objectsInReach(z, h), name, "at")
	switch {
	case name == "":
		z.Refuse(h, "Examine what? Type examine and an object's name.")
	case len(objects) == 0:
		z.Refuse(h, "There is no more to see of that than look shows.")
	default:
		z.Show(h, Examined{Object: objects[0], Carried: dataOf(h).carries(objects[0].Name)})
		z.Ask(h)
	}
}

// look examines the object that a player names. With any other words, it shows the room.
func look(z *game.Zone, h *game.Hero, name string) {
	if name != "" && len(findObjects(z, objectsInReach(z, h), name, "at")) > 0 {
		examine(z, h, name)
		return
	}
	z.Rules.Look(z, h)
}

func inventory(z *game.Zone, h *game.Hero, _ string) {
	z.Show(h, Carrying{Objects: objectsIn(z, h, inHand)})
	z.Ask(h)
}
