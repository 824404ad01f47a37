package text

import (
	"cmp"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// WithoutAccents turns "lámpara" into "lampara", for players whose keyboards have no accents.
func WithoutAccents(s string) string {
	if isASCII(s) {
		return s
	}
	// This runs for each name that a player might mean, and a chain of transformers would allocate kilobytes each time.
	plain := make([]byte, 0, len(s))
	for _, r := range s {
		switch {
		case r < utf8.RuneSelf:
			plain = append(plain, byte(r))
		case int(r) < len(plainLatin):
			plain = append(plain, plainLatin[r]...)
		default:
			plain = appendWithoutAccents(plain, r)
		}
	}
	return string(plain)
}

// plainLatin has the answer for each character up to the end of the Latin letters, since those are most of the work.
var plainLatin = func() (table [0x250]string) {
	for r := range table {
		table[r] = string(appendWithoutAccents(nil, rune(r)))
	}
	return table
}()

func appendWithoutAccents(plain []byte, r rune) []byte {
	parts := string(norm.NFD.PropertiesString(string(r)).Decomposition())
	for _, part := range cmp.Or(parts, string(r)) {
		if !unicode.Is(unicode.Mn, part) {
			plain = utf8.AppendRune(plain, part)
		}
	}
	return plain
}
