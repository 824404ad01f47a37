package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Count puts a number before the right form of a noun.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// List joins words as a sentence does: "Ann, Bob and Cy".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}

// Capitalize puts the first letter in upper case.
func Capitalize(words string) string {
	first, size := utf8.DecodeRuneInString(words)
	upper := unicode.ToUpper(first)
	if upper == first {
		return words
	}
	return string(upper) + words[size:]
}
