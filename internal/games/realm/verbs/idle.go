package verbs

import (
	"slices"
	"strings"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// This file answers the idle words: verbs that prose suggests, and that change nothing unless a script has them.

// senses has the words by which a room's details tell of each sense, by the verb for that sense.
var senses = map[string][]string{
	"listen": {"sound", "noise", "hum", "voices", "music", "silence"},
	"smell":  {"smell", "scent", "stink", "stench", "smoke"},
}

var handlingWords = strings.Fields(`
	adjourn blow board bowl break bring burn call carry catch chase christen clean count crawl cross cut deliver dig dive empty feed
	feel fetch fill find fish fit fix hang hush jump juggle kick knock launch lean lick lie lift light mend move paint pet pour press pull
	punch push raise relieve ride ring roll row rub sail salvage scour scrub show signal skip spin squeeze step stroke swim swing tap tie
	touch tug turn twist unbutton untie visit wade wait wash water wet wind wipe`)

// IdleWords returns the IdleWords of a game.Vocabulary.
func IdleWords(words *wording.Catalog) []string {
	return slices.Concat(handlingWords, words.Synonyms("listen", "smell", "touch", "knock"))
}

// idle answers one of the IdleWords with whatever is likeliest to help: a talk that is due, a choice, a description or a task.
func idle(r *actions.Realm, h *game.Hero, word, typed string) error {
	if state.IsFighting(h) {
		return actions.NotInAFight
	}
	if sense := r.Words.Meaning(word, "listen", "smell"); senses[sense] != nil {
		return perceive(r, h, sense, typed)
	}
	isErrand := means(r, word, "show", "bring", "deliver", "find", "visit")
	if m := monsterMentioned(r, h, typed); isErrand && m != nil && r.WantsToTalk(h, m.Kind) {
		converse(r, h, m)
		return nil
	}
	switch {
	case means(r, word, "knock") && (typed == "" || isScenery(r, h, objectOf(r, typed))):
		r.Note(h, r.Words.Text("idle_knock"))
	case answerAbout(r, h, word, typed):
	case typed == "":
		r.Note(h, r.Words.Text("idle_nothing"))
	default:
		return nothingCalled(r, h, objectOf(r, typed))
	}
	return nil
}

// answerAbout tells a hero what they can learn by trying a verb on something. It reports false if nothing here or in a task fits.
func answerAbout(r *actions.Realm, h *game.Hero, word, typed string) bool {
	object := objectOf(r, typed)
	if offerChoices(r, h, object) {
		return true
	}
	description := describeObject(r, h, object)
	task := taskMentioning(r, h, word)
	if task == "" && description == "" {
		task = taskMentioning(r, h, object)
	}
	switch {
	case task != "":
		r.Note(h, r.Words.Text("idle_task", "task", task))
	case description != "":
		r.Note(h, r.Words.Text("idle_nothing"))
	}
	if description != "" {
		r.Show(h, game.Narration{Description: description})
	}
	return task != "" || description != ""
}

// objectOf returns the first thing that follows a verb: "the door" of "on the door with a stick".
func objectOf(r *actions.Realm, typed string) string {
	for range 2 {
		typed = withoutLeading(r, typed, "at", "on", "to", "in", "into", "up", "down", "off", "over", "under", "through", "behind")
	}
	object, _ := cutAt(r, typed, "with", "using")
	return object
}

// describeObject is like describeNamed, but tries the first and the last word alone if all of them together name nothing.
func describeObject(r *actions.Realm, h *game.Hero, typed string) string {
	words := strings.Fields(r.Words.Bare(typed))
	if len(words) == 0 || r.Hindrance(h, ruleset.Seeing, "") != "" {
		return ""
	}
	description := describeNamed(r, h, typed)
	for _, word := range []string{words[len(words)-1], words[0]} {
		if description == "" && len(words) > 1 && !r.OverBudget() {
			description = describeNamed(r, h, word)
		}
	}
	return description
}

// perceive answers listen and smell from the thing that is named, or else from a detail that tells of that sense.
func perceive(r *actions.Realm, h *game.Hero, sense, typed string) error {
	object := objectOf(r, typed)
	description := describeObject(r, h, object)
	if description == "" && object != "" {
		return nothingCalled(r, h, object)
	}
	for _, word := range r.Words.Synonyms(senses[sense]...) {
		if description != "" || r.OverBudget() {
			break
		}
		detail := detailNamed(r, r.Peek(h.Room).Details, word)
		if detail != nil && slices.Contains(strings.Fields(detail.Keywords), word) {
			description = r.Prose(h, detail.Text)
		}
	}
	if description == "" {
		r.Note(h, r.Words.Text("idle_sense", "sense", sense))
	} else {
		r.Show(h, game.Narration{Description: description})
	}
	return nil
}

// offerChoices shows the choices here whose command names a thing, or all of them if none is named. It reports whether there were any.
func offerChoices(r *actions.Realm, h *game.Hero, object string) bool {
	var commands []string
	var buttons []event.Choice
	for _, choice := range view.OfferedChoices(r.State, h, r.Peek(h.Room)) {
		if object == "" || hasWords(r, choice.Command, strings.TrimSuffix(object, "s")) || hasWords(r, choice.Command, object) {
			commands = append(commands, choice.Command)
			buttons = append(buttons, view.ChoiceButton(choice))
		}
	}
	if commands != nil {
		r.Show(h, game.Listing{Heading: r.Words.Text("idle_choices", "commands", r.Words.Or(commands)), Choices: buttons})
	}
	return commands != nil
}

// taskMentioning returns the first of a hero's tasks that has some words in it, or "".
func taskMentioning(r *actions.Realm, h *game.Hero, words string) string {
	for q, p := range r.ActiveQuests(h) {
		if len(words) < 3 || r.OverBudget() {
			break
		}
		if task := view.Task(r.State, h, q, p); hasWords(r, task, words) {
			return task
		}
	}
	return ""
}

// orAnswerAbout returns a verb's refusal, unless the hero can be told something better about what they named.
func orAnswerAbout(r *actions.Realm, h *game.Hero, typed string, refusal error) error {
	if typed != "" && !state.IsFighting(h) && answerAbout(r, h, "", typed) {
		return nil
	}
	return refusal
}

// isScenery reports whether some words name one of the details of a hero's room.
func isScenery(r *actions.Realm, h *game.Hero, typed string) bool {
	room := r.Peek(h.Room)
	return state.IsLitFor(r.State, h, room) && detailNamed(r, room.Details, typed) != nil
}
