package verbs

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/noun"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

// operate returns the handler for open, close, unlock or lock. It acts on the likeliest thing of the name given.
func operate(verb actions.DoorVerb) handler {
	return func(r *actions.Realm, h *game.Hero, typed string) error {
		chosen, err := chooseOpenable(r, h, verb, typed)
		if err != nil && (isScenery(r, h, typed) || taskMentioning(r, h, typed) != "") {
			return orAnswerAbout(r, h, string(verb), typed, err)
		}
		if err != nil && answerForScenery(r, h, string(verb), withoutPronoun(r, h, typed)) {
			return nil
		}
		if err != nil {
			return err
		}
		if err := actions.Operate(r, actions.Hero(h), verb, chosen); err != nil {
			return err
		}
		if verb == actions.Open && chosen.Exit == nil {
			r.Note(h, view.DescribeContents(r.State, state.WithLidState(chosen.Container, content.Open)))
		}
		return nil
	}
}

func chooseOpenable(r *actions.Realm, h *game.Hero, verb actions.DoorVerb, typed string) (actions.Openable, error) {
	typed, _ = cutAt(r, typed, "with", "using")
	inReach := r.InReach(h)
	all := openables(r, h, inReach, verb)
	all = slices.DeleteFunc(all, func(o actions.Openable) bool { return o.Exit != nil && staysSecret(r, h, o.Exit, typed) })
	identify := func(o actions.Openable) (entity.ID, string) { return o.Container.ID, o.Container.Kind }
	way := wayMeant(r, r.Peek(h.Room), text.Fold(typed))
	named := noun.MatchEntities(noun.Translate(r.Words, way), all, identify, func(o actions.Openable) (string, string) {
		if o.Exit != nil {
			key, words := doorNames(r, o.Door)
			return key, o.Exit.Verb + " " + view.WayWord(r.Words, o.Exit.Verb) + " " + words
		}
		key, words := h.Item(o.Container).Names()
		return key, words + " " + text.Fold(o.Name)
	})
	// The word of an exit means its door and nothing else, so a button can send that.
	if exit := r.Peek(h.Room).Exit(way); exit != nil && exit.Door != nil {
		named = []actions.Openable{actions.DoorIn(r.Peek(h.Room), exit)}
	}
	if (typed == "" || means(r, typed, "it")) && len(all) == 1 {
		named = all
	}
	if len(named) == 0 {
		return actions.Openable{}, whyNotOperated(r, h, verb, typed, inReach)
	}
	return named[0], nil
}

// openables returns the doors and lids in a hero's reach, with those that the verb would change first.
func openables(r *actions.Realm, h *game.Hero, inReach []game.Thing, verb actions.DoorVerb) []actions.Openable {
	var likely, others []actions.Openable
	add := func(o actions.Openable) {
		r.Charge(state.MatchWork)
		if verb.WouldChange(o.Current) {
			likely = append(likely, o)
		} else {
			others = append(others, o)
		}
	}
	room := r.Peek(h.Room)
	for i := range room.Exits {
		if room.Exits[i].Door != nil {
			add(actions.DoorIn(room, &room.Exits[i]))
		}
	}
	for _, thing := range inReach {
		if h.Item(thing).Lid != nil {
			add(actions.LidOf(r, thing))
		}
	}
	return append(likely, others...)
}

func whyNotOperated(r *actions.Realm, h *game.Hero, verb actions.DoorVerb, typed string, inReach []game.Thing) error {
	_, isThing := gear.Find(h, typed, inReach)
	switch {
	case typed == "":
		return refuse(r, "door_which", "verb", string(verb))
	case isThing:
		return refuse(r, "door_is_none", "verb", string(verb))
	case entity.IsRef(typed):
		return actions.Gone
	}
	return refuse(r, "door_unknown", "name", typed, "verb", string(verb))
}

// shutDoors returns a button to open each door that a hero can see is shut.
func shutDoors(z *game.Zone, h *game.Hero) (choices []event.Choice) {
	room := actions.In(z).Peek(h.Room)
	for i := range room.Exits {
		exit := &room.Exits[i]
		if !state.IsFighting(h) && !exit.Hidden && room.DoorState(exit) != content.Open {
			label := z.Words.Text("realm_button_open_door", "door", view.DoorName(z.Words, exit.Door))
			choices = append(choices, event.Choice{Label: label, Line: "open " + exit.Verb})
		}
	}
	return choices
}

// offerDoorVerbs adds buttons to a status that close each open door, and lock each one whose key the hero has.
func offerDoorVerbs(r *actions.Realm, h *game.Hero, status *game.Status) {
	room := r.Peek(h.Room)
	for i := range room.Exits {
		exit := &room.Exits[i]
		if exit.Door == nil || exit.Hidden {
			continue
		}
		offer := func(verb actions.DoorVerb, key string) {
			if verb.WouldChange(room.DoorState(exit)) {
				label := r.Words.Text(key, "door", view.DoorName(r.Words, exit.Door))
				status.Extras = append(status.Extras, event.Choice{Label: label, Line: string(verb) + " " + exit.Verb})
			}
		}
		offer(actions.Close, "realm_button_close_door")
		if view.HoldsKey(h, exit.Door) {
			offer(actions.Lock, "realm_button_lock_door")
		}
	}
}

// staysSecret reports whether an exit has a hidden door that some words are too vague to find.
func staysSecret(r *actions.Realm, h *game.Hero, exit *content.Exit, typed string) bool {
	if !exit.Hidden || r.Peek(h.Room).DoorState(exit) == content.Open || state.Of(h).HasSeen(exit.Room()) {
		return false
	}
	vague := r.Words.Bare(typed)
	return means(r, vague, "it", "door", "doors") || strings.HasPrefix("door", text.Fold(vague))
}
