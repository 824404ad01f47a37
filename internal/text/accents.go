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
	for i, r := range s {
		if r < utf8.RuneSelf {
			plain = append(plain, byte(r))
			continue
		}
		parts := string(norm.NFD.PropertiesString(s[i:]).Decomposition())
		for _, part := range cmp.Or(parts, string(r)) {
			if !unicode.Is(unicode.Mn, part) {
				plain = utf8.AppendRune(plain, part)
			}
		}
	}
	return string(plain)
}
