package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// IsSpace reports whether some keyboard types a character for a space, or slips it in unseen.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

// Trim removes the spaces around a line.
func Trim(line string) string { return strings.TrimFunc(line, IsSpace) }

// CutWord parts a line's first word from the rest.
func CutWord(line string) (word, rest string) {
	if i := strings.IndexFunc(line, IsSpace); i >= 0 {
		return line[:i], Trim(line[i:])
	}
	return line, ""
}

// Straighten returns the plain mark for what phones and dead keys type as an
// apostrophe or a quote, and any other character as it is.
func Straighten(r rune) rune {
	switch r {
	case '‘', '’', '‚', '‛', '´', '`', '′', '＇':
		return '\''
	case '“', '”', '„', '＂':
		return '"'
	}
	return r
}

// Fold is equal for words that differ only in case, or in the keyboard that typed them.
func Fold(word string) string {
	if isASCII(word) {
		return strings.ToLower(strings.ReplaceAll(word, "`", "'"))
	}
	return norm.NFKC.String(strings.ToLower(strings.Map(Straighten, word)))
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
