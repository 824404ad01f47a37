package triggers

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/town"
	"catacomb/internal/script/dg"
	"catacomb/internal/text"
)

// This file has the words of triggers that mean something in the diku rules. Under rules that lack one, it does nothing.

// These are some of the numbers that the value "position" takes.
const (
	sleeping = 4
	resting  = 5
	sitting  = 6
	fighting = 7
	standing = 8
)

var positions = []string{"Dead", "Mortally wounded", "Incapacitated", "Stunned", "Sleeping", "Resting", "Sitting", "Fighting", "Standing"}

func positionOf(e *Engine, a actions.Actor) int {
	if a.IsFighting() {
		return fighting
	}
	return min(max(valueOf(e, a, "position", standing), 0), standing)
}

func isAwake(e *Engine, m *state.Monster) bool { return positionOf(e, actions.Monster(m)) > sleeping }

func sees(e *Engine, m *state.Monster, a actions.Actor) bool {
	return actions.CanSee(e.realm, actions.Monster(m), a)
}

func positionField(x *execution, a actions.Actor, wanted string) string {
	for _, position := range [...]int{sleeping, resting, sitting, standing} {
		if wanted != "" && strings.HasPrefix(strings.ToLower(positions[position]), strings.ToLower(wanted)) {
			actions.SetValue(x.realm, a, "position", position)
			break
		}
	}
	return positions[positionOf(x.Engine, a)]
}

// changePosition has the owner sit, stand, sleep and so on, as a player would.
func changePosition(x *execution, command string) {
	a := x.owner.Actor
	wanted := map[string]int{"sleep": sleeping, "rest": resting, "sit": sitting, "wake": sitting, "stand": standing}[command]
	now := positionOf(x.Engine, a)
	if now == wanted || now == fighting || command == "wake" && now != sleeping {
		return
	}
	actions.SetValue(x.realm, a, "position", wanted)
	echo(x, a.Room(), x.realm.Words.Text("trigger_"+command, "who", nameOf(a)), nil)
}

func skillCalled(x *execution, name string) *ruleset.Skill {
	x.Charge(len(x.realm.Catalog.Rules.Skills.All) / 4)
	return content.SpellCalled(x.realm.Catalog.Rules, strings.ToLower(strings.Trim(name, `'" `)))
}

func proficiencyOf(x *execution, a actions.Actor, name string) int {
	if skill := skillCalled(x, name); skill != nil {
		return a.Combatant().RuleStats().Proficiency(skill)
	}
	return 0
}

// setSkill reads "NAME PERCENT", and sets a hero's proficiency in that skill.
func setSkill(x *execution, a actions.Actor, argument string) {
	last := strings.LastIndexByte(argument, ' ')
	if skill := skillCalled(x, argument[:max(0, last)]); skill != nil && a.Hero != nil {
		h := a.Hero
		h.Stats.Teach(skill, min(max(dg.ToInt(argument[last:]), 0), 100)-h.Stats.Proficiency(skill))
		h.Recalculate(x.realm.Zone)
		x.realm.HeroChanged(h)
	}
}

// objectCasterLevel is the level at which a room or a thing casts a spell.
const objectCasterLevel = 25

// cast reads "'SPELL' TARGET". With no target, a harmful spell is cast at the owner's foe, and any other at the owner.
func cast(x *execution, rest string) {
	r := x.realm
	name, whom := dg.CutSpell(rest)
	spell := skillCalled(x, name)
	if spell == nil {
		x.slip("there is no spell %.40q", name)
		return
	}
	var caster actions.Actor
	level := objectCasterLevel
	if m := x.owner.Monster; m != nil && !x.isDeath {
		caster = x.owner.Actor
		level = m.Prototype().Level
	}
	target := caster
	switch {
	case whom != "":
		target = x.findActorIn(x.here(), whom).Actor
	case spell.Harms && caster.Monster != nil:
		target = cmp.Or(foeOf(x.Engine, caster), x.actor().Actor)
	}
	isOnSafeHero := target.Hero != nil && state.IsSafe(r.State, target.Hero)
	if target != (actions.Actor{}) && !isOnSafeHero {
		x.Charge(forceWork)
		_ = actions.Cast(r, caster, level, spell.ID, target) // A spell that cannot be cast does nothing.
	}
}

// effectIDs has the effects whose ids differ from the names that tbaMUD's triggers use for them.
var effectIDs = map[string]string{
	"blind": "blindness", "invis": "invisibility", "det-align": "detect_alignment", "det-invis": "detect_invisibility",
	"det-magic": "detect_magic", "watwalk": "waterwalk", "sanct": "sanctuary", "infra": "infravision",
	"prot-evil": "protection_from_evil", "scuba": "water_breathing", "armor": "armored", "strength": "giant_strength",
}

func effectCalled(rules *ruleset.Ruleset, name string) *ruleset.Effect {
	name = strings.ToLower(name)
	return rules.Effects.Get(cmp.Or(effectIDs[name], strings.NewReplacer(" ", "_", "-", "_").Replace(name)))
}

// changedValues has the numbers that dg_affect calls by other names than fields do.
var changedValues = map[string]string{"maxhit": "max_health", "maxmana": "max_mana", "maxmove": "max_movement"}

// affect reads "PROPERTY VALUE HOURS". The property is a number such as str, or an effect that is turned on or off.
func affect(x *execution, whom, rest string) {
	r := x.realm
	property, rest := dg.CutWord(strings.ToLower(rest))
	value, hours := dg.CutWord(rest)
	effect := effectCalled(r.Catalog.Rules, property)
	amount := 1
	if id := cmp.Or(changedValues[property], addedValues[property]); id != "" {
		effect = r.Catalog.Rules.Effects.Get("changed_" + id)
		amount = dg.ToInt(value)
	}
	target := x.findActor(whom)
	if effect == nil || !target.isActor() || !r.IsPresent(target.Actor) {
		x.slip("dg_affect needs someone, and a property that the rules have")
		return
	}
	who := target.Combatant()
	r.EndEffects(who, func(other *ruleset.Effect) bool { return other == effect })
	if seconds := dg.ToInt(hours) * int(x.hourLength()/game.Second); value != "off" && amount != 0 && seconds > 0 {
		who.RuleStats().AddEffect(effect, ruleset.Active{ID: effect.ID, Amount: ruleset.Clamp(amount), Seconds: ruleset.Clamp(seconds)})
		r.Retotal(who)
	}
	if effect.ID == "sleep" && value != "off" && !target.IsFighting() {
		actions.SetValue(r, target.Actor, "position", sleeping)
	}
	actions.Redraw(r, target.Room())
}

// spellsByNumber lists the spells in the order in which tbaMUD numbers them, from 1.
var spellsByNumber = strings.Fields(`armor teleport bless blindness burning_hands call_lightning charm_person chill_touch clone color_spray
	control_weather create_food create_water cure_blind cure_critic cure_light curse detect_alignment detect_invisibility detect_magic
	detect_poison dispel_evil earthquake enchant_weapon energy_drain fireball harm heal invisibility lightning_bolt locate_object
	magic_missile poison protection_from_evil remove_curse sanctuary shocking_grasp sleep strength summon ventriloquate word_of_recall
	remove_poison sense_life animate_dead dispel_good group_armor group_heal group_recall infravision waterwalk identify fly darkness`)

func spellNumber(id string) string { return strconv.Itoa(slices.Index(spellsByNumber, id) + 1) }

var sectors = []string{
	"inside", "city", "field", "forest", "hills", "mountains", "water (swim)", "water (no swim)", "in flight", "underwater",
}

func sectorOf(room *state.Room) string {
	return text.Capitalize(sectors[min(max(room.Room.Values["terrain"], 0), len(sectors)-1)])
}

// titleField returns a hero's title, after setting it to the argument if there is one. A player may have written it, so it is quoted.
func titleField(x *execution, a actions.Actor, argument string) string {
	if a.Hero == nil {
		return ""
	}
	if argument != "" {
		title := worldfile.Truncate(text.Trim(text.Clean(dg.Unquote(argument))), content.MaxTitleLength)
		_ = town.SetTitle(x.realm, a.Hero, strings.Clone(title)) // Only a title that is too long is refused.
	}
	return dg.Quote(state.Of(a.Hero).Title)
}

// questField answers for a hero's quest in progress, for a finished quest, or for their quest points. A quest's number ends its ID.
func questField(x *execution, a actions.Actor, field, argument string) int {
	if a.Hero == nil {
		return 0
	}
	c := state.Of(a.Hero)
	numberOf := func(id string) string { return id[strings.LastIndexByte(id, '/')+1:] }
	switch field {
	case "quest":
		if q := state.ExclusiveQuest(x.realm.State, a.Hero); q != nil {
			return dg.ToInt(numberOf(q.ID))
		}
		return 0
	case "questdone":
		x.Charge(len(c.Quests.All()))
		isIt := func(p state.Progress) bool {
			return numberOf(p.Quest) == strings.TrimSpace(argument) && c.Quests.IsDone(p.Quest)
		}
		if slices.ContainsFunc(c.Quests.All(), isIt) {
			return 1
		}
		return 0
	}
	if change := dg.ToInt(argument); change != 0 {
		c.QuestPoints = max(0, ruleset.Clamp(c.QuestPoints+change))
		x.realm.HeroChanged(a.Hero)
	}
	return c.QuestPoints
}

func weatherIn(r *actions.Realm, room *state.Room) string {
	if room.Indoors {
		return ""
	}
	return state.Weather(r.State, 0)
}
