package names

import (
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for _, name := range []string{"A", "O'Neil", "ann-marie_2", "测试", "Zoë", "हिन्दी", strings.Repeat("é", 20)} {
		if got, err := Parse(" " + name + " "); got != name || err != nil {
			t.Errorf("Parse(%q) = %q, %v", name, got, err)
		}
	}
	for _, name := range []string{"", "2pac", "-a", "a b", "a!", strings.Repeat("a", 21), "A\u200bnn", "Ann\u3164", "Ann\ufe0f", "\u0301a"} {
		if got, err := Parse(name); err == nil {
			t.Errorf("Parse(%q) = %q, want a refusal", name, got)
		}
	}
}

func TestKeyIgnoresCase(t *testing.T) {
	for a, b := range map[string]string{"Ann": "aNN", "Вова": "вОВА", "Zoë": "ZOE\u0308"} {
		if Key(a) != Key(b) {
			t.Errorf("%q and %q have different keys", a, b)
		}
	}
}

func TestShape(t *testing.T) {
	for a, b := range map[string]string{"Ann": "\u0410nn", "Bob": "B\u03bfb", "Ivy": "\u0406vy", "Max": "Ｍａｘ", "Coco": "Сосо"} {
		if LookalikeKey(a) != LookalikeKey(b) {
			t.Errorf("%q and %q look alike but have different shapes", a, b)
		}
	}
	for a, b := range map[string]string{"Bern": "Bem", "bot1": "botl", "Zoe": "Zoë"} {
		if LookalikeKey(a) == LookalikeKey(b) {
			t.Errorf("%q and %q have one shape", a, b)
		}
	}
}
