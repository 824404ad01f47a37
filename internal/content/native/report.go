package native

import (
	"errors"
	"iter"
	"slices"
	"strings"

	"catacomb/internal/content/worldfile"
	"catacomb/internal/text"
)

// A report gathers a realm's problems, so that one pass can show them all.
type report struct {
	errors, warnings worldfile.Problems
	// partial is set once something could not be read at all. What seems to be
	// missing from the realm may then only be in that part.
	partial  bool
	compared int // pairs of words, in looking for what was meant
}

// A position is a line of a file, and the report that its problems go to.
type position struct {
	report *report
	path   string
	line   int
}

func (p position) on(line int) position {
	p.line = line
	return p
}

func (p position) fail(cause, fix string) {
	p.report.errors.Add(worldfile.At(p.path, p.line, cause, fix))
}
func (p position) warn(cause, fix string) {
	p.report.warnings.Add(worldfile.At(p.path, p.line, cause, fix))
}

// abandon is fail, for a problem that leaves something unread.
func (p position) abandon(cause, fix string) {
	p.fail(cause, fix)
	p.report.partial = true
}

// full reports whether reading on would only find errors that cannot be shown.
func (r *report) full() bool { return r.errors.Len() >= worldfile.MaxProblems }

// err is nil unless there are errors. The warnings follow them.
func (r *report) err() error {
	if r.errors.Len() == 0 {
		return nil
	}
	var all []error
	for _, problem := range r.errors.Sorted() {
		all = append(all, problem)
	}
	for _, problem := range r.warnings.Sorted() {
		problem.Cause = "warning: " + problem.Cause
		all = append(all, problem)
	}
	return errors.Join(all...)
}

// maxCompared keeps many mistakes among many ids from taking quadratic time.
const maxCompared = 300_000

// nearest returns the known word that was likely meant, or "".
func (r *report) nearest(word string, known iter.Seq[string]) (meant string) {
	if len(word) > maxID {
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

func didYouMean(meant string) string { return `did you mean "` + meant + `"?` }

// oneOf is the fix for a word that is not among those known.
func (r *report) oneOf(word string, known []string) string {
	if meant := r.nearest(word, slices.Values(known)); meant != "" {
		return didYouMean(meant)
	}
	return "use one of " + strings.Join(known, ", ")
}

var quote = worldfile.Quote
