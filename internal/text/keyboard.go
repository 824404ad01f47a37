package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// IsSpace reports whether a character is a space, or an invisible character that some keyboards insert.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }

// Trim removes the spaces around a line.
func Trim(line string) string { return strings.TrimFunc(line, IsSpace) }

// CutWord splits a line into its first word and the rest.
func CutWord(line string) (word, rest string) {
	if i := strings.IndexFunc(line, IsSpace); i >= 0 {
		return line[:i], Trim(line[i:])
	}
	return line, ""
}

// Straighten replaces the apostrophes and quotation marks that phones and dead keys type with the ASCII ones. It
// returns any other character unchanged.
func Straighten(r rune) rune {
	switch r {
	case '‘', '’', '‚', '‛', '´', '`', '′', '＇':
		return '\''
	case '“', '”', '„', '＂':
		return '"'
	}
	return r
}

// Fold returns the same string for words that differ only in case, or in the keyboard that typed them.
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
