package worldfile

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"catacomb/internal/text"
)

// These limits apply to a realm in any format, so that every realm can be written out as realm files.
const (
	// MaxID is in bytes.
	MaxID = 64
	// MaxPhrase and MaxProse are in characters.
	MaxPhrase = 200
	MaxProse  = 20_000
	// MaxEntries is the limit for any list, and for any table of exits, details or topics.
	MaxEntries = 200
)

// Phrase puts text on one line, with single ordinary spaces.
func Phrase(s string) string {
	if isPlain(s) {
		return s
	}
	words := strings.Fields(text.Clean(strings.ReplaceAll(s, "\n", " ")))
	return norm.NFC.String(strings.Join(words, " "))
}

// isPlain reports whether text is printable ASCII with single spaces between its words. Such text needs no cleaning.
func isPlain(s string) bool {
	for i := range len(s) {
		c := s[i]
		isExtraSpace := c == ' ' && (i == 0 || i == len(s)-1 || s[i-1] == ' ')
		if c < ' ' || c > '~' || isExtraSpace {
			return false
		}
	}
	return true
}

// Line cleans one line of text, but keeps its indentation and inner spacing.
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

// Words turns "Old-well" or "old, well" into "old well".
func Words(s string) string {
	if isPlain(s) && !strings.ContainsAny(s, "-_,") {
		return strings.ToLower(s)
	}
	return strings.Join(strings.FieldsFunc(Fold(s), func(r rune) bool { return r == '-' || r == '_' || r == ',' }), " ")
}

// IsIDRune reports whether a character may appear in an ID.
func IsIDRune(r rune) bool {
	return r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

// Slug keeps the letters and digits of a file's name, with hyphens between its words.
func Slug(name string) string {
	return strings.Join(strings.FieldsFunc(Fold(name), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) }), "-")
}

// Truncate shortens text to at most the given number of characters.
func Truncate(s string, most int) string {
	if len(s) > most && utf8.RuneCountInString(s) > most {
		return strings.TrimRightFunc(string([]rune(s)[:most]), unicode.IsSpace)
	}
	return s
}
