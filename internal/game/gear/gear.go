// Package gear is the verbs for what a hero with a calling wears and carries.
// Taking and dropping are each game's own, since its floors are.
package gear

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/noun"
	"catacomb/internal/text"
)

// FallenRefusal answers anything that a fallen hero tries to do.
const FallenRefusal = "You have fallen, and can only watch and talk until a friend raises you."

// InventoryVerb lists what a hero has.
var InventoryVerb = game.Verb{
	Name: "inventory", Aliases: []string{"i", "inv", "equipment", "eq", "gear", "stats"}, Group: "Gear", Run: showInventory,
	Help: "Lists your gear and skills, and exactly what each does.",
}

// SkillsVerb lists what a hero can do in a fight.
var SkillsVerb = game.Verb{
	Name: "skills", Group: "Fight", Run: showSkills,
	Help: "Lists your skills. Each is an order, by its name.",
}

// Verbs are those of a game with gear that has no verbs of its own for it.
var Verbs = []game.Verb{InventoryVerb, SkillsVerb, {
	Name: "wear", Aliases: []string{"wield", "equip"}, Args: "ITEM", Group: "Gear", When: game.BetweenRounds, Run: Wear,
	Help: "Puts on a weapon, armor or a relic from your pack, in place of what you had.",
}, {
	Name: "give", Args: "ITEM to NAME", Group: "Gear", When: game.BetweenRounds, Run: give,
	Help: "Puts something of yours in the pack of a friend in your room.",
}}

func init() { event.Register[Inventory](event.Type{Name: "gear", Reach: event.Present, Built: true}) }

// RequireNoFight reports whether a hero can see to their gear, and tells them if not.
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

// Match returns those of some things that a hero means.
func Match(h *game.Hero, typed string, among []game.Thing) []game.Thing {
	names := func(t game.Thing) (string, string) { return h.Item(t).Names() }
	identify := func(t game.Thing) (entity.ID, string) { return t.ID, t.Kind }
	named := noun.MatchEntities(typed, among, identify, names)
	if count, name := noun.CutCount(typed); named == nil && count > 0 {
		named = noun.Match(noun.Parse("all "+name), among, names)
		return named[:min(count, len(named))]
	}
	return named
}

// Find returns the first of them.
func Find(h *game.Hero, typed string, among []game.Thing) (game.Thing, bool) {
	named := Match(h, typed, among)
	if len(named) == 0 {
		return game.Thing{}, false
	}
	return named[0], true
}

// FindToGiveUp returns what a hero means to part with, and says why if that is nothing. What is worn goes only by name.
func FindToGiveUp(z *game.Zone, h *game.Hero, verb, typed string) []game.Thing {
	if packed := Match(h, typed, h.Pack); len(packed) > 0 {
		return slices.Clone(packed)
	}
	among := h.Worn
	if noun.Parse(typed).IsAll() {
		among = nil
	}
	if thing, found := Choose(z, h, verb, typed, among); found {
		return []game.Thing{thing}
	}
	return nil
}

// Choose is Find for a verb, and says why if it finds nothing.
func Choose(z *game.Zone, h *game.Hero, verb, typed string, among []game.Thing) (game.Thing, bool) {
	thing, found := Find(h, typed, among)
	switch {
	case h.Fallen:
		z.Refuse(h, FallenRefusal)
		return thing, false
	case found:
	case typed == "":
		z.Refuse(h, text.Capitalize(verb)+" what? "+packed(h))
	default:
		z.Refuse(h, notAtHand(h, typed))
	}
	return thing, found
}

func notAtHand(h *game.Hero, typed string) string {
	for _, bag := range slices.Concat(h.Pack, h.Worn) {
		if bag.Bag == nil || noun.Parse(typed).IsAll() {
			continue
		}
		if thing, found := Find(h, typed, bag.Bag.Things); found {
			return game.Sentence(content.Definite(h.Item(thing).Name) + " is in your " + content.WithoutArticle(h.Item(bag).Name) + ". Take it out first.")
		}
	}
	if thing, found := Find(h, typed, h.Worn); found && !noun.Parse(typed).IsAll() {
		return RemoveFirst(h, thing)
	}
	if entity.IsRef(typed) {
		return entity.StaleRef
	}
	return "You have nothing called " + typed + ". " + packed(h)
}

// RemoveFirst refuses to do something with a thing that is worn.
func RemoveFirst(h *game.Hero, worn game.Thing) string {
	return "You have " + content.Definite(h.Item(worn).Name) + " on. Remove it first."
}

func packed(h *game.Hero) string {
	if len(h.Pack) == 0 {
		return "Your pack is empty."
	}
	return "Your pack holds " + Names(h, h.Pack) + "."
}

// Names lists things in a phrase.
func Names(h *game.Hero, things []game.Thing) string {
	var names []string
	for _, t := range things {
		names = append(names, h.Item(t).Name)
	}
	return text.List(names, "and")
}

// LookAt is what anyone can see of a hero.
func LookAt(h *game.Hero) string {
	words := fmt.Sprintf("%s is a %s, with %d of %d health", h.Name, h.Calling, h.Health, h.MaxHealth)
	if len(h.Worn) > 0 {
		words += ", and has " + Names(h, h.Worn)
	}
	return words + "."
}

// Wear is the verb. What comes off goes into the pack, where there is now room for it.
func Wear(z *game.Zone, h *game.Hero, typed string) {
	thing, found := Choose(z, h, "wear", typed, slices.Concat(h.Pack, h.Worn))
	if !found {
		return
	}
	item := h.Item(thing)
	it := content.Definite(item.Name)
	switch {
	case item.Slot == "":
		z.Refuse(h, game.Sentence(it+" cannot be worn."))
	case item.Level > h.Level+1:
		z.Refuse(h, game.Sentence(fmt.Sprintf("%s needs level %d, and you are level %d.", it, item.Level, h.Level+1)))
	case item.Slot == content.Relic && wearsKind(h, thing.Kind), !slices.Contains(h.Pack, thing):
		z.Refuse(h, "You have "+it+" on already, and it works by itself: "+item.Summary+".")
	case RequireNoFight(z, h):
		z.Changed()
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
	deed := game.ActionReport{Act: "wear", Who: h.Name, With: h.Item(thing).Name}
	if h.Item(thing).Slot == content.Weapon {
		deed.Act = "wield"
	}
	z.ShowAction(h.Room, h, nil, deed)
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
	if things := FindToGiveUp(z, h, "give", name); things != nil {
		Give(z, h, friend, things)
	}
}

// MayPartWith reports whether a thing can leave its hero, and tells them if not.
func MayPartWith(z *game.Zone, h *game.Hero, thing game.Thing) bool {
	if thing.Bound {
		it := content.Definite(h.Item(thing).Name)
		z.Refuse(h, game.Sentence(it+" is bound to you, and nobody else can have it. Type junk "+content.WithoutArticle(it)+" to destroy it."))
	}
	return !thing.Bound
}

// Give moves things to a friend's pack, while it has room.
func Give(z *game.Zone, h, friend *game.Hero, things []game.Thing) {
	for _, thing := range things {
		if thing.Bound && len(things) > 1 {
			continue
		} else if !MayPartWith(z, h, thing) {
			return
		} else if friend.IsPackFull() {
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

// CutFriend reads "bread to Ann", "Ann bread" and "bread Ann".
func CutFriend(typed string, heroes []*game.Hero) (thing string, friend *game.Hero) {
	if thing, name := noun.CutPhrase(typed, "to"); name != "" {
		return thing, game.Named(heroes, name)
	}
	words := strings.Fields(typed)
	if len(words) < 2 {
		return "", nil
	}
	if friend := game.Named(heroes, words[0]); friend != nil {
		return strings.Join(words[1:], " "), friend
	}
	return strings.Join(words[:len(words)-1], " "), game.Named(heroes, words[len(words)-1])
}

// Describe adds to a Status what can be done with each thing that the hero has.
func Describe(z *game.Zone, h *game.Hero, s *game.Status) {
	if h.Fallen {
		return
	}
	catalog := z.Catalog
	fighting := z.Fights.Of(h) != nil
	company := companions(z, h)
	for i := range s.Sheet.Gear {
		shown := &s.Sheet.Gear[i]
		switch use := catalog.Item(shown.ID).Use; {
		case use != nil && (fighting || !use.NeedsFight()):
			shown.Offer("Use", "use")
			describeAims(shown, use, h, company, s.Enemies)
		case !fighting && shown.Slot != "" && !shown.Worn:
			shown.Offer("Wear", "wear")
		}
		if fighting {
			continue
		}
		shown.Offer("Drop", "drop")
		for _, friend := range company {
			if friend != h && !shown.Worn {
				shown.Actions = append(shown.Actions, event.Choice{Label: "Give " + friend.Name, Line: "give " + shown.Noun() + " to " + friend.Name})
			}
		}
	}
}

// maxCompanions bounds the buttons of a status, since each thing has one for each companion.
const maxCompanions = 6

// companions are those in the room who are worth a button: in a Persistent zone, only the hero's own group.
func companions(z *game.Zone, h *game.Hero) (here []*game.Hero) {
	isCrowded := z.Policy().Crowded
	for _, other := range z.Near(h.Room) {
		if len(here) < maxCompanions && other != h && other.Room == h.Room && !other.Fallen && (!isCrowded || game.Together(h, other)) {
			here = append(here, other)
		}
	}
	return here
}

// describeAims offers an item's use on each friend whom it could help, and each monster if there is a choice.
func describeAims(shown *game.ItemView, use *content.Effect, h *game.Hero, company []*game.Hero, enemies []game.FighterView) {
	offer := func(label, whom string) {
		shown.Actions = append(shown.Actions, event.Choice{Label: "Use on " + label, Line: "use " + shown.Noun() + " on " + whom})
	}
	switch {
	case use.All:
	case use.Helps():
		for _, friend := range company {
			if friend != h {
				offer(friend.Name, friend.Name)
			}
		}
	case use.Harms() && len(enemies) > 1:
		for _, enemy := range enemies {
			offer(strconv.Itoa(enemy.Number)+". "+enemy.Name, enemy.Noun())
		}
	}
}

// An Inventory is all that a hero has and can do.
type Inventory struct {
	game.CharacterSheet
	Gold  int    `json:"gold"`
	Money string `json:"money"` // what that is called
}

func showSkills(z *game.Zone, h *game.Hero, _ string) {
	z.Show(h, game.Listing{Heading: "Your skills:", Lines: skillLines(h.Sheet().Skills)})
	z.Ask(h)
}

func skillLines(skills []game.SkillView) (lines []string) {
	for _, skill := range skills {
		lines = append(lines, "  "+text.Capitalize(skill.Name)+", for "+skill.Summary+".")
	}
	return lines
}

func showInventory(z *game.Zone, h *game.Hero, _ string) {
	z.Show(h, Inventory{CharacterSheet: *h.Sheet(), Gold: h.Gold, Money: z.Catalog.Money})
	z.Ask(h)
}

func (e Inventory) Size() int { return game.SizeOfItems(e.Gear) + event.LineSize*len(e.Skills) }

func (e Inventory) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Inventory) Blocks(event.View) []event.Block {
	var worn, pack []string
	for _, item := range e.Gear {
		if line := "  " + item.Line(); item.Worn {
			worn = append(worn, line)
		} else {
			pack = append(pack, line)
		}
	}
	if e.Force > 0 {
		worn = append(worn, fmt.Sprintf("  Your attacks are %d%% stronger than at the start.", e.Force))
	}
	blocks := []event.Block{
		event.Heading(fmt.Sprintf("You are a %s, with %d of %d breath and %d %s.", e.Calling, e.Breath, e.MaxBreath, e.Gold, e.Money)),
		event.Lines(strings.Join(append(skillLines(e.Skills), worn...), "\n")),
		event.Heading(fmt.Sprintf("Your pack holds %d of %d things.", len(pack), e.PackSize)),
	}
	if pack != nil {
		blocks = append(blocks, event.Lines(strings.Join(pack, "\n")))
	}
	return blocks
}

// Callings tells what each of a catalog's can do.
func Callings(catalog *content.Catalog) event.Event {
	var lines []string
	for _, c := range catalog.AllCallings {
		lines = append(lines, "A "+c.ID+" "+c.About+".")
		for _, id := range c.Skills {
			lines = append(lines, "  "+text.Capitalize(id)+", for "+catalog.Skills[id].Summary+".")
		}
		for _, lesson := range c.Learns {
			lines = append(lines, fmt.Sprintf("  At level %d, %s, for %s.", lesson.Level, lesson.Skill, catalog.Skills[lesson.Skill].Summary))
		}
	}
	return game.Listing{Lines: lines}
}
