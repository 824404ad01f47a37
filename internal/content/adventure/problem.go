package adventure

import (
	"errors"

	"catacomb/internal/content/worldfile"
)

// notRooms is the problem of a file that shows no sign of being a world.
type notRooms struct{ worldfile.Problem }

func (n notRooms) Unwrap() error { return n.Problem }

// IsNotAWorld reports whether a file failed to load because it is no rooms file at all.
func IsNotAWorld(err error) bool {
	return errors.As(err, new(notRooms)) || errors.As(err, new(worldfile.NotText))
}

func skipped(file string, l line, fix string) worldfile.Problem {
	return worldfile.At(file, l.number, "skipped "+worldfile.Quote(l.text), fix)
}
