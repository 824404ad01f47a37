package diku

import (
	"errors"
	"fmt"
	"strings"

	"catacomb/internal/content/worldfile"
)

// A Scanner parses one file into a Part. After a failure it reads nothing, until Records moves on to the next record.
type Scanner struct {
	*Part
	// Area is the area that the following records belong to, or nil if the file does not say.
	Area *Area

	file   string
	offset int
	// form decides how numbers are read: line by line for Circle and TBA, and word by word for Merc.
	form    Form
	failure error
	textCleaner

	// line is the number of the line at the offset counted. It saves Line from counting from the start of the file.
	counted, line int
	// words is a buffer that is reused for each line.
	words []string
	// reread counts the bytes that have been read again after failures.
	reread int
	// searched is a range of offsets in which no tilde ends a line. It saves finalTilde from searching the range again.
	searched [2]int
}

// NewScanner returns a scanner for a file. The family is Circle or Merc.
func NewScanner(part *Part, file string, family Form) *Scanner {
	return &Scanner{Part: part, file: file, form: family, line: 1, textCleaner: textCleaner{markers: colourMarkers(file)}}
}

func (s *Scanner) readsLines() bool { return s.form < Merc }

// isSpace treats stray control characters as spaces. It makes an exception of escape, because whole escape sequences
// are removed later.
func isSpace(c byte) bool { return c <= ' ' && c != '\x1b' }

// trimEnd removes trailing spaces. It runs on most lines, and strings.TrimRight is too slow for that.
func trimEnd(text string) string {
	for text != "" && isSpace(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

// Line returns the line number of the next word.
func (s *Scanner) Line() int {
	s.skipSpace()
	if s.offset >= s.counted {
		s.line += strings.Count(s.file[s.counted:s.offset], "\n")
	} else {
		s.line -= strings.Count(s.file[s.offset:s.counted], "\n")
	}
	s.counted = s.offset
	return s.line
}

func (s *Scanner) skipSpace() {
	for s.offset < len(s.file) && isSpace(s.file[s.offset]) {
		s.offset++
	}
}

// Done reports whether there is nothing more to read.
func (s *Scanner) Done() bool {
	s.skipSpace()
	return s.offset == len(s.file) || s.failure != nil
}

// Fail abandons the current record. Only the first cause is kept.
func (s *Scanner) Fail(format string, args ...any) {
	if s.failure == nil {
		s.failure = fmt.Errorf(format, args...)
	}
}

// Failed reports whether the current record has been abandoned.
func (s *Scanner) Failed() bool { return s.failure != nil }

// maxLine bounds PeekLine, so that a file with no line ends is not searched to its end for every word.
const maxLine = 1024

// PeekLine returns the rest of the line that the next word is on.
func (s *Scanner) PeekLine() string {
	if s.Done() {
		return ""
	}
	line, _, _ := strings.Cut(s.file[s.offset:min(len(s.file), s.offset+maxLine)], "\n")
	return trimEnd(line)
}

// PeekNumberLines returns the next lines for as long as they start with a number and have no tilde, up to a limit.
func (s *Scanner) PeekNumberLines(most int) (lines []string) {
	start := s.offset
	for len(lines) < most && !s.AtRecordEnd() && IsNumber(s.PeekLine()) && !strings.Contains(s.PeekLine(), "~") {
		lines = append(lines, s.TakeLine())
	}
	s.offset = start
	return lines
}

// TakeLine returns the rest of the line that the next word is on, and moves past it.
func (s *Scanner) TakeLine() string {
	if s.Done() {
		return ""
	}
	return s.RestOfLine()
}

// RestOfLine returns whatever follows the previous word on the same line, and moves past it.
func (s *Scanner) RestOfLine() string {
	rest, _, _ := strings.Cut(s.file[s.offset:], "\n")
	s.offset += len(rest)
	for rest != "" && isSpace(rest[0]) {
		rest = rest[1:]
	}
	return trimEnd(rest)
}

// EndLine skips the rest of the previous word's line. It does nothing if peeking at the next word has already moved to
// a later line.
func (s *Scanner) EndLine() {
	at := s.offset
	for at > 0 && s.file[at-1] != '\n' && isSpace(s.file[at-1]) {
		at--
	}
	if at > 0 && s.file[at-1] != '\n' {
		s.RestOfLine()
	}
}

// SkipComments moves past lines that start with an asterisk.
func (s *Scanner) SkipComments() {
	for !s.Done() && s.file[s.offset] == '*' {
		s.TakeLine()
	}
}

// Word returns the next word without its quotation marks, and moves past it.
func (s *Scanner) Word() string {
	if s.Done() {
		return ""
	}
	word, size := cutWord(s.file[s.offset:])
	s.offset += size
	return word
}

// PeekWord returns the next word as it is written, or "" at the end of the file.
func (s *Scanner) PeekWord() string {
	if s.Done() {
		return ""
	}
	_, size := cutWord(s.file[s.offset:])
	return s.file[s.offset : s.offset+size]
}

// cutWord returns the word at the start of text, and how many bytes it takes up. A word in quotation marks may contain
// spaces.
func cutWord(text string) (word string, size int) {
	if quote := text[0]; quote == '\'' || quote == '"' {
		for size = 1; size < min(len(text), worldfile.MaxPhrase) && text[size] != '\n'; size++ {
			if text[size] == quote {
				return text[1:size], size + 1
			}
		}
	}
	size = 0
	for size < len(text) && !isSpace(text[size]) {
		size++
	}
	return text[:size], size
}

// maxWords bounds how many words are read from one line.
const maxWords = 64

func appendWords(words []string, line string) []string {
	most := len(words) + maxWords
	for at := 0; at < len(line) && len(words) < most; at++ {
		if !isSpace(line[at]) {
			word, size := cutWord(line[at:])
			words = append(words, word)
			at += size - 1
		}
	}
	return words
}

// LineWords returns the words of the next line that is not a comment. The slice is valid until the next call.
func (s *Scanner) LineWords() []string {
	s.SkipComments()
	s.words = appendWords(s.words[:0], s.TakeLine())
	return s.words
}

// Numbers reads at least the given number of words, and any more that a derivative has added to the line. If they are
// not numbers, it fails the record with a message that includes what. The first of three words may be letters, because
// some servers write a door's flags that way.
func (s *Scanner) Numbers(least int, what string) []string {
	s.SkipComments()
	line := s.Line()
	if s.readsLines() {
		s.LineWords()
	} else {
		s.words = s.words[:0]
		for len(s.words) < least && !s.Done() && s.file[s.offset] != '#' {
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

// String reads a string up to the tilde that ends it, and returns it as it is written.
func (s *Scanner) String() string {
	if s.failure != nil {
		return ""
	}
	if !s.readsLines() {
		s.skipSpace()
	} else if strings.HasPrefix(s.file[s.offset:], "\n") {
		s.offset++
	}
	rest := s.file[s.offset:]
	end := strings.IndexByte(rest, '~')
	if end < 0 {
		s.failure = errNoTilde
		s.offset = len(s.file)
		return ""
	}
	if s.form == TBA {
		end = s.finalTilde(s.offset+end) - s.offset
	}
	s.offset += end + 1
	if s.readsLines() {
		s.RestOfLine()
	}
	if swallowsRecord(rest[:end]) {
		s.failure = errNoTilde
	}
	return rest[:end]
}

// finalTilde returns the offset of the tilde that ends a tbaMUD string, given the offset of the string's first tilde.
// In tbaMUD only a tilde at the end of a line ends a string. If there is no such tilde nearby, the first one is used.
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

// swallowsRecord reports whether a string that lacks its tilde has run on into the next record, or into the "$~" that
// ends the file.
func swallowsRecord(text string) bool {
	last := strings.LastIndexByte(text, '\n')
	if last < 0 {
		return false
	}
	if line := strings.TrimSpace(text[last:]); line == "" || line == "$" {
		return line == "$"
	}
	before := strings.TrimSpace(text[:last])
	_, isHeader := parseRecordHeader(strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]))
	return isHeader
}

// parseRecordHeader parses the "#123" that starts a record.
func parseRecordHeader(word string) (vnum int, isHeader bool) {
	digits, marked := strings.CutPrefix(strings.TrimRight(word, "~ "), "#")
	digits = strings.TrimLeft(digits, " ")
	if !marked || digits == "" || len(digits) > 9 || strings.Trim(digits, "0123456789") != "" {
		return 0, false
	}
	return Number(digits), true
}

// sections lists the sections of a Merc file that are understood.
var sections = strings.Fields("#$ #AREA #AREADATA #HELPS #MOBILES #MOBOLD #MOBPROGS #OBJECTS #OBJOLD #RESETS #ROOMS #SHOPS #SPECIALS")

// AtSection reports whether the next word starts a known section or ends the file.
func (s *Scanner) AtSection() bool {
	switch {
	case s.Done():
		return true
	case s.readsLines():
		return s.file[s.offset] == '$' && strings.Trim(s.PeekLine(), "$~") == ""
	case s.file[s.offset] != '#':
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

// atRecord returns the vnum of the record that starts at the next word, and the length of its header. The length is 0
// if no record starts there.
func (s *Scanner) atRecord() (vnum, size int) {
	if s.Done() || s.file[s.offset] != '#' {
		return 0, 0
	}
	for _, mark := range [...]string{s.PeekLine(), s.PeekWord()} {
		if vnum, isHeader := parseRecordHeader(mark); isHeader {
			return vnum, len(mark)
		}
	}
	return 0, 0
}

// AtRecordEnd reports whether the current record has ended.
func (s *Scanner) AtRecordEnd() bool {
	s.SkipComments()
	_, size := s.atRecord()
	return size > 0 || s.AtSection()
}

// SkipUnknownLine skips a line that is not understood, and records the omission.
func (s *Scanner) SkipUnknownLine() {
	s.Omit(UnknownLines, s.Line(), worldfile.Quote(s.TakeLine()))
}

// Records calls read for each record until the end of the file or section. A record that fails is reported and left
// out, and the following records are still read.
func (s *Scanner) Records(what string, read func(Record)) {
	for s.SkipComments(); !s.AtSection(); s.SkipComments() {
		vnum, size := s.atRecord()
		if size == 0 {
			s.SkipUnknownLine()
			continue
		}
		record := Record{Vnum: vnum, Line: s.Line(), Form: s.form, Area: s.Area}
		s.offset += size
		if s.readsLines() {
			s.RestOfLine()
		}
		start := s.offset
		// Merc ends a section with "#0". Circle may end a file with a header that is followed only by "$".
		if (vnum == 0 && !s.readsLines()) || (s.readsLines() && s.AtSection()) {
			return
		}
		s.offset = start
		read(record)
		if s.failure == nil {
			continue
		}
		s.Warn(record.Line, fmt.Sprintf("%s %d is left out: %v", what, vnum, s.failure), "compare it with its neighbours, and mend it")
		s.failure = nil
		s.rewind(start)
		s.skipToRecord()
	}
}

// skipToRecord skips lines until the next record or section.
func (s *Scanner) skipToRecord() {
	for !s.AtSection() {
		if _, isHeader := parseRecordHeader(s.PeekLine()); isHeader {
			return
		}
		s.TakeLine()
	}
}

// rewind goes back to the start of a bad record, which may have swallowed good ones. In a file of rubbish, every record
// might swallow all the rest, so the total distance is limited.
func (s *Scanner) rewind(start int) {
	s.reread += s.offset - start
	if s.reread <= 4*len(s.file)+1<<20 {
		s.offset = start
	}
}

// estimateRecords guesses how many records a file of Circle's family has, so that space can be reserved for them.
func (s *Scanner) estimateRecords() int {
	if !s.readsLines() {
		return 0
	}
	return min(strings.Count(s.file, "#"), 1000)
}

// Recover reports a failure that happened outside any record, and lets scanning continue.
func (s *Scanner) Recover(line int, what string) {
	if s.failure != nil {
		s.Warn(line, fmt.Sprintf("%s cannot be read: %v", what, s.failure), "compare it with others, and mend it")
		s.failure = nil
	}
}

// UseTBA switches a Circle file to the rules of tbaMUD, whose strings end differently and may have colour codes.
func (s *Scanner) UseTBA() {
	if s.form == Circle {
		s.form = TBA
		s.markers += "@"
		s.tabsIndent = !strings.Contains(s.markers, "\t") && strings.Contains(s.file, "\t")
		if s.tabsIndent {
			s.markers += "\t"
		}
	}
}
