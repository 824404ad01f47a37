package verbs

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"catacomb/internal/content"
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

// loneVerbs are the idle words that are in none of the verbFamilies.
var loneVerbs = strings.Fields(`
	adjourn bail bowl bring bury call christen cook count cross deliver feed fill find fish fit fold hang hide juggle measure milk pop
	make reach relieve roll salvage send shear signal stack step stir test trace visit wait weave weigh work`)

// IdleWords returns the IdleWords of a game.Vocabulary.
func IdleWords(words *wording.Catalog) []string {
	// A session has advice of its own for these, which an idle word would hide.
	isCommand := func(word string) bool {
		return slices.Contains([]string{"check", "taste", "watch", "chat", "save", "clear"}, word)
	}
	related := slices.DeleteFunc(slices.Sorted(maps.Keys(familyByVerb)), isCommand)
	return slices.Concat(loneVerbs, related, words.Synonyms("listen", "smell", "touch", "knock"))
}

// idle answers one of the IdleWords with whatever is likeliest to help: a talk that is due, a choice, a description or a task.
func idle(r *actions.Realm, h *game.Hero, word, typed string) error {
	if state.IsFighting(h) {
		return actions.NotInAFight
	}
	typed = withoutPronoun(r, h, typed)
	family := familyOf(r, word)
	m := monsterMentioned(r, h, typed)
	isErrand := family == "show" || means(r, word, "bring", "deliver", "find", "visit")
	switch {
	case isErrand && m != nil && r.WantsToTalk(h, m.Kind):
		converse(r, h, m)
	case means(r, word, "step", "hop", "jump") && means(r, typed, "aboard", "in", "inside", "on board") && onlyPortal(r, h) != nil:
		return enter(r, h, "")
	case family == "look":
		return look(r, h, typed)
	case tryScriptSynonym(r, h, word, typed), showAnswer(r, h, word, typed):
	case senses[family] != nil:
		return perceive(r, h, family, typed)
	case isErrand && m != nil:
		answerTopic(r, h, m, withoutNamesOf(r, m, typed))
	case family == "take" && word != "fetch":
		return withFreeHands(take)(r, h, typed)
	case family == "talk" && (m != nil || typed == ""):
		return withFreeHands(talk)(r, h, objectOf(r, typed))
	case means(r, word, "knock") && (typed == "" || isScenery(r, h, objectOf(r, typed))):
		r.Note(h, r.Words.Text("idle_knock"))
	case onlyChoiceFor(r, h, word, typed) != nil:
		return runChoice(r, h, onlyChoiceFor(r, h, word, typed).Command)
	case answerAbout(r, h, word, typed):
	case typed == "":
		r.Note(h, nothingComes(r, h, word))
	case isErrand && showHearsay(r, h, typed):
	case nounAmong(r, h, typed) != "" && answerAbout(r, h, word, nounAmong(r, h, typed)):
	default:
		return nothingCalled(r, h, objectOf(r, typed))
	}
	return nil
}

// maxWordsTried keeps a long line, which is likelier to be talk, from being searched for a noun.
const maxWordsTried = 6

// nounAmong returns the first word of a phrase that names something here, or "".
func nounAmong(r *actions.Realm, h *game.Hero, typed string) string {
	words := keyWords(r, typed)
	if len(words) > maxWordsTried || strings.ContainsAny(typed, ",!?") {
		return ""
	}
	for _, word := range words {
		if !r.OverBudget() && mayBeNoun(r, word) && !namesHero(r, h, word) && describeObject(r, h, word) != "" {
			return word
		}
	}
	return ""
}

func namesHero(r *actions.Realm, h *game.Hero, typed string) bool {
	return game.HeroNamed(r.HeroesIn(h.Room), typed) != nil
}

// tryScriptSynonym gives a line to a script that has another verb of the same family.
func tryScriptSynonym(r *actions.Realm, h *game.Hero, word, typed string) bool {
	if familyByVerb[word] == nil {
		return false
	}
	for _, verb := range actions.CustomVerbs(r, h) {
		if verb != word && slices.Contains(familyByVerb[word], verb) && actions.VerbNamed(r, verb) == nil {
			return actions.DoCustomVerb(r, h, verb, typed)
		}
	}
	return false
}

// answerAbout tells a hero what they can learn by trying a verb on something. It reports false if nothing here or in a task fits.
func answerAbout(r *actions.Realm, h *game.Hero, word, typed string) bool {
	object := objectOf(r, typed)
	if showAnswer(r, h, word, typed) || offerChoices(r, h, object) || offerWare(r, h, object) {
		return true
	}
	description := describeObject(r, h, object)
	if way := wayFor(r, h, word, object); way != "" {
		narrate(r, h, description)
		r.Note(h, r.Words.Text("look_go_there", "way", view.WayWord(r.Words, way)))
		return true
	}
	var task string
	if actions.VerbNamed(r, word) == nil || word == "follow" {
		task = taskMentioning(r, h, word)
	}
	if task == "" && description == "" {
		task = taskMentioning(r, h, object)
	}
	switch m := noticedMonster(r, h, object, anyMonster); {
	case task != "":
		r.Note(h, r.Words.Text("idle_task", "task", task))
	case description != "" && m != nil:
		r.Note(h, r.Words.Text("idle_monster", "monster", m.Prototype().Noun(), "is_peaceful", view.IsPeaceful(r.State, m.Prototype())))
	case description != "":
		r.Note(h, nothingComes(r, h, word))
	}
	return narrate(r, h, description) || task != ""
}

// nothingComes returns the words for a verb that has had no effect.
func nothingComes(r *actions.Realm, h *game.Hero, verb string) string {
	return cmp.Or(usualAnswer(r, h, verb), usualAnswer(r, h, "do"), r.Words.Text("idle_nothing"))
}

// wayFor returns the exit that a hero may want, if their verb is a way of going along or into some scenery. Otherwise it returns "".
func wayFor(r *actions.Realm, h *game.Hero, verb, object string) string {
	if !slices.Contains([]string{"climb", "enter", "follow", "cross"}, familyOf(r, verb)) {
		return ""
	}
	return wayDescribed(r, h, object)
}

// wayDescribed returns the exit that a room's description names in the same sentence as a noun, or "" unless there is just one.
func wayDescribed(r *actions.Realm, h *game.Hero, typed string) (way string) {
	room := r.Peek(h.Room)
	if !isScenery(r, h, typed) {
		return ""
	}
	sentence := sentenceWith(r, r.Prose(h, room.Description), typed)
	for _, exit := range view.Exits(r.State, h, room) {
		switch {
		case r.OverBudget() || !hasWords(r, sentence, view.WayWord(r.Words, exit.Direction)):
		case way != "":
			return ""
		default:
			way = exit.Direction
		}
	}
	return way
}

// objectOf returns the first thing that follows a verb: "the door" of "on the door with a stick".
func objectOf(r *actions.Realm, typed string) string {
	for range 2 {
		typed = withoutLeading(r, typed, "at", "on", "to", "in", "into", "up", "down", "off", "over", "under", "through", "behind",
			"out", "across", "along", "against", "onto", "with", "around", "inside", "for", "from")
	}
	object, _ := cutAt(r, typed, "with", "using")
	if last := strings.LastIndexByte(object, ' '); last > 0 && means(r, object[last+1:], "out", "off", "up", "down", "over", "again") {
		return object[:last]
	}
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
	if !narrate(r, h, description) {
		r.Note(h, cmp.Or(usualAnswer(r, h, sense), r.Words.Text("idle_sense", "sense", sense)))
	}
	return nil
}

// choicesNaming returns the choices here whose command names a thing, or all of them if none is named.
func choicesNaming(r *actions.Realm, h *game.Hero, object string) (choices []*content.Choice) {
	for _, choice := range view.OfferedChoices(r.State, h, r.Peek(h.Room)) {
		if object == "" || hasWords(r, choice.Command, singular(object)) || hasWords(r, choice.Command, object) {
			choices = append(choices, choice)
		}
	}
	return choices
}

// offerChoices shows the choicesNaming a thing, and reports whether there were any.
func offerChoices(r *actions.Realm, h *game.Hero, object string) bool {
	var commands []string
	var buttons []event.Choice
	for _, choice := range choicesNaming(r, h, object) {
		commands = append(commands, choice.Command)
		buttons = append(buttons, view.ChoiceButton(choice))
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
func orAnswerAbout(r *actions.Realm, h *game.Hero, verb, typed string, refusal error) error {
	if typed != "" && !state.IsFighting(h) && answerAbout(r, h, verb, typed) {
		return nil
	}
	return refusal
}

// isScenery reports whether some words name one of the details of a hero's room, or something in its description.
func isScenery(r *actions.Realm, h *game.Hero, typed string) bool {
	room := r.Peek(h.Room)
	if typed == "" || !state.IsLitFor(r.State, h, room) {
		return false
	}
	return detailNamed(r, room.Details, typed) != nil || mayBeNoun(r, typed) && hasWords(r, r.Prose(h, room.Description), typed)
}
