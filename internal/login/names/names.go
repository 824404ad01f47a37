// Package names says what a hero may be called, and when two names are one.
package names

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"catacomb/internal/text"
)

const (
	maxLetters = 20
	maxMarks   = 3 // on one letter
)

// errRule states the rule, in words fit for a player.
var errRule = errors.New("a name is 1 to 20 letters, digits, _, - or ', and starts with a letter")

// Parse returns a typed name in its one spelling, or an error that states the rule.
func Parse(typed string) (string, error) {
	name := norm.NFC.String(strings.Map(text.Straighten, text.Trim(typed)))
	letters := 0
	marks := 0
	for i, r := range name {
		switch {
		case unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector):
			return "", errRule // letters and marks by category, but invisible
		case unicode.IsLetter(r), i > 0 && (unicode.IsDigit(r) || strings.ContainsRune("_-'", r)):
			letters = letters + 1
			marks = 0
		case i > 0 && unicode.In(r, unicode.Mn, unicode.Mc) && marks < maxMarks:
			marks++ // many scripts cannot spell without them
		default:
			return "", errRule
		}
	}
	if letters == 0 || letters > maxLetters {
		return "", errRule
	}
	return name, nil
}

// Key is equal for names that differ only in case. It identifies a hero.
func Key(name string) string {
	return cases.Fold().String(norm.NFC.String(strings.Map(text.Straighten, name)))
}

// Shape is equal for names that a reader would take for each other. ASCII is
// left alone, so that Bern and Bem, or bot1 and botl, can both play.
func Shape(name string) string {
	var shape strings.Builder
	for _, r := range norm.NFKD.String(name) {
		if r < utf8.RuneSelf {
			shape.WriteRune(r)
			continue
		}
		like := confusables.Skeleton(string(r))
		if like == "l" && unicode.IsUpper(r) {
			like = "I" // Unicode files every upright stroke under l
		}
		shape.WriteString(strings.ReplaceAll(like, "rn", "m"))
	}
	return Key(shape.String())
}
