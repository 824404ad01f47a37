package content

import "cmp"

// The levels of a realm.
const (
	MaxHeroLevel    = 30
	MaxMonsterLevel = 60
)

// movesByLevel gives a monster more to think about every few levels.
var movesByLevel = []struct {
	from  int
	moves []Move
}{
	{20, []Move{Sap, WindUp, Heavy, Sweep, Brace}},
	{14, []Move{Strike, WindUp, Heavy, Sweep}},
	{8, []Move{Strike, Brace, WindUp, Heavy}},
	{3, []Move{Strike, Strike, WindUp, Heavy}},
	{0, []Move{Strike}},
}

// Unset is the Coins of a Creature that takes them from its Level, since none is a choice.
const Unset = -1

// FillFromLevel gives a creature the numbers and moves that it lacks. A hero of
// the same level, with gear to match, then wins in about four rounds and loses a fifth of their health.
func (c *MonsterKind) FillFromLevel() {
	c.Level = cmp.Or(c.Level, 1)
	level := c.Level
	c.Health = cmp.Or(c.Health, 13+5*level+level*level/8)
	if mean := 2 + (48*level+level*level)/64; c.Damage == [2]int{} {
		c.Damage = [2]int{max(1, mean*2/3), mean + mean/3 + 1}
	}
	if c.Coins == Unset {
		c.Coins = 3*level + level*level/4
	}
	c.Experience = cmp.Or(c.Experience, killExperience(level))
	for _, step := range movesByLevel {
		if len(c.Moves) == 0 && level >= step.from {
			c.Moves = step.moves
		}
	}
}

func killExperience(level int) int { return 20 + 10*level }

// ExperienceFor returns the total at which a hero reaches a level.
func ExperienceFor(level int) (total int) {
	for from := 1; from < level; from++ {
		total += (4 + from + from*from/4) * killExperience(from)
	}
	return total
}
