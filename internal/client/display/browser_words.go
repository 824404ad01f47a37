package display

import (
	"sync"

	"github.com/charmbracelet/x/ansi"

	"catacomb/internal/content/wording"
	"catacomb/internal/text"
)

// PageWords tell the page how a realm's words differ from English, which the page already has.
type PageWords struct {
	Language string `json:"language"`
	// Phrases has those of the PagePhrases that differ.
	Phrases map[string]string `json:"phrases"`
	// Commands maps the English words in the lines that buttons send to the words that are shown for them.
	Commands map[string]string `json:"commands"`
}

// PagePhrases returns the clients' phrases by key. They still have the placeholders {n}, {max} and {name}, which the page fills in.
func PagePhrases(catalog *wording.Catalog) map[string]string {
	const maxPhraseCells = 200
	phrases := make(map[string]string)
	for _, key := range catalog.Keys("client_") {
		phrase := catalog.Text(key, "n", "{n}", "max", "{max}", "name", "{name}")
		phrases[key] = ansi.Truncate(text.Clean(phrase), maxPhraseCells, "…")
	}
	return phrases
}

var englishPagePhrases = sync.OnceValue(func() map[string]string { return PagePhrases(nil) })

func pageWordsOf(catalog *wording.Catalog) PageWords {
	words := PageWords{Language: catalog.Language(), Phrases: make(map[string]string), Commands: make(map[string]string)}
	for key, phrase := range PagePhrases(catalog) {
		if phrase != englishPagePhrases()[key] {
			words.Phrases[key] = phrase
		}
	}
	// These two are in the line that empties a container.
	for _, english := range []string{"all", "from"} {
		if synonyms := catalog.Synonyms(english); len(synonyms) > 1 {
			words.Commands[english] = synonyms[1]
		}
	}
	for _, name := range catalog.CommandNames() {
		words.Commands[name] = catalog.CommandWord(name)
	}
	return words
}

// isEnglish reports whether the words change nothing on a page that has just connected.
func (w PageWords) isEnglish() bool {
	return w.Language == wording.English && len(w.Phrases)+len(w.Commands) == 0
}
