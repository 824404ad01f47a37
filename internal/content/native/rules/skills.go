package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// compileActions compiles the actions that are written, and then adds one for each value and effect that has none.
func (c *compiler) compileActions() {
	r := c.rules
	written := r.Actions.All
	theAmount := builtInNames["amount"]
	add := func(id, summary string, needsFight bool, outcome ruleset.Outcome) {
		if r.Actions.Get(id) == nil {
			r.Actions.Add(id, &ruleset.Action{
				ID: id, Index: len(r.Actions.All), Summary: summary, NeedsFight: needsFight,
				Helps: true, IsImplicit: true, Outcomes: []ruleset.Outcome{outcome},
			})
		}
	}
	escape := strings.NewReplacer("{", "{{").Replace
	for _, v := range r.Values.All {
		if v.IsStored() || v == r.Health {
			outcome := ruleset.Outcome{Kind: ruleset.ChangeValue, Value: v, Amount: theAmount, TellsChange: v.Show != ruleset.Hidden}
			add(v.ID, "", false, outcome)
		}
	}
	for _, e := range r.Effects.All {
		outcome := ruleset.Outcome{Kind: ruleset.AddEffect, Effect: e, Amount: theAmount}
		add(e.ID, cmp.Or(e.Summary, escape(e.Name)), e.Lasts != ruleset.ForEver, outcome)
	}
	for i, action := range written {
		c.compileAction(action, &c.all.Actions[i].Value)
	}
}

func (c *compiler) compileAction(a *ruleset.Action, written *format.Action) {
	c.begin("action", a.ID)
	target := choose(c, written.Target, "target", actionTargets)
	a.Harms = target == "foe"
	a.ReachesAnyone = target == "anyone"
	a.Helps = target == "friend" || a.ReachesAnyone
	a.Name = string(written.Name)
	a.Summary = c.template(written.Summary, "summary", written.LineOf("summary"), "n", "whom")
	if a.Summary == "" && a.Name != "" {
		a.Summary = c.rules.Words.Text("summary_named_action", "name", strings.ReplaceAll(a.Name, "{", "{{"), "n", "{n}")
	}
	a.OnItem = c.compileOutcomes(written.OnItem, 0)
	a.IsEarly = written.Early
	a.NeedsFight = written.InFight || a.Harms
	a.Interrupts = written.Interrupts
	a.Wasted = c.formula(written.Wasted, "wasted", written.LineOf("wasted"))
	a.Outcomes = c.compileOutcomes(written.Outcomes, 0)
}

// maxUses is the most items that one skill can use up.
const maxUses = 20

func (c *compiler) compileSkill(s *ruleset.Skill, written *format.Skill) {
	c.begin("skill", s.ID)
	written = c.joinVerb(s, written)
	s.User = cmp.Or(choose(c, written.For, "user", users), ruleset.Learners)
	c.nameSkill(s, written)
	s.IsBasic = written.Basic
	s.When = cmp.Or(choose(c, written.When, "occasion", occasions), ruleset.Anytime)
	s.Protects = written.Protects
	s.Costs = c.amounts(written.Costs)
	for _, ref := range written.Uses[:min(len(written.Uses), maxUses)] {
		if id := c.Item(ref); id != "" {
			s.Uses = append(s.Uses, id)
		}
	}
	if len(written.Uses) > maxUses {
		c.fail(written.LineOf("uses"), "it uses over "+strconv.Itoa(maxUses)+" items", "take some out")
	}
	s.Needs = c.formula(written.Needs, "needs", written.LineOf("needs"))
	s.Refusal = c.text(written.Refusal, "refusal", written.LineOf("refusal"))
	s.Cooldown = c.formula(written.Cooldown, "cooldown", written.LineOf("cooldown"))
	s.Check = c.formula(written.Check, "check", written.LineOf("check"))
	s.Outcomes = c.compileOutcomes(written.Outcomes, 0)
	s.Fails = c.compileOutcomes(written.Fails, 0)
	s.Refund = written.Refund
	s.Scale = c.formula(written.Scale, "scale", written.LineOf("scale"))
	s.Button = c.formula(written.Button, "button", written.LineOf("button"))
	s.IsQuiet = written.Quiet
	s.Plan = c.text(written.Plan, "plan", written.LineOf("plan"))
	s.Habit = cmp.Or(string(written.Habit), s.Name)
	s.IsDangerous = written.Dangerous
	s.Prepares = written.Prepares
	if written.Script != "" {
		s.Script = string(written.Script)
		s.Program = c.Script(written.Script, written.ScriptPosition, written.LineOf("script"))
		s.Outcomes = append(s.Outcomes, ruleset.Outcome{Kind: ruleset.RunScript, Skill: s, Amount: ruleset.Constant(1)})
	}
	s.Does = cmp.Or(strings.TrimSuffix(string(written.Summary), "."), c.aimSkill(s, written))
	c.describeFixedCost(s, written)
	s.Help = string(written.Help)
	if s.Harms && s.User != ruleset.OnlyMonsters && (c.all.Fights == nil || s.When == ruleset.AtPeace) && written.LineOf("") > 0 {
		c.fail(written.LineOf(""), "it is aimed at a foe, so it needs a fight", `add [fights], or write target = "self"`)
	}
}

func (c *compiler) describeFixedCost(s *ruleset.Skill, written *format.Skill) {
	if len(s.Uses) > 0 || len(s.Costs) != len(written.Costs) {
		return
	}
	var costs []string
	for i, cost := range s.Costs {
		amount, err := strconv.Atoi(string(written.Costs[i].Value))
		if err != nil {
			return
		}
		costs = append(costs, c.rules.DescribeAmount(cost.Value, max(0, amount)))
	}
	s.HasFixedCost = true
	s.FixedCost = c.rules.Words.And(costs)
	s.FixedSummary = s.Summary(s.FixedCost)
}

// nameSkill gives a skill the words that players type for it.
func (c *compiler) nameSkill(s *ruleset.Skill, written *format.Skill) {
	s.Name = text.Fold(cmp.Or(string(written.Name), s.ID))
	s.Label = text.Capitalize(s.Name)
	s.Doing = cmp.Or(string(written.Doing), text.Capitalize(s.Name))
	s.Words = strings.Fields(text.Fold(string(written.Words)))
	if s.Name != s.ID {
		s.Words = append(s.Words, s.ID)
	}
	if s.User == ruleset.OnlyMonsters || s.Verb != nil {
		return
	}
	for _, word := range append([]string{s.Name}, s.Words...) {
		english := cmp.Or(c.rules.Words.Command(word), word)
		isTaken := func(other *ruleset.Skill) bool {
			isCommand := other.User != ruleset.OnlyMonsters && other.Verb == nil
			return other != s && isCommand && (other.Name == word || slices.Contains(other.Words, word))
		}
		switch {
		case strings.Contains(word, " "):
			c.fail(written.LineOf("name"), "its name is more than one word", "use one word, since players type it")
		case content.IsBasicCommand(english) || content.DirectionOf(content.ExpandDirection(english)) != nil:
			c.fail(written.LineOf("name"), worldfile.Quote(word)+" is a direction or a basic command", "choose another word")
		case slices.ContainsFunc(c.rules.Skills.All, isTaken):
			c.fail(written.LineOf("words"), worldfile.Quote(word)+" is also a word for another skill", "choose another word")
		}
	}
}

// aimSkill gives a skill its steps, decides whom it is aimed at, and returns the description of its steps.
func (c *compiler) aimSkill(s *ruleset.Skill, written *format.Skill) (summary string) {
	target := choose(c, written.Target, "target", skillTargets)
	s.HitsAll = target == "foes"
	var steps []ruleset.Step
	for _, entry := range written.Does {
		if entry.Key == ruleset.AllKey {
			s.HitsAll = entry.Value != 0
			continue
		}
		action := find(c, &c.rules.Actions, "action", entry.Key, entry.Line)
		if action == nil || entry.Value == 0 {
			continue
		}
		if action.IsImplicit && target != "friend" && target != "anyone" {
			// A value or an effect goes to the skill's own target, which is its user unless it names another.
			action = new(*action)
			action.Helps = false
			action.Harms = strings.HasPrefix(target, "foe")
		}
		steps = append(steps, ruleset.Step{Action: action, Amount: int(entry.Value)})
	}
	summary = c.rules.SetSteps(s, steps)
	isViolent := slices.ContainsFunc(s.Outcomes, func(o ruleset.Outcome) bool {
		isDamage := ruleset.Includes([]ruleset.Outcome{o}, ruleset.Attack, ruleset.Hit, ruleset.Damage, ruleset.Steal)
		return isDamage && o.On != ruleset.OnSelf && c.all.Fights != nil || o.On == ruleset.OnFoe || o.On == ruleset.OnFoes
	})
	s.Harms = s.Harms || strings.HasPrefix(target, "foe") || target == "" && isViolent
	s.ReachesAnyone = s.ReachesAnyone || target == "anyone"
	s.Helps = s.Helps || target == "friend" || s.ReachesAnyone
	s.TakesWords = s.TakesWords || ruleset.Includes(s.Outcomes, ruleset.WordyKinds...)
	s.Flees = s.Flees || ruleset.Includes(s.Outcomes, ruleset.Flee, ruleset.Vanish)
	return summary
}

func (c *compiler) compileCalling(calling *ruleset.Calling, written *format.Calling) {
	c.begin("calling", calling.ID)
	calling.About = strings.TrimSuffix(string(written.About), ".")
	calling.Triggers = c.compileTriggers(&written.Triggers)
	calling.Values = c.amounts(written.Values)
	if slices.ContainsFunc(calling.Values, func(a ruleset.Amount) bool { return a.Value == nil }) {
		c.fail(written.LineOf("values"), "a calling cannot start with coins", "write coins in [heroes] instead")
		calling.Values = nil
	}
	for _, ref := range written.Gear[:min(len(written.Gear), maxUses)] {
		if id := c.Item(ref); id != "" {
			calling.Gear = append(calling.Gear, id)
		}
	}
	if len(written.Gear) > maxUses {
		c.fail(written.LineOf("gear"), "it has over "+strconv.Itoa(maxUses)+" items", "take some out")
	}
	for _, entry := range written.Skills {
		if entry.Line < 0 && c.rules.Skills.Get(entry.Key) == nil {
			// The realm has left this built-in skill out.
			continue
		}
		if skill := find(c, &c.rules.Skills, "skill", entry.Key, entry.Line); skill != nil && entry.Value > 0 {
			calling.Learns = append(calling.Learns, ruleset.SkillGrant{Level: int(entry.Value), Skill: skill})
		}
	}
	calling.Replaces = strings.Fields(string(written.Replaces))
	calling.Proficiency = make(map[string]int)
	for _, entry := range written.Proficiency {
		if entry.Line < 0 || find(c, &c.rules.Skills, "skill", entry.Key, entry.Line) != nil {
			calling.Proficiency[underscored(entry.Key)] = int(entry.Value)
		}
	}
	slices.SortStableFunc(calling.Learns, func(a, b ruleset.SkillGrant) int { return a.Level - b.Level })
}
