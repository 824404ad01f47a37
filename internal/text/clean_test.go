package text

import (
	"strings"
	"testing"
	"unicode/utf8"
)

const family = "👨\u200d👩\u200d👧\u200d👦"

func TestClean(t *testing.T) {
	accents := func(n int) string { return strings.Repeat("\u0301", n) }
	for _, c := range []struct{ name, in, want string }{
		{"CSI", "hi\x1b[2J", "hi"},
		{"colours", "\x1b[1;31mred\x1b[0m!", "red!"},
		{"OSC to BEL", "a\x1b]0;title\ab", "ab"},
		{"OSC to ST", "a\x1b]0;title\x1b\\b", "ab"},
		{"OSC to C1 ST", "a\x1b]0;title\u009cb", "ab"},
		{"unfinished OSC", "a\x1b]0;title", "a"},
		{"short escapes", "a\x1bc\x1b(B\x1bOAb\x1b", "ab"},
		{"broken CSI", "\x1b[1测", "测"},
		{"controls", "a\x00\r\n\x7f\u009bb", "ab"},
		{"bidi", "a\u202e\u2066\u200f\u061cb", "ab"},
		{"separators", "a\u2028\u2029b", "ab"},
		{"invalid UTF-8", "a\xff\xc2\x00\x9bb\xe6\xb5", "ab"},
		{"tab", "a\tb", "a b"},
		{"emoji", family + "❤\ufe0f", family + "❤\ufe0f"},
		{"marks", "e" + accents(99) + "e\u0301", "e" + accents(maxMarks) + "e\u0301"},
		{"marks around a joiner", "e" + accents(maxMarks) + "\u200d\u0301", "e" + accents(maxMarks) + "\u200d"},
	} {
		if got := Clean(c.in); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestCleanTextCostsNoAllocation(t *testing.T) {
	if n := testing.AllocsPerRun(10, func() { Clean("say 测试 e\u0301 " + family) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func FuzzClean(f *testing.F) {
	f.Add("hi\x1b[2J\u009b\u202e\t\xff\x1b]0;x\a" + family)
	f.Fuzz(func(t *testing.T, s string) {
		got := Clean(s)
		if !utf8.ValidString(got) || strings.ContainsFunc(got, isControl) || len(got) > len(s) || Clean(got) != got {
			t.Errorf("Clean(%q) = %q", s, got)
		}
	})
}
