// Package worldfile holds what all the readers of world files share. It reads a file safely, converts it to clean text,
// and reports what is wrong with it.
package worldfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"unicode/utf8"

	"catacomb/internal/text"
)

// A Problem is something wrong with a file, together with the likely fix.
type Problem struct {
	File string `json:"file"`
	// Line is 0 if the problem is with the whole file.
	Line  int    `json:"line"`
	Cause string `json:"cause"`
	Fix   string `json:"fix"`
}

// At returns a Problem at a line of a file.
func At(file string, line int, cause, fix string) Problem { return Problem{file, line, cause, fix} }

func (p Problem) Error() string {
	where := p.File
	if p.Line > 0 {
		where = fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return text.Clean(where + ": " + p.Cause + "; " + p.Fix)
}

// Unreadable explains an error from the file system.
func Unreadable(path string, err error) Problem {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if errors.Is(err, errOutwardLink) {
		return Problem{path, 0, err.Error(), "put the file itself there"}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return Problem{path, 0, err.Error(), "check the path, and any link on it"}
	}
	return Problem{path, 0, err.Error(), "check its permissions"}
}

// Quote puts a piece of a file in quotation marks for a message, and shortens it if it is long.
func Quote(s string) string {
	s = text.Clean(s)
	if utf8.RuneCountInString(s) > 40 {
		s = fmt.Sprintf("%.40s...", s)
	}
	return `"` + s + `"`
}

// MaxProblems keeps a large file of rubbish from filling memory and screens.
const MaxProblems = 1000

// Problems is a list that keeps the first MaxProblems problems, and only counts the rest.
type Problems struct {
	// KeepsAll lifts the limit.
	KeepsAll bool

	list    []Problem
	omitted int
}

// Add records a problem.
func (ps *Problems) Add(p Problem) {
	if ps.KeepsAll || len(ps.list) < MaxProblems {
		ps.list = append(ps.list, p)
	} else {
		ps.omitted++
	}
}

// Len returns how many problems were added, including those that were not kept.
func (ps *Problems) Len() int { return len(ps.list) + ps.omitted }

// Sorted returns the problems in order of file and line. If some were not kept, a final problem says how many.
func (ps *Problems) Sorted() []Problem {
	slices.SortStableFunc(ps.list, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	if ps.omitted == 0 {
		return ps.list
	}
	more := fmt.Sprintf("%d more not shown", ps.omitted)
	return append(ps.list, Problem{ps.list[0].File, 0, more, "fix those above and check again"})
}
