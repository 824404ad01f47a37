package rooms

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"unicode/utf8"

	"catacomb/internal/text"
)

// A Problem is something wrong with a file, and what would likely put it right.
type Problem struct {
	File  string `json:"file"`
	Line  int    `json:"line"` // 0 for the file as a whole
	Cause string `json:"cause"`
	Fix   string `json:"fix"`
}

func (p Problem) Error() string {
	where := p.File
	if p.Line > 0 {
		where = fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return text.Clean(where + ": " + p.Cause + "; " + p.Fix)
}

// notRooms is the problem of a file that shows no sign of being a world.
type notRooms struct{ Problem }

func (n notRooms) Unwrap() error { return n.Problem }

func unreadable(path string, err error) Problem {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	fix := "check its permissions"
	if errors.Is(err, fs.ErrNotExist) {
		fix = "give the path of a rooms file or its folder"
	}
	return Problem{path, 0, err.Error(), fix}
}

// quote shows a piece of a file, which may be megabytes long.
func quote(s string) string {
	s = text.Clean(s)
	if utf8.RuneCountInString(s) > 40 {
		s = fmt.Sprintf("%.40s...", s)
	}
	return `"` + s + `"`
}

// maxWarnings keeps a large file of rubbish from filling memory and screens.
const maxWarnings = 1000

type warnings struct {
	list    []Problem
	omitted int
}

func (w *warnings) add(p Problem) {
	if len(w.list) < maxWarnings {
		w.list = append(w.list, p)
	} else {
		w.omitted++
	}
}

func (w *warnings) skip(file string, l line, fix string) {
	w.add(Problem{file, l.number, "skipped " + quote(l.text), fix})
}

func (w *warnings) sorted() []Problem {
	slices.SortStableFunc(w.list, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	if w.omitted == 0 {
		return w.list
	}
	more := fmt.Sprintf("%d more not shown", w.omitted)
	return append(w.list, Problem{w.list[0].File, 0, more, "fix the warnings above and check again"})
}
