package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"catacomb/internal/content/native/starter"
	"catacomb/internal/content/wording"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

type wordingCommand struct {
	Words    []string `arg:"" optional:"" help:"List only the phrases whose key or text has these words."`
	Language string   `default:"en" enum:"${languages}" help:"The language to list: ${enum}."`
}

func (*wordingCommand) Help() string {
	return "Copy a line under [wording] in a realm's rules, and change it there.\n\nExample: mud wording fight"
}

func (c *wordingCommand) Run() error {
	fold := func(s string) string { return text.WithoutAccents(text.Fold(s)) }
	wanted := strings.Join(c.Words, " ")
	phrases := wording.BuiltIn(c.Language).Phrases
	var found strings.Builder
	for _, key := range slices.Sorted(maps.Keys(phrases)) {
		lines := starter.Phrase(key, phrases[key])
		if strings.Contains(fold(lines), fold(wanted)) || hasWords(fold(lines), fold(wanted)) {
			found.WriteString(lines)
		}
	}
	if found.Len() == 0 {
		return fmt.Errorf("no phrase has %s; try fewer words, or leave out any name or number", worldfile.Quote(wanted))
	}
	_, err := fmt.Print(found.String())
	return err
}

// hasWords reports whether a phrase has some words in a row, with only punctuation between them. So "is here" finds "are|is} here".
func hasWords(phrase, wanted string) bool {
	spaced := func(s string) string {
		return " " + strings.Join(strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) }), " ") + " "
	}
	return strings.Contains(spaced(phrase), spaced(wanted))
}
