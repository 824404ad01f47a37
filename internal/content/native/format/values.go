package format

import (
	"strings"

	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

type (
	// A Phrase is one short line.
	Phrase string
	// Prose is paragraphs with an empty line between them. Each paragraph is one line, unless its lines start with KeptLineMark.
	Prose string
	// Words are in lower case, with one space between them.
	Words string
	// A Script keeps its lines and its indentation.
	Script string
	// An Amount is a number, or true for 1.
	Amount int
	// A Span is a range of numbers: the least, and then the most.
	Span [2]int
)

// A Ref names a definition. It is "id" for one in the same area, and "area/id" for one in any area.
type Ref struct {
	ID   string
	Line int
}

// A Choice is one of a fixed list of words.
type Choice struct {
	Word string
	Line int
}

// A Table holds values under keys that the builder chooses, in the order in which they are written.
type Table[T any] []Entry[T]

// An Entry is one key of a Table.
type Entry[T any] struct {
	Key   string
	Value T
	Line  int
}

// A LineSetter remembers the line on which it was written, so that a later check can point at that line.
type LineSetter interface{ SetLine(line int) }

// SetLine records the line on which the entry was written.
func (e *Entry[T]) SetLine(line int) { e.Line = line }

// KeptLineMark starts a line of prose that is not to be joined to its neighbours, as in a map or a verse.
const KeptLineMark = "|"

// JoinProse joins the lines of each paragraph, since every client wraps text to its own width.
func JoinProse(s string) string {
	if !strings.Contains(s, "\n") {
		return worldfile.Phrase(s)
	}
	var out strings.Builder
	gap := ""
	for line := range strings.SplitSeq(s, "\n") {
		kept, isKept := strings.CutPrefix(strings.TrimSpace(line), KeptLineMark)
		line = worldfile.Phrase(line)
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

// CleanScript cleans a script but keeps its tabs. text.Clean would turn each tab into a space, and so change the indentation.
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
		return worldfile.Fold(area) + "/" + worldfile.Fold(id)
	}
	return worldfile.Fold(s)
}

// IsID reports whether a word has the length and the characters of an id.
func IsID(s string) bool {
	return s != "" && len(s) <= worldfile.MaxID && !strings.ContainsFunc(s, func(r rune) bool { return !worldfile.IsIDRune(r) })
}

// TitleOf makes a title from an id: "old-town" becomes "Old town".
func TitleOf(id string) string { return text.Capitalize(worldfile.Words(id)) }

// A ScriptPosition says where a definition's script is in its file.
type ScriptPosition struct {
	// scriptLine is the line on which the script starts, or 0 if the script was not read from a file.
	scriptLine int
	// hasOwnLines is true if each line of the script is a line of the file, and false if its line ends are escapes.
	hasOwnLines bool
}

// SetScriptPosition records where the script starts, and whether each of its lines is a line of the file.
func (p *ScriptPosition) SetScriptPosition(firstLine int, hasOwnLines bool) {
	p.scriptLine = firstLine
	p.hasOwnLines = hasOwnLines
}

// LineInFile returns the line of the file on which a line of the script is written.
func (p *ScriptPosition) LineInFile(lineOfScript, definitionLine int) int {
	if p.hasOwnLines {
		return p.scriptLine + lineOfScript - 1
	}
	return max(p.scriptLine, definitionLine)
}

// IsFoldedID reports whether a word is an id that is already folded, and so can name an area or a definition as it is.
func IsFoldedID(word string) bool { return IsID(word) && worldfile.Fold(word) == word }
