package text

import (
	"slices"
	"strings"
	"testing"
)

func split(stream string, readSize int) (got []Input) {
	var s Splitter
	emit := func(in Input) { got = append(got, in) }
	for read := range slices.Chunk([]byte(stream), readSize) {
		s.Feed(read, emit)
	}
	s.Finish(emit)
	return got
}

func line(s string) Input { return Input{Kind: Line, Line: s} }

func TestSplitter(t *testing.T) {
	longest := strings.Repeat("a", MaxLine)
	for _, c := range []struct {
		name, in string
		want     []Input
	}{
		{"endings", "a\nb\rc\r\nd\r\x00e", []Input{line("a"), line("b"), line("c"), line("d"), line("e")}},
		{"empty lines", "\r\n\n\r\r\x00", []Input{line(""), line(""), line(""), line("")}},
		{"erase", "\bax\b测\x7fe\u0301\b" + family + "\bb\n", []Input{line("ab")}},
		{"erase far along", strings.Repeat("测", 50) + "\b\n", []Input{line(strings.Repeat("测", 49))}},
		{"interrupt", "oops\x03a\n", []Input{{Kind: Interrupt}, line("a")}},
		{"end", "a\x04\n\x04", []Input{line("a"), {Kind: End}}},
		{"cleaned", "hi\x1b[2J\u009b\u202e\n", []Input{line("hi")}},
		{"longest", longest + "\n", []Input{line(longest)}},
		{"too long", longest + "a\b\x04\r\nlook\n", []Input{{Kind: TooLong}, line("look")}},
		{"too long at the end", longest + "a", []Input{{Kind: TooLong}}},
	} {
		for _, readSize := range []int{1, 3, len(c.in)} {
			if got := split(c.in, readSize); !slices.Equal(got, c.want) {
				t.Errorf("%s, reads of %d: got %v, want %v", c.name, readSize, got, c.want)
			}
		}
	}
}

func TestEndlessLineHoldsNoMemory(t *testing.T) {
	var s Splitter
	read := []byte(strings.Repeat("a", 1000))
	for range 10_000 {
		s.Feed(read, func(in Input) { t.Fatalf("got %v before the line ended", in) })
	}
	if cap(s.line) != 0 {
		t.Errorf("holding %d bytes", cap(s.line))
	}
}

func FuzzSplitter(f *testing.F) {
	f.Add("a\r\n测\b\r\x00\x03\x04\x1b[A\xff")
	f.Fuzz(func(t *testing.T, stream string) {
		whole, bytewise := split(stream, len(stream)+1), split(stream, 1)
		if !slices.Equal(whole, bytewise) {
			t.Errorf("one read gave %v, single bytes gave %v", whole, bytewise)
		}
		for _, in := range whole {
			if len(in.Line) > MaxLine || Clean(in.Line) != in.Line {
				t.Errorf("unsafe line %q", in.Line)
			}
		}
	})
}
