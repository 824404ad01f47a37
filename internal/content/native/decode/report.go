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
	// IsPartial is set once something could not be read at all. What seems to be
	// missing from the realm may then only be in that part.
	IsPartial bool
	compared  int // pairs of words, in looking for what was meant
}

// A Position is a line of a file, and the report that its problems go to.
type Position struct {
	Report *Report
	Path   string
	Line   int
}

func (p Position) OnLine(line int) Position {
	p.Line = line
	return p
}

func (p Position) Fail(cause, fix string) {
	p.Report.Errors.Add(worldfile.At(p.Path, p.Line, cause, fix))
}
func (p Position) Warn(cause, fix string) {
	p.Report.Warnings.Add(worldfile.At(p.Path, p.Line, cause, fix))
}

// FailUnread is fail, for a problem that leaves something unread.
func (p Position) FailUnread(cause, fix string) {
	p.Fail(cause, fix)
	p.Report.IsPartial = true
}

// IsFull reports whether reading on would only find errors that cannot be shown.
func (r *Report) IsFull() bool { return r.Errors.Len() >= worldfile.MaxProblems }

// Err is nil unless there are errors. The warnings follow them.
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

// Nearest returns the known word that was likely meant, or "".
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
		if slips := text.Slips(word, candidate); slips < fewest {
			meant = candidate
			fewest = slips
		}
	}
	return meant
}

func DidYouMean(meant string) string { return `did you mean "` + meant + `"?` }

// SuggestOneOf is the fix for a word that is not among those known.
func (r *Report) SuggestOneOf(word string, known []string) string {
	if meant := r.Nearest(word, slices.Values(known)); meant != "" {
		return DidYouMean(meant)
	}
	return "use one of " + strings.Join(known, ", ")
}
