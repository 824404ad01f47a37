// Package gear has the verbs for what a hero wears and carries. The games that have a Catalog use it. Each game has
// its own verbs for taking and dropping, because each keeps the things on its floors differently.
package gear

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/text"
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
	Group: "Fight", Run: showSkills,
	Help: "Lists your skills. Each is an order, by its name.",
}

// Verbs is the table for a game that has no gear verbs of its own.
var Verbs = []game.Verb{
	InventoryVerb,
	SkillsVerb,
	{
		Name: "wear", Args: "ITEM", Aliases: []string{"wield", "equip"},
		Group: "Gear", When: game.BetweenRounds, Run: Wear,
		Help: "Puts on a weapon, armor or a relic from your pack, in place of what you had.",
	},
	{
		Name: "give", Args: "ITEM to NAME",
		Group: "Gear", When: game.BetweenRounds, Run: give,
		Help: "Puts something of yours in the pack of a friend in your room.",
	},
}

// RequireNoFight reports whether a hero is free to change their gear, and tells them why if they are not.
func RequireNoFight(z *game.Zone, h *game.Hero) bool {
	switch {
	case h.Fallen:
		z.Refuse(h, FallenRefusal)
	case z.Fights.Of(h) != nil:
		z.Refuse(h, "There is no time for that in a fight.")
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
	return text.List(names, "and")
}

// DescribeHero describes a hero to someone who looks at them.
func DescribeHero(h *game.Hero) string {
	words := fmt.Sprintf("%s is a %s, with %d of %d health", h.Name, h.Calling, h.Health, h.MaxHealth)
	if len(h.Worn) > 0 {
		words += ", and has " + Names(h, h.Worn)
	}
	return words + "."
}

// Wear runs the wear verb. Whatever comes off takes the place in the pack of the thing that goes on.
func Wear(z *game.Zone, h *game.Hero, typed string) {
	thing, found := FindOrRefuse(z, h, "wear", typed, slices.Concat(h.Pack, h.Worn))
	if !found {
		return
	}
	item := h.Item(thing)
	it := content.WithDefiniteArticle(item.Name)
	switch {
	case item.Slot == "":
		z.Refuse(h, game.Sentence(it+" cannot be worn."))
	case item.Level > h.Level+1:
		z.Refuse(h, game.Sentence(fmt.Sprintf("%s needs level %d, and you are level %d.", it, item.Level, h.Level+1)))
	case item.Slot == content.Relic && wearsKind(h, thing.Kind), !slices.Contains(h.Pack, thing):
		z.Refuse(h, "You have "+it+" on already, and it works by itself: "+item.Summary+".")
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
		z.ShowAction(h.Room, h, nil, game.ActionReport{Act: "remove", Who: h.Name, With: h.Item(displaced).Name})
	}
	report := game.ActionReport{Act: "wear", Who: h.Name, With: h.Item(thing).Name}
	if h.Item(thing).Slot == content.Weapon {
		report.Act = "wield"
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
		z.Refuse(h, "Type give ITEM to NAME, for a friend who is standing in your room.")
		return
	}
	if things := FindToGiveUpOrRefuse(z, h, "give", name); things != nil {
		Give(z, h, friend, things)
	}
}

// MayPartWith reports whether a thing can leave its hero, and tells the hero why if it cannot.
func MayPartWith(z *game.Zone, h *game.Hero, thing game.Thing) bool {
	if thing.Bound {
		it := content.WithDefiniteArticle(h.Item(thing).Name)
		advice := "Type junk " + content.WithoutArticle(it) + " to destroy it."
		z.Refuse(h, game.Sentence(it+" is bound to you, and nobody else can have it. "+advice))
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
			z.Refuse(h, friend.Name+"'s pack is full.")
			return
		}
		z.SaveFirst(h)
		z.SaveFirst(friend)
		h.Lose(thing)
		friend.Pack = append(friend.Pack, thing)
		z.ShowAction(h.Room, h, friend, game.ActionReport{Act: "give", Who: h.Name, Whom: friend.Name, With: h.Item(thing).Name})
	}
	z.Ask(h)
}

func showSkills(z *game.Zone, h *game.Hero, _ string) {
	z.Show(h, game.Listing{Heading: "Your skills:", Lines: skillLines(h.Sheet().Skills)})
	z.Ask(h)
}

func showInventory(z *game.Zone, h *game.Hero, _ string) {
	z.Show(h, Inventory{CharacterSheet: *h.Sheet(), Gold: h.Gold, Money: z.Catalog.Money})
	z.Ask(h)
}
