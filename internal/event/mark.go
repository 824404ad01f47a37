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
	// StoryMark starts a builder's line in which a screen reader, which skips brackets, would seem to say ServerMark.
	StoryMark = "(story) "

	reservedWord = "server"
)

// Marked is an event's Text as a player may be shown it.
func Marked(e Event, v View) string { return MarkedWords(e, e.Text(v)) }

// MarkedWords is Marked for some other telling of an event.
func MarkedWords(e Event, words string) string {
	if !mayHaveReservedWord(words) {
		return words
	}
	t := TypeOf(e)
	if t.Official {
		return words
	}
	lines := strings.Split(words, "\n")
	for i, line := range lines {
		lines[i] = markLine(line, t.Built)
	}
	return strings.Join(lines, "\n")
}

// MarkedBlocks is Marked for a Structured event. It does not change what the event has.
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

// mayHaveReservedWord spares most text any closer look.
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

// markLine changes the reserved word in brackets wherever it stands, since wrapping can bring any word to the start of a row.
func markLine(line string, isBuilt bool) string {
	var marked strings.Builder
	opensSentence := false
	previous := '.' // the last character before the word in hand that is neither a space nor invisible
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

// latin returns, in lower case and without accents, the letters that a character could be taken for.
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
