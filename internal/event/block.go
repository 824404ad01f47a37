package event

import (
	"strings"

	"catacomb/internal/text"
)

// A Block is one part of a Structured event. A client that does not know a block's Kind shows its Text.
type Block struct {
	Kind BlockKind `json:"kind"`
	Text string    `json:"text"`
	// Rows is set in a table. A cell that has a Line is a button.
	Rows [][]Choice `json:"rows,omitempty"`
	// Map is set in a map.
	Map *Map `json:"map,omitempty"`
	// Choices are buttons that follow the text.
	Choices []Choice `json:"choices,omitempty"`
}

// BlockKind says how a Block is laid out.
type BlockKind string

// These are the kinds of block.
const (
	LinesBlock   BlockKind = "lines"
	HeadingBlock BlockKind = "heading"
	// ProseBlock may be wrapped again for a narrower window.
	ProseBlock BlockKind = "prose"
	TableBlock BlockKind = "table"
	// CardBlock is meant to be copied exactly as it is.
	CardBlock BlockKind = "card"
	MapBlock  BlockKind = "map"
)

// A Choice is something that a player can do, and the line that does it.
type Choice struct {
	Label string `json:"label"`
	Line  string `json:"line,omitempty"`
}

// Choices returns a choice for each line, with the line as its label.
func Choices(lines ...string) []Choice {
	choices := make([]Choice, len(lines))
	for i, line := range lines {
		choices[i] = Choice{Label: text.Capitalize(line), Line: line}
	}
	return choices
}

// Lines returns a block whose line breaks are kept, followed by any buttons.
func Lines(words string, choices ...Choice) Block {
	return Block{Kind: LinesBlock, Text: words, Choices: choices}
}

// Heading returns a block that stands out.
func Heading(words string) Block { return Block{Kind: HeadingBlock, Text: words} }

// Prose returns a block of a builder's paragraphs.
func Prose(words string) Block { return Block{Kind: ProseBlock, Text: words} }

// Row returns a row of a table that has no buttons.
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

// JoinParts returns the text of a Headed event.
func JoinParts(first, second Block) string {
	if second.Kind == "" {
		return first.Text
	}
	return first.Text + "\n" + second.Text
}
