package rules

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"catacomb/internal/content/formula"
	"catacomb/internal/content/native/decode"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/worldfile"
)

type (
	context   = ruleset.Context
	reference = formula.Reference[context]
)

func fact(f ruleset.Fact) ruleset.Formula {
	return formula.Of(func(c *context) int { return c.Self.Fact(f) })
}

// builtInNames are the names that every formula can read. The docs list them.
var builtInNames = map[string]ruleset.Formula{
	"health":      fact(ruleset.FactHealth),
	"max_health":  fact(ruleset.FactMaxHealth),
	"level":       fact(ruleset.FactLevel),
	"experience":  fact(ruleset.FactExperience),
	"coins":       fact(ruleset.FactCoins),
	"least":       fact(ruleset.FactLeast),
	"most":        fact(ruleset.FactMost),
	"fighting":    fact(ruleset.FactFighting),
	"resting":     fact(ruleset.FactResting),
	"is_monster":  fact(ruleset.FactIsMonster),
	"stolen":      fact(ruleset.FactStolen),
	"cornered":    fact(ruleset.FactCornered),
	"party_bonus": fact(ruleset.FactPartyBonus),
	"armor": formula.Of(func(c *context) int {
		return c.Self.Fact(ruleset.FactArmor) + c.Self.RuleStats().Total(ruleset.ArmorBonus)
	}),
	"weapon": formula.Of(func(c *context) int {
		return ruleset.RollDice(c.Roll, c.Self.Fact(ruleset.FactDamageDice), c.Self.Fact(ruleset.FactLeast), c.Self.Fact(ruleset.FactMost))
	}),
	"proficiency": formula.Of(func(c *context) int {
		if c.Skill == nil {
			return 0
		}
		return c.Self.RuleStats().Proficiency(c.Skill)
	}),
	"amount":   formula.Of(func(c *context) int { return c.Amount }),
	"power":    formula.Of(func(c *context) int { return c.Power }),
	"overkill": formula.Of(func(c *context) int { return c.Overkill }),
	"round":    formula.Of(func(c *context) int { return c.Round }),
	"friends":  formula.Of(func(c *context) int { return c.Friends }),
	"foes":     formula.Of(func(c *context) int { return c.Foes }),
	"by_item":  formula.Of(func(c *context) int { return formula.Bool(c.IsItem) }),
	"on_self":  formula.Of(func(c *context) int { return formula.Bool(c.Self == c.Target) }),
	"aimed":    formula.Of(func(c *context) int { return formula.Bool(c.Skill != nil && c.Skill.IsAimed()) }),
	"hour":     formula.Of(func(c *context) int { return c.Answer(ruleset.AskHour, "") }),
	"day":      formula.Of(func(c *context) int { return c.Answer(ruleset.AskDay, "") }),
	"night":    formula.Of(func(c *context) int { return c.Answer(ruleset.AskNight, "") }),
}

// questions are the calls that take a word, as in flag("met").
var questions = map[string]ruleset.Question{
	"flag": ruleset.AskFlag, "has": ruleset.AskHas, "wears": ruleset.AskWears, "stage": ruleset.AskStage, "finished": ruleset.AskFinished,
}

// otherNames are the rest of the words that have a meaning in a formula.
var otherNames = strings.Fields(`target given calling intent next_intent roll dice chance min max abs true false
	and or not if else in for lambda all`)

// BuiltInNames returns every name that a formula can use under any rules, in order.
func BuiltInNames() []string {
	names := slices.Concat(slices.Collect(maps.Keys(builtInNames)), slices.Collect(maps.Keys(questions)))
	return slices.Sorted(slices.Values(append(names, "calling", "intent", "next_intent", "roll", "dice", "chance")))
}

func isIdentifier(id string) bool {
	isOther := func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return format.IsID(id) && !strings.ContainsFunc(id, isOther) && unicode.IsLetter([]rune(id)[0])
}

// names resolves the names in formulas. It compiles a value's or a named formula's own formula when that is first needed,
// which is how it finds a cycle. Once the rules are compiled it changes nothing, so any goroutine may call resolve.
type names struct {
	c *compiler
	// kinds says whether each declared name is a value, an effect or a formula.
	kinds    map[string]string
	compiled map[string]ruleset.Formula
	// compiling lists the names whose formulas are being compiled, outermost first.
	compiling []string
	faulty    map[string]bool
	// labelled has each value whose label has been compiled, or is being.
	labelled map[string]bool
}

func newNames(c *compiler) *names {
	return &names{
		c: c, kinds: make(map[string]string), compiled: make(map[string]ruleset.Formula),
		faulty: make(map[string]bool), labelled: make(map[string]bool),
	}
}

func (n *names) declare(kind, id string, line int) (isFree bool) {
	_, isBuiltIn := builtInNames[id]
	_, isQuestion := questions[id]
	switch {
	case kind == "value" && id == ruleset.HealthID:
	case isBuiltIn || isQuestion || slices.Contains(otherNames, id) || strings.HasPrefix(id, "max_"):
		n.c.fail(line, "formulas already have a meaning for that word", "choose another id, and give it a name")
		return false
	case n.kinds[id] != "":
		n.c.fail(line, "there is also "+n.kinds[id]+" "+worldfile.Quote(id), "choose another id, and give it a name")
		return false
	}
	n.kinds[id] = kind
	return true
}

// A nameError is a mistake in a formula that has a fix of its own.
type nameError struct{ cause, fix string }

func (e nameError) Error() string { return e.cause }

// errReported means that a formula names another whose own mistake has been reported.
var errReported = errors.New("it uses a faulty formula")

func (n *names) wasReported(err error) bool { return errors.Is(err, errReported) }

const (
	formulaFix = `write a formula like "10 + 2 * level", or "5 if resting else 1"`
	textFix    = `write it like "{if night}Dark.{else}Bright.{end}", or "{show level}"`
)

// fixFor returns the fix for a mistake in a formula, or else the usual one.
func fixFor(err error, usual string) string {
	if known, hasFix := errors.AsType[nameError](err); hasFix {
		return known.fix
	}
	return usual
}

// notingMentions returns a scope that also records, in the position's report, each item and quest that a formula asks about.
func notingMentions(scope formula.Scope[context], at decode.Position) formula.Scope[context] {
	return func(ref reference) (ruleset.Formula, error) {
		if q, isQuestion := questions[ref.Name]; isQuestion && q != ruleset.AskFlag && strings.Contains(ref.Word, "/") {
			at.Report.Mentions = append(at.Report.Mentions, decode.Mention{Position: at, Call: ref.Name, ID: ref.Word})
		}
		return scope(ref)
	}
}

func (n *names) resolve(ref reference) (ruleset.Formula, error) {
	switch ref.Owner {
	case "":
		return n.resolveOwn(ref)
	case "item", "wielded", "carried", "ahead", "skill", "monster":
		return n.resolveDotted(ref)
	case "given":
		if n.c.rules.Actions.Get(ref.Name) == nil {
			return ruleset.Formula{}, unknown("action", ref.Name, n.c.rules.Actions.IDs())
		}
		return formula.Of(func(c *context) int {
			if c.Skill == nil {
				return 0
			}
			return c.Skill.Given(ref.Name)
		}), nil
	case "target":
		if ref.Args != nil {
			break
		}
		own, err := n.resolveOwn(ref)
		swapped := formula.Of(func(c *context) int {
			c.Swap()
			result := own.Eval(c)
			c.Swap()
			return result
		})
		swapped.Cost = own.Cost
		return swapped, err
	}
	fix := "write " + ref.Name + " or target." + ref.Name
	return ruleset.Formula{}, nameError{"there is no " + worldfile.Quote(ref.Owner+"."+ref.Name), fix}
}

func (n *names) resolveOwn(ref reference) (ruleset.Formula, error) {
	r := n.c.rules
	switch {
	case ref.Word != "":
		return n.resolveWord(ref.Name, ref.Word)
	case ref.Args != nil:
		return resolveDice(ref)
	}
	if found, isBuiltIn := builtInNames[ref.Name]; isBuiltIn {
		return found, nil
	}
	if effect := r.Effects.Get(ref.Name); effect != nil {
		total := effect.Total()
		return formula.Of(func(c *context) int { return c.Self.RuleStats().Total(total) }), nil
	}
	if n.kinds[strings.TrimPrefix(ref.Name, "max_")] == "value" || n.kinds[ref.Name] == "formula" {
		return n.compileOnce(ref.Name)
	}
	known := slices.Concat(slices.Sorted(maps.Keys(n.kinds)), BuiltInNames())
	return ruleset.Formula{}, unknown("value", ref.Name, known)
}

func unknown(what, word string, known []string) error {
	fix := fmt.Sprintf("add [%s.%.64s] to the rules", what, word)
	if meant := new(decode.Report).Nearest(word, slices.Values(known)); meant != "" && meant != word {
		fix = decode.DidYouMean(meant)
	}
	return nameError{"there is no " + what + " " + worldfile.Quote(word), fix}
}

// compileOnce returns the formula for a value, for the maximum of one, or for a named formula.
func (n *names) compileOnce(name string) (ruleset.Formula, error) {
	if i := slices.Index(n.compiling, name); i >= 0 {
		cycle := strings.Join(append(slices.Clone(n.compiling[i:]), name), " needs ")
		return ruleset.Formula{}, nameError{"there is a cycle: " + cycle, "make one of them a stored value, with a start and no formula"}
	}
	if _, isDone := n.compiled[name]; !isDone {
		subject := n.c.subject
		errorsBefore := n.c.at(0).Report.Errors.Len()
		n.compiling = append(n.compiling, name)
		n.compiled[name] = n.c.compileName(name)
		n.compiling = n.compiling[:len(n.compiling)-1]
		n.faulty[name] = n.c.at(0).Report.Errors.Len() > errorsBefore
		n.c.subject = subject
	}
	if n.faulty[name] {
		return ruleset.Formula{}, errReported
	}
	return n.compiled[name], nil
}

func (n *names) resolveWord(name, word string) (ruleset.Formula, error) {
	r := n.c.rules
	ask := func(q ruleset.Question) ruleset.Formula {
		asking := formula.Of(func(c *context) int { return c.Answer(q, word) })
		// An answer may take a look through a whole pack.
		asking.Cost = 20
		return asking
	}
	if q, isQuestion := questions[name]; isQuestion {
		if q != ruleset.AskFlag && !strings.Contains(word, "/") {
			return ruleset.Formula{}, nameError{name + " needs the area too", fmt.Sprintf("write %s(\"AREA/%.64s\")", name, word)}
		}
		return ask(q), nil
	}
	switch name {
	case "calling":
		if r.Callings.Get(word) == nil {
			return ruleset.Formula{}, unknown("calling", word, r.Callings.IDs())
		}
		return formula.Of(func(c *context) int {
			calling := c.Self.RuleStats().Calling()
			return formula.Bool(calling != nil && calling.ID == word)
		}), nil
	case "intent", "next_intent":
		if r.Skills.Get(word) == nil {
			return ruleset.Formula{}, unknown("skill", word, r.Skills.IDs())
		}
		ahead := formula.Bool(name == "next_intent")
		return formula.Of(func(c *context) int { return formula.Bool(c.Self.Intends(ahead) == word) }), nil
	}
	const fix = `use flag("x"), has("area/x"), wears("area/x"), stage("area/x"), finished("area/x"), calling == "x" or intent == "x"`
	return ruleset.Formula{}, nameError{worldfile.Quote(name) + " cannot take text", fix}
}

// maxDice is the most dice that one call rolls. More than that are rolled as so many, and the sum is scaled up.
const maxDice = 20

func resolveDice(ref reference) (ruleset.Formula, error) {
	args := ref.Args
	switch {
	case ref.Name == "roll" && len(args) == 2:
		return formula.Of(func(c *context) int { return c.Roll(ruleset.Clamp(args[0].Eval(c)), ruleset.Clamp(args[1].Eval(c))) }), nil
	case ref.Name == "chance" && len(args) == 1:
		return formula.Of(func(c *context) int { return formula.Bool(c.Roll(1, 100) <= args[0].Eval(c)) }), nil
	case ref.Name == "dice" && len(args) == 2:
		rolled := formula.Of(func(c *context) (sum int) {
			count := min(args[0].Eval(c), 10_000)
			sides := ruleset.Clamp(args[1].Eval(c))
			for range min(count, maxDice) {
				sum += c.Roll(1, sides)
			}
			return sum * max(count, maxDice) / maxDice
		})
		rolled.Cost = maxDice
		return rolled, nil
	}
	const fix = "use roll(LEAST, MOST), dice(COUNT, SIDES), chance(PERCENT), min, max or abs"
	return ruleset.Formula{}, nameError{fmt.Sprintf("there is no call %.64s with %d numbers", ref.Name, len(args)), fix}
}
