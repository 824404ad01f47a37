package triggers

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
	"catacomb/internal/text"
)

// This file has the fields of heroes and monsters.

// addedValues has the id in the rules of each field whose argument is added to it, and setValues of each that is set to its argument.
// A value that the realm's rules lack reads as 0.
var (
	addedValues = map[string]string{
		"mana": "mana", "move": "movement", "prac": "practices", "hitroll": "hitroll", "damroll": "damroll", "age": "age",
		"str": "strength", "dex": "dexterity", "int": "intelligence", "wis": "wisdom", "con": "constitution", "cha": "charisma",
		"armor": "armor_class", "saving_spell": "saving_spell", "saving_para": "saving_paralysis", "saving_rod": "saving_rod",
		"saving_petri": "saving_petrification", "saving_breath": "saving_breath", "stradd": "brawn", "weight": "weight",
	}
	setValues = map[string]string{"align": "alignment", "hunger": "hunger", "thirst": "thirst", "drunk": "drunk"}
)

// maxExperienceGift is the most experience that one field can give.
const maxExperienceGift = 1000

func actorField(x *execution, a actions.Actor, field, argument string) (value string, isKnown bool) {
	if number, isNumber := numberField(x, a, field, argument); isNumber {
		return strconv.Itoa(number), true
	}
	r := x.realm
	switch field {
	case "name":
		return a.Noun().Text, true
	case "alias":
		if a.Monster != nil {
			return cmp.Or(a.Monster.Prototype().Keywords, a.Noun().Text), true
		}
		return a.Hero.Name, true
	case "vnum":
		return vnumField(vnumOf(a), argument), true
	case "is_pc":
		return dg.Bool(a.Hero != nil), true
	case "is_killer", "is_thief":
		// Heroes cannot attack or rob each other.
		return "0", true
	case "class":
		return classOf(a), true
	case "sex", "heshe", "himher", "hisher":
		return pronouns[field][sexOf(x.Engine, a)], true
	case "pos":
		return positionField(x, a, argument), true
	case "title":
		return titleField(x, a, argument), true
	case "canbeseen":
		return dg.Bool(x.canSee(a)), true
	case "affect":
		effect := effectCalled(r.Catalog.Rules, argument)
		return dg.Bool(effect != nil && a.Combatant().RuleStats().Amount(effect) != 0), true
	case "skillset":
		setSkill(x, a, argument)
		return "", true
	case "room":
		return x.idOf(subject{room: a.Room()}).Ref(), true
	case "fighting":
		return x.actorRef(foeOf(x.Engine, a)), true
	case "master":
		return x.actorRef(leaderOf(x.Engine, a)), true
	case "follower":
		return x.actorRef(followerOf(x.Engine, a)), true
	case "next_in_room":
		people := append(x.people(r.Room(a.Room())), actions.Actor{})
		return x.actorRef(people[min(slices.Index(people, a)+1, len(people)-1)]), true
	case "inventory":
		return firstOf(x, carriedBy(a), argument, a.Room()), true
	case "has_item":
		return dg.Bool(x.countThings(argument, a.Things()) > 0), true
	case "eq":
		return equipmentField(x, a, argument), true
	}
	return "", false
}

// numberField returns a field that is a number, after making any change that its argument asks for.
func numberField(x *execution, a actions.Actor, field, argument string) (number int, isKnown bool) {
	r := x.realm
	change := dg.ToInt(argument)
	who := a.Combatant()
	if id := cmp.Or(addedValues[field], setValues[field]); id != "" {
		v := r.Catalog.Rules.Values.Get(id)
		if v != nil && v.IsStored() && argument != "" {
			if addedValues[field] != "" {
				change += who.RuleStats().Stored(v)
			}
			actions.SetValue(r, a, id, change)
		}
		return valueOf(x.Engine, a, id, 0), true
	}
	switch field {
	case "level":
		if a.Hero != nil {
			return state.Level(a.Hero), true
		}
		return a.Monster.Prototype().Level, true
	case "hitp":
		if change != 0 {
			actions.Injure(r, a, -change)
		}
		return who.Body().Health, true
	case "maxhitp":
		return who.Body().MaxHealth, true
	case "maxmana", "maxmove":
		if v := r.Catalog.Rules.Values.Get(addedValues[field[len("max"):]]); v != nil {
			return r.MaxOf(who, v), true
		}
		return 0, true
	case "gold":
		return changeGold(x.Engine, a, change), true
	case "exp":
		if a.Monster != nil {
			return a.Monster.Prototype().Experience, true
		}
		if change != 0 {
			actions.GainExperience(r, a.Hero, min(change, maxExperienceGift))
		}
		return a.Hero.Experience, true
	case "skill":
		return proficiencyOf(x, a, argument), true
	case "questpoints", "qp", "qpnts", "quest", "questdone":
		return questField(x, a, field, argument), true
	}
	return 0, false
}

// valueOf returns one of an actor's values, or a default if the rules have no such value.
func valueOf(e *Engine, a actions.Actor, id string, otherwise int) int {
	if v := e.realm.Catalog.Rules.Values.Get(id); v != nil && !v.OfRoom {
		return e.realm.ValueOf(a.Combatant(), v)
	}
	return otherwise
}

// changeGold adds to an actor's money, which never falls below 0, and returns what they then have.
func changeGold(e *Engine, a actions.Actor, change int) int {
	if m := a.Monster; m != nil {
		if change != 0 {
			m.Stolen = max(0, ruleset.Clamp(m.Gold+m.Stolen+change)) - m.Gold
			e.realm.MarkChanged(m.SpawnPoint.Home)
		}
		return m.Gold + m.Stolen
	}
	if change != 0 {
		a.Hero.Gold = max(0, ruleset.Clamp(a.Hero.Gold+change))
		e.realm.HeroChanged(a.Hero)
	}
	return a.Hero.Gold
}

func vnumOf(a actions.Actor) int {
	if a.Monster == nil {
		return -1
	}
	return content.Vnum(a.Monster.Kind)
}

func classOf(a actions.Actor) string {
	switch {
	case a.Hero == nil:
		return "UNDEFINED"
	case a.Hero.Calling == "mage":
		return "Magic User"
	}
	return text.Capitalize(a.Hero.Calling)
}

// These index the lists in pronouns. Every tbaMUD player is male or female, and many scripts do nothing for anyone else. So a hero
// who has chosen neither takes the branch that scripts write last, and keeps the pronoun "they".
const (
	neuter = iota
	male
	female
	unstated
)

var pronouns = map[string][4]string{
	"sex":    {"neutral", "male", "female", "female"},
	"heshe":  {"it", "he", "she", "they"},
	"himher": {"it", "him", "her", "them"},
	"hisher": {"its", "his", "her", "their"},
}

func sexOf(e *Engine, a actions.Actor) int {
	switch gender := a.Noun().Gender; {
	case gender == wording.He:
		return male
	case gender == wording.She:
		return female
	case a.Hero != nil:
		return unstated
	}
	return min(max(valueOf(e, a, "sex", neuter), neuter), female)
}

func leaderOf(e *Engine, a actions.Actor) actions.Actor {
	r := e.realm
	if a.Hero != nil {
		return actions.Actor{Hero: r.Hero(a.Hero.Leader)}
	}
	leader := a.Monster.Leader
	if leader.Monster != 0 {
		return e.subjectOf(dg.ID(leader.Monster)*sorts + monsterSort).Actor
	}
	return actions.Actor{Hero: r.Hero(leader.Hero)}
}

func followerOf(e *Engine, a actions.Actor) actions.Actor {
	for _, other := range e.people(e.realm.Room(a.Room())) {
		if leaderOf(e, other) == a {
			return other
		}
	}
	return actions.Actor{}
}

// A wearPosition is one place on the body. Some slots hold two things, and so have two.
type wearPosition struct {
	name  string
	slot  content.Slot
	index int
}

// wearPositions is in the order in which scripts number them.
var wearPositions = []wearPosition{
	{"light", "light", 0}, {"rfinger", "finger", 0}, {"lfinger", "finger", 1}, {"neck1", "neck", 0}, {"neck2", "neck", 1},
	{"body", content.Body, 0}, {"head", "head", 0}, {"legs", "legs", 0}, {"feet", "feet", 0}, {"hands", "hands", 0}, {"arms", "arms", 0},
	{"shield", "shield", 0}, {"about", "about", 0}, {"waist", "waist", 0}, {"rwrist", "wrist", 0}, {"lwrist", "wrist", 1},
	{"wield", content.Weapon, 0}, {"hold", "hold", 0}, {"held", "hold", 0},
}

// positionCalled returns the position with a name or a number, or else the zero one.
func positionCalled(name string) wearPosition {
	for i, position := range wearPositions {
		if strings.EqualFold(name, position.name) || name == strconv.Itoa(i) {
			return position
		}
	}
	return wearPosition{}
}

// equipmentField returns what is worn in a position, or for "*" whether anything is. A monster wears whatever it carries that fits.
// Starting gear does not count for "*", because worlds ask that in order to outfit the newcomers who would have had nothing.
func equipmentField(x *execution, a actions.Actor, name string) string {
	worn := carriedBy(a)
	if a.Hero != nil {
		worn = a.Hero.Worn
	}
	x.Charge(len(worn) + len(wearPositions)/2)
	position := positionCalled(name)
	for _, t := range worn {
		switch slot := x.realm.Catalog.Item(t.Kind).Slot; {
		case slot == "", name == "*" && !strings.Contains(t.Kind, "/"):
		case name == "*":
			return "1"
		case slot == position.slot && position.index == 0:
			return x.refTo(t.ID, a.Room())
		case slot == position.slot:
			position.index--
		}
	}
	return ""
}
