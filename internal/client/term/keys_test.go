package term

import (
	"testing"

	"catacomb/internal/text"
)

func TestReadlinesKeysActAndAnyOtherDoesNothing(t *testing.T) {
	for keys, want := range map[string]string{
		// This is what rxvt sends for Shift-Delete.
		"xab\x01\x1b[3$c":           "cab",
		"a\x1b[23$\x1b[11^\x1b[2@b": "ab",
		// These are function keys of the Linux console.
		"a\x1b[[A\x1b[[Eb":             "ab",
		"a\x1bO2P\x1bO1;5Q\x1b[15;2~b": "ab",
		// Alt does nothing with these keys.
		"a\x1bx\x1b.\x1b\x1b[15~b":      "ab",
		"one two\x1b\x7fthree":          "one three",
		"one two\x01\x1bd":              " two",
		"one two\x17\x01\x19 ":          "two one ",
		"abc\x14":                       "acb",
		"one two\x1bOd!\x1b[7$?\x1b[8^": "?one !two",
		"two\x1b[Hone \x1bOw!":          "one two!",
		// A byte that is not UTF-8 can be erased.
		"caf\xe9!\x7f\x7fe": "cafe",
	} {
		var e Editor
		var got []text.Input
		e.Feed([]byte(keys+"\x1bOM"), func(in text.Input) { got = append(got, in) })
		if len(got) != 1 || got[0] != (text.Input{Line: want}) {
			t.Errorf("%q gives %+v, want %q", keys, got, want)
		}
	}
}

func TestALetterTypedAfterEscIsNoAltKey(t *testing.T) {
	var e Editor
	e.Feed([]byte("\x1b"), nil)
	e.Feed([]byte("look"), nil)
	if shown, _ := e.View(80); shown != "look" {
		t.Errorf("the line is %q", shown)
	}
}

func TestASecretCannotBeYanked(t *testing.T) {
	var e Editor
	e.SetSecret(true)
	e.Feed([]byte("hunter22\x15"), nil)
	e.SetSecret(false)
	e.Feed([]byte("\x19"), nil)
	if shown, _ := e.View(80); shown != "" {
		t.Errorf("the line is %q", shown)
	}
}
