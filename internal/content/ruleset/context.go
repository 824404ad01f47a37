package ruleset

// A Subject is a hero or a monster, as formulas see it.
type Subject interface {
	RuleStats() *Stats
	Fact(Fact) int
	// Intends returns the id of a monster's next move, or with ahead set to 1, of the move after that. It is empty for a hero.
	Intends(ahead int) string
}

// A Fact is a number that the engine keeps for each hero and monster.
type Fact uint8

// These are the facts.
const (
	FactHealth Fact = iota
	FactMaxHealth
	FactLevel
	FactCoins
	// FactLeast and FactMost are the lowest and the highest damage that a hero's weapon or a monster's blow can roll.
	FactLeast
	FactMost
	FactArmor
	// FactExperience is all the experience that a hero has earned, or the experience that killing a monster gives.
	FactExperience
	FactFighting
	FactResting
	FactIsMonster
	FactStolen
	FactCornered
	FactPartyBonus
	// FactDamageDice is how many dice roll a number from FactLeast to FactMost.
	FactDamageDice
	FactIsAggressive
)

// A Blank is a subject with a level and nothing else. It stands in where a formula has no hero or monster to read.
type Blank struct {
	Level     int
	IsResting bool
	Stats     Stats
}

// RuleStats implements Subject.
func (b *Blank) RuleStats() *Stats { return &b.Stats }

// Fact implements Subject.
func (b *Blank) Fact(fact Fact) int {
	switch {
	case fact == FactLevel:
		return b.Level
	case fact == FactResting && b.IsResting:
		return 1
	}
	return 0
}

// Intends implements Subject.
func (*Blank) Intends(int) string { return "" }

// Nobody is the target of a formula that has none. Nothing may change it.
var Nobody Subject = new(Blank)

// A Question is something that a formula asks of the realm.
type Question uint8

// These are the questions. Each but the last three is about a subject and a word.
const (
	AskFlag Question = iota
	AskHas
	AskWears
	AskStage
	AskFinished
	AskRoomValue
	// AskAhead is about a value of the room that a hero is about to enter.
	AskAhead
	// AskItem is about the item in focus, AskWielded about a hero's weapon, and AskCarried about the sum of all that they have.
	// The word is the id of a value of items, or one of ItemFacts.
	AskItem
	AskWielded
	AskCarried
	AskHour
	AskDay
	AskNight
)

// ItemFacts are the numbers that every item has, besides the values that the rules give to items.
var ItemFacts = []string{"count", "weight", "price", "damage"}

// A Context is all that a formula can read.
type Context struct {
	// Self and Target are never nil.
	Self, Target Subject
	// Skill is the skill in use, or nil.
	Skill *Skill
	// Ask answers questions about the realm. If it is nil, every answer is 0.
	Ask func(q Question, about Subject, word string) int
	// Dice rolls a number from least to most. If it is nil, every roll gives the number that is Luck percent of the way up.
	Dice Dice
	Luck int

	// Amount is that of the action or the effect, or of the outcome that this one follows.
	Amount int
	// Power is the percent of an ordinary attack.
	Power int
	// Overkill is the damage of the last blow that was left over after its victim's health.
	Overkill int
	// Round counts the rounds that have been fought. Friends does not count Self.
	Round, Friends, Foes int
	IsItem               bool
}

// Dice gives random numbers. The games' dice are repeatable, and this package cannot import them.
type Dice interface{ Roll(least, most int) int }

// ContextOf returns the context for a formula that is about one subject, and rolls no dice.
func ContextOf(self Subject) *Context { return &Context{Self: self, Target: Nobody, Luck: 50} }

// Roll returns a number from least to most. It uses no dice if there is only one such number.
func (c *Context) Roll(least, most int) int {
	switch {
	case most <= least:
		return least
	case c.Dice == nil:
		return least + (most-least)*c.Luck/100
	}
	return c.Dice.Roll(least, most)
}

// Answer asks the realm a question about Self.
func (c *Context) Answer(q Question, word string) int {
	if c.Ask == nil {
		return 0
	}
	return c.Ask(q, c.Self, word)
}

// Swap exchanges Self and Target.
func (c *Context) Swap() { c.Self, c.Target = c.Target, c.Self }

// MaxValue is the largest size of a stored value, an effect's amount, or an outcome's amount.
const MaxValue = 1_000_000_000

// Clamp limits a formula's result to what can be stored.
func Clamp(n int) int { return min(max(n, -MaxValue), MaxValue) }

// Of returns the value that Self has, with whatever their effects and gear add to it.
func (v *Value) Of(c *Context) int {
	stats := c.Self.RuleStats()
	switch {
	case v.IsStoredInRooms():
		return c.Answer(AskRoomValue, v.ID)
	case v.OfItem:
		return c.Answer(AskItem, v.ID)
	case v.ID == HealthID:
		return c.Self.Fact(FactHealth)
	case !v.Derived.IsEmpty():
		return Clamp(v.Derived.Eval(c)) + stats.Total(v.Bonus())
	}
	return stats.Stored(v) + stats.Total(v.Bonus())
}

// HealthID is the id of the value that the engine keeps as a fighter's health.
const HealthID = "health"

// MaxOf returns the most of the value that Self can have.
func (v *Value) MaxOf(c *Context) int {
	if v.Max.IsEmpty() {
		return MaxValue
	}
	return Clamp(v.Max.Eval(c) + c.Self.RuleStats().Total(v.MaxBonus()))
}

// Bound returns the nearest number to n that Self can have of the value.
func (v *Value) Bound(c *Context, n int) int { return max(Clamp(v.Min.Eval(c)), min(n, v.MaxOf(c))) }

// IsStored reports whether Stats keeps a number for the value.
func (v *Value) IsStored() bool { return v.IsOfFighters() && v.Derived.IsEmpty() && v.ID != HealthID }

// IsOfFighters reports whether heroes and monsters have the value, as opposed to rooms or items.
func (v *Value) IsOfFighters() bool { return !v.OfRoom && !v.OfItem }

// Label returns the label of the value with an id. It is empty if there is no such value, or if it has none.
func (r *Ruleset) Label(id string) Text {
	if v := r.Values.Get(id); v != nil {
		return v.Labels
	}
	return Text{}
}

// IsStoredInRooms reports whether each room keeps a number for the value.
func (v *Value) IsStoredInRooms() bool { return v.OfRoom && v.Derived.IsEmpty() }
