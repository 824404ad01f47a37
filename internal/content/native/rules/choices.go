package rules

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
	"catacomb/internal/script/dg"
)

// Slots lists the places in which an item can be worn.
func Slots(r *ruleset.Ruleset) []string { return slices.Sorted(maps.Keys(r.Slots)) }

// Moves lists the skills that are meant for monsters.
func Moves(r *ruleset.Ruleset) []string {
	return idsWhere(&r.Skills, func(s *ruleset.Skill) bool { return s.User == ruleset.OnlyMonsters })
}

// Traits lists the effects that are meant for items, and then the values that players see.
func Traits(r *ruleset.Ruleset) []string {
	effects := idsWhere(&r.Effects, func(e *ruleset.Effect) bool { return e.Summary != "" || e.Changes != nil })
	slices.Sort(effects)
	return append(effects, idsWhere(&r.Values, func(v *ruleset.Value) bool { return v.IsOfFighters() && v.Show != ruleset.Hidden })...)
}

// Uses lists what using an item or a skill can do. It leaves out the effects that are meant for gear or for the rules' own actions,
// although those work too.
func Uses(r *ruleset.Ruleset) []string {
	isUsual := func(a *ruleset.Action) bool {
		e := r.Effects.Get(a.ID)
		return !a.IsImplicit || e == nil || e.Lasts == ruleset.ForEver || !e.Rounds.IsEmpty()
	}
	return append(idsWhere(&r.Actions, isUsual), ruleset.AllKey)
}

// StoredValues lists the values for which each hero and monster has a number of their own.
func StoredValues(r *ruleset.Ruleset) []string { return idsWhere(&r.Values, (*ruleset.Value).IsStored) }

// RoomValues lists the values for which each room has a number of its own.
func RoomValues(r *ruleset.Ruleset) []string {
	return idsWhere(&r.Values, (*ruleset.Value).IsStoredInRooms)
}

// ItemValues lists the values for which each item has a number of its own.
func ItemValues(r *ruleset.Ruleset) []string {
	return idsWhere(&r.Values, func(v *ruleset.Value) bool { return v.OfItem })
}

// Genders lists the genders of names, which are the same under any rules.
func Genders(*ruleset.Ruleset) []string { return wordsOf(wording.Genders) }

func idsWhere[T any](list *ruleset.List[T], isWanted func(T) bool) []string {
	return slices.DeleteFunc(list.IDs(), func(id string) bool { return !isWanted(list.Get(id)) })
}

func wordsOf[T ~string](known []T) (words []string) {
	for _, word := range known {
		words = append(words, string(word))
	}
	return words
}

// ChoicesOf returns the usual words for a key of a record, or for the keys of its table. It returns nil if any word will do.
func ChoicesOf(r *ruleset.Ruleset, record reflect.Type, key string) []string {
	switch record.Name() + "." + key {
	case "Item.slot":
		return Slots(r)
	case "Monster.moves", "MoveList.moves":
		return Moves(r)
	case "Item.traits", "Monster.traits":
		return Traits(r)
	case "Item.use", "Gear.use", "Skill.does":
		return Uses(r)
	case "Room.values":
		return RoomValues(r)
	case "Item.values":
		return ItemValues(r)
	case "Monster.values", "Calling.values", "Practice.costs", "Value.adds":
		return StoredValues(r)
	case "Outcome.change", "Outcome.set":
		return append(idsWhere(&r.Values, func(v *ruleset.Value) bool { return v.Derived.IsEmpty() }), "coins")
	case "Skill.costs":
		return append(idsWhere(&r.Values, func(v *ruleset.Value) bool { return v.IsStored() || v == r.Health }), "coins")
	case "Effect.changes":
		return append(idsWhere(&r.Values, (*ruleset.Value).IsOfFighters), "armor")
	case "Outcome.effect", "Outcome.end":
		return r.Effects.IDs()
	case "Outcome.action":
		return r.Actions.IDs()
	case "Calling.skills", "Calling.proficiency", "Outcome.teach":
		return idsWhere(&r.Skills, func(s *ruleset.Skill) bool { return s.User == ruleset.Learners })
	}
	return fixedChoices[record.Name()+"."+key]
}

// HasFixedChoices reports whether a key in a realm file accepts the same values in every realm, whatever its rules.
// The doc tag of such a key lists those values.
func HasFixedChoices(record reflect.Type, key string) bool {
	return fixedChoices[record.Name()+"."+key] != nil
}

// IsOpenChoice reports whether a key also takes words other than those that ChoicesOf lists.
func IsOpenChoice(record reflect.Type, key string) bool {
	return slices.Contains(openChoices, record.Name()+"."+key)
}

var openChoices = strings.Fields(`RealmFile.without RealmFile.language Item.use Monster.traits Skill.does Effect.changes
	Outcome.end Outcome.deed Gear.use`)

var (
	users         = []ruleset.User{ruleset.Learners, ruleset.Everyone, ruleset.OnlyMonsters}
	occasions     = []ruleset.Occasion{ruleset.Anytime, ruleset.InFight, ruleset.AtPeace}
	displays      = []ruleset.Display{ruleset.Gauge, ruleset.Figure, ruleset.InScore, ruleset.Hidden}
	durations     = []ruleset.Duration{ruleset.ForFight, ruleset.ForRound, ruleset.ForTurn, ruleset.ForEver}
	stackings     = []ruleset.Stacking{ruleset.Replace, ruleset.Sum, ruleset.Highest, ruleset.Extend}
	activities    = []ruleset.Activity{ruleset.Acting, ruleset.Moving, ruleset.UsingSkills, ruleset.Seeing, ruleset.Handling}
	owners        = []string{"room", "item"}
	actionTargets = []string{"foe", "friend", "anyone", "self"}
	skillTargets  = []string{"foe", "foes", "friend", "anyone", "self"}
)

// fixedChoices has the words that are the same under any rules.
var fixedChoices = map[string][]string{
	"Trigger.for":        dg.Owners,
	"Trigger.on":         (dg.Monster.Events() | dg.Item.Events() | dg.Room.Events()).Names(),
	"RealmFile.rules":    Bases,
	"RealmFile.language": wording.Languages(),
	"RealmFile.without":  leavable,
	"Item.gender":        wordsOf(wording.Genders),
	"Monster.gender":     wordsOf(wording.Genders),
	"Article.gender":     wordsOf(wording.Genders),
	"Value.of":           owners,
	"Value.show":         wordsOf(displays),
	"Effect.lasts":       wordsOf(durations),
	"Effect.stacks":      wordsOf(stackings),
	"Effect.prevents":    wordsOf(activities),
	"Action.target":      actionTargets,
	"Skill.for":          wordsOf(users),
	"Skill.when":         wordsOf(occasions),
	"Skill.target":       skillTargets,
	"Outcome.on":         wordsOf(recipients),
	"Outcome.does":       wordsOf(plainKinds),
	"Outcome.tone":       tones,
}
