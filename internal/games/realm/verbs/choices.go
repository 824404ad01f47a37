package verbs

import (
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

// choose lists the choices that a hero is offered, or carries out the one with a number or a command.
func choose(r *actions.Realm, h *game.Hero, typed string) error {
	if state.IsFighting(h) {
		return actions.NotInAFight
	}
	offered := view.OfferedChoices(r.State, h, r.Peek(h.Room))
	if typed == "" {
		listChoices(r, h, offered)
		return nil
	}
	i := slices.IndexFunc(offered, func(choice *content.Choice) bool { return text.Fold(choice.Command) == text.Fold(typed) })
	if number, err := strconv.Atoi(typed); err == nil && i < 0 {
		i = number - 1
	}
	if i < 0 || i >= len(offered) {
		return refuse(r, "choices_gone")
	}
	return runChoice(r, h, offered[i].Command)
}

func listChoices(r *actions.Realm, h *game.Hero, offered []*content.Choice) {
	if offered == nil {
		r.Note(h, r.Words.Text("choices_none"))
		return
	}
	list := game.Listing{Heading: r.Words.Text("choices_heading")}
	for i, choice := range offered {
		list.Lines = append(list.Lines, "  "+strconv.Itoa(i+1)+". "+view.ChoiceButton(choice).Label)
	}
	r.Show(h, list)
}

// runChoice gives a builder's command the meaning that it has when it is typed, unless that is talk or is outside the realm.
func runChoice(r *actions.Realm, h *game.Hero, command string) error {
	word, rest := text.CutWord(command)
	word = text.Fold(word)
	room := r.Peek(h.Room)
	if actions.HasTriggers(r) {
		r.Watcher.Attempt(h, command, true)
		if state.Of(h).Intercepted {
			return nil
		}
	}
	if way := wayMeant(r, room, word); room.Exit(way) != nil && !content.IsBasicCommand(word) {
		lead(r, h, way)
		return nil
	}
	if actions.DoCustomVerb(r, h, word, rest) {
		return nil
	}
	verb := actions.VerbNamed(r, word)
	if verb == nil || verb.Takes.IsTalk() || verb.Name == "choices" || verb.Kind == scriptVerbKind(word) {
		return refuse(r, "realm_nothing_happens")
	}
	if verb.Takes == game.Way {
		r.Lead(h, verb, rest)
	} else {
		verb.Run(r.Zone, h, rest)
	}
	return nil
}

// OfferExtras adds the seldom wanted commands to a status. Recall is one of them where no travel could undo a mistaken tap.
func OfferExtras(r *actions.Realm, h *game.Hero, status *game.Status) {
	if state.IsFighting(h) {
		return
	}
	if !r.Layout.Realm.AllowsTravel() && h.Room != r.Layout.Start().ID {
		status.Extras = append(status.Extras, event.Choice{Label: r.Words.Text("realm_button_recall"), Line: "recall"})
	}
	offerDoorVerbs(r, h, status)
}
