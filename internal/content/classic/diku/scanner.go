package diku

import (
	"errors"
	"fmt"
	"strings"

	"catacomb/internal/content/worldfile"
)

// A Scanner reads one file into its Part. Once it has failed it reads nothing, until Records goes on to the next.
type Scanner struct {
	*Part
	Area *Area // that records now belong to, if the file says

	file    string
	at      int
	form    Form // Circle and TBA go by lines, and Merc by words
	failure error
	tidier

	counted, line int // the last offset asked for, and its line
	words         []string
	reread        int    // bytes, after failures
	searched      [2]int // between which no tilde ends a line
}

// NewScanner starts on a file of Circle's family or Merc's.
func NewScanner(part *Part, file string, family Form) *Scanner {
	return &Scanner{Part: part, file: file, form: family, line: 1, tidier: tidier{markers: colourMarkers(file)}}
}

func (s *Scanner) byLines() bool { return s.form < Merc }

// isSpace takes in stray controls, but not an escape, whose sequence is removed whole later.
func isSpace(c byte) bool { return c <= ' ' && c != '\x1b' }

// trimEnd is called for most lines, for which strings.TrimRight is too slow.
func trimEnd(text string) string {
	for text != "" && isSpace(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

// Line returns the number of the one on which the next word is.
func (s *Scanner) Line() int {
	s.skip()
	if s.at >= s.counted {
		s.line += strings.Count(s.file[s.counted:s.at], "\n")
	} else {
		s.line -= strings.Count(s.file[s.at:s.counted], "\n")
	}
	s.counted = s.at
	return s.line
}

func (s *Scanner) skip() {
	for s.at < len(s.file) && isSpace(s.file[s.at]) {
		s.at++
	}
}

// Done reports whether there is nothing more to read.
func (s *Scanner) Done() bool {
	s.skip()
	return s.at == len(s.file) || s.failure != nil
}

// Fail gives up on the record. The first cause stands.
func (s *Scanner) Fail(format string, args ...any) {
	if s.failure == nil {
		s.failure = fmt.Errorf(format, args...)
	}
}

// Failed reports whether it has.
func (s *Scanner) Failed() bool { return s.failure != nil }

// maxLine keeps a file that is all one line from being searched to its end for every word.
const maxLine = 1024

// PeekLine returns the rest of the line that the next word is on.
func (s *Scanner) PeekLine() string {
	if s.Done() {
		return ""
	}
	line, _, _ := strings.Cut(s.file[s.at:min(len(s.file), s.at+maxLine)], "\n")
	return trimEnd(line)
}

// TakeLine is PeekLine, and moves past it.
func (s *Scanner) TakeLine() string {
	if s.Done() {
		return ""
	}
	return s.RestOfLine()
}

// RestOfLine takes what follows the last word on its line, if anything.
func (s *Scanner) RestOfLine() string {
	rest, _, _ := strings.Cut(s.file[s.at:], "\n")
	s.at += len(rest)
	for rest != "" && isSpace(rest[0]) {
		rest = rest[1:]
	}
	return trimEnd(rest)
}

// EndLine passes what follows the last word on its line, unless a look at the next word has already left that line.
func (s *Scanner) EndLine() {
	at := s.at
	for at > 0 && s.file[at-1] != '\n' && isSpace(s.file[at-1]) {
		at--
	}
	if at > 0 && s.file[at-1] != '\n' {
		s.RestOfLine()
	}
}

// SkipComments moves past lines that start with an asterisk.
func (s *Scanner) SkipComments() {
	for !s.Done() && s.file[s.at] == '*' {
		s.TakeLine()
	}
}

// Word returns the next, without any quotes round it.
func (s *Scanner) Word() string {
	if s.Done() {
		return ""
	}
	word, size := cutWord(s.file[s.at:])
	s.at += size
	return word
}

// PeekWord returns the next as it is written, or "" at the end.
func (s *Scanner) PeekWord() string {
	if s.Done() {
		return ""
	}
	_, size := cutWord(s.file[s.at:])
	return s.file[s.at : s.at+size]
}

// cutWord measures the word at the start of some text.
func cutWord(text string) (word string, size int) {
	if quote := text[0]; quote == '\'' || quote == '"' {
		for size = 1; size < min(len(text), worldfile.MaxPhrase) && text[size] != '\n'; size++ {
			if text[size] == quote {
				return text[1:size], size + 1
			}
		}
	}
	for size = 0; size < len(text) && !isSpace(text[size]); size++ {
	}
	return text[:size], size
}

// maxWords is as many as are read of one line.
const maxWords = 64

func appendWords(words []string, line string) []string {
	for at, end := 0, len(words)+maxWords; at < len(line) && len(words) < end; at++ {
		if !isSpace(line[at]) {
			word, size := cutWord(line[at:])
			words = append(words, word)
			at = at + size - 1
		}
	}
	return words
}

// LineWords takes the next line that is no comment. They are valid until the next call.
func (s *Scanner) LineWords() []string {
	s.SkipComments()
	s.words = appendWords(s.words[:0], s.TakeLine())
	return s.words
}

// Numbers takes at least so many words, with any others that a derivative has added to them.
// The first may be letters, as some write a door, if numbers follow.
func (s *Scanner) Numbers(least int, what string) []string {
	s.SkipComments()
	line := s.Line()
	if s.byLines() {
		s.LineWords()
	} else {
		for s.words = s.words[:0]; len(s.words) < least && !s.Done() && s.file[s.at] != '#'; {
			s.words = append(s.words, s.Word())
		}
	}
	if len(s.words) < least || !IsNumber(s.words[0]) && !isFlagsAndNumbers(s.words[:least]) {
		s.Fail("line %d should be %s, so a tilde may be missing before it", line, what)
		return make([]string, least)
	}
	return s.words
}

func isFlagsAndNumbers(words []string) bool {
	return len(words) == 3 && !strings.Contains(words[0], "~") && IsNumber(words[1]) && IsNumber(words[2])
}

var errNoTilde = errors.New("a string has no tilde at its end")

// String takes one as it is written, up to its tilde.
func (s *Scanner) String() string {
	if s.failure != nil {
		return ""
	}
	if !s.byLines() {
		s.skip()
	} else if strings.HasPrefix(s.file[s.at:], "\n") {
		s.at++
	}
	rest := s.file[s.at:]
	end := strings.IndexByte(rest, '~')
	if end < 0 {
		s.failure = errNoTilde
		s.at = len(s.file)
		return ""
	}
	if s.form == TBA {
		end = s.finalTilde(s.at+end) - s.at
	}
	s.at += end + 1
	if s.byLines() {
		s.RestOfLine()
	}
	if swallowsRecord(rest[:end]) {
		s.failure = errNoTilde
	}
	return rest[:end]
}

// finalTilde returns the tilde that ends one of tba's strings, given its first: the next that ends a line, if one is near.
func (s *Scanner) finalTilde(first int) int {
	if strings.HasPrefix(s.file[first:], "~\n") {
		return first
	}
	if first < s.searched[0] || first > s.searched[1] {
		s.searched = [2]int{first, first}
		for line := range strings.Lines(s.file[first:]) {
			if words := trimEnd(line); strings.HasSuffix(words, "~") {
				s.searched[1] += len(words) - 1
				break
			}
			s.searched[1] += len(line)
		}
	}
	if final := s.searched[1]; final < min(len(s.file), first+worldfile.MaxProse) {
		return final
	}
	return first
}

// swallowsRecord reports whether a string has run on into the first string of the next record, or into the "$~" that ends a file.
func swallowsRecord(text string) bool {
	last := strings.LastIndexByte(text, '\n')
	if last < 0 {
		return false
	} else if line := strings.TrimSpace(text[last:]); line == "" || line == "$" {
		return line == "$"
	}
	before := strings.TrimSpace(text[:last])
	_, isHeader := header(strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]))
	return isHeader
}

// header reads the "#123" that starts a record.
func header(word string) (vnum int, isHeader bool) {
	digits, marked := strings.CutPrefix(strings.TrimRight(word, "~ "), "#")
	digits = strings.TrimLeft(digits, " ")
	if !marked || digits == "" || len(digits) > 9 || strings.Trim(digits, "0123456789") != "" {
		return 0, false
	}
	return Number(digits), true
}

// sections are those of Merc's family that are read.
var sections = strings.Fields("#$ #AREA #AREADATA #HELPS #MOBILES #MOBOLD #MOBPROGS #OBJECTS #OBJOLD #RESETS #ROOMS #SHOPS #SPECIALS")

// AtSection reports whether the next word starts a section that is read, or ends the file.
func (s *Scanner) AtSection() bool {
	switch {
	case s.Done():
		return true
	case s.byLines():
		return s.file[s.at] == '$' && strings.Trim(s.PeekLine(), "$~") == ""
	case s.file[s.at] != '#':
		return false
	}
	word := s.PeekWord()
	for _, section := range sections {
		if strings.EqualFold(word, section) {
			return true
		}
	}
	return false
}

// atRecord returns the number of the record that starts here, and how long its header is.
func (s *Scanner) atRecord() (vnum, size int) {
	if s.Done() || s.file[s.at] != '#' {
		return 0, 0
	}
	for _, mark := range [...]string{s.PeekLine(), s.PeekWord()} {
		if vnum, isHeader := header(mark); isHeader {
			return vnum, len(mark)
		}
	}
	return 0, 0
}

// AtEnd reports whether the record that is being read has no more to it.
func (s *Scanner) AtEnd() bool {
	s.SkipComments()
	_, size := s.atRecord()
	return size > 0 || s.AtSection()
}

// PassLine passes over a line that means nothing here.
func (s *Scanner) PassLine() {
	s.Omit(UnknownLines, s.Line(), worldfile.Quote(s.TakeLine()))
}

// Records reads each until the end of their file or section. One that fails is reported,
// and costs only itself.
func (s *Scanner) Records(what string, read func(Record)) {
	for s.SkipComments(); !s.AtSection(); s.SkipComments() {
		vnum, size := s.atRecord()
		if size == 0 {
			s.PassLine()
			continue
		}
		record := Record{Vnum: vnum, Line: s.Line(), Form: s.form, Area: s.Area}
		s.at += size
		if s.byLines() {
			s.RestOfLine()
		}
		start := s.at
		if vnum == 0 && !s.byLines() || s.byLines() && s.AtSection() {
			return
		}
		s.at = start
		read(record)
		if s.failure == nil {
			continue
		}
		s.Warn(record.Line, fmt.Sprintf("%s %d is left out: %v", what, vnum, s.failure), "compare it with its neighbours, and mend it")
		s.failure = nil
		for s.backTo(start); !s.AtSection(); s.TakeLine() {
			if _, isHeader := header(s.PeekLine()); isHeader {
				break
			}
		}
	}
}

// backTo returns to what a bad record may have swallowed. In a file of rubbish each might swallow all the rest, so it does so only for a while.
func (s *Scanner) backTo(start int) {
	s.reread += s.at - start
	if s.reread <= 4*len(s.file)+1<<20 {
		s.at = start
	}
}

// guessRecords returns about how many a file has, if it has one sort.
func (s *Scanner) guessRecords() int {
	if !s.byLines() {
		return 0
	}
	return min(strings.Count(s.file, "#"), 1000)
}

// Recover reports a failure outside any record, and goes on.
func (s *Scanner) Recover(line int, what string) {
	if s.failure != nil {
		s.Warn(line, fmt.Sprintf("%s cannot be read: %v", what, s.failure), "compare it with others, and mend it")
		s.failure = nil
	}
}

// UseTBA says that the file is tba's, whose strings end otherwise and have colour codes.
func (s *Scanner) UseTBA() {
	if s.form == Circle {
		s.form = TBA
		s.markers = s.markers + "@"
		s.tabsIndent = !strings.Contains(s.markers, "\t") && strings.Contains(s.file, "\t")
		if s.tabsIndent {
			s.markers += "\t"
		}
	}
}
