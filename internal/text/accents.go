package text

import (
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// WithoutAccents turns "lámpara" into "lampara", for players whose keyboards have no accents.
func WithoutAccents(s string) string {
	if isASCII(s) {
		return s
	}
	// None of these three steps can fail.
	plain, _, _ := transform.String(transform.Chain(norm.NFD, runes.Remove(runes.In(unicode.Mn)), norm.NFC), s)
	return plain
}
