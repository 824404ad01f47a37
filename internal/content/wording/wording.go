// Package wording holds the phrases that a realm's players read, by key, in each language. The games, the session and the
// clients render them. A realm chooses a language, and may reword any phrase.
//
// The phrases are templates in languages/en and languages/es. The files of one language are read as if they were one.
package wording

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"catacomb/internal/event"
	"catacomb/internal/text"
)

// A Catalog is a language, with a realm's changes to it. It never changes, so any goroutine may use it.
// A nil *Catalog is English.
type Catalog struct {
	code    string
	tag     language.Tag
	changes *Source

	phrases      map[string]*phrase
	articles     map[string]Article
	contractions map[string]string
	commands     map[string][]string
	// commandByWord maps each typed word, without its accents, to the English name of a command.
	commandByWord map[string]string
	words         map[string][]string
}

// A phrase has a template for each part that a reader can play in an event.
type phrase struct{ actor, target, others template }

// New returns the catalog for a language code, with some changes to it, which may be nil. If the language is not built in, the
// changes must supply it. English fills in whatever is missing. New skips a phrase that CheckPhrase would refuse.
func New(code string, changes *Source) *Catalog {
	if changes == nil && builtIn[code] != nil {
		return builtIn[code].catalog()
	}
	base := cmp.Or(builtIn[code], builtIn[English]).catalog()
	return base.with(code, changes)
}

// with returns a copy of a catalog with another layer on top.
func (c *Catalog) with(code string, layer *Source) *Catalog {
	layer = cmp.Or(layer, new(Source))
	next := &Catalog{
		code:          code,
		tag:           language.Make(code),
		changes:       layer,
		phrases:       merged(c.phrases, nil),
		articles:      merged(c.articles, layer.Articles),
		contractions:  merged(c.contractions, layer.Contractions),
		commands:      merged(c.commands, layer.Commands),
		commandByWord: make(map[string]string),
		words:         merged(c.words, layer.Words),
	}
	if code != c.code && len(layer.Articles) > 0 {
		// An article of one language may be an ordinary word in another, as "a" is in Spanish.
		next.articles = layer.Articles
	}
	for key, forms := range layer.Phrases {
		if parsed, err := parsePhrase(forms); err == nil {
			next.phrases[key] = parsed
		}
	}
	for _, name := range slices.Sorted(maps.Keys(next.commands)) {
		for _, word := range next.commands[name] {
			next.commandByWord[text.WithoutAccents(text.Fold(word))] = name
		}
	}
	return next
}

func merged[V any](base, layer map[string]V) map[string]V {
	all := make(map[string]V, len(base)+len(layer))
	maps.Copy(all, base)
	maps.Copy(all, layer)
	return all
}

func (c *Catalog) orEnglish() *Catalog {
	if c == nil {
		return builtIn[English].catalog()
	}
	return c
}

// Language returns the code of the catalog's language, such as "es".
func (c *Catalog) Language() string { return c.orEnglish().code }

// Has reports whether the catalog has a phrase.
func (c *Catalog) Has(key string) bool { return c.orEnglish().phrases[key] != nil }

// Text renders a phrase. The arguments are pairs of a placeholder's name and its value, which is a string, an int, a bool or a Name:
//
//	words.Text("pack_holds", "count", 3, "item", item.Noun())
//
// If the phrase has a form for each reader, Text uses the actor's.
func (c *Catalog) Text(key string, args ...any) string { return c.For(event.Actor, key, args...) }

// For renders the form of a phrase that is meant for one reader.
func (c *Catalog) For(view event.View, key string, args ...any) string {
	c = c.orEnglish()
	p := c.phrases[key]
	if p == nil {
		return key
	}
	switch view {
	case event.Actor:
		return c.render(p.actor, args)
	case event.Target:
		return c.render(p.target, args)
	}
	return c.render(p.others, args)
}

// Fill renders a template that has no key, such as one in a realm's rules. A faulty template is returned as it is.
func (c *Catalog) Fill(source string, args ...any) string {
	parsed, err := parseCached(source)
	if err != nil {
		return source
	}
	return c.orEnglish().render(parsed, args)
}

// And joins items as a sentence does: "Ann, Bob and Cy".
func (c *Catalog) And(items []string) string { return text.List(items, c.Text("and")) }

// Or joins alternatives as a sentence does: "north, east or up".
func (c *Catalog) Or(items []string) string { return text.List(items, c.Text("or")) }

// Money returns an amount of money in words, such as "3 coins".
func (c *Catalog) Money(amount int) string { return c.Text("money", "n", amount) }

// Command returns the English name of the command or direction that a folded word means in this language, or "".
func (c *Catalog) Command(word string) string {
	return c.orEnglish().commandByWord[text.WithoutAccents(word)]
}

// CommandWord returns the word to show for a command or a direction, given its English name.
func (c *Catalog) CommandWord(name string) string {
	if words := c.orEnglish().commands[name]; len(words) > 0 {
		return words[0]
	}
	return name
}

// CommandWords returns all the words that this language has for a command, apart from the English ones.
func (c *Catalog) CommandWords(name string) []string { return c.orEnglish().commands[name] }

// CommandNames returns the English names of the commands and directions that this language has words for.
func (c *Catalog) CommandNames() []string { return slices.Sorted(maps.Keys(c.orEnglish().commands)) }

// Synonyms returns some English words that a player can type inside a command, such as "in" or "all", together with the words
// that this language has for them. The result is folded.
func (c *Catalog) Synonyms(english ...string) []string {
	all := english
	for _, word := range english {
		all = append(slices.Clip(all), c.orEnglish().words[word]...)
	}
	return all
}

// Keys returns the keys that start with a prefix, in order.
func (c *Catalog) Keys(prefix string) (keys []string) {
	for key := range c.orEnglish().phrases {
		if strings.HasPrefix(key, prefix) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

// catalogJSON is how a catalog passes between the nodes of a cluster. Each node has the built-in languages.
type catalogJSON struct {
	Language string  `json:"language"`
	Changes  *Source `json:"changes,omitempty"`
}

// MarshalJSON implements json.Marshaler.
func (c *Catalog) MarshalJSON() ([]byte, error) { return json.Marshal(catalogJSON{c.code, c.changes}) }

// UnmarshalJSON implements json.Unmarshaler.
func (c *Catalog) UnmarshalJSON(data []byte) error {
	var decoded catalogJSON
	if err := json.Unmarshal(data, &decoded); err != nil {
		return err
	}
	*c = *New(decoded.Language, decoded.Changes)
	return nil
}
