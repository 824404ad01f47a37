package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content/formula"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
	"catacomb/internal/content/worldfile"
)

// A compiler turns merged rules into a Ruleset. It goes on past a mistake, leaving out whatever was faulty.
type compiler struct {
	Input
	language *wording.Source
	// textLines has the line of each translation that the realm has written, by its key.
	textLines map[string]int
	// all is the realm's rules laid over those that it inherits.
	all   *format.Rules
	rules *ruleset.Ruleset
	names *names
	// subject describes the definition that is being compiled, for messages.
	subject string
	// outcomes counts the outcomes that have been compiled.
	outcomes int
}

func compile(in Input) *ruleset.Ruleset {
	base := cmp.Or(in.Base.Word, Catacomb)
	c := &compiler{Input: in, rules: &ruleset.Ruleset{Base: base, ExtendsDefault: base == Catacomb}}
	c.readLanguage()
	c.all = c.inherited()
	Merge(c.all, in.Rules)
	c.rules.Words = c.makeCatalog()

	// Everything is declared before anything is compiled, so that a formula can name what is written after it.
	c.declare()
	c.compileValues()
	for i, effect := range c.rules.Effects.All {
		c.compileEffect(effect, &c.all.Effects[i].Value)
	}
	c.compileActions()
	c.compileVerbs()
	for i, skill := range c.rules.Skills.All {
		c.compileSkill(skill, &c.all.Skills[i].Value)
	}
	c.compileHeroes()
	c.compileFights()
	c.compileMonsters()
	for i, calling := range c.rules.Callings.All {
		c.compileCalling(calling, &c.all.Callings[i].Value)
	}
	c.compileAdvancement()
	c.compileClock()
	c.compileSight()
	c.compilePractice()
	c.compileGear()
	c.compileBoards()
	c.checkUpkeep()
	for _, page := range c.all.Help {
		c.rules.Help = append(c.rules.Help, ruleset.HelpPage{Name: page.Key, Text: string(page.Value)})
	}
	c.rules.Scope = c.names.resolve
	// The scope keeps the compiler alive, and the input would keep the whole linked realm alive with it.
	c.Input = Input{}
	return c.rules
}

// at returns the position of a line. A problem in the built-in rules can only come from what the realm has changed,
// so it is reported at the realm's "without", if it has one.
func (c *compiler) at(line int) decode.Position {
	if line >= 0 {
		return c.At(line)
	}
	if len(c.Rules.Without) > 0 {
		return c.At(c.Rules.Without[0].Line)
	}
	return c.At(0)
}

func (c *compiler) fail(line int, cause, fix string) {
	if line < 0 {
		cause = "in the built-in rules, " + c.subject + ": " + cause
		c.at(line).Fail(cause, `keep what it needs, or leave it out too, or start from rules = "none"`)
		return
	}
	c.at(line).Fail(c.subject+": "+cause, fix)
}

func (c *compiler) begin(kind, id string) { c.subject = kind + " " + worldfile.Quote(id) }

// underscored lets a builder write a hyphen wherever an id has an underscore.
func underscored(id string) string { return strings.ReplaceAll(id, "-", "_") }

// choose returns the known word that a Choice names, or "".
func choose[T ~string](c *compiler, choice format.Choice, what string, known []T) T {
	word := T(underscored(choice.Word))
	if word == "" || slices.Contains(known, word) {
		return word
	}
	c.failUnknown(choice.Line, what, choice.Word, wordsOf(known))
	return ""
}

func (c *compiler) failUnknown(line int, what, word string, known []string) {
	fix := fmt.Sprintf("add [%s.%.64s]", what, word)
	if len(known) > 0 {
		fix = c.at(line).Report.SuggestOneOf(word, known)
	}
	c.fail(line, "there is no "+what+" "+worldfile.Quote(word), fix)
}

// find returns the definition that a word names, or reports that there is none.
func find[T any](c *compiler, list *ruleset.List[*T], what, word string, line int) *T {
	found := list.Get(underscored(word))
	if found == nil {
		c.failUnknown(line, what, word, list.IDs())
	}
	return found
}

// formula compiles the formula at a key.
func (c *compiler) formula(source format.Formula, key string, line int) ruleset.Formula {
	compiled, err := formula.Compile(string(source), notingMentions(c.names.resolve, c.at(line)))
	if err != nil && !c.names.wasReported(err) {
		c.fail(line, key+": "+err.Error(), fixFor(err, formulaFix))
	}
	return compiled
}

func (c *compiler) text(source format.Prose, key string, line int) ruleset.Text {
	compiled, err := formula.CompileText(string(source), notingMentions(c.names.resolve, c.at(line)), c.label)
	if err != nil && !c.names.wasReported(err) {
		c.fail(line, key+": "+err.Error(), fixFor(err, textFix))
	}
	return compiled
}

// compiledTexts lists the keys whose prose the compiler compiles itself.
var compiledTexts = []string{"label", "plan", "refusal", "refuse", "tell", "texts", "aura", "item_aura"}

// CheckTexts reports each mistake in the formulas of a realm's prose.
func CheckTexts(compiled *ruleset.Ruleset, texts []decode.Text) {
	for _, t := range texts {
		if !slices.Contains(compiledTexts, t.Key) {
			CheckText(compiled, t)
		}
	}
}

// CheckText reports a mistake in the formulas of one piece of prose.
func CheckText(compiled *ruleset.Ruleset, t decode.Text) {
	_, err := formula.CompileText(t.Source, notingMentions(compiled.Scope, t.Position), compiled.Label)
	if err != nil && !errors.Is(err, errReported) {
		t.Fail(t.Key+": "+err.Error(), fixFor(err, textFix))
	} else if t.IsPlain {
		t.WarnOfFormulas(t.Key)
	}
}

// CheckFormula reports a mistake in a formula that is written outside the rules.
func CheckFormula(compiled *ruleset.Ruleset, t decode.Text) {
	_, err := formula.Compile(t.Source, notingMentions(compiled.Scope, t.Position))
	if err != nil && !errors.Is(err, errReported) {
		t.Fail(t.Key+": "+err.Error(), fixFor(err, formulaFix))
	}
}

func (c *compiler) template(source format.Template, key string, line int, placeholders ...string) string {
	if err := wording.CheckTemplate(string(source), placeholders...); err != nil {
		c.fail(line, key+": "+err.Error(), "correct it, or write {{ for a brace")
		return ""
	}
	return string(source)
}

// declare makes an empty definition for each id. It drops any entry that is past a limit, or whose id cannot be used.
func (c *compiler) declare() {
	c.names = newNames(c)
	r := c.rules
	c.all.Values = declareEach(c, c.all.Values, "value", ruleset.MaxValues, true, func(id string, written *format.Value) {
		name := cmp.Or(string(written.Name), spaced(id))
		owner := written.Of.Word
		r.Values.Add(id, &ruleset.Value{ID: id, Name: name, Index: len(r.Values.All), OfRoom: owner == "room", OfItem: owner == "item"})
	})
	c.all.Effects = declareEach(c, c.all.Effects, "effect", ruleset.MaxEffects, true, func(id string, written *format.Effect) {
		r.Effects.Add(id, &ruleset.Effect{ID: id, Name: cmp.Or(string(written.Name), spaced(id)), Index: len(r.Effects.All)})
	})
	c.all.Formulas = declareEach(c, c.all.Formulas, "formula", format.MaxEntries, true, func(string, *format.Formula) {})
	c.all.Actions = declareEach(c, c.all.Actions, "action", format.MaxEntries, false, func(id string, _ *format.Action) {
		r.Actions.Add(id, &ruleset.Action{ID: id, Index: len(r.Actions.All)})
	})
	c.all.Skills = declareEach(c, c.all.Skills, "skill", maxSkills, false, func(id string, _ *format.Skill) {
		r.Skills.Add(id, &ruleset.Skill{ID: id})
	})
	c.all.Callings = declareEach(c, c.all.Callings, "calling", maxCallings, false, func(id string, written *format.Calling) {
		r.Callings.Add(id, &ruleset.Calling{ID: id, Name: cmp.Or(string(written.Name), spaced(id))})
	})
	r.Health = r.Values.Get(ruleset.HealthID)
	if r.Health != nil {
		r.Health.Name = r.Words.Text("health")
	}
	r.Slots = make(map[string]int)
	for _, slot := range c.all.Slots {
		if slot.Value > 0 {
			r.Slots[slot.Key] = int(slot.Value)
		}
	}
}

const (
	maxSkills   = 250
	maxCallings = 40
)

func spaced(id string) string { return strings.ReplaceAll(id, "_", " ") }

// declareEach returns the entries that it has declared. Formulas can read those that are named.
func declareEach[T any](c *compiler, table format.Table[T], kind string, most int, isNamed bool, add func(string, *T)) format.Table[T] {
	var kept format.Table[T]
	seen := make(map[string]bool)
	for _, entry := range table {
		entry.Key = underscored(entry.Key)
		c.begin(kind, entry.Key)
		switch {
		case len(kept) == most:
			c.fail(entry.Line, fmt.Sprintf("the rules have over %d of that kind", most), "take some out")
			return kept
		case !isIdentifier(entry.Key):
			c.fail(entry.Line, "that cannot be an id", "start it with a letter, and use only letters, digits and underscores")
		case seen[entry.Key]:
			c.fail(entry.Line, "it is written twice, once with hyphens", "use underscores in both, and join them")
		case !isNamed || c.names.declare(kind, entry.Key, entry.Line):
			seen[entry.Key] = true
			kept = append(kept, entry)
			add(entry.Key, &entry.Value)
		}
	}
	return kept
}
