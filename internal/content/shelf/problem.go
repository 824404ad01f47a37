package shelf

import (
	"errors"
	"io/fs"

	"catacomb/internal/content/worldfile"
)

// notRooms is the problem of a file that shows no sign of being a world.
type notRooms struct{ worldfile.Problem }

func (n notRooms) Unwrap() error { return n.Problem }

func isNoWorld(err error) bool {
	return errors.As(err, new(notRooms)) || errors.As(err, new(worldfile.NotText))
}

func unreadable(path string, err error) worldfile.Problem {
	problem := worldfile.Unreadable(path, err)
	if errors.Is(err, fs.ErrNotExist) {
		problem.Fix = "give the path of a rooms file or its folder"
	}
	return problem
}

func skipped(file string, l line, fix string) worldfile.Problem {
	return worldfile.At(file, l.number, "skipped "+worldfile.Quote(l.text), fix)
}
