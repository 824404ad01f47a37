package dg

import (
	"fmt"
	"hash/crc32"
	"strings"
)

const (
	// MaxSource is the limit on a script, in bytes. It lets a statement keep its position in 16 bits.
	MaxSource = 60_000
	// MaxLine is the limit on a line once its variables are replaced, and so on any value. The rest is cut off.
	MaxLine = 1000
	// MaxArgument is the limit on a trigger's Argument.
	MaxArgument = 200
)

// A Program is a script whose blocks have been matched up. It never changes.
type Program struct {
	Source string
	// Digest tells a saved Run whether its script has been edited.
	Digest     uint32
	statements []statement
	stored     []storedCommand
}

// A statement is one line of a script that is neither blank nor a comment.
type statement struct {
	keyword keyword
	// start and end locate the statement's text in the source, without its keyword.
	start, end uint16
	// next is the index of the following branch of an if or a switch, or of the statement that closes the block.
	// For a done that closes a loop, it is the index of the while.
	next uint16
	// closer is the index of the statement that closes the block.
	closer uint16
}

type keyword uint8

const (
	// plainLine is a line whose meaning is known only after its variables are replaced.
	plainLine keyword = iota
	// inertLine does nothing when it is reached. It is an end, a done that closes no loop, or a branch that is in no block.
	inertLine
	ifLine
	elseIfLine
	elseLine
	endLine
	whileLine
	doneLine
	switchLine
	caseLine
	defaultLine
	breakLine
)

// keywords are tried in order. Like the original, this matches only the start of a line, so "endif" is an end.
var keywords = []struct {
	prefix  string
	keyword keyword
}{
	{"if ", ifLine}, {"elseif ", elseIfLine}, {"else", elseLine}, {"end", endLine}, {"while ", whileLine}, {"done", doneLine},
	{"switch ", switchLine}, {"case ", caseLine}, {"case", inertLine}, {"default", defaultLine}, {"break", breakLine},
}

// Compile prepares a script to be run. Any script within the limit compiles, because the original runs scripts whose blocks do not
// match: a block that is never closed reaches to the end, and a closing line that has no block is ignored.
func Compile(source string) (*Program, error) {
	if len(source) > MaxSource {
		return nil, fmt.Errorf("the script has over %d bytes", MaxSource)
	}
	p := &Program{Source: source, Digest: crc32.ChecksumIEEE([]byte(source))}
	p.statements = make([]statement, 0, strings.Count(source, "\n")+1)
	offset := 0
	for line := range strings.Lines(source) {
		text := strings.TrimLeft(line, " \t")
		start := offset + len(line) - len(text)
		offset += len(line)
		text = strings.TrimRight(text, " \t\r\n")
		if text != "" && text[0] != '*' {
			kind, length := keywordOf(text)
			p.statements = append(p.statements, statement{keyword: kind, start: uint16(start + length), end: uint16(start + len(text))})
		}
	}
	p.matchBlocks(ifLine, endLine)
	p.matchBlocks(switchLine, doneLine)
	p.findStoredCommands()
	return p, nil
}

func keywordOf(text string) (_ keyword, length int) {
	for _, k := range keywords {
		if text[0]|0x20 == k.prefix[0] && hasPrefixFold(text, k.prefix) {
			return k.keyword, len(k.prefix)
		}
	}
	return plainLine, 0
}

func hasPrefixFold(text, prefix string) bool {
	return len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix)
}

// A block is an if, a while or a switch whose closing line has not been reached yet.
type block struct {
	// lines has the statement that opens the block, and then its branches and breaks.
	lines      []int
	lastBranch int
}

// matchBlocks links the statements of one family of blocks: either the ifs, or the switches together with the loops. The two
// families do not have to nest within each other.
func (p *Program) matchBlocks(opener, closer keyword) {
	var open []block
	closeBlock := func(at int) {
		b := open[len(open)-1]
		open = open[:len(open)-1]
		p.statements[b.lastBranch].next = uint16(at)
		for _, i := range b.lines {
			p.statements[i].closer = uint16(at)
		}
	}
	for i := range p.statements {
		s := &p.statements[i]
		isBranch := s.keyword == elseIfLine || s.keyword == elseLine
		if opener == switchLine {
			isBranch = s.keyword == caseLine || s.keyword == defaultLine || s.keyword == breakLine
		}
		switch {
		case s.keyword == opener, s.keyword == whileLine && opener == switchLine:
			open = append(open, block{[]int{i}, i})
		case s.keyword == breakLine && isBranch && len(open) == 0:
			s.closer = uint16(len(p.statements))
		case (isBranch || s.keyword == closer) && len(open) == 0:
			s.keyword = inertLine
		case isBranch:
			b := &open[len(open)-1]
			b.lines = append(b.lines, i)
			if s.keyword != breakLine {
				p.statements[b.lastBranch].next = uint16(i)
				b.lastBranch = i
			}
		case s.keyword == closer:
			first := open[len(open)-1].lines[0]
			closeBlock(i)
			s.next = uint16(first)
			if p.statements[first].keyword != whileLine {
				s.keyword = inertLine
			}
		}
	}
	for len(open) > 0 {
		closeBlock(len(p.statements))
	}
}

func (p *Program) text(s statement) string { return p.Source[s.start:s.end] }

// lineOf returns the line of the source that a statement is on, counted from 1.
func (p *Program) lineOf(index int) int {
	if len(p.statements) == 0 {
		return 1
	}
	return 1 + strings.Count(p.Source[:p.statements[min(max(index, 0), len(p.statements)-1)].start], "\n")
}
