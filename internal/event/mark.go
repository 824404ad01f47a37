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
func Marked(e Event, v View) string {
	words := e.Text(v)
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

// mayPose spares most text any closer look: every form in poses has one of these signs, or something like one.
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

// poses matches the shape of a line. A hero's name is one word.
var poses = regexp.MustCompile(`^(?:` + strings.Join([]string{
	`\[ ?server ?\]`, `exits ?:`, `run over:`, `>(?: |$)`,
	`\S+ (?:says|shouts|tells you|tells the group) ?:`, `you (?:say|shout|tell \S+|tell the group) ?:`, `\* \pL\S* .*[^*]$`,
	`health \d+ of \d+\. what next\?`, `your move, with \d+ health.*\?`, `what is your name, heroic adventurer\?`, `.*\(yes, no\) ?\?$`,
	`(?:(?:your|new|your new|your present|the same) )?password(?: for \S+| again)? ?:`, `press enter to go on:`,
}, "|") + `)`)

func mark(words string) string {
	lines := strings.Split(words, "\n")
	for i, line := range lines {
		if !mayPose(line) {
			continue
		}
		shape := shapeOf(line)
		subject, _, _ := strings.Cut(shape, " says")
		if poses.MatchString(shape) && subject != "it" && subject != "he" && subject != "she" {
			lines[i] = StoryMark + line
		}
	}
	return strings.Join(lines, "\n")
}

// shapeOf returns a line as a reader takes it in: with no case, accents, odd spaces, or letters that only look Latin.
func shapeOf(line string) string {
	var shape strings.Builder
	for _, r := range norm.NFKD.String(line) {
		switch {
		case r < utf8.RuneSelf:
			shape.WriteRune(r)
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf):
		case unicode.IsSpace(r), r == '\u2800', unicode.Is(unicode.Other_Default_Ignorable_Code_Point, r):
			shape.WriteByte(' ')
		default:
			shape.WriteString(confusables.Skeleton(string(r)))
		}
	}
	return strings.Join(strings.Fields(strings.ToLower(shape.String())), " ")
}
