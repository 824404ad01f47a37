package rules

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content/formula"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/worldfile"
)

// tickSeconds is how often a realm updates each hero, and so the shortest time between ticks.
const tickSeconds = 3

// compileName compiles whatever a name in a formula stands for, other than an effect or a built-in name.
func (c *compiler) compileName(name string) ruleset.Formula {
	id, isMax := strings.CutPrefix(name, "max_")
	v := c.rules.Values.Get(id)
	if v == nil {
		i := slices.IndexFunc(c.all.Formulas, func(e format.Entry[format.Formula]) bool { return e.Key == name })
		c.begin("formula", name)
		return c.formula(c.all.Formulas[i].Value, "it is faulty", c.all.Formulas[i].Line)
	}
	c.begin("value", id)
	written := &c.all.Values[v.Index].Value
	if isMax {
		v.Max = c.formula(written.Max, "max", written.LineOf("max"))
		reading := formula.Of(v.MaxOf)
		reading.Cost += v.Max.Cost
		return reading
	}
	v.Derived = c.formula(written.Formula, "formula", written.LineOf("formula"))
	reading := formula.Of(v.Of)
	reading.Cost += v.Derived.Cost
	return reading
}

func (c *compiler) compileValues() {
	for _, entry := range c.all.Formulas {
		// Each mistake is reported where it is found, so the errors are not needed here.
		_, _ = c.names.compileOnce(entry.Key)
	}
	for _, v := range c.rules.Values.All {
		_, _ = c.names.compileOnce(v.ID)
		_, _ = c.names.compileOnce("max_" + v.ID)
	}
	for i, v := range c.rules.Values.All {
		c.compileValue(v, &c.all.Values[i].Value)
	}
}

func (c *compiler) compileValue(v *ruleset.Value, written *format.Value) {
	c.begin("value", v.ID)
	choose(c, written.Of, "owner", owners)
	v.Start = c.formula(written.Start, "start", written.LineOf("start"))
	v.Min = c.formula(written.Min, "min", written.LineOf("min"))
	v.Regain = c.formula(written.Regain, "regain", written.LineOf("regain"))
	v.RegainSeconds = cmp.Or(written.Every, tickSeconds)
	v.Refills = written.Refills
	v.WhenEmpty = c.compileOutcomes(written.WhenEmpty, 0)
	v.WhenFull = c.compileOutcomes(written.WhenFull, 0)
	c.label(v.ID)
	v.Hint = string(written.Hint)
	v.InPrompt = written.Prompt
	v.IsPoured = written.Poured && v.OfItem
	if written.Adds.Word != "" {
		v.AddsTo = c.storedValue(written.Adds)
	}
	v.Show = choose(c, written.Show, "way to show", displays)
	switch {
	case v.Show == ruleset.Gauge && written.Max == "":
		c.fail(written.LineOf("show"), "a gauge needs a max", "add max = 100")
		v.Show = ruleset.Figure
	case v.Show != "":
	case !v.IsOfFighters():
		v.Show = ruleset.Hidden
	case written.Max != "" && written.Label == "":
		v.Show = ruleset.Gauge
	default:
		v.Show = ruleset.Figure
	}

	changes := written.Start != "" || written.Regain != "" || written.WhenEmpty != nil || written.WhenFull != nil
	switch {
	case v.ID == ruleset.HealthID && (written.Max == "" || written.Formula != "" || !v.IsOfFighters()):
		c.fail(written.LineOf(""), "health needs a max, and cannot have a formula or belong to rooms", "write max = 100")
		v.Derived = ruleset.Formula{}
		v.OfRoom = false
		v.OfItem = false
	case v.OfItem && (changes || written.Formula != "" || written.Min != "" || written.Max != ""):
		c.fail(written.LineOf("of"), "an item's value is only a number", "remove formula, start, min, max, regain and when_...")
	case changes && written.Formula != "":
		c.fail(written.LineOf("formula"), "a value with a formula is never stored", "remove formula, or remove start, regain and when_...")
	case v.OfRoom && written.Regain != "":
		const fix = `store the day, with { set = "sown", amount = "day" }, and give another value the formula "day - sown"`
		c.fail(written.LineOf("regain"), "a room's value does not change by itself", fix)
	case v.OfRoom && (written.WhenEmpty != nil || written.WhenFull != nil):
		c.fail(written.LineOf("of"), "a room's value has no when_empty or when_full", "test it with an if, after changing it")
	case written.WhenFull != nil && written.Max == "":
		c.fail(written.LineOf("when_full"), "it can never be full", "add max = 100")
	}
}

// label returns a value's label, which it compiles when it is first needed. Until that is done the label is empty, so one that
// shows its own value gives the number.
func (c *compiler) label(id string) ruleset.Text {
	if v := c.rules.Values.Get(id); v != nil && !c.names.labelled[id] {
		c.names.labelled[id] = true
		subject := c.subject
		c.begin("value", id)
		written := &c.all.Values[v.Index].Value
		v.Labels = c.text(written.Label, "label", written.LineOf("label"))
		c.subject = subject
	}
	return c.rules.Label(id)
}

// changeable returns the value that an outcome or a cost names. It is nil for coins.
func (c *compiler) changeable(word string, line int) (v *ruleset.Value, isKnown bool) {
	if word == "coins" {
		return nil, true
	}
	v = find(c, &c.rules.Values, "value", word, line)
	if v != nil && !v.Derived.IsEmpty() {
		c.fail(line, "the value "+worldfile.Quote(word)+" is not stored, so nothing can change it", "add an effect that changes it instead")
		return nil, false
	}
	return v, v != nil
}

// storedValue returns the value that a Choice names, or nil if heroes store no such value.
func (c *compiler) storedValue(choice format.Choice) *ruleset.Value {
	return c.rules.Values.Get(choose(c, choice, "stored value", StoredValues(c.rules)))
}

func (c *compiler) amounts(written format.Table[format.Formula]) (amounts []ruleset.Amount) {
	for _, entry := range written {
		v, isKnown := c.changeable(entry.Key, entry.Line)
		if v != nil && !v.IsOfFighters() {
			c.fail(entry.Line, "the value "+worldfile.Quote(entry.Key)+" belongs to rooms or items", "change it with an outcome instead")
		} else if isKnown {
			amounts = append(amounts, ruleset.Amount{Value: v, Formula: c.formula(entry.Value, entry.Key, entry.Line)})
		}
	}
	return amounts
}

// maxChanges limits the work of adding up a fighter's effects.
const maxChanges = 8

func (c *compiler) compileEffect(e *ruleset.Effect, written *format.Effect) {
	c.begin("effect", e.ID)
	e.Summary = c.template(written.Summary, "summary", written.LineOf("summary"), "n")
	e.Shown = c.template(written.Shown, "shown", written.LineOf("shown"), "n")
	e.Seconds = c.formula(written.Seconds, "seconds", written.LineOf("seconds"))
	e.Rounds = c.formula(written.Rounds, "rounds", written.LineOf("rounds"))
	if e.Shown == "" && (written.Seconds != "" || written.Rounds != "") {
		e.Shown = strings.ReplaceAll(e.Name, "{", "{{")
	}
	e.Lasts = choose(c, written.Lasts, "duration", durations)
	if e.Lasts == "" && (written.Seconds != "" || c.all.Fights == nil) {
		e.Lasts = ruleset.ForEver
	}
	e.Lasts = cmp.Or(e.Lasts, ruleset.ForFight)
	e.Stacks = choose(c, written.Stacks, "way to stack", stackings)
	e.Tags = strings.Fields(string(written.Tags))
	e.Absorbs = written.Absorbs
	e.Refusal = c.text(written.Refusal, "refusal", written.LineOf("refusal"))
	e.While = c.formula(written.While, "while", written.LineOf("while"))
	if !e.While.IsEmpty() {
		c.rules.Conditional = append(c.rules.Conditional, e)
	}
	e.TickSeconds = cmp.Or(written.Every, tickSeconds)
	for word := range strings.FieldsSeq(string(written.Ends)) {
		e.Ends = append(e.Ends, c.effectOrTag(word, written.LineOf("ends")))
	}
	for _, choice := range written.Prevents {
		e.Prevents = append(e.Prevents, choose(c, choice, "activity", activities))
	}
	for _, entry := range written.Changes {
		total, isKnown := c.rules.BonusTotal(underscored(entry.Key))
		if !isKnown {
			c.failUnknown(entry.Line, "value", entry.Key, append(c.rules.Values.IDs(), "armor", "max_health"))
		} else if len(e.Changes) == maxChanges {
			c.fail(entry.Line, "it has too many changes", "split it into two effects")
		} else {
			e.Changes = append(e.Changes, ruleset.Change{Total: total, By: c.formula(entry.Value, entry.Key, entry.Line)})
		}
	}
	e.Triggers = c.compileTriggers(&written.Triggers)
	e.Triggers[ruleset.OnTick] = c.compileOutcomes(written.OnTick, 0)
	e.Triggers[ruleset.OnEnd] = c.compileOutcomes(written.OnEnd, 0)
	e.Triggers[ruleset.OnMeet] = c.compileOutcomes(written.OnMeet, 0)
	for trigger, outcomes := range e.Triggers {
		if outcomes != nil {
			c.rules.Triggered[trigger] = append(c.rules.Triggered[trigger], e)
		}
	}
}

// effectOrTag checks that a word names an effect, or is a tag of one.
func (c *compiler) effectOrTag(word string, line int) string {
	word = underscored(word)
	isTag := slices.ContainsFunc(c.all.Effects, func(e format.Entry[format.Effect]) bool {
		return slices.Contains(strings.Fields(string(e.Value.Tags)), word)
	})
	if !isTag {
		find(c, &c.rules.Effects, "effect", word, line)
	}
	return word
}
