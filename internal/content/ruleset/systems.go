package ruleset

import "slices"

// Sight holds the formulas that decide what can be seen. Any of them may be empty.
type Sight struct {
	// Dark is about a room, and InDark about someone who is in a dark one.
	Dark, InDark Formula
	// Sees is about an onlooker and a target. SeesItem is about a hero and the item in focus.
	Sees, SeesItem Formula
	Unheard        Formula
	// Aura and ItemAura follow the lines that show a monster and an item in a room.
	Aura, ItemAura Text
}

// Practice holds the rules for lessons, which add to a hero's proficiency in a skill.
type Practice struct {
	// Costs is the value of which each lesson takes 1.
	Costs      *Value
	Gain, Most Formula
	// Teacher is about a hero and a monster.
	Teacher Formula
}

// A Verb is a command that is followed by the name of a skill, as in: cast 'magic missile' rat.
type Verb struct {
	Name  string
	Words []string
	Help  string
}

// Gear has the numbers that some rules give to a stock item. Those that are zero stay as they are.
type Gear struct {
	Damage [2]int
	Use    map[string]int
}

// HasAutomaticFights reports whether heroes attack in every round without an order.
func (r *Ruleset) HasAutomaticFights() bool { return r.Fights != nil && r.Fights.IsAutomatic }

// Successor returns the calling that takes the place of one that the rules lack, or nil.
func (r *Ruleset) Successor(id string) *Calling {
	i := slices.IndexFunc(r.Callings.All, func(c *Calling) bool { return slices.Contains(c.Replaces, id) })
	if i < 0 || r.Callings.Get(id) != nil {
		return nil
	}
	return r.Callings.All[i]
}

// LevelFor returns the level at which a calling learns a skill, or 0 if it never does. The calling may be nil.
func (c *Calling) LevelFor(skill *Skill) int {
	for i := 0; c != nil && i < len(c.Learns); i++ {
		if c.Learns[i].Skill == skill {
			return c.Learns[i].Level
		}
	}
	return 0
}

// RollDice returns a number from least to most as the sum of some dice, so that the middle of the range is the likeliest.
func RollDice(roll func(least, most int) int, count, least, most int) int {
	const mostDice = 20
	count = min(max(count, 1), mostDice)
	sum := least
	for i := range count {
		// Each die gets an equal part of most-least. Adding i spreads the remainder, so that the highest rolls sum to exactly most.
		sum += roll(0, (most-least+i)/count)
	}
	return sum
}

// A Board ranks a realm's heroes by one score.
type Board struct {
	ID, Title string
	// A Weekly board starts empty each Monday in UTC.
	Weekly bool
}

// LevelBoard is the ID of the board that ranks heroes by their levels. No builder declares it.
const LevelBoard = "level"
