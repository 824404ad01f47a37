// Package names decides what a hero may be called, and when two names count as the same. The login, the store, the
// world and the admin commands all use it.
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
	maxLetters        = 20
	maxMarksPerLetter = 3
)

// errInvalidName states the rule for names, in words that a player can be shown.
var errInvalidName = errors.New("a name is 1 to 20 letters, digits, _, - or ', and starts with a letter")

// Parse returns the normalised spelling of a typed name. If the name is not valid, the error states the rule.
func Parse(typed string) (string, error) {
	name := norm.NFC.String(strings.Map(text.Straighten, text.Trim(typed)))
	letters := 0
	marks := 0
	for i, r := range name {
		switch {
		case unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector):
			// Unicode classes these characters as letters or marks, but they are invisible.
			return "", errInvalidName
		case unicode.IsLetter(r), i > 0 && isDigitOrPunctuation(r):
			letters++
			marks = 0
		case i > 0 && unicode.In(r, unicode.Mn, unicode.Mc) && marks < maxMarksPerLetter:
			// Many writing systems need combining marks to spell a name.
			marks++
		default:
			return "", errInvalidName
		}
	}
	if letters == 0 || letters > maxLetters {
		return "", errInvalidName
	}
	return name, nil
}

func isDigitOrPunctuation(r rune) bool { return unicode.IsDigit(r) || strings.ContainsRune("_-'", r) }

// Key returns a string that is equal for names that differ only in case. It identifies a hero.
func Key(name string) string {
	return cases.Fold().String(norm.NFC.String(strings.Map(text.Straighten, name)))
}

// LookalikeKey returns a string that is equal for names that a reader could mistake for each other. ASCII letters are not
// treated as lookalikes, so that Bern and Bem, or bot1 and botl, can both play.
func LookalikeKey(name string) string {
	var key strings.Builder
	for _, r := range norm.NFKD.String(name) {
		if r < utf8.RuneSelf {
			key.WriteRune(r)
			continue
		}
		lookalike := confusables.Skeleton(string(r))
		if lookalike == "l" && unicode.IsUpper(r) {
			// Unicode maps every upright stroke to a small l, but a capital one looks like an I.
			lookalike = "I"
		}
		key.WriteString(strings.ReplaceAll(lookalike, "rn", "m"))
	}
	return Key(key.String())
}
