package formula

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

type names map[string]int

func noLabels(string) Text[names] { return Text[names]{} }

func scope(ref Reference[names]) (Formula[names], error) {
	if ref.Name == "unknown" {
		return Formula[names]{}, errors.New("there is no value called unknown")
	}
	return Of(func(n *names) int { return (*n)[ref.Owner+ref.Name+ref.Word] }), nil
}

func randomExpression(random *rand.Rand, depth int) string {
	if depth == 0 {
		return []string{"a", "b", "0", "1", "7", "-3"}[random.IntN(6)]
	}
	shapes := []string{
		"(%s + %s)", "(%s - %s)", "(%s * %s)", "(%s // (%s or 2))", "(%s %% (%s or 2))", "min(%s, %s)", "max(%s, %s, a)",
		"(%s and %s)", "(%s or %s)", "(5 if %s < %s else a)", "(%s if not %s else b)", "abs(%s - %s)",
	}
	return fmt.Sprintf(shapes[random.IntN(len(shapes))], randomExpression(random, depth-1), randomExpression(random, depth-1))
}

func TestFormulasAgreeWithStarlark(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		source := randomExpression(random, 3)
		values := names{"a": random.IntN(21) - 10, "b": random.IntN(21) - 10}
		globals := starlark.StringDict{"a": starlark.MakeInt(values["a"]), "b": starlark.MakeInt(values["b"])}
		want, err := starlark.EvalOptions(new(syntax.FileOptions), new(starlark.Thread), "", source, globals)
		compiled, ourErr := Compile(source, scope)
		if err != nil || ourErr != nil || fmt.Sprint(compiled.Eval(&values)) != want.String() {
			t.Fatalf("%s with %v gives %d (%v), not %v (%v)", source, values, compiled.Eval(&values), ourErr, want, err)
		}
	}
}

func TestAFormulaNeverFailsOrOverflows(t *testing.T) {
	values := names{"big": Limit, "callingtech": 1, "targethealth": 9}
	for source, want := range map[string]int{
		"5 // 0 + 5 % 0":              0,
		"big * big * -big":            -Limit,
		"big + big":                   Limit,
		"[1, 2, 3][big] + [4, 5][-9]": 7,
		`calling == "tech"`:           1,
		`calling != "tech"`:           0,
		"target.health\n  + true":     10,
	} {
		if compiled, err := Compile(source, scope); err != nil || compiled.Eval(&values) != want {
			t.Errorf("%s gives %d and %v, not %d", source, compiled.Eval(&values), err, want)
		}
	}
}

func TestFaultyFormulasAreExplained(t *testing.T) {
	for source, want := range map[string]string{
		"1 +":                           "cannot be read near character 4",
		"a / 2":                         "divide with //",
		"a * 1.5":                       "x * 3 // 2",
		"unknown + 1":                   "no value called unknown",
		`"text"`:                        "can only follow ==",
		"[x for x in a]":                "may have only whole numbers",
		"a.b.c":                         "only one dot",
		"min(1)":                        "two or more",
		strings.Repeat("a+", 300) + "a": "over 400 operations",
		strings.Repeat("(", 2000):       "over 1000 characters",
	} {
		if _, err := Compile(source, scope); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: %v", source, err)
		}
	}
}

func TestTexts(t *testing.T) {
	values := names{"night": 1, "air": 40}
	for source, want := range map[string]string{
		"A hall. {if night}Dark.{else}Bright.{end}":                 "A hall. Dark.",
		"{if day}Sun.{elif air > 9}{show air * 2} air.{else}-{end}": "80 air.",
		"One. {if day}Two.{end} Three {a} {":                        "One. Three {a} {",
		"{if night}{if day}a{else}b{end}c{end}":                     "bc",
		"{if night}Dark.":                                           "error: it has {if ...} with no {end} after it",
		"{show air}{end}":                                           "error: it has {end} with no {if ...} before it",
		"{if unknown}{end}":                                         `error: in the formula "unknown", there is no value called unknown`,
	} {
		compiled, err := CompileText(source, scope, noLabels)
		got := compiled.Render(&values)
		if err != nil {
			got = "error: " + err.Error()
		}
		if got != want {
			t.Errorf("%s gives %q, not %q", source, got, want)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add(`{if a > 1 and flag("x")}{show [1, 2][b] // a}{elif not b}.{else}{end}`)
	f.Fuzz(func(t *testing.T, source string) {
		compiled, err := CompileText(source, scope, noLabels)
		if rendered := compiled.Render(&names{"a": 3}); err == nil && (compiled.Cost > MaxCost || len(rendered) > 3*len(source)) {
			t.Errorf("it costs %d, and gives %d bytes", compiled.Cost, len(rendered))
		}
	})
}
