package script

import (
	"maps"
	"runtime"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/text"
)

// forever returns a script that runs some setup, and then repeats one statement until it is stopped.
func forever(setUp, again string) string { return inMain(setUp + "\nwhile True: " + again) }

const (
	longText  = "s = 'a' * 4000"
	wideText  = "s = 'ǅԱ' * 250"
	longList  = "a = list(range(1000))"
	shared    = "t = (1, 1)\nfor i in range(200): t = (t, t)"
	bushy     = "t = [0] * 30\nfor i in range(7): t = [t] * 30"
	colliding = "d = {i << 20: 0 for i in range(60)}"
)

// Each of the hostile scripts must be stopped by a limit. The library's own step limit would not stop the first six.
var hostile = map[string]string{
	"repeat":   inMain("'a' * 200000000"),
	"double":   inMain("s = 'a'\nfor i in range(27): s += s"),
	"range":    inMain("list(range(10000000))"),
	"max":      inMain("max(range(20000000))"),
	"square":   inMain("s = 3\nfor i in range(22): s *= s"),
	"replace":  inMain("s = 'a' * 8000\ns.replace('a', s)"),
	"replace0": inMain("s = 'a' * 1000\ns.replace('', s)"),

	"shift":         inMain("1 << 500"),
	"repeat list":   inMain("2000000000 * [0]"),
	"double list":   forever("a = [0]", "a += a"),
	"double inside": forever("a = [[0]]", "a[0] *= 2"),
	"extend":        forever("a = [0]", "a.extend(a)"),
	"join":          inMain(longText + "\ns.join([s] * 4000)"),
	"format":        inMain(longText + "\n('{0}' * 1000).format(s)"),
	"percent":       inMain(longText + "\n('%s' * 2000) % ((s,) * 2000)"),
	"show shared":   inMain(shared + "\nstr(t)"),
	"show bushy":    inMain(bushy + "\n'%s' % [t]"),
	"tell bushy":    inMain(bushy + "\ntell(t)"),
	"fail bushy":    inMain(bushy + "\nfail(t)"),
	"hash shared":   inMain(shared + "\n{t: 1}"),
	"index shared":  inMain(shared + "\n{}[t]"),
	"store shared":  inMain(shared + "\n{}[t] = 1"),
	"get shared":    inMain(shared + "\n{}.get(t)"),
	"in shared":     inMain(shared + "\nt in {}"),
	"equal bushy":   inMain(bushy + "\nt == t"),
	"in bushy":      inMain(bushy + "\nt[0] in t"),
	"sort bushy":    inMain(bushy + "\nsorted(t)"),
	"remove bushy":  inMain(bushy + "\nt.remove(t[0])"),
	"spread":        inMain(longList + "\nmax(*a)"),
	"cube":          inMain(longList + "\n[0 for x in a for y in a for z in a]"),

	"spin":        forever("pass", "pass"),
	"add":         forever("n = 0", "n += 1"),
	"big":         forever("n = 1999999999", "n // 7 % 5 << 3"),
	"negate":      forever("n = 1", "n = -n"),
	"lists":       forever("a = []", "a = [a, [], [], ()]"),
	"dicts":       forever("a = []", "a.append({1: 1})"),
	"closures":    inMain("a = []\nwhile True:\n def f(x=a): return a\n a = f"),
	"loops":       inMain("a = ()\nwhile True:\n for x in a: pass"),
	"unpack":      forever("a = [1]", "[x] = a"),
	"calls":       forever("def f(): pass", "f()"),
	"frames":      forever("def f():\n if False: ["+strings.Repeat("0,", 7000)+"]", "f()"),
	"cells":       forever("def f():\n return\n"+repeated(600, " a%[1]d=0\n")+" lambda: ["+repeated(600, "a%[1]d,")+"]", "f()"),
	"named":       forever("def f(**k): pass", "f("+repeated(20, "a%[1]d=%[2]d,")+")"),
	"named dict":  forever("def f(**k): pass\nd = {str(i): 0 for i in range(20)}", "f(**d)"),
	"concatenate": forever(longText, "s + s"),
	"add lists":   forever(longList, "a + a"),
	"slice":       forever(longText, "s[::-1]"),
	"slice list":  forever(longList, "a[::-1]"),
	"upper":       forever(longText, "s.upper()"),
	"lower":       forever(wideText, "s.lower()"),
	"title":       forever(wideText, "s.title()"),
	"isalpha":     forever(wideText, "s.isalpha()"),
	"strip":       forever(wideText+"\nc = 'é' * 20 + 'ǅԱ'", "s.strip(c)"),
	"quote":       forever("s = ['\\x01\\u200b' * 200]", "str(s)"),
	"show ints":   forever("a = [1999999999] * 100", "str(a)"),
	"fields":      forever("s = '{0}' * 200", "s.format(1)"),
	"percents":    forever("s = '%d' * 200\na = (1999999999,) * 200", "s % a"),
	"find":        forever(longText+"\nn = 'a' * 70 + 'b'", "n in s"),
	"find short":  forever(longText, "'aab' in s"),
	"split":       forever("s = 'a ' * 500", "s.split()"),
	"split all":   forever("s = 'a' * 1000", "s.split('a')"),
	"replace all": forever("s = 'a' * 1000", "s.replace('', 'b')"),
	"joins":       forever("a = ['abcdefg'] * 500", "''.join(a)"),
	"search":      forever(longList, "-1 in a"),
	"sort":        forever("a = [i * 7919 % 101 for i in range(100)]", "sorted(a)"),
	"order":       forever("a, b = [0] * 99 + [1], [0] * 100\nfor i in range(6): a, b = [a], [b]", "a < b"),
	"insert":      forever(longList, "a.insert(0, 0)"),
	"enumerate":   forever(longList, "enumerate(a)"),
	"zip":         forever(longList, "zip(a)"),
	"ranges":      forever("pass", "range(1000)"),
	"int":         forever("s = '0' * 39 + '1'", "int(s)"),
	"collide":     forever(colliding, "1 << 30 in d"),
	"same hash":   forever("d = {(i, -i): 0 for i in range(20)}", "(0, 0) in d"),
	"same dicts":  forever(colliding, "d == d"),
	"items":       forever(colliding, "d.items()"),
	"methods":     forever("s = ''", "s.lower()"),
	"host":        forever("pass", "box.twin.put((1,))"),
}

func allocated(do func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

const maxAllocated = 2 << 20

func TestHostileScriptsAreStoppedCheaply(t *testing.T) {
	limits := []string{errSteps.Error(), errLargeInt.Error(), errLongText.Error(), errDeep.Error(), errManyArguments.Error()}
	var m Machine
	for name, source := range hostile {
		p := mustCompile(t, source)
		var failure *Error
		bytes := allocated(func() { _, failure = callMain(&m, p) })
		if failure == nil || !slices.Contains(limits, failure.Cause) || bytes > maxAllocated {
			t.Errorf("%s allocates %d bytes, and ends with %v", name, bytes, failure)
		}
	}
}

func TestSizeIsNoLessThanWhatIsKept(t *testing.T) {
	for _, source := range []string{
		"", inMain("tell('a')"), strings.Join(ordinary, "\n")[:strings.Index(strings.Join(ordinary, "\n"), "box =")],
		"a = [{1: 1} for i in range(100)]", "a = [('a' * 8000)[:1] for i in range(3)]", "a = [[0] * 3000][0][:1]", "a = [(lambda: i) for i in range(250)]",
		repeated(600, "def f%[1]d(): %[2]d\n"), inMain(strings.Repeat("box.twin;", 1700) + "0"),
	} {
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		var kept [10]*Program
		for i := range kept {
			kept[i] = mustCompile(t, source)
		}
		runtime.GC()
		runtime.ReadMemStats(&after)
		if each := (int(after.HeapAlloc) - int(before.HeapAlloc)) / len(kept); each > kept[0].Size {
			t.Errorf("%.60q keeps %d bytes, and its Size is %d", source, each, kept[0].Size)
		}
	}
}

func BenchmarkHostile(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(hostile)) {
		p, m := mustCompile(b, hostile[name]), new(Machine)
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, failure := callMain(m, p); failure == nil {
					b.Fatal("it ran to its end")
				}
			}
		})
	}
}

func BenchmarkCompile(b *testing.B) {
	long := strings.Repeat("a", 30)
	for _, c := range []struct{ name, source string }{
		{"riddle", inMain("if 'moon' in box.label.lower():\n tell('A pearl rolls out of the wall.')")},
		{"longest", inMain(strings.Repeat("1+1;", 3900) + "0")},
		{"misspelt", repeated(200, long+"%[1]d=0\n") + repeated(200, long+"x%[1]d\n")},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				compiler.Compile(c.source)
			}
		})
	}
}

// Any source is refused, or runs within the limits and the same way twice.
func FuzzScript(f *testing.F) {
	for _, name := range slices.Sorted(maps.Keys(hostile)) {
		if len(hostile[name]) < 200 {
			f.Add(hostile[name])
		}
	}
	for _, body := range ordinary {
		f.Add(inMain(body + "\ntell(x)"))
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, source string) {
		p, errs := compiler.Compile(source)
		if p.Function("main") != nil {
			var first, second Machine
			var told []string
			var failure *Error
			if bytes := allocated(func() { told, failure = callMain(&first, p) }); bytes > maxAllocated {
				t.Errorf("it allocates %d bytes", bytes)
			}
			if again, _ := callMain(&second, p); !slices.Equal(told, again) || first.StepsUsed() != second.StepsUsed() {
				t.Errorf("it tells %q in %d steps, and then %q in %d", told, first.StepsUsed(), again, second.StepsUsed())
			}
			if failure != nil {
				errs = append(errs, failure)
			}
		}
		for _, e := range errs {
			if strings.HasPrefix(e.Cause, "a fault in the server") || len(e.Cause) > maxCause+3 || text.Clean(e.Cause) != e.Cause || e.Line < 1 {
				t.Errorf("it fails with %q", e)
			}
		}
	})
}
