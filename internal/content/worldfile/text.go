package worldfile

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"catacomb/internal/text"
)

// Limits on a realm's text, in characters, and on its lists. They hold whatever it was read from, so that any can be written as realm files.
const (
	MaxID      = 64 // bytes
	MaxPhrase  = 200
	MaxProse   = 20_000
	MaxEntries = 200 // in any list, or table of exits, details or topics
)

// Phrase puts text on one line, with single ordinary spaces.
func Phrase(s string) string {
	if isPlain(s) {
		return s
	}
	words := strings.Fields(text.Clean(strings.ReplaceAll(s, "\n", " ")))
	return norm.NFC.String(strings.Join(words, " "))
}

// isPlain spares most text the work of being cleaned.
func isPlain(s string) bool {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == ' ' && (i == 0 || i == len(s)-1 || s[i-1] == ' ') {
			return false
		}
	}
	return true
}

// Line cleans one whose indentation and spacing matter.
func Line(s string) string {
	return norm.NFC.String(strings.TrimRightFunc(text.Clean(s), unicode.IsSpace))
}

// Fold gives every spelling of a key or an id the same form: "Brass Key" is "brass-key".
func Fold(s string) string {
	return strings.ReplaceAll(Phrase(strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
		case unicode.Is(unicode.Pd, r):
			return '-'
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(s))), " ", "-")
}

// Words makes "old well" of "Old-well" or "old, well".
func Words(s string) string {
	if isPlain(s) && !strings.ContainsAny(s, "-_,") {
		return strings.ToLower(s)
	}
	return strings.Join(strings.FieldsFunc(Fold(s), func(r rune) bool { return r == '-' || r == '_' || r == ',' }), " ")
}

// IsIDRune reports whether an id may have it.
func IsIDRune(r rune) bool {
	return r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// Slug keeps the letters and digits of a file's name, with hyphens between its words.
func Slug(name string) string {
	return strings.Join(strings.FieldsFunc(Fold(name), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) }), "-")
}

// Clip cuts text that has over so many characters.
func Clip(s string, most int) string {
	if len(s) > most && utf8.RuneCountInString(s) > most {
		return strings.TrimRightFunc(string([]rune(s)[:most]), unicode.IsSpace)
	}
	return s
}
