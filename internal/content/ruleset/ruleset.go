// Package ruleset holds the rules of a game as compiled data: its values, effects, skills, callings, advancement and fights.
// Package native/rules compiles a Ruleset from TOML, and package game/combat carries out its outcomes.
//
// Only two names mean anything to the engine. The value "health" is what fights take away, and the slot "weapon" holds the
// item that gives a hero's damage.
package ruleset

import (
	"slices"
	"strings"

	"catacomb/internal/content/formula"
	"catacomb/internal/content/wording"
	"catacomb/internal/text"
)

type (
	// A Formula gives a number for a Context.
	Formula = formula.Formula[Context]
	// A Text is prose whose parts depend on a Context.
	Text = formula.Text[Context]
)

// Constant returns a formula that always gives one number.
func Constant(n int) Formula { return formula.Constant[Context](n) }

// A Ruleset never changes once it has been compiled, so any goroutine may read it.
type Ruleset struct {
	Words *wording.Catalog
	// ExtendsDefault is true of the default rules and of any that build on them. A few phrases say more under those.
	ExtendsDefault bool
	// Base names the built-in ruleset that these rules start from.
	Base string

	// Each of these lists is in the order in which it was written.
	Values   List[*Value]
	Effects  List[*Effect]
	Actions  List[*Action]
	Skills   List[*Skill]
	Callings List[*Calling]

	// Health is nil if heroes have no health to show.
	Health *Value
	// Slots gives the number of items that can be worn in each slot.
	Slots map[string]int
	// Help has the realm's own pages of help, by their names.
	Help []HelpPage

	Heroes   Heroes
	Monsters Monsters
	// Fights, Advancement and Clock are each nil in a game that has none.
	Fights      *Fights
	Advancement *Advancement
	Clock       *Clock
	Sight       Sight
	// Practice is nil unless heroes take lessons in their skills.
	Practice *Practice
	// Verbs are the commands, such as cast, that are typed before the name of a skill.
	Verbs []*Verb
	// Gear changes some of the stock items that callings start with, by their ids.
	Gear map[string]Gear
	// Boards ends with the LevelBoard, in a game that has levels.
	Boards List[*Board]
	// Conditional lists the effects that have a While.
	Conditional []*Effect

	// Triggered lists, for each trigger, the effects that have outcomes for it.
	Triggered [TriggerCount][]*Effect
	// Scope resolves the names in a formula. It is for compiling the conditions in a realm's prose.
	Scope formula.Scope[Context]
}

// A List holds definitions in order, and finds them by id.
type List[T any] struct {
	All  []T
	ids  []string
	byID map[string]T
}

// Add appends a definition. Only the compiler calls it.
func (l *List[T]) Add(id string, definition T) {
	if l.byID == nil {
		l.byID = make(map[string]T)
	}
	l.byID[id] = definition
	l.All = append(l.All, definition)
	l.ids = append(l.ids, id)
}

// IDs returns a new list of the ids, in order.
func (l *List[T]) IDs() []string { return slices.Clone(l.ids) }

// Get returns the definition with an id, or nil.
func (l *List[T]) Get(id string) T { return l.byID[id] }

// A HelpPage is a topic of help that a realm brings.
type HelpPage struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// A Value is a number that each hero or monster has, such as health, oxygen or strength. A value of a room is a number that each room has.
type Value struct {
	ID, Name string
	// Index is the value's position in Ruleset.Values.
	Index  int
	OfRoom bool
	OfItem bool
	// AddsTo is the wearer's value to which one thing's own number for this value is added. It may be nil.
	AddsTo *Value
	// IsPoured marks a value of the liquid in an item.
	IsPoured bool
	// Derived is set for a value that is always computed, and never stored.
	Derived Formula
	// Start gives the value of a new hero or monster. If it is empty, the value starts at Max.
	Start, Min, Max Formula
	// Regain is added once in every RegainSeconds.
	Regain        Formula
	RegainSeconds int
	// Refills means that the value goes back to Max while its hero is away for a while.
	Refills             bool
	WhenEmpty, WhenFull []Outcome
	Show                Display
	// InPrompt puts the value in the prompt that ends each turn outside a fight.
	InPrompt bool
	// Hint follows the refusal of a skill that costs more of the value than the hero has.
	Hint string
	// Labels are shown in place of the number, if there are any.
	Labels Text
}

// A Display says how a value is shown.
type Display string

// These are the displays.
const (
	Gauge  Display = "gauge"
	Figure Display = "fact"
	// InScore is like Figure, but is left off the panel.
	InScore Display = "score"
	Hidden  Display = "hidden"
)

// An Effect is a condition that a hero or a monster can be under, with an amount. A skill can add one, and so can a worn item.
type Effect struct {
	ID, Name string
	// Index is the effect's position in Ruleset.Effects.
	Index int
	// Summary describes the effect on an item, and Shown describes it on whoever has it. In both, {n} is its amount.
	Summary, Shown string
	// Lasts applies unless Seconds or Rounds is set.
	Lasts           Duration
	Seconds, Rounds Formula
	Stacks          Stacking
	Changes         []Change
	Tags            []string
	// Ends names the effects and tags that this effect removes when it is added.
	Ends     []string
	Prevents []Activity
	// Absorbs means that damage comes off the effect's amount before it comes off health.
	Absorbs bool
	// While gives the effect to anyone for whom it holds.
	While Formula
	// Refusal tells a hero why the effect prevents something.
	Refusal     Text
	TickSeconds int
	Triggers    Triggers
}

// Is reports whether a word is the effect's id or one of its tags.
func (e *Effect) Is(word string) bool {
	for _, tag := range e.Tags {
		if tag == word {
			return true
		}
	}
	return e.ID == word
}

// A Duration says when an effect that has no timer ends.
type Duration string

// These are the durations.
const (
	ForFight Duration = "fight"
	ForRound Duration = "round"
	// ForTurn ends an effect once its holder has had, or has lost, a turn.
	ForTurn Duration = "turn"
	ForEver Duration = "always"
)

// A Stacking says what happens when an effect is added to someone who already has it.
type Stacking string

// These are the ways of stacking.
const (
	Replace Stacking = "replace"
	Sum     Stacking = "add"
	Highest Stacking = "most"
	// Extend keeps the higher amount, and adds the two durations.
	Extend Stacking = "extend"
)

// An Activity is something that an effect can prevent.
type Activity string

// These are the activities. A fighter who cannot act loses their turn in each round.
const (
	Acting      Activity = "acting"
	Moving      Activity = "moving"
	UsingSkills Activity = "skills"
	Seeing      Activity = "seeing"
	// Handling is starting a fight, using an item, and every command other than a step that needs peace.
	Handling Activity = "handling"
)

// A Change adds to one of a fighter's totals for as long as an effect lasts.
type Change struct {
	Total Total
	By    Formula
}

// A Calling is a character class.
type Calling struct {
	ID, Name, About string
	// Values replaces the Start of some values.
	Values []Amount
	// Gear has the ids of the items that a new hero starts with.
	Gear []string
	// Learns is in order of level.
	Learns []SkillGrant
	// Proficiency gives what a hero starts with in some skills, by their ids.
	Proficiency map[string]int
	// Replaces has the ids of callings in other rules, whose saved heroes take this one.
	Replaces []string
	Triggers Triggers
	// Thresholds[i] is the total experience at which a hero of this calling reaches level i+1.
	Thresholds []int
}

// An Amount is a formula for one value, such as a cost. A nil Value stands for money.
type Amount struct {
	Value   *Value
	Formula Formula
}

// A SkillGrant is a skill that a hero learns at a level. The first level is 1.
type SkillGrant struct {
	Level int
	Skill *Skill
}

// CallingNamed returns the calling whose id or name starts with a folded word, or nil.
func (r *Ruleset) CallingNamed(word string) *Calling {
	word = text.WithoutAccents(word)
	if exact := r.Callings.Get(word); exact != nil || word == "" {
		return exact
	}
	for _, calling := range r.Callings.All {
		if strings.HasPrefix(calling.ID, word) || strings.HasPrefix(text.WithoutAccents(text.Fold(calling.Name)), word) {
			return calling
		}
	}
	return nil
}

// Heroes holds the rules for every hero, whatever their calling.
type Heroes struct {
	// PackSize is how many things a hero can carry besides those that they wear.
	PackSize int
	// Unarmed is the least and the most damage of a hero who has no weapon.
	Unarmed [2]int
	// QuickUse holds while using an item does not take the round.
	QuickUse Formula
	// Coins is the money that a new hero has.
	Coins Formula
	// DeathCost is the money that a hero loses by dying.
	DeathCost Formula
	Triggers  Triggers
	// HasMoney is false in a game in which nobody has money.
	HasMoney bool
}

// Monsters holds the formulas for any numbers that a builder leaves out of a monster. They read the monster's level.
type Monsters struct {
	Health, Least, Most, Coins, Experience Formula
	// Moves is in order of level, highest first.
	Moves []MoveList
	// Attacks is about a monster and a hero, and Assists about a monster and another that is attacked. Each may be empty.
	Attacks, Assists Formula
	// Avenges is about a monster and a hero who has attacked it before. If it is empty, monsters bear no grudges.
	Avenges Formula
	// Price is what a pet shop asks for a monster.
	Price Formula
	// Regain is the health that a monster regains in a minute.
	Regain Formula
	// Remembers means that a monster keeps its values, its money and its lasting effects after a fight.
	Remembers bool
	// CorpseSeconds is 0 if monsters leave no corpses.
	CorpseSeconds int
}

// A MoveList is the default moves of monsters from a level upward.
type MoveList struct {
	Level int
	Moves []string
}

// Fights holds the formulas that decide a fight. In each, the plain names are the attacker's.
type Fights struct {
	Hit, Damage               Formula
	MonsterHit, MonsterDamage Formula
	// Blocked and Doubled decide only which notes follow the damage in a report.
	Blocked, Doubled Formula
	// Parting is the damage that the strongest monster does to a hero who flees.
	Parting Formula
	// Flees must hold for a hero to get away. Its amount is the number of the room's exits.
	Flees Formula
	// ArmorPercent is the percent of a blow that some amount of armor stops. It is only for descriptions.
	ArmorPercent Formula
	// Strike is the move of a monster that has no better one, and Run is that of a monster that flees.
	Strike, Run  *Skill
	ShowsIntents bool
	// IsAutomatic makes heroes attack in every round whatever their orders, and monsters keep to one victim.
	// A hero's first order in a round is then carried out at once.
	IsAutomatic bool
}

// ArmorPercent returns the percent of a blow that some armor stops, if the rules say.
func (r *Ruleset) ArmorPercent(armor int) (percent int, isKnown bool) {
	if r.Fights == nil || r.Fights.ArmorPercent.IsEmpty() || armor == 0 {
		return 0, false
	}
	context := ContextOf(Nobody)
	context.Amount = armor
	return r.Fights.ArmorPercent.Eval(context), true
}

// ShowsHealth reports whether players are ever told a hero's health.
func (r *Ruleset) ShowsHealth() bool { return r.Health != nil && r.Health.Show != Hidden }

// MaxLevel returns the highest level of a hero, which is 1 in a game that has no advancement.
func (r *Ruleset) MaxLevel() int {
	if r.Advancement == nil {
		return 1
	}
	return r.Advancement.MaxLevel
}

// Advancement holds the rules for experience and levels.
type Advancement struct {
	MaxLevel int
	// Thresholds is for a hero who has no calling. Its meaning is that of Calling.Thresholds.
	Thresholds []int
	// Kill is the experience that one victor earns from a monster.
	Kill Formula
	// Ranks names each level, from the first. The last name also serves for any level after it.
	Ranks []string
}

// A Clock gives a realm days and nights.
type Clock struct {
	SecondsPerHour int
	// Dawn is the first hour of daylight, and Dusk is the first hour of night. A new realm starts at StartHour.
	Dawn, Dusk, StartHour int
}

// HoursPerDay is the length of every clock's day.
const HoursPerDay = 24

// IsNight reports whether an hour of the day is at night.
func (c *Clock) IsNight(hour int) bool { return hour < c.Dawn || hour >= c.Dusk }
