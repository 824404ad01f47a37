package wording

import (
	"slices"
	"sync"

	"catacomb/internal/event"
	"catacomb/internal/text"
)

// A Translatable event is in English until it is given a catalog. A zone gives its own to each such event that it shows, and a
// session gives its reader's to talk that comes from elsewhere.
type Translatable interface {
	In(*Catalog) event.Event
}

// IsReworded reports whether a realm has changed any of the language's phrases or words.
func (c *Catalog) IsReworded() bool { return c != nil && c.changes != nil && !c.changes.IsEmpty() }

// IsDefault reports whether the catalog is English with no changes.
func (c *Catalog) IsDefault() bool {
	return c == nil || c.code == English && !c.IsReworded()
}

// Reword renders a phrase that stands in for a text which is written in Go, such as the help of a verb. The English phrase is
// "{text}". If there is no such phrase, Reword returns the text.
func (c *Catalog) Reword(key, english string) string {
	if !c.Has(key) {
		return english
	}
	return c.Text(key, "text", english)
}

// keysByEnglish maps the text of each English phrase that has no placeholder to its key.
var keysByEnglish = sync.OnceValue(func() map[string]string {
	keys := make(map[string]string)
	english := New(English, nil)
	for _, key := range english.Keys(ServerPrefix) {
		if t := english.phrases[key].others; len(t) == 1 && t[0].kind == literal {
			keys[t[0].text] = key
		}
	}
	return keys
})

// Translate is for the server's fixed sentences that travel as English text, such as the reason for closing a connection.
// It returns any other text unchanged.
func (c *Catalog) Translate(english string) string {
	if c.IsDefault() || keysByEnglish()[english] == "" {
		return english
	}
	return c.Text(keysByEnglish()[english])
}

// Word returns the word to show for an English word that is typed inside a command.
func (c *Catalog) Word(english string) string {
	if words := c.orEnglish().words[senseOf(english)]; len(words) > 0 {
		return words[0]
	}
	return english
}

// Meaning returns the first of some English words that a folded word means in this language, or else that word itself.
func (c *Catalog) Meaning(typed string, english ...string) string {
	if slices.Contains(english, typed) {
		return typed
	}
	plain := text.WithoutAccents(typed)
	matches := func(word string) bool { return text.WithoutAccents(word) == plain }
	for _, candidate := range english {
		if slices.ContainsFunc(c.orEnglish().words[senseOf(candidate)], matches) {
			return candidate
		}
	}
	return typed
}

// senseOf keeps "on" as the value of a setting apart from "on" as a preposition, which Synonyms looks up.
func senseOf(english string) string {
	if english == "on" {
		return "switched_on"
	}
	return english
}
