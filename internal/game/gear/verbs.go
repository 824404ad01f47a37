// Package gear has the verbs for what a hero wears and carries. The games that have a Catalog use it. Each game has
// its own verbs for taking and dropping, because each keeps the things on its floors differently.
package gear

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

// FallenRefusal is the answer to anything that a fallen hero tries to do.
const FallenRefusal = "You have fallen, and can only watch and talk until a friend raises you."

// InventoryVerb lists what a hero has.
var InventoryVerb = game.Verb{
	Name: "inventory", Aliases: []string{"i", "inv", "equipment", "eq", "gear", "stats"},
	Group: "Gear", Run: showInventory,
	Help: "Lists your gear and skills, and exactly what each does.",
}

// SkillsVerb lists what a hero can do in a fight.
var SkillsVerb = game.Verb{
	Name:  "skills",
	Group: "Fight", Run: showSkills, Needs: hasSkills,
	Help: "Lists your skills. Each is an order, by its name.",
}

// Verbs is the table for a game that has no gear verbs of its own.
var Verbs = []game.Verb{
	InventoryVerb,
	SkillsVerb,
	{
		Name: "wear", Args: "ITEM", Aliases: []string{"wield", "equip"},
		Group: "Gear", When: game.BetweenRounds, Run: Wear, Needs: HasSlots,
		Help: "Puts on a weapon, armor or a relic from your pack, in place of what you had.",
	},
	{
		Name: "give", Args: "ITEM to NAME",
		Group: "Gear", When: game.BetweenRounds, Run: give,
		Help: "Puts something of yours in the pack of a friend in your room.",
	},
}

// HasSlots is the Needs of a verb that is of no use where nothing can be worn.
func HasSlots(rules *ruleset.Ruleset) bool { return len(rules.Slots) > 0 }

func hasSkills(rules *ruleset.Ruleset) bool {
	return slices.ContainsFunc(rules.Skills.All, func(s *ruleset.Skill) bool { return s.User != ruleset.OnlyMonsters && !s.IsBasic })
}

// RequireNoFight reports whether a hero is free to change their gear, and tells them why if they are not.
func RequireNoFight(z *game.Zone, h *game.Hero) bool {
	switch {
	case h.Fallen:
		z.Refuse(h, FallenRefusal)
	case z.Fights.Of(h) != nil:
		z.Refuse(h, z.Words.Text("handling_in_fight"))
	default:
		return true
	}
	return false
}

// Names lists things in a phrase.
func Names(h *game.Hero, things []game.Thing) string {
	var names []string
	for _, t := range things {
		names = append(names, h.Item(t).Name)
	}
	return h.Words().And(names)
}

// DescribeHero describes a hero to someone who looks at them.
func DescribeHero(h *game.Hero) string {
	calling := h.CallingName()
	return h.Words().Text("belongings_of_hero", "hero", h.Noun(), "calling", calling, "vowel", StartsWithVowel(calling),
		"shows_health", h.Stats.Rules().ShowsHealth(), "n", h.Health, "max", h.MaxHealth, "items", Names(h, h.Worn))
}

// Wear runs the wear verb. Whatever comes off takes the place in the pack of the thing that goes on.
func Wear(z *game.Zone, h *game.Hero, typed string) {
	thing, found := FindOrRefuse(z, h, "wear", typed, slices.Concat(h.Pack, h.Worn))
	if !found {
		return
	}
	item := h.Item(thing)
	switch {
	case item.Slot == "":
		z.Refuse(h, z.Words.Text("handling_not_wearable", "item", item.Noun()))
	case item.Level > h.Level+1:
		z.Refuse(h, z.Words.Text("handling_needs_level", "item", item.Noun(), "needed", item.Level, "level", h.Level+1))
	case item.Slot == content.Relic && wearsKind(h, thing.Kind), !slices.Contains(h.Pack, thing):
		z.Refuse(h, z.Words.Text("handling_already_worn", "item", item.Noun(), "does", item.Summary))
	case RequireNoFight(z, h):
		z.MarkStepChanged()
		h.Lose(thing)
		PutOn(z, h, thing)
		z.Ask(h)
	}
}

func wearsKind(h *game.Hero, kind string) bool {
	return slices.ContainsFunc(h.Worn, func(t game.Thing) bool { return t.Kind == kind })
}

// PutOn puts on a thing that the hero is holding, and packs whatever it replaces.
func PutOn(z *game.Zone, h *game.Hero, thing game.Thing) {
	for _, displaced := range h.Wear(thing) {
		h.Pack = append(h.Pack, displaced)
		z.ShowAction(h.Room, h, nil, game.ActionReport{Act: "remove"}.Using(h.Item(displaced)))
	}
	report := game.ActionReport{Act: "wear", Colour: event.Strong}.Using(h.Item(thing))
	switch h.Item(thing).Slot {
	case content.Weapon:
		report.Act = "wield"
	case "hold", "light":
		report.Act = "hold"
	}
	z.ShowAction(h.Room, h, nil, report)
}

func give(z *game.Zone, h *game.Hero, typed string) {
	if !RequireNoFight(z, h) {
		return
	}
	others := slices.DeleteFunc(z.StandingIn(h.Room), func(other *game.Hero) bool { return other == h })
	name, friend := CutFriend(typed, others)
	if friend == nil {
		z.Refuse(h, z.Words.Text("handling_give_usage"))
		return
	}
	if things := FindToGiveUpOrRefuse(z, h, "give", name); things != nil {
		Give(z, h, friend, things)
	}
}

// MayPartWith reports whether a thing can leave its hero, and tells the hero why if it cannot.
func MayPartWith(z *game.Zone, h *game.Hero, thing game.Thing) bool {
	if thing.Bound {
		z.Refuse(h, z.Words.Text("handling_bound", "item", h.Item(thing).Noun()))
	}
	return !thing.Bound
}

// Give moves things to a friend's pack until it is full. If there are several things, it silently skips those that are bound.
func Give(z *game.Zone, h, friend *game.Hero, things []game.Thing) {
	for _, thing := range things {
		if thing.Bound && len(things) > 1 {
			continue
		}
		if !MayPartWith(z, h, thing) {
			return
		}
		if friend.IsPackFull() {
			z.Refuse(h, z.Words.Text("handling_friend_full", "friend", friend.Noun()))
			return
		}
		z.SaveFirst(h)
		z.SaveFirst(friend)
		h.Lose(thing)
		friend.Pack = append(friend.Pack, thing)
		z.ShowAction(h.Room, h, friend, game.ActionReport{Act: "give", Colour: event.Strong}.Using(h.Item(thing)))
	}
	z.Ask(h)
}

func showSkills(z *game.Zone, h *game.Hero, _ string) {
	listing := game.Listing{Heading: z.Words.Text("listed_skills"), Lines: skillLines(z.Words, h.Sheet().Skills)}
	if listing.Lines == nil {
		listing.Heading = z.Words.Text("listed_no_skills")
	}
	z.Show(h, listing)
	z.Ask(h)
}

func showInventory(z *game.Zone, h *game.Hero, _ string) {
	inventory := Inventory{CharacterSheet: *h.Sheet(), Gold: h.Gold, words: z.Words}
	inventory.Gear = h.GearViews()
	if z.Catalog.Rules.Practice != nil {
		inventory.Skills = nil // There are too many to list here, and practice lists them.
	}
	if z.Catalog.Rules.Heroes.HasMoney {
		inventory.Money = z.Catalog.Money
	}
	z.Show(h, inventory)
	z.Ask(h)
}
