package event

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"
)

// StoryMark starts a line of a builder's that could pass for the server's or a player's.
const StoryMark = "(story) "

// Marked is an event's Text as a player may be shown it.
func Marked(e Event, v View) string { return MarkedWords(e, e.Text(v)) }

// MarkedWords is Marked for some other telling of an event.
func MarkedWords(e Event, words string) string {
	if mayPose(words) && TypeOf(e).Built {
		return mark(words)
	}
	return words
}

// MarkedBlocks is Marked for a Structured event. It does not change what the event has.
func MarkedBlocks(e Event, blocks []Block) []Block {
	if !slices.ContainsFunc(blocks, func(b Block) bool { return mayPose(b.Text) }) || !TypeOf(e).Built {
		return blocks
	}
	blocks = slices.Clone(blocks)
	for i := range blocks {
		blocks[i].Text = mark(blocks[i].Text)
	}
	return blocks
}

// mayPose spares most text any closer look: every line that poses has one of these signs, or something like one.
func mayPose(words string) bool {
	for i := range len(words) {
		switch c := words[i]; c {
		case ':', '[', '*', '?', '>':
			return true
		default:
			if c >= utf8.RuneSelf {
				return true
			}
		}
	}
	return false
}

// starts matches the shape of a line's start. A hero's name is one word.
var starts = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`\[ ?server ?\]`, `exits ?:`, `run over:`, `>(?: |$)`,
	`\S+ (?:says|shouts|chats|tells you|tells the group|whispers to you) ?:`, `you (?:say|shout|chat|tell \S+|tell the group|whisper to \S+) ?:`, `\* \pL\S* \S`,
	`health \d+ of \d+\. what next\?`, `your move, with \d+ health`, `what is your name, heroic adventurer\?`,
	`(?:(?:your|new|your new|your present|the same) )?password(?: for \S+| again)? ?:`, `press enter to go on:`,
}, "|") + `)`)

func poses(line string) bool {
	shape, end := shapeOf(line), strings.TrimSpace(line)
	switch subject, _, _ := strings.Cut(shape, " says"); {
	case strings.HasSuffix(end, "(yes, no)?"):
		return true
	case subject == "it", subject == "he", subject == "she", strings.HasPrefix(shape, "*") && strings.HasSuffix(end, "*"): // a story, or a sign
		return false
	}
	return starts.MatchString(shape)
}

func mark(words string) string {
	lines := strings.Split(words, "\n")
	for i, line := range lines {
		if mayPose(line) && poses(line) {
			lines[i] = StoryMark + line
		}
	}
	return strings.Join(lines, "\n")
}

// shapeOf returns a line's start as a reader takes it in: with no case, accents, odd spaces, or letters that only look Latin.
func shapeOf(line string) string {
	const enough = 60 // for the longest name, and what follows it
	shape := make([]rune, 0, enough)
	add := func(r rune) {
		if r != ' ' || len(shape) > 0 && shape[len(shape)-1] != ' ' {
			shape = append(shape, unicode.ToLower(r))
		}
	}
	for _, r := range line {
		switch {
		case len(shape) >= enough:
			return string(shape)
		case r < utf8.RuneSelf:
			add(r)
		case unicode.IsSpace(r), r == '\u2800', unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r):
			add(' ')
		default:
			for _, like := range latin(r) {
				if !unicode.In(like, unicode.Mn, unicode.Me, unicode.Cf) {
					add(like)
				}
			}
		}
	}
	return string(shape)
}

// latin returns the letters that one could be taken for.
func latin(r rune) string {
	plain := norm.NFKD.String(string(r))
	if plain[0] < utf8.RuneSelf {
		return plain
	}
	return confusables.Skeleton(plain)
}
