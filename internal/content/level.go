package content

import "cmp"

// These are the highest levels in a realm.
const (
	MaxHeroLevel    = 30
	MaxMonsterLevel = 60
)

// movesByLevel gives the default moves of a monster, from the highest level down.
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

// CoinsFromLevel is the value of Coins for a monster that gets the usual coins for its level. Zero cannot mean that, because a
// builder may want a monster to have no coins.
const CoinsFromLevel = -1

// FillFromLevel gives a monster the default values for any numbers and moves that it lacks. A hero of the same level,
// with gear to match, then wins in about four rounds and loses a fifth of their health.
func (m *MonsterKind) FillFromLevel() {
	m.Level = cmp.Or(m.Level, 1)
	level := m.Level
	m.Health = cmp.Or(m.Health, 13+5*level+level*level/8)
	if m.Damage == [2]int{} {
		mean := 2 + (48*level+level*level)/64
		m.Damage = [2]int{max(1, mean*2/3), mean + mean/3 + 1}
	}
	if m.Coins == CoinsFromLevel {
		m.Coins = 3*level + level*level/4
	}
	m.Experience = cmp.Or(m.Experience, killExperience(level))
	for _, step := range movesByLevel {
		if len(m.Moves) == 0 && level >= step.from {
			m.Moves = step.moves
		}
	}
}

func killExperience(level int) int { return 20 + 10*level }

// ExperienceFor returns the total experience at which a hero reaches a level.
func ExperienceFor(level int) (total int) {
	for from := 1; from < level; from++ {
		total += (4 + from + from*from/4) * killExperience(from)
	}
	return total
}
