package commands

import (
	"slices"
	"strings"
	"unicode"

	"catacomb/internal/text"
)

// Players often type a password on the same line as its command, as other MUDs allow. This file keeps such a password
// from being echoed, remembered or sent to a zone, even when the command is misspelt.

const (
	passwordCommand = "password"
	// passwordShortForm is a usual way to write the command, though it is not a prefix of the name.
	passwordShortForm = "pw"
	maxPasswordTypos  = 2
)

// mayMeanPassword reports whether a word is the password command, its short form or a misspelling of it.
func mayMeanPassword(word string) bool {
	return word == passwordShortForm || isMisspeltPassword(word)
}

// mayMeanPassword also knows the command's word in the zone's language.
func (v *Vocabulary) mayMeanPassword(word string) bool {
	local := v.localPasswordWord()
	return mayMeanPassword(word) || local != passwordCommand && text.EditDistance(text.WithoutAccents(word), local) <= maxPasswordTypos
}

func (v *Vocabulary) startsWithPassword(typed string) bool {
	return strings.HasPrefix(text.WithoutAccents(text.Fold(typed)), v.localPasswordWord())
}

func (v *Vocabulary) localPasswordWord() string {
	return text.WithoutAccents(v.table.words.CommandWord(passwordCommand))
}

// isMisspeltPassword checks the length first, because every move comes through here and text.EditDistance allocates.
func isMisspeltPassword(word string) bool {
	extraLetters := len(word) - len(passwordCommand)
	if extraLetters < -maxPasswordTypos || extraLetters > maxPasswordTypos {
		return false
	}
	return text.EditDistance(word, passwordCommand) <= maxPasswordTypos
}

// resolvePasswordSlip returns the password command for an unknown word that was meant as that command, or else nil.
func (v *Vocabulary) resolvePasswordSlip(word, args string) (*Command, string) {
	switch {
	case word == passwordShortForm:
		return v.named(passwordCommand), args
	case isJoinedToPassword(word), v.startsWithPassword(word):
		return v.named(passwordCommand), word
	}
	return nil, ""
}

// isJoinedToPassword reports whether a folded word is the password command with more stuck to it, as in
// password=secret, pasword:secret, passwordsecret or /password.
func isJoinedToPassword(word string) bool {
	isNotLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	letters := strings.TrimLeftFunc(word, isNotLetter)
	if end := strings.IndexFunc(letters, isNotLetter); end >= 0 {
		letters = letters[:end]
	}
	if strings.HasPrefix(letters, passwordCommand) {
		return true
	}
	hasPunctuation := letters != word
	return hasPunctuation && (letters == "pass" || mayMeanPassword(letters))
}

// mask returns a line without any password that follows one of its commands.
func (v *Vocabulary) mask(line string) string {
	if first, others, hasSeveral := strings.Cut(line, ";"); hasSeveral {
		if v.masksArguments(first) {
			return v.mask(first + " " + strings.ReplaceAll(others, ";", " "))
		}
		if c, _ := v.resolve(first); !c.takesWholeLine() {
			return first + ";" + v.mask(others)
		}
	}
	c, args := v.resolve(line)
	switch {
	case c.asksPassword && args != "":
		return c.shown
	case c.Name == "settings" && (strings.HasPrefix(text.Fold(args), "pass") || v.startsWithPassword(args)):
		return "settings password"
	case c.IsExit && v.mayMeanPassword(args):
		// The argument of an exit is the line's first word, so the rest of the line is dropped.
		return args
	}
	return line
}

// masksArguments reports whether mask would hide whatever followed the first word of a line.
func (v *Vocabulary) masksArguments(line string) bool {
	word, _ := text.CutWord(text.Trim(strings.ReplaceAll(line, ";", " ")))
	return word != "" && v.mask(word+" x") != word+" x"
}

// Mask returns a line without any password that follows a command, or follows an alias for that command.
func (s *Shorthand) Mask(line string) string {
	masked := s.words.mask(line)
	if len(s.settings.Aliases) == 0 {
		return masked
	}
	commands, _ := s.expand(masked)
	if slices.ContainsFunc(commands, s.words.holdsPassword) {
		if word, args := text.CutWord(text.Trim(strings.ReplaceAll(masked, ";", " "))); args != "" {
			return word + " ..."
		}
	}
	return masked
}

func (v *Vocabulary) holdsPassword(line string) bool { return v.mask(line) != line }

// asksPassword reports whether a line expands to any command after which the next line may be a password.
func (s *Shorthand) asksPassword(line string) bool {
	if !s.mayExpand(line) {
		return false
	}
	commands, _ := s.expand(line)
	return slices.ContainsFunc(commands, func(command string) bool {
		c, _ := s.words.resolve(command)
		return c.asksPassword
	})
}
