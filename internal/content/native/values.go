package native

import (
	"strings"

	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

type (
	// A Phrase is one short line.
	Phrase string
	// Prose is paragraphs with an empty line between them. Each is one line, unless its lines were kept.
	Prose string
	// Words are in lower case, with one space between them.
	Words string
	// A Script keeps its lines and its indentation.
	Script string
	// An Amount is a number, or true for 1.
	Amount int
	// A Span is a least and a most.
	Span [2]int
)

// A Ref is "id" for something in the same area, or "area/id".
type Ref struct {
	ID   string
	Line int
}

// A Choice is one of a fixed list of words.
type Choice struct {
	Word string
	Line int
}

// A Table is values under keys of the builder's choosing, in the order written.
type Table[T any] []Entry[T]

// An Entry is one key of a Table.
type Entry[T any] struct {
	Key   string
	Value T
	Line  int
}

func (e *Entry[T]) setLine(line int) { e.Line = line }

var phrase, fold, words = worldfile.Phrase, worldfile.Fold, worldfile.Words

// KeptLineMark starts a line of prose that is not to be joined to its neighbours, as in a map or a verse.
const KeptLineMark = "|"

// JoinProse joins the lines of each paragraph, since every client wraps to its own width.
func JoinProse(s string) string {
	if !strings.Contains(s, "\n") {
		return phrase(s)
	}
	var out strings.Builder
	gap := ""
	for line := range strings.SplitSeq(s, "\n") {
		kept, isKept := strings.CutPrefix(strings.TrimSpace(line), KeptLineMark)
		line = phrase(line)
		if isKept {
			line = worldfile.Line(strings.TrimPrefix(kept, " "))
		}
		switch {
		case line != "" && isKept:
			out.WriteString(strings.Replace(gap, " ", "\n", 1) + line)
			gap = "\n"
		case line != "":
			out.WriteString(gap + line)
			gap = " "
		case gap != "":
			gap = "\n\n"
		}
	}
	return out.String()
}

// CleanScript keeps tabs, which Clean would make into single spaces and so change the indentation.
func CleanScript(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		parts := strings.Split(line, "\t")
		for j := range parts {
			parts[j] = text.Clean(parts[j])
		}
		lines[i] = strings.Join(parts, "\t")
	}
	return strings.Join(lines, "\n")
}

// FoldRef folds each side of "area/id".
func FoldRef(s string) string {
	if area, id, found := strings.Cut(s, "/"); found {
		return fold(area) + "/" + fold(id)
	}
	return fold(s)
}

func IsID(s string) bool {
	return s != "" && len(s) <= maxID && !strings.ContainsFunc(s, func(r rune) bool { return !worldfile.IsIDRune(r) })
}

// TitleOf makes "Old town" of "old-town".
func TitleOf(id string) string { return text.Capitalize(words(id)) }
