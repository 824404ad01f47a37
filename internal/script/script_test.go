package script

import (
	"fmt"
	"reflect"
	"strings"
	"sync"
	"testing"

	"go.starlark.net/starlark"
)

var compiler = NewCompiler(Dialect{Names: []string{"box", "tell"}, Members: []string{"label", "put", "twin"}})

var box = &Class{Name: "box", Show: func(self any) string { return "box " + self.(string) }}

func init() {
	box.Fields = map[string]func(any) (Value, error){
		"label": func(self any) (Value, error) { return self, nil },
		"twin":  func(self any) (Value, error) { return Object{box, self}, nil },
	}
	box.Methods = map[string]*Method{"put": {
		Name: "put", Params: []Param{{Name: "what", Kind: List}, {Name: "count", Kind: Int, Optional: true, Default: 1}},
		Do: func(_ any, args []Value) (Value, error) { return args, nil },
	}}
}

// inMain makes some lines the body of a function, so that the first is line 2.
func inMain(body string) string {
	return "def main():\n " + strings.ReplaceAll(body, "\n", "\n ") + "\n"
}

// callMain runs a program's main function, and returns the text that it passed to tell.
func callMain(m *Machine, p *Program) (told []string, failure *Error) {
	tell := &Method{Name: "tell", Params: []Param{{Name: "words", Kind: AnyAsText}}, Do: func(_ any, args []Value) (Value, error) {
		told = append(told, args[0].(string))
		return nil, nil
	}}
	_, failure = m.Call(p.Function("main"), func(name string) Value {
		if name == "box" {
			return Object{box, "one"}
		}
		return BoundMethod{Method: tell}
	})
	return told, failure
}

// outcome returns the text that a script passes to tell, or else its first error.
func outcome(source string) string {
	p, errs := compiler.Compile(source)
	if errs != nil {
		return "compiling: " + errs[0].Error()
	}
	told, failure := callMain(new(Machine), p)
	if failure != nil {
		return failure.Error()
	}
	return strings.Join(told, "|")
}

var ordinary = []string{
	`x = (1 + 2 * 3 - 4, 7 // 2, -7 // 2, 7 % 3, 1 << 4, 256 >> 2, 6 & 3, 6 | 3, 6 ^ 3, ~5, +5, -5)`,
	`x = ["a" + "b", "ab" * 2, 2 * [1], (1,) + (2,), [1] + [2], "a" * -1]`,
	`x = [1 < 2, "a" >= "b", [1, 2] < [1, 3], (1, "a") == (1, "a"), {1: 2} != {1: 2}, None == 0]`,
	`x = ["oo" in "moon", 3 not in [1, 2], (1, 2) in {(1, 2): 0}, not 1, 0 or "b", 1 and 2, 1 if [] else 2]`,
	`x = ["abcdef"[1:4], "abc"[::-1], [1, 2, 3][-2:], (1, 2, 3)[-1], "abc"[0], {"a": 1}["a"]]`,
	"x = [1]\ny = x\ny += [2]\ny *= 2\nx[0] += 5\nx[-1] //= 2",
	"x = {'a': 1}\nx['a'] -= 3\nx['b'], x[1, 2] = 2, 3\nfor x['c'] in [4, 5]: pass",
	`x = {k: [v for v in range(k) if v % 2] for k in range(1, 6, 2)}`,
	"def f(a, b=2, *rest, c, **named): return [a, b, rest, c, named]\nx = f(1, c=3, *[4, 5], **{'d': 6})",
	"x = 0\nwhile True:\n x += 1\n if x < 3: continue\n break",
	`x = (lambda a, b=1: a + b)(2)`,
	`x = "%s has %d%%" % ("Ann", 3) + "%s" % [1] + "{} {a} {{}}".format("x", a=[1])`,
	`x = [" A b ".strip().lower().split(), "a,b".split(","), "-".join(["a", "b"]), "aXa".replace("a", "bb"), "ab".find("b"), "aa".count("a")]`,
	`x = ["ab".upper(), "ab c".title(), "ab".capitalize(), "1".isdigit(), "1".isalpha(), "ab".startswith(("x", "a")), "ab".endswith("b")]`,
	"x = [3, 1]\nx.append(2)\nx.extend((9,))\nx.insert(0, 7)\nx.remove(1)\nx.append([x.pop(), x.index(3)])",
	"d = {1: 2, 3: 4}\nx = [d.get(5, 6), d.pop(1), d.keys(), d.values(), d.items()]",
	`x = [abs(-1), bool(""), len("ab"), type(1), all([]), any([0, 1]), list((1,)), tuple([1]), reversed([1, 2]), int("12"), str([1, "a"])]`,
	`x = [enumerate(["a"]), zip([1], [2]), min(3, 1), max([1, 3]), sorted(["b", "a"])]`,
	"box = 3\nx = box + 1",
}

func TestRewritingChangesNoResult(t *testing.T) {
	for _, body := range ordinary {
		globals, err := starlark.ExecFileOptions(options, new(starlark.Thread), "", body, nil)
		if err != nil {
			t.Fatal(body, err)
		}
		for _, source := range []string{inMain(body + "\ntell([x])"), body + "\n" + inMain("tell([x])")} {
			if got, want := outcome(source), "["+globals["x"].String()+"]"; got != want {
				t.Errorf("%s\n got %s\nwant %s", source, got, want)
			}
		}
	}
}

func TestOutcomes(t *testing.T) {
	for source, want := range map[string]string{
		inMain("tell(box)\ntell(box.label)\ntell(box == box.twin)"): "box one|one|True",
		inMain("tell(box.put([1, 'a', box]))"):                      `[[1, "a", box one], 1]`,
		inMain("tell(box.put((), count=3))"):                        "[[], 3]",
		inMain("box.put()"):                                         "line 2: put(what, count=1) needs its what",
		inMain("box.put([], 1, 2)"):                                 "line 2: put(what, count=1) has too many arguments",
		inMain("box.put([], what=[])"):                              "line 2: put(what, count=1) has no place for what",
		inMain("box.put([], 'a')"):                                  "line 2: put(what, count=1) needs a number for count, not a value of type string",
		inMain("box.put([[]])"):                                     "line 2: put(what, count=1) needs a list",
		inMain("pass\n[].lower()"):                                  "line 3: a value of type list has no .lower",
		inMain("{'a': 1}['b']"):                                     `line 2: the dict has no key "b"`,
		inMain("[1][1]"):                                            "line 2: index 1 is out of range",
		inMain("1 // 0"):                                            "line 2: floored division by zero",
		inMain("2000000000 + 1"):                                    "line 2: a number cannot be beyond",
		inMain("x = [1 << 30]\nx[0] *= 4"):                          "line 3: a number cannot be beyond",
		inMain("'%f' % 1"):                                          "line 2: a format has only",
		inMain("fail('a\\x1b[2Jb\\nc', [1])"):                       "line 2: fail: abc [1]",
		inMain("main()"):                                            "line 1: function main called recursively",
		inMain("a = []\na.append(a)\nstr(a)"):                       "line 4: a value is nested too deeply",
		inMain("sorted([1], key=len)"):                              "line 2: sorted takes no named arguments",
		"def f():\n return [] + 1\n" + inMain("f()"):                "line 2: unknown binary op",
		"seen = []\n" + inMain("seen.append(1)"):                    "line 3: append: cannot append to frozen list: what the top level",
		"add = [].append\n" + inMain("add(1)"):                      "line 3: append: cannot append to frozen list",
		"def f(d={}):\n d[1] = 1\n" + inMain("f()"):                 "line 2: cannot insert into frozen hash table",

		"def main()\n pass":              "compiling: line 1: got newline, want ':'",
		inMain("tel('a')"):               "compiling: line 2: there is nothing called tel",
		inMain("box.lable"):              "compiling: line 2: nothing has a .lable (did you mean label?)",
		inMain("getattr(box, 'label')"):  "compiling: line 2: there is nothing called getattr",
		inMain("float(1)"):               "compiling: line 2: there is nothing called float",
		inMain("x = print"):              "compiling: line 2: there is nothing called print",
		inMain("1.5"):                    "compiling: line 2: there are only whole numbers",
		inMain("1 / 2"):                  "compiling: line 2: there are only whole numbers",
		inMain("x = 1\nx /= 2"):          "compiling: line 3: there are only whole numbers",
		inMain("b'a'"):                   "compiling: line 2: there are no bytes",
		inMain("box.label = 1"):          "compiling: line 2: only a variable",
		inMain("9999999999999999999999"): "compiling: line 2: a number cannot be beyond",
		"load('a', 'b')":                 "compiling: line 1: a script cannot load another",
		"\ntell('a')":                    "compiling: line 2: tell can be used only inside a handler",

		"while True: pass":                                       "compiling: line 1: this is too much work",
		"t = ()\nfor i in range(99): t = (t, t)":                 "compiling: line 1: t cannot be kept",
		"def f():\n def g(): return g\n return g\nh = f()":       "compiling: line 4: h cannot be kept",
		"x = " + strings.Repeat("1+", 5000) + "1":                "compiling: line 1: this is nested too deeply",
		"x = " + strings.Repeat("[", 7000):                       "compiling: line 1: ",
		"x = [0 " + strings.Repeat("for a in [] ", 1000) + "]":   "compiling: line 1: this is nested too deeply",
		"x = max(" + strings.Repeat("1,", maxArguments+1) + ")":  "compiling: line 1: a call has at most",
		"x = '" + strings.Repeat("a", MaxText+1) + "'":           "compiling: line 1: a string cannot be longer",
		strings.Repeat("#", MaxSource+1):                         "compiling: line 1: the script has 16001 bytes",
		repeated(40, "def f%[1]d(): f%[2]d()\n") + "f40=0\nf0()": "compiling: line 29: calls go only 30 deep",
	} {
		if got := outcome(source); !strings.HasPrefix(got, want) {
			t.Errorf("%.200s\n got %s\nwant %s", source, got, want)
		}
	}
}

// repeated fills a format with each number from 0, and the one after it.
func repeated(n int, format string) string {
	var all strings.Builder
	for i := range n {
		fmt.Fprintf(&all, format, i, i+1)
	}
	return all.String()
}

func mustCompile(t testing.TB, source string) *Program {
	t.Helper()
	p, errs := compiler.Compile(source)
	if errs != nil {
		t.Fatalf("%.300s\n%v", source, errs)
	}
	return p
}

func TestAProgramTellsWhatAHostCanCheck(t *testing.T) {
	p := mustCompile(t, "def b(x, y=1): tell('hi')\ndef a(*rest): box.put('it')\ndef c(x, *, y): b('no')")
	if want := []Mention{{"tell", "hi", 1}, {"put", "it", 2}}; !reflect.DeepEqual(p.Mentions, want) {
		t.Errorf("the mentions are %v", p.Mentions)
	}
	got := ""
	for _, f := range p.Functions {
		got += fmt.Sprintln(f.Name, f.Line, f.Accepts(0), f.Accepts(1), f.Accepts(2), f.Accepts(3))
	}
	if want := "a 2 true true true true\nb 1 false true true false\nc 3 false false false false\n"; got != want {
		t.Errorf("the functions are\n%s", got)
	}
}

func TestOnlyFalseRefusesAndAPanicIsAnError(t *testing.T) {
	var m Machine
	echo := mustCompile(t, "def f(x): return x").Function("f")
	for _, v := range []Value{false, true, nil, 0, ""} {
		if refused, failure := m.Call(echo, nil, v); refused != (v == false) || failure != nil {
			t.Errorf("%#v gives %v, %v", v, refused, failure)
		}
	}
	if _, failure := m.Call(mustCompile(t, "def f(): return box").Function("f"), func(string) Value { panic("oops") }); failure == nil {
		t.Error("a panic gives no error")
	}
}

func TestGoroutinesShareAProgram(t *testing.T) {
	p := mustCompile(t, "table = {'a': [1, 2]}\n"+inMain("for k in table:\n for n in table[k]: tell(n)"))
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			if told, failure := callMain(new(Machine), p); len(told) != 2 {
				t.Error(told, failure)
			}
		})
	}
	all.Wait()
}
