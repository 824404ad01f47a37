package script

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"go.starlark.net/starlark"
)

// statedLimit matches the errors by which a script falls short of the library on purpose.
var statedLimit = regexp.MustCompile(`cannot be beyond|too much work|cannot be longer|nested too deeply|a format has only`)

// agreesWithLibrary runs a program that sets x on both interpreters, and reports whether it ran to its end.
func agreesWithLibrary(t *testing.T, body string) (ran bool) {
	t.Helper()
	plain := inMain(body+"\nreturn [x]") + "result = main()"
	globals, libraryErr := starlark.ExecFileOptions(options, new(starlark.Thread), "", plain, nil)

	var told []string
	var failure *Error
	if program, errs := compiler.Compile(inMain(body + "\ntell([x])")); errs != nil {
		failure = errs[0]
	} else {
		told, failure = callMain(new(Machine), program)
	}
	switch {
	case failure != nil && strings.Contains(failure.Cause, "a fault in the server"):
		t.Errorf("%s\npanics: %v", body, failure)
	case failure != nil && libraryErr == nil && !statedLimit.MatchString(failure.Cause):
		t.Errorf("%s\nfails with %v, and the library gives %v", body, failure, globals["result"])
	case failure == nil && libraryErr != nil:
		t.Errorf("%s\ngives %s, and the library fails with %v", body, told[0], libraryErr)
	case failure == nil && told[0] != globals["result"].String():
		t.Errorf("%s\ngives %s, and the library %v", body, told[0], globals["result"])
	}
	return failure == nil
}

func TestAwkwardProgramsAgreeWithTheLibrary(t *testing.T) {
	for body, isValid := range map[string]bool{
		"x = [1, 2, 3]\nx[0] += x.pop(0)":                                true,
		"x = {'a': 1}\nx['a'] -= x.pop('a')":                             true,
		"x = [[1], [2]]\nx[0] += x.pop(0)":                               true,
		"x = [0, 1, 2]\nx[x.pop(0)] *= x.pop()":                          true,
		"x = [1, 2]\nx[-1] += x.pop()":                                   true,
		"x = {1: 2}\ny = x\ny |= {3: 4} | {1: 5}":                        true,
		"x = {k % 2: k for k in range(4)}":                               true,
		"x = [range(3), type(range(3)), range(1) == [0], range(9)[::2]]": true,
		"x = 'plain' % {}":                                               true,
		"x = [1]\nx[0] += x.pop()":                                       false,
		"x = '%d coins' % None":                                          false,
		"x = '%d' % '1'":                                                 false,
		"x = '%d' % True":                                                false,
		"x = {'a': 1, 'a': 2}":                                           false,
		"k = 1\nx = {k: 1, 2: 2, 1: 3}":                                  false,
		"x = range(3)\nx.append(1)":                                      false,
		"x = [1]\nfor n in x: x[0] += 1":                                 false,
		"x = {1: 1}\nfor k in x: x |= {2: 2}":                            false,
		"x = ([1],)\nx[0] += [2]":                                        false,
	} {
		if agreesWithLibrary(t, body) != isValid {
			t.Errorf("%s\nran = %v", body, !isValid)
		}
	}
}

// A generator writes small programs whose parts change the values that other parts read.
type generator struct{ *rand.Rand }

func (g generator) pick(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g generator) expression(depth int) string {
	if depth == 0 || g.IntN(4) == 0 {
		return g.pick("0", "1", "2", "(-1)", "7", "n", "None", "True", "''", "'a'", "'a b'", "'%d'", "'%s %%'", "'{}'",
			"l", "l", "d", "[]", "()", "{}", "(1, 'a')", "range(3)", "l.pop()", "l.pop(0)", "d.pop(1)", "l.append(5)")
	}
	form := g.pick("(@ "+g.pick("+", "-", "*", "//", "%", "%", "&", "|", "^", "<<", ">>", "==", "!=", "<", ">=", "in", "not in", "and", "or")+" @)",
		"("+g.pick("-", "+", "~", "not ")+"@)", "(@ if @ else @)", "(@)[@]", "(@)[@:@]", "(@)[::@]", "[@, @]", "(@,)", "{@: @, @: @}",
		"[@ for n in @ if @]", "{@: n for n in @}", "(lambda n, m=@: [m, @])(@)",
		g.pick("abs", "all", "any", "bool", "enumerate", "int", "len", "list", "max", "min", "range", "reversed", "sorted", "str",
			"tuple", "type", "zip")+g.pick("()", "(@)", "(@)", "(@, @)", "(*@)"),
		"'a B,a'."+g.pick("capitalize", "count", "endswith", "find", "format", "isalpha", "join", "replace", "split", "strip", "title")+
			g.pick("()", "(@)", "(@, @)"),
		g.pick("l.append", "l.extend", "l.index", "l.insert", "l.pop", "l.remove", "d.get", "d.pop", "d.items")+g.pick("()", "(@)", "(@, @)"))
	for strings.Contains(form, "@") {
		form = strings.Replace(form, "@", g.expression(depth-1), 1)
	}
	return form
}

func (g generator) program() string {
	target := g.pick("x", "x", "n", "l", "d", "l[0]", "l[-1]", "d[1]", "d["+g.expression(1)+"]", "l["+g.expression(1)+"]")
	statement := fmt.Sprint(target, g.pick(" = ", " = ", " += ", " += ", " -= ", " *= ", " |= ", " %= "), g.expression(2))
	return "x, n, l, d = 1, 2, [1, 2, 3], {1: 2, 'a': [3]}\n" + g.pick("", "", "", "for k in l: ", "for k in d: ") + statement +
		"\nx = [x, n, l, d]"
}

func TestGeneratedProgramsAgreeWithTheLibrary(t *testing.T) {
	const programs = 20_000
	g := generator{rand.New(rand.NewPCG(1, 2))}
	ran := 0
	for range programs {
		if agreesWithLibrary(t, g.program()) {
			ran++
		}
		if t.Failed() {
			return
		}
	}
	if ran < programs/10 {
		t.Errorf("only %d programs ran to their end", ran)
	}
}
