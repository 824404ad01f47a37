package verbs

import (
	"slices"
	"strconv"
	"strings"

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

// workingVerbs say that something is to be done, and leave it to the rest of the line to say what.
var workingVerbs = strings.Fields("work operate man start begin continue keep attempt try guess select")

// onlyChoiceFor returns the choice that a line fits better than any other, or nil. The line must have the choice's own verb, as "work
// the pump" does, or have one of the workingVerbs and the choice's noun. Otherwise "insult jenny" would give her a present.
func onlyChoiceFor(r *actions.Realm, h *game.Hero, word, typed string) (only *content.Choice) {
	isWorking := slices.Contains(workingVerbs, word)
	words := keyWords(r, typed)
	if familyByVerb[word] != nil && !isWorking || len(words) > maxWordsTried || strings.ContainsAny(typed, ",?") {
		return nil
	}
	isTyped := func(written string) bool {
		return slices.ContainsFunc(words, func(typed string) bool {
			return singular(strings.TrimSuffix(typed, "ing")) == singular(written) || typed == written
		})
	}
	best := 0
	for _, choice := range choicesNaming(r, h, "") {
		r.Charge(state.MatchWork * len(words))
		verb, rest := text.CutWord(text.Fold(choice.Command))
		hasNoun := slices.ContainsFunc(keyWords(r, rest), isTyped)
		fit := 0
		switch {
		case isTyped(verb) && hasNoun:
			fit = 2
		case isTyped(verb) && (isWorking || rest == ""), isWorking && hasNoun:
			fit = 1
		}
		if fit > best {
			only = choice
			best = fit
		} else if fit == best {
			only = nil
		}
	}
	return only
}
