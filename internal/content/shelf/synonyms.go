package shelf

import (
	"strings"
	"unicode"
)

// readSynonyms takes "A=B", "A = B" or "A B".
func (d *draft) readSynonyms(path, file string) error {
	for _, l := range splitLines(file) {
		if l.isFiller() || l.isComment() {
			continue
		}
		word, rest := cutBefore(strings.ToLower(l.text), "=")
		meaning := strings.TrimSpace(strings.TrimPrefix(rest, "="))
		if word == "" || meaning == "" || strings.ContainsFunc(meaning, unicode.IsSpace) {
			d.warnings.Add(skipped(path, l, "write a synonym as one word for another: LAMP=LANTERN"))
			continue
		}
		d.layout.Synonyms[word] = meaning
	}
	return nil
}
