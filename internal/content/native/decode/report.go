package decode

import (
	"errors"
	"iter"
	"slices"
	"strings"

	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// A Report gathers a realm's problems, so that one pass can show them all.
type Report struct {
	Errors, Warnings worldfile.Problems
	// IsPartial is true once part of a file could not be read. Anything that seems to be missing from the realm may be in
	// that part.
	IsPartial bool
	// Texts lists the prose that has formulas in it. It is checked once the realm's rules are known.
	Texts []Text
	// Mentions lists the ids that formulas ask about. They are checked once the whole realm is known.
	Mentions []Mention
	// included has the paths of the files that Include has numbered.
	included []string
	// compared counts the pairs of words that Nearest has compared.
	compared int
}

// A Text is prose, with the position and the key at which it was written.
type Text struct {
	Position
	Source, Key string
	// IsPlain is true if the text is shown as it is written.
	IsPlain bool
}

// A Mention is a call in a formula that takes an id, such as has("town/key").
type Mention struct {
	Position
	Call, ID string
}

// A Position is a line of a file, together with the report that receives its problems.
type Position struct {
	Report *Report
	Path   string
	Line   int
}

// OnLine returns the position of another line in the same file.
func (p Position) OnLine(line int) Position {
	p.Line = line
	return p
}

// LinesApart is more lines than a file has. Texts that are read as one are numbered this far apart, so that a line identifies its text.
const LinesApart = 1 << 24

// Include returns the number to add to each line of the file. Any position of the report then resolves such a line to this file.
func (p Position) Include() (shift int) {
	p.Report.included = append(p.Report.included, p.Path)
	return len(p.Report.included) * LinesApart
}

func (p Position) problem(cause, fix string) worldfile.Problem {
	if file := p.Line / LinesApart; file > 0 && file <= len(p.Report.included) {
		return worldfile.At(p.Report.included[file-1], p.Line%LinesApart, cause, fix)
	}
	return worldfile.At(p.Path, p.Line, cause, fix)
}

// Fail reports an error, which keeps the realm from loading.
func (p Position) Fail(cause, fix string) {
	p.Report.Errors.Add(p.problem(cause, fix))
}

// Warn reports a problem that does not keep the realm from loading.
func (p Position) Warn(cause, fix string) {
	p.Report.Warnings.Add(p.problem(cause, fix))
}

// WarnOfFormulas reports formulas in the text of a key that cannot have them.
func (p Position) WarnOfFormulas(key string) {
	cause := worldfile.Quote(key) + " cannot have formulas, so players see its {if ...} or {show ...} as it is written"
	p.Warn(cause, "move the formula to prose, such as a description")
}

// FailUnread reports an error that leaves part of the realm unread.
func (p Position) FailUnread(cause, fix string) {
	p.Fail(cause, fix)
	p.Report.IsPartial = true
}

// IsFull reports whether the report has as many errors as can be shown, so that there is no use in reading on.
func (r *Report) IsFull() bool { return r.Errors.Len() >= worldfile.MaxProblems }

// Err returns nil if there are no errors. Otherwise it joins the errors, and then the warnings.
func (r *Report) Err() error {
	if r.Errors.Len() == 0 {
		return nil
	}
	var all []error
	for _, problem := range r.Errors.Sorted() {
		all = append(all, problem)
	}
	for _, problem := range r.Warnings.Sorted() {
		problem.Cause = "warning: " + problem.Cause
		all = append(all, problem)
	}
	return errors.Join(all...)
}

// maxCompared keeps many mistakes among many ids from taking quadratic time.
const maxCompared = 300_000

// Nearest returns the known word that was probably meant, or "".
func (r *Report) Nearest(word string, known iter.Seq[string]) (meant string) {
	if len(word) > worldfile.MaxID {
		return ""
	}
	fewest := min(1+len(word)/6, 3, len(word)-1) + 1
	for candidate := range known {
		r.compared++
		if r.compared > maxCompared {
			break
		}
		if max(len(word)-len(candidate), len(candidate)-len(word)) >= fewest {
			continue
		}
		if slips := text.EditDistance(word, candidate); slips < fewest {
			meant = candidate
			fewest = slips
		}
	}
	return meant
}

// DidYouMean returns the fix that suggests a word.
func DidYouMean(meant string) string { return `did you mean "` + meant + `"?` }

// SuggestOneOf returns the fix for an unknown word. It suggests the nearest known word, or else lists them all.
func (r *Report) SuggestOneOf(word string, known []string) string {
	if meant := r.Nearest(word, slices.Values(known)); meant != "" {
		return DidYouMean(meant)
	}
	return "use one of " + strings.Join(known, ", ")
}
