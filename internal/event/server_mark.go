package event

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"
)

const (
	// ServerMark starts each announcement, each ruling, and each question for a password during play.
	// Only an Official event can show it.
	ServerMark = "[Server] "
	// StoryMark starts a builder's line that a screen reader would make sound like ServerMark, since it does not read out
	// brackets.
	StoryMark = "(story) "

	reservedWord = "server"
)

// Marked returns an event's Text, changed where necessary so that it cannot pose as a message from the server.
func Marked(e Event, v View) string { return MarkedWords(e, e.Text(v)) }

// MarkedWords is like Marked, for other text that was made from an event, such as its spoken form.
func MarkedWords(e Event, words string) string {
	if !mayHaveReservedWord(words) {
		return words
	}
	isBuilt := IsBuilt(e)
	if TypeOf(e).Official && !isBuilt {
		return words
	}
	lines := strings.Split(words, "\n")
	for i, line := range lines {
		lines[i] = markLine(line, isBuilt)
	}
	return strings.Join(lines, "\n")
}

// MarkedBlocks is like Marked, for the blocks of a Structured event. It does not change the slice that it is given.
func MarkedBlocks(e Event, blocks []Block) []Block {
	if !slices.ContainsFunc(blocks, func(b Block) bool { return mayHaveReservedWord(b.Text) }) {
		return blocks
	}
	blocks = slices.Clone(blocks)
	for i := range blocks {
		blocks[i].Text = MarkedWords(e, blocks[i].Text)
	}
	return blocks
}

// mayHaveReservedWord is a quick test that lets most text skip the slower search for the reserved word.
func mayHaveReservedWord(words string) bool {
	for i, r := range words {
		if r >= utf8.RuneSelf {
			if unicode.IsLetter(r) || isInvisible(r) {
				return true
			}
		} else if (r == 's' || r == 'S') && strings.EqualFold(words[i:min(len(words), i+len(reservedWord))], reservedWord) {
			return true
		}
	}
	return false
}

// markLine replaces the reserved word wherever it stands in brackets, because wrapping can bring any word to the start of a row.
func markLine(line string, isBuilt bool) string {
	var marked strings.Builder
	opensSentence := false
	// The variable previous is the last character so far that is neither a space nor invisible.
	previous := '.'
	for line != "" {
		r, size := utf8.DecodeRuneInString(line)
		end := 0
		if !unicode.IsLetter(previous) {
			end = reservedWordEnd(line)
		}
		if end > 0 {
			next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(line[end:], isBlank))
			if unicode.Is(unicode.Ps, previous) && unicode.Is(unicode.Pe, next) {
				marked.WriteString("Story")
				line = line[end:]
				continue
			}
			opensSentence = opensSentence || !unicode.IsLetter(firstRune(line[end:]))
		}
		if !isBlank(r) {
			previous = r
		}
		marked.WriteString(line[:size])
		line = line[size:]
	}
	if isBuilt && opensSentence {
		return StoryMark + marked.String()
	}
	return marked.String()
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

// reservedWordEnd returns the length of what reads as the reserved word at the start of s, or 0.
func reservedWordEnd(s string) int {
	missing := reservedWord
	for i, r := range s {
		if isInvisible(r) && i > 0 {
			continue
		}
		rest, matches := strings.CutPrefix(missing, latin(r))
		if !matches || rest == missing {
			return 0
		}
		if rest == "" {
			return i + utf8.RuneLen(r)
		}
		missing = rest
	}
	return 0
}

// latin returns the Latin letters that a character could be mistaken for, in lower case and without accents.
func latin(r rune) string {
	plain := string(r)
	if r >= utf8.RuneSelf {
		plain = string(firstRune(norm.NFKD.String(plain)))
	}
	if plain[0] >= utf8.RuneSelf {
		plain = confusables.Skeleton(plain)
	}
	return strings.ToLower(plain)
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || isInvisible(r) }

func isInvisible(r rune) bool {
	const blankBraille = '\u2800'
	if r < utf8.RuneSelf {
		return false
	}
	return r == blankBraille || unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point)
}
