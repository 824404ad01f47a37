package text

import (
	"slices"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
)

func TestMeasuringCountsCells(t *testing.T) {
	for _, c := range []struct {
		in     string
		width  int
		padTo5 string
	}{
		{"", 0, "     "},
		{"abcdef", 6, "abcdef"},
		{"测试", 4, "测试 "},
		{"abe\u0301d", 4, "abe\u0301d "},
		{family + family, 4, family + family + " "},
	} {
		width, padded := Width(c.in), Pad(c.in, 5)
		if width != c.width || padded != c.padTo5 {
			t.Errorf("%q: width %d, padded %q", c.in, width, padded)
		}
	}
}

func TestWrap(t *testing.T) {
	for _, c := range []struct {
		in    string
		cells int
		want  []string
	}{
		{"", 5, []string{""}},
		{"no wrap", 0, []string{"no wrap"}},
		{"one two three", 7, []string{"one two", "three"}},
		{"  a  b   cde", 8, []string{"  a  b", "cde"}},
		{"abc   ", 3, []string{"abc"}},
		{"a bcdefg", 3, []string{"a", "bcd", "efg"}},
		{"  abcd", 4, []string{"  ab", "cd"}},
		{"      ab", 3, []string{"ab"}},
		{"测 试", 1, []string{"测", "试"}},
		{strings.Repeat("测", 30), 41, []string{strings.Repeat("测", 20), strings.Repeat("测", 10)}},
	} {
		if got := slices.Collect(Wrap(c.in, c.cells)); !slices.Equal(got, c.want) {
			t.Errorf("Wrap(%q, %d) = %q, want %q", c.in, c.cells, got, c.want)
		}
	}
}

func FuzzWrap(f *testing.F) {
	f.Add("  one 测试 \u0301 two"+family, uint8(3))
	f.Fuzz(func(t *testing.T, line string, size uint8) {
		line, cells := Clean(line), int(size)+1
		rows := slices.Collect(Wrap(line, cells))
		for _, row := range rows {
			if Width(row) > cells && uniseg.GraphemeClusterCount(row) > 1 {
				t.Errorf("row %q is wider than %d", row, cells)
			}
		}
		if strings.ReplaceAll(strings.Join(rows, ""), " ", "") != strings.ReplaceAll(line, " ", "") {
			t.Errorf("rows %q do not hold the text of %q", rows, line)
		}
	})
}
