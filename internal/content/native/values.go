package native

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"catacomb/internal/text"
)

type (
	// A Phrase is one short line.
	Phrase string
	// Prose is paragraphs, each on one line, with an empty line between them.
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
	line int
}

// A Choice is one of a fixed list of words.
type Choice struct {
	Word string
	line int
}

// A Table is values under keys of the builder's choosing, in the order written.
type Table[T any] []Entry[T]

// An Entry is one key of a Table.
type Entry[T any] struct {
	Key   string
	Value T
	line  int
}

func (e *Entry[T]) setLine(line int) { e.line = line }

// phrase puts text on one line, with single ordinary spaces.
func phrase(s string) string {
	if isPlain(s) {
		return s
	}
	words := strings.Fields(text.Clean(strings.ReplaceAll(s, "\n", " ")))
	return norm.NFC.String(strings.Join(words, " "))
}

// isPlain spares most text the work of being cleaned.
func isPlain(s string) bool {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == ' ' && (i == 0 || i == len(s)-1 || s[i-1] == ' ') {
			return false
		}
	}
	return true
}

// prose joins the lines of each paragraph, since every client wraps to its own width.
func prose(s string) string {
	if !strings.Contains(s, "\n") {
		return phrase(s)
	}
	var out strings.Builder
	gap := ""
	for line := range strings.SplitSeq(s, "\n") {
		if line = phrase(line); line != "" {
			out.WriteString(gap + line)
			gap = " "
		} else if gap != "" {
			gap = "\n\n"
		}
	}
	return out.String()
}

// script keeps tabs, which Clean would make into single spaces and so change the indentation.
func script(s string) string {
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

// fold gives every spelling of a key or an id the same form: "Brass Key" is "brass-key".
func fold(s string) string {
	return strings.ReplaceAll(phrase(strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
		case unicode.Is(unicode.Pd, r):
			return '-'
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(s))), " ", "-")
}

// foldRef folds each side of "area/id".
func foldRef(s string) string {
	if area, id, found := strings.Cut(s, "/"); found {
		return fold(area) + "/" + fold(id)
	}
	return fold(s)
}

func isID(s string) bool {
	return s != "" && len(s) <= maxID && !strings.ContainsFunc(s, func(r rune) bool {
		return r != '-' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
}

// words makes "old well" of "Old-well" or "old, well".
func words(s string) string {
	return strings.Join(strings.FieldsFunc(fold(s), func(r rune) bool { return r == '-' || r == '_' || r == ',' }), " ")
}

// titleOf makes "Old town" of "old-town".
func titleOf(id string) string { return text.Capitalize(words(id)) }
