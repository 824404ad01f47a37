package adventure

import (
	"strings"
	"unicode"
)

// readSynonyms reads lines of the form "A=B", "A = B" or "A B".
func (p *parser) readSynonyms(path, file string) error {
	for _, l := range splitLines(file) {
		if l.isFiller() || l.isComment() {
			continue
		}
		word, rest := cutBefore(strings.ToLower(l.text), "=")
		meaning := strings.TrimSpace(strings.TrimPrefix(rest, "="))
		if word == "" || meaning == "" || strings.ContainsFunc(meaning, unicode.IsSpace) {
			p.warnings.Add(skipped(path, l, "write a synonym as one word for another: LAMP=LANTERN"))
			continue
		}
		p.layout.Synonyms[word] = meaning
	}
	return nil
}
