package verbs

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

// This file finds the answers that builders write for verbs that change nothing.

// verbFamilies has verbs that mean much the same. An answer for one of them serves for the others.
var verbFamilies = []string{
	"look watch view study observe check peer peek admire investigate explore",
	"take get grab borrow steal collect gather pocket fetch",
	"talk speak chat haggle negotiate argue threaten persuade plead",
	"touch feel handle poke prod", "pet stroke pat tickle scratch hug cuddle comfort", "knock tap rap bang",
	"push press shove move lean slide", "pull tug yank drag haul", "lift raise carry hoist", "turn twist spin wind rotate crank",
	"shake rattle jiggle swing rock", "break smash crack snap destroy", "kick punch attack stamp", "cut chop slice carve saw tear",
	"clean scrub scour wipe rub polish dust brush sweep wash weed clear", "mend fix repair", "light burn ignite kindle stoke",
	"extinguish douse snuff", "blow toot", "ring chime toll", "play strum", "eat taste lick bite chew nibble", "drink sip",
	"climb scale mount ride board", "enter crawl squeeze", "swim dive wade paddle bathe splash", "jump leap hop skip vault",
	"dig burrow rummage excavate", "sit lie rest", "tie fasten knot", "untie undo loosen unfasten untangle unbutton free release",
	"open pry prise force unlock", "close shut", "throw toss hurl fling", "pour empty spill tip water wet", "sail row launch steer",
	"show present", "pay bribe", "stop halt hush shush silence", "help aid rescue save", "wake rouse", "write sign draw paint",
	"catch chase", "smell sniff", "listen hear", "wear try",
}

var familyByVerb = func() map[string][]string {
	byVerb := make(map[string][]string)
	for _, family := range verbFamilies {
		verbs := strings.Fields(family)
		for _, verb := range verbs {
			byVerb[verb] = verbs
		}
	}
	return byVerb
}()

// familyOf returns the first verb of a word's family, in English. A word that has no family is its own.
func familyOf(r *actions.Realm, word string) string {
	english := word
	if familyByVerb[word] == nil {
		english = cmp.Or(r.Words.Command(word), r.Words.Meaning(word, "listen", "smell", "touch", "knock"), word)
	}
	if family := familyByVerb[english]; family != nil {
		return family[0]
	}
	return english
}

// answerAmong returns the answer to a verb that has one of some nouns. Given no nouns, it returns the answer that has none.
// The verb's own answer comes before its family's.
func answerAmong(r *actions.Realm, h *game.Hero, answers []content.Detail, verb string, nouns []string) (found string) {
	if answers == nil || r.OverBudget() {
		return ""
	}
	r.Charge(state.MatchWork * len(answers))
	family := familyOf(r, verb)
	isTyped := func(written string) bool {
		return slices.ContainsFunc(nouns, func(typed string) bool { return singular(plain(typed)) == singular(plain(written)) })
	}
	for _, answer := range answers {
		own, rest := text.CutWord(answer.Keywords)
		fits := rest == "" && nouns == nil || slices.ContainsFunc(strings.Fields(rest), isTyped)
		if !fits || own != verb && (found != "" || familyOf(r, own) != family) || r.OverBudget() {
			continue
		}
		found = cmp.Or(r.Prose(h, answer.Text), found)
	}
	return found
}

func singular(word string) string { return strings.TrimSuffix(word, "s") }

// writtenAnswer returns what a builder wrote for a verb and the very thing that a hero names, or "". The nearest answer wins.
func writtenAnswer(r *actions.Realm, h *game.Hero, verb, typed string) string {
	room := r.Peek(h.Room)
	nouns := keyWords(r, typed)
	var found string
	try := func(answers []content.Detail, nouns []string) {
		if found == "" {
			found = answerAmong(r, h, answers, verb, nouns)
		}
	}
	canSee := state.IsLitFor(r.State, h, room) && r.Hindrance(h, ruleset.Seeing, "") == ""
	if canSee && nouns != nil {
		try(room.Answers, nouns)
		for _, m := range state.NoticedMonsters(r.State, h, room) {
			try(m.Prototype().Answers, nouns)
		}
		if m := noticedMonster(r, h, objectOf(r, typed), anyMonster); m != nil {
			try(m.Prototype().Answers, nil)
		}
	}
	answering := slices.DeleteFunc(r.InReach(h), func(t game.Thing) bool { return h.Item(t).Answers == nil })
	r.Charge(state.MatchWork * len(answering))
	if thing, isNamed := gear.Find(h, objectOf(r, typed), answering); isNamed {
		try(h.Item(thing).Answers, nil)
	}
	if nouns != nil {
		for _, thing := range answering {
			try(h.Item(thing).Answers, nouns)
		}
		try(r.Layout.Realm.Answers, nouns)
	}
	if canSee && (nouns == nil || isScenery(r, h, objectOf(r, typed))) {
		try(room.Answers, nil)
	}
	return found
}

// narrate shows a hero some prose, and reports whether there was any.
func narrate(r *actions.Realm, h *game.Hero, prose string) bool {
	if prose != "" {
		r.Show(h, game.Narration{Description: prose})
	}
	return prose != ""
}

// showAnswer shows the writtenAnswer, and reports whether there is one. Nothing answers in a fight.
func showAnswer(r *actions.Realm, h *game.Hero, verb, typed string) bool {
	return !state.IsFighting(h) && narrate(r, h, writtenAnswer(r, h, verb, typed))
}

// usualAnswer returns the realm's answer to a verb that is tried alone, or on a thing that has no answer of its own.
func usualAnswer(r *actions.Realm, h *game.Hero, verb string) string {
	return answerAmong(r, h, r.Layout.Realm.Answers, verb, nil)
}

// answerForScenery answers a verb that has failed, if a builder has written for it. It reports whether they have.
func answerForScenery(r *actions.Realm, h *game.Hero, verb, typed string) bool {
	if typed == "" || state.IsFighting(h) {
		return false
	}
	if showAnswer(r, h, verb, typed) {
		return true
	}
	usual := usualAnswer(r, h, verb)
	object := objectOf(r, typed)
	isThing := !namesSomeone(r, h, object) || detailNamed(r, r.Peek(h.Room).Details, object) != nil
	return usual != "" && isThing && describeObject(r, h, object) != "" && (offerWare(r, h, object) || narrate(r, h, usual))
}

// namesSomeone reports whether some words mean a monster or a hero here.
func namesSomeone(r *actions.Realm, h *game.Hero, typed string) bool {
	return namesHero(r, h, typed) || noticedMonster(r, h, typed, anyMonster) != nil
}

// offerWare tells a hero that what they have named is for sale, and reports whether it is. What they have or see comes first.
func offerWare(r *actions.Realm, h *game.Hero, typed string) bool {
	var things []game.Thing
	for _, ware := range r.Wares(h, r.Peek(h.Room), state.MaxWares) {
		things = append(things, ware.Thing)
	}
	r.Charge(state.MatchWork * len(things))
	ware, isWare := gear.Find(h, typed, things)
	if !isWare || isScenery(r, h, typed) || gear.Match(h, typed, r.InReach(h)) != nil {
		return false
	}
	r.Note(h, r.Words.Text("idle_for_sale", "item", h.Item(ware).Noun()))
	return true
}

// showHearsay shows the realm's topic for some words, and reports whether there is one.
func showHearsay(r *actions.Realm, h *game.Hero, typed string) bool {
	words := topicAmong(r, h, r.Layout.Realm.Topics, typed)
	if words != "" {
		r.Note(h, r.Words.Text("ask_hearsay", "words", words))
	}
	return words != ""
}
