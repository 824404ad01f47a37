package term

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/text"
)

const (
	up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
	family                = "👨\u200d👩\u200d👧"
)

func paste(s string) string { return "\x1b[200~" + s + "\x1b[201~" }

func describe(in text.Input) string {
	switch in.Kind {
	case text.TooLong:
		return "<too long>"
	case text.Interrupt:
		return "<interrupt>"
	case text.End:
		return "<end>"
	}
	return in.Line
}

// feed gives e one read for each string and describes what it emits.
func feed(e *Editor, reads ...string) (emitted []string) {
	for _, read := range reads {
		e.Feed([]byte(read), func(in text.Input) { emitted = append(emitted, describe(in)) })
	}
	return emitted
}

func bytewise(s string) (reads []string) {
	for i := range len(s) {
		reads = append(reads, s[i:i+1])
	}
	return reads
}

func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("got  %q\nwant %q", got, want)
	}
}

func wantView(t *testing.T, e *Editor, want string) {
	t.Helper()
	if got, _ := e.View(80); got != want {
		t.Fatalf("view = %q, want %q", got, want)
	}
}

func TestKeysWholeAndSplit(t *testing.T) {
	full := strings.Repeat("a", text.MaxLine)
	for _, c := range []struct{ name, keys, want string }{
		{"line ends", "a\rb\nc\r\nd\r\x00\r\r\n", "a|b|c|d||"},
		{"arrows", "ac" + left + "b" + right + right + "d\r", "abcd"},
		{"application arrows", "ac\x1bODb\r", "abc"},
		{"home and end", "b\x1b[Ha\x1b[4~c\x01<\x05>\r", "<abc>"},
		{"delete", "abcd\x02\x02\x02\x1b[3~\x04\x06\bx\r", "ax"},
		{"kill", "one two\x02\x02\x0b\rone two\x02\x02\x15\rone two  \x17\r", "one t|wo|one "},
		{"words", "a b c\x1b[1;5D\x1b[1;5D<\x1b[1;5C>\r", "a <b> c"},
		{"graphemes", "a测e\u0301" + family + "🇫🇷🇩🇪\x7f" + left + "\x7f\x7f\r", "a测🇫🇷"},
		{"forward over a grapheme", family + "x\x01" + right + "-\r", family + "-x"},
		{"interrupt", "abc\x03d\r", "<interrupt>|d"},
		{"end", "a\x04\x7f\x04", "<end>"},
		{"controls", "hi\x1b[2J\u009b\u202e\a\r", "hi"},
		{"bad UTF-8", "a\xff\x80\xe6\xb5b\xed\xa0\x80\xe6\r", "ab"},
		{"escapes alone", "look\x1b\x1b\r", "look"},
		{"unfinished sequence", "a\x1b[12\rb\r", "a|b"},
		{"paste", paste("a\tb\r\nc\x03\x04\x7f"+left+"\u202e\nd") + "x\x7f\r", "a b|c|d"},
		{"longest line", full + "\r", full},
		{"too long", full + "b\x7f\rlook\r", "<too long>|look"},
		{"too long mid-rune", full[1:] + "测\r", "<too long>"},
		{"too long, then erased", full + "b\x15look\r", "look"},
	} {
		t.Run(c.name, func(t *testing.T) {
			want := strings.Split(c.want, "|")
			wantLines(t, feed(new(Editor), c.keys), want...)
			wantLines(t, feed(new(Editor), bytewise(c.keys)...), want...)
		})
	}
}

func TestEscapeIsAltOnlyWithinOneRead(t *testing.T) {
	wantLines(t, feed(new(Editor), "a b\x1bb<\x1bf>\r"), "a <b>")
	wantLines(t, feed(new(Editor), "\x1b", "buy\r\x1b", "flee\r\x1b", "O", "pen\r"), "buy", "flee", "Open")
}

func TestFloodsStayBounded(t *testing.T) {
	flood := strings.Repeat("a", 10<<20)
	for _, keys := range []string{flood, paste(flood), "\x1b[" + strings.Repeat("1", 10<<20)} {
		var e Editor
		wantLines(t, feed(&e, keys))
		if held := cap(e.line.text); held > 2*text.MaxLine {
			t.Errorf("holding %d bytes", held)
		}
		wantLines(t, feed(&e, "\rlook\r"), "<too long>", "look")
		if held := cap(e.line.text); held > idleLineBytes {
			t.Errorf("holding %d bytes when idle", held)
		}
	}
}

func TestFinishEmitsTheLastLineOnce(t *testing.T) {
	var e Editor
	got := feed(&e, "look\nquit\x1b[")
	for range 2 {
		e.Finish(func(in text.Input) { got = append(got, describe(in)) })
	}
	wantLines(t, got, "look", "quit")
}

func TestKeyHook(t *testing.T) {
	var taken []Key
	e := Editor{Key: func(k Key, lineEmpty bool) bool {
		if lineEmpty {
			taken = append(taken, k)
		}
		return lineEmpty
	}}
	e.Remember("old")
	wantLines(t, feed(&e, up+"\x1b[1;2D\x0c\x1b", "b"+left+"a\r"), "ab")
	if want := []Key{KeyUp, KeyShiftLeft, KeyCtrlL, KeyEscape}; !slices.Equal(taken, want) {
		t.Errorf("took %v, want %v", taken, want)
	}
}

func TestHistory(t *testing.T) {
	var e Editor
	for _, line := range []string{"one", "two", "two", " "} {
		e.Remember(line)
	}
	wantLines(t, feed(&e, up+up+"\r", "\x10\x10\x10\x0e\r", "draft"+up+down+down+"\r"), "one", "two", "draft")

	for _, padding := range []int{0, 1000} {
		for i := range 500 {
			e.Remember(fmt.Sprint(i, strings.Repeat("x", padding)))
		}
		if lines := e.history.lines; len(lines) > maxHistoryLines || len(strings.Join(lines, "")) > maxHistoryBytes {
			t.Errorf("history of %d lines is over its bounds", len(lines))
		}
	}
}

func TestSecret(t *testing.T) {
	e := Editor{Complete: func(string) []string { return []string{"look"} }}
	e.Remember("old")
	e.SetSecret(true)
	feed(&e, "hunter"+up+"\t2")
	wantView(t, &e, "")
	wantLines(t, feed(&e, "\rhunt"), "hunter2")

	e.SetSecret(false)
	wantView(t, &e, "")
	wantLines(t, feed(&e, "\rn"), "hunt")
	wantView(t, &e, "n")
}

func TestCompletion(t *testing.T) {
	e := Editor{Complete: func(line string) []string {
		return slices.DeleteFunc([]string{"look", "get sword", "get swan", "测试", "测话"},
			func(candidate string) bool { return !strings.HasPrefix(candidate, line) })
	}}
	wantLines(t, feed(&e, "x\t\r测\t\rl\t\r"), "x", "测", "look ")
	wantLines(t, e.TakeCandidates())
	feed(&e, "g\t")
	wantView(t, &e, "get sw")
	wantLines(t, e.TakeCandidates(), "get sword", "get swan")
	wantLines(t, e.TakeCandidates())
}

func TestViewScrollsWithTheCursor(t *testing.T) {
	var e Editor
	for _, c := range []struct {
		keys, visible string
		cursor        int
	}{
		{"一二三四a", "一二三四a", 9},
		{"b", "四ab", 4},
		{"五", "四ab五", 6},
		{"\x01", "一二三四ab", 0},
		{right + "x", "一x二三四a", 3},
		{"\x05\x7f\x7f\x7f", "一x二三四", 9},
	} {
		feed(&e, c.keys)
		if visible, cursor := e.View(10); visible != c.visible || cursor != c.cursor {
			t.Fatalf("after %q: %q at %d, want %q at %d", c.keys, visible, cursor, c.visible, c.cursor)
		}
	}
}

func FuzzEditor(f *testing.F) {
	f.Add([]byte("look"+left+"\x17\t\r\n"+up+down), uint8(3), uint8(10))
	f.Add([]byte(paste("测试\n\u202e")+family+"\x1bb \u0301\x7f\x03\x04"), uint8(0), uint8(2))
	f.Fuzz(func(t *testing.T, keys []byte, readSize, width uint8) {
		e := Editor{Complete: func(line string) []string { return []string{line + "é", line + "è"} }}
		check := func(in text.Input) {
			if len(in.Line) > text.MaxLine || in.Line != text.Clean(in.Line) {
				t.Fatalf("emitted %q", in.Line)
			}
			e.Remember(in.Line)
		}
		cells := int(width) + 1
		for read := range slices.Chunk(keys, int(readSize)+1) {
			e.Feed(read, check)
			visible, cursor := e.View(cells)
			unsafe := strings.ContainsFunc(visible, func(r rune) bool { return !typeable(r) })
			if unsafe || text.Width(visible) > cells || cursor < 0 || cursor >= cells {
				t.Fatalf("View(%d) = %q, %d", cells, visible, cursor)
			}
		}
		e.Finish(check)
	})
}

func BenchmarkFeedFlood(b *testing.B) {
	var e Editor
	read := bytes.Repeat([]byte("a"), 32<<10)
	b.SetBytes(int64(len(read)))
	for b.Loop() {
		e.Feed(read, func(text.Input) {})
	}
}
