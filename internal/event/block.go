package event

import (
	"strings"

	"catacomb/internal/text"
)

// A Block is one part of a Structured event. A client that does not know its
// kind shows its Text.
type Block struct {
	Kind    BlockKind  `json:"kind"`
	Text    string     `json:"text"`
	Rows    [][]Choice `json:"rows,omitempty"`    // of a table; a cell with no Line is only its Label
	Chart   *Map       `json:"map,omitempty"`     // of a map
	Choices []Choice   `json:"choices,omitempty"` // buttons to follow the text
}

// BlockKind says how a Block is set.
type BlockKind string

// The kinds of block.
const (
	LinesBlock   BlockKind = "lines"
	HeadingBlock BlockKind = "heading"
	ProseBlock   BlockKind = "prose" // may be wrapped anew for a narrower window
	TableBlock   BlockKind = "table"
	CardBlock    BlockKind = "card" // to be copied as it is
	MapBlock     BlockKind = "map"
)

// A Choice is something that a player can do, and the line that does it.
type Choice struct {
	Label string `json:"label"`
	Line  string `json:"line,omitempty"`
}

// Choices labels each line with itself.
func Choices(lines ...string) []Choice {
	choices := make([]Choice, len(lines))
	for i, line := range lines {
		choices[i] = Choice{Label: text.Capitalize(line), Line: line}
	}
	return choices
}

// Lines returns a block whose line ends are kept, with any buttons.
func Lines(words string, choices ...Choice) Block {
	return Block{Kind: LinesBlock, Text: words, Choices: choices}
}

// Heading returns a block that stands out.
func Heading(words string) Block { return Block{Kind: HeadingBlock, Text: words} }

// Prose returns a block of a builder's paragraphs.
func Prose(words string) Block { return Block{Kind: ProseBlock, Text: words} }

// Row returns a table's row with no button in it.
func Row(cells ...string) []Choice {
	row := make([]Choice, len(cells))
	for i, cell := range cells {
		row[i].Label = cell
	}
	return row
}

// Table returns a block whose text is indented columns.
func Table(rows [][]Choice) Block {
	cells := make([][]string, len(rows))
	for i, row := range rows {
		cells[i] = []string{""}
		for _, cell := range row {
			cells[i] = append(cells[i], cell.Label)
		}
	}
	return Block{Kind: TableBlock, Text: text.Table(cells), Rows: rows}
}

// Join returns the text of a Structured event.
func Join(blocks []Block) string {
	size := len(blocks)
	for i := range blocks {
		size += len(blocks[i].Text)
	}
	var joined strings.Builder
	joined.Grow(size)
	for i := range blocks {
		if i > 0 {
			joined.WriteByte('\n')
		}
		joined.WriteString(blocks[i].Text)
	}
	return joined.String()
}
