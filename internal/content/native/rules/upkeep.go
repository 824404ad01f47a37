package rules

import "fmt"

// MaxUpkeep is the most operations that can be in the formulas of all values, the changes of all effects and the costs of all skills.
// Those are worked out whenever a hero changes or is drawn, and that cannot stop halfway, as a list of outcomes can.
const MaxUpkeep = 12_000

// checkUpkeep reports rules that cost too much to keep up, at the definition that costs the most.
func (c *compiler) checkUpkeep() {
	var total, most, line int
	count := func(cost, at int) {
		total += cost
		if cost > most {
			most = cost
			line = at
		}
	}
	for i, v := range c.rules.Values.All {
		cost := v.Derived.Cost + v.Start.Cost + v.Min.Cost + v.Max.Cost + v.Regain.Cost + v.Labels.Cost
		count(cost, c.all.Values[i].Line)
	}
	for i, effect := range c.rules.Effects.All {
		cost := effect.While.Cost
		for _, change := range effect.Changes {
			cost += change.By.Cost
		}
		count(cost, c.all.Effects[i].Line)
	}
	for i, skill := range c.rules.Skills.All {
		cost := skill.Button.Cost
		for _, amount := range skill.Costs {
			cost += amount.Formula.Cost
		}
		count(cost, c.all.Skills[i].Line)
	}
	if total > MaxUpkeep {
		const tooCostly = "the values, the effects' changes and the skills' costs take %d operations, and the most is %d"
		cause := fmt.Sprintf(tooCostly, total, MaxUpkeep)
		c.at(line).Fail(cause, "shorten their formulas, starting with this one")
	}
}
