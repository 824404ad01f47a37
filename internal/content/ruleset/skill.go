package ruleset

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/script"
)

// A Skill is something that a hero or a monster does: a spell, a special attack, a recipe, or the use of an item.
type Skill struct {
	ID string
	// Name is the word that players type and read. Words are other words that they can type for it.
	Name  string
	Words []string
	// Verb is the command that comes before the Name. It is nil for a skill that is a command by itself.
	Verb *Verb
	// Label is the Name as a button shows it.
	Label string
	// Doing names the skill at the start of a sentence about its cost.
	Doing string
	// Does says what the skill does, in a phrase. Help is its page of help, if it has one of its own.
	Does, Help string
	User       User
	// IsBasic marks a skill that is shown among the commands, and not in a hero's list of skills.
	IsBasic bool
	When    Occasion

	// Harms and Helps say whether the skill can be aimed at a foe and at a friend. With HitsAll, it harms every foe.
	Harms, Helps, HitsAll bool
	// ReachesAnyone means that the skill can also be aimed at a monster, without starting a fight.
	ReachesAnyone bool
	// ReachesItems means that it can be aimed at an item, and NeedsItem that it does nothing otherwise.
	ReachesItems, NeedsItem bool
	// TakesWords means that the skill's outcomes read what is typed after it.
	TakesWords bool
	// Interrupts aims the skill at a foe with a dangerous intent, unless its user names another.
	Interrupts bool
	// Flees means that the skill can be used only where its user could flee.
	Flees bool
	// Protects makes the user take the blows that are aimed at the friend whom they name.
	Protects bool

	Costs []Amount
	// HasFixedCost is true if the costs are the same for every hero. FixedCost and FixedSummary then describe the skill,
	// which saves making them for each status.
	HasFixedCost            bool
	FixedCost, FixedSummary string
	// Uses has the id of each item that the skill uses up, once for each copy.
	Uses []string
	// Needs must hold before the skill is used. Refusal tells a hero why it does not.
	Needs   Formula
	Refusal Text
	// Cooldown is the seconds before the skill can be used again.
	Cooldown Formula
	// Check decides, after the costs are paid, whether the skill does its Steps and Outcomes, or its Fails.
	Check Formula
	// Refund is the percent of the Costs that is given back when the Check fails.
	Refund int
	// Scale multiplies the amount of each of the Steps, unless it is empty.
	Scale    Formula
	Steps    []Step
	Outcomes []Outcome
	Fails    []Outcome
	// IsQuiet leaves out the line that says that a hero uses the skill.
	IsQuiet bool
	// Button must hold for the skill to have a button.
	Button  Formula
	Script  string
	Program *script.Program

	// Plan announces the skill as a monster's intent, and Habit names it in a list of that monster's moves.
	Plan  Text
	Habit string
	// IsDangerous stops a hero's auto order when a monster intends the skill.
	IsDangerous bool
	// Prepares means that a monster which loses this move also loses the next.
	Prepares bool
}

// A User says who can use a skill.
type User string

// These are the users. Learners are the heroes whose calling grants the skill, or who have been taught it.
const (
	Learners     User = "learners"
	Everyone     User = "everyone"
	OnlyMonsters User = "monsters"
)

// An Occasion says when a skill can be used.
type Occasion string

// These are the occasions. A harmful skill that can be used Anytime starts a fight.
const (
	Anytime Occasion = "anytime"
	InFight Occasion = "fight"
	AtPeace Occasion = "peace"
)

// Command returns what a player types to use the skill.
func (s *Skill) Command() string {
	if s.Verb == nil {
		return s.Name
	}
	return s.Verb.Name + " '" + s.Name + "'"
}

// Summary says what the skill costs and does, given a description of its cost.
func (s *Skill) Summary(cost string) string {
	if cost == "" || s.Does == "" {
		return cost + s.Does
	}
	return cost + ": " + s.Does
}

// DescribeAmount describes an amount of a value, or of money if the value is nil.
func (r *Ruleset) DescribeAmount(v *Value, amount int) string {
	if v == nil {
		return r.Words.Money(amount)
	}
	return r.Words.Text("amount_of_value", "n", amount, "value", v.Name)
}

// IsAimed reports whether a monster that intends the skill picks one hero for it.
func (s *Skill) IsAimed() bool { return s.Harms && !s.HitsAll }

// Given returns the amount with which the skill does an action, or 0.
func (s *Skill) Given(actionID string) int {
	for _, step := range s.Steps {
		if step.Action.ID == actionID {
			return step.Amount
		}
	}
	return 0
}

// An Action is a named list of outcomes that takes an amount. Actions are the words in an item's use = { heal = 10 }.
// Every stored value and every effect is an action too, which adds to that value or adds that effect.
type Action struct {
	ID string
	// Name is what the deeds of its outcomes call the action. It may be empty.
	Name string
	// Index is the action's position in Ruleset.Actions.
	Index int
	// Summary describes the action. In it, {n} is the amount and {whom} is the foe.
	Summary      string
	Harms, Helps bool
	// IsEarly puts the action before the others of the same skill or item.
	IsEarly bool
	// NeedsFight means that the action would be wasted outside a fight.
	NeedsFight bool
	Interrupts bool
	// IsImplicit marks the action that a value or an effect has without one being written.
	IsImplicit bool
	// Wasted refuses the use of an item that would do nothing.
	Wasted   Formula
	Outcomes []Outcome
	// OnItem takes the place of Outcomes when the action is aimed at an item.
	OnItem        []Outcome
	ReachesAnyone bool
}

// A Step is an action with its amount.
type Step struct {
	Action *Action
	Amount int
}

// AllKey is the key that aims a skill or an item at every foe, in the table that names its actions.
const AllKey = "all"

// SelfKey is the key that turns every action of an item on whoever uses it.
const SelfKey = "on_self"

// SetSteps gives a skill its actions, and derives whom it can be aimed at. It returns a description of them.
func (r *Ruleset) SetSteps(s *Skill, steps []Step) (summary string) {
	slices.SortFunc(steps, func(a, b Step) int { return a.Action.Index - b.Action.Index })
	foe := r.Words.Text("summary_one_foe")
	if s.HitsAll {
		foe = r.Words.Text("summary_all_foes")
	}
	var parts []string
	var late []Step
	for _, step := range steps {
		action := step.Action
		if v := r.Values.Get(action.ID); v != nil && action.IsImplicit {
			parts = append(parts, r.DescribeBonus(v.Name, step.Amount))
		} else {
			parts = append(parts, r.Words.Fill(action.Summary, "n", step.Amount, "whom", foe))
		}
		if action.Harms && !s.HitsAll {
			foe = r.Words.Text("summary_same_foe")
		}
		s.Harms = s.Harms || action.Harms
		s.Helps = s.Helps || action.Helps
		s.ReachesAnyone = s.ReachesAnyone || action.ReachesAnyone
		s.ReachesItems = s.ReachesItems || action.OnItem != nil
		s.TakesWords = s.TakesWords || Includes(action.Outcomes, WordyKinds...)
		s.Interrupts = s.Interrupts || action.Interrupts
		s.Flees = s.Flees || Includes(action.Outcomes, Flee, Vanish)
		if action.IsEarly {
			s.Steps = append(s.Steps, step)
		} else {
			late = append(late, step)
		}
	}
	s.Steps = append(s.Steps, late...)
	s.NeedsItem = s.ReachesItems && !slices.ContainsFunc(steps, func(step Step) bool { return step.Action.Outcomes != nil })
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// DescribeBonus describes an amount that is added to a value, as in "+20 oxygen".
func (r *Ruleset) DescribeBonus(name string, amount int) string {
	return fmt.Sprintf("%+d %s", amount, name)
}

// ItemSkill returns the skill that using an item performs, given the amount for each action. It skips any unknown action.
func (r *Ruleset) ItemSkill(use map[string]int) *Skill {
	s := &Skill{When: InFight, HitsAll: use[AllKey] != 0}
	var steps []Step
	for id, amount := range use {
		if action := r.Actions.Get(id); action != nil && amount != 0 {
			if use[SelfKey] != 0 {
				action = action.turnedOnUser()
			}
			steps = append(steps, Step{action, amount})
			if !action.NeedsFight {
				s.When = Anytime
			}
		}
	}
	if r.Fights == nil {
		s.When = Anytime
	}
	s.Does = r.SetSteps(s, steps)
	return s
}

func (a *Action) turnedOnUser() *Action {
	turned := *a
	turned.NeedsFight = a.NeedsFight && !a.Harms
	turned.Harms = false
	turned.Helps = false
	turned.ReachesAnyone = false
	turned.OnItem = nil
	return &turned
}

// An Outcome is one thing that a skill or a trigger does.
type Outcome struct {
	Kind OutcomeKind
	// If is tested for each one whom the outcome is On.
	If     Formula
	On     Recipient
	Amount Formula

	// At most one of these four is set, according to the Kind.
	Value  *Value
	Effect *Effect
	Action *Action
	Skill  *Skill
	// Word is the id of an item or a room, the name of a flag, or an effect or a tag to end.
	Word string

	// Deed is the key of the phrase that tells of the outcome, without wording.DeedPrefix. If it is empty, Message is used.
	Deed string
	// Message is told only to the hero whom the outcome is on.
	Message Text
	Tone    event.Tone
	// IsAboutTarget makes the one whom the outcome is on the subject of its Deed.
	IsAboutTarget bool
	// TellsChange tells the hero how much of a value they have gained or lost.
	TellsChange bool
	// Shows replaces the number in the Deed.
	Shows Formula

	// Then follows if the outcome did something. Otherwise follows if it did not, or if there was nobody for it.
	Then, Otherwise []Outcome
}

// An OutcomeKind says what an outcome does. Each is also the key, or the value of "does", that a builder writes for it.
type OutcomeKind string

// These are the kinds of outcome.
const (
	// Tell does nothing but tell.
	Tell OutcomeKind = "tell"
	// Attack uses the fight's formulas. Its amount is their power, as a percent.
	Attack OutcomeKind = "attack"
	// Hit deals an exact amount that counts as a blow, and Damage deals one that does not.
	Hit    OutcomeKind = "hit"
	Damage OutcomeKind = "damage"
	Steal  OutcomeKind = "steal"

	ChangeValue OutcomeKind = "change"
	SetValue    OutcomeKind = "set"
	AddEffect   OutcomeKind = "effect"
	EndEffect   OutcomeKind = "end"
	DoAction    OutcomeKind = "action"
	Teach       OutcomeKind = "teach"
	// Refuse stops the move that an on_move trigger is about.
	Refuse OutcomeKind = "refuse"

	Flee OutcomeKind = "flee"
	// Vanish is Flee without a parting blow.
	Vanish OutcomeKind = "vanish"
	// Escape takes a monster out of the fight alive.
	Escape OutcomeKind = "escape"
	Die    OutcomeKind = "die"
	// Summon brings the monster that the user's definition calls.
	Summon OutcomeKind = "summon"
	// Break destroys the worn item that gives the effect whose trigger this is.
	Break OutcomeKind = "break"
	// Rescue turns the monsters that attack the one whom it is on against the user.
	Rescue OutcomeKind = "rescue"

	// The game carries out the kinds from here on, since they need more than a fight.
	Give       OutcomeKind = "give"
	Take       OutcomeKind = "take"
	Move       OutcomeKind = "move"
	SetFlag    OutcomeKind = "flag"
	Experience OutcomeKind = "experience"
	RunScript  OutcomeKind = "script"
	// The page docs/building/rules-reference.md describes the kinds from here on, under "does".
	Provoke  OutcomeKind = "provoke"
	Recall   OutcomeKind = "recall"
	Teleport OutcomeKind = "teleport"
	Refill   OutcomeKind = "refill"
	Scavenge OutcomeKind = "scavenge"
	Devour   OutcomeKind = "devour"
	Pick     OutcomeKind = "pick"
	Pilfer   OutcomeKind = "pilfer"
	Track    OutcomeKind = "track"
	Locate   OutcomeKind = "locate"
	Fetch    OutcomeKind = "fetch"
	Tame     OutcomeKind = "tame"
	Double   OutcomeKind = "double"
	Raise    OutcomeKind = "raise"
)

// WordyKinds are the kinds of outcome that read what a hero has typed after their skill.
var WordyKinds = []OutcomeKind{Pick, Pilfer, Track, Locate, Fetch}

// Includes reports whether a list has an outcome of one of some kinds, at any depth.
func Includes(outcomes []Outcome, kinds ...OutcomeKind) bool {
	return slices.ContainsFunc(outcomes, func(o Outcome) bool {
		return slices.Contains(kinds, o.Kind) || Includes(o.Then, kinds...) || Includes(o.Otherwise, kinds...)
	})
}

// A Recipient says whom an outcome is on. The zero value is the skill's target or, in a trigger, whoever has the trigger.
type Recipient string

// These are the recipients.
const (
	OnSelf Recipient = "self"
	// OnTarget is the other party of a trigger, such as the victim of a blow.
	OnTarget Recipient = "target"
	OnFriend Recipient = "friend"
	OnFoe    Recipient = "foe"
	// OnFriends includes the user.
	OnFriends Recipient = "friends"
	OnFoes    Recipient = "foes"
	// OnNextFoe is the first foe who is still standing.
	OnNextFoe Recipient = "next_foe"
	// OnHurtFriend is the friend, other than the user, who has lost the most health.
	OnHurtFriend Recipient = "hurt_friend"
)

// A Trigger is a moment at which an effect, a calling or the rules for all heroes can have outcomes.
type Trigger int

// These are the triggers.
const (
	// OnJoin comes when a hero joins a fight.
	OnJoin Trigger = iota
	// OnHit comes after each blow that a fighter lands, and OnAttack after each attack, however many blows it was.
	OnHit
	OnAttack
	OnStruck
	OnKill
	// OnRound comes at the end of each round.
	OnRound
	OnVictory
	// OnDying comes when a hero's health is gone. If it gives them some back, they live.
	OnDying
	OnDeath
	OnLevel
	// OnMove comes before a hero takes an exit.
	OnMove
	OnFlee
	// OnTake, OnWear and OnPart come before a hero does that with the item in focus, and can refuse it.
	OnTake
	OnWear
	OnPart
	// OnTick, OnEnd and OnMeet are only for effects.
	OnTick
	OnEnd
	OnMeet
	TriggerCount
)

// Triggers holds the outcomes for each trigger.
type Triggers [TriggerCount][]Outcome
