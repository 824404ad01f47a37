package server

import (
	"fmt"
	"log/slog"
	"os"

	"catacomb/internal/content/builtin"
	"catacomb/internal/content/rooms"
)

// loadWorlds shelves every world that loads. A broken one stops nothing.
func loadWorlds(dir string, log *slog.Logger) (*rooms.Shelf, error) {
	if _, err := os.ReadDir(dir); dir != "" && err != nil {
		return nil, fmt.Errorf("cannot read the worlds: %w; give --worlds a folder of rooms files or realms", err)
	}
	shelf, problems := rooms.NewShelf(builtin.Worlds, dir)
	for _, problem := range problems {
		log.Error("world not loaded", "problem", problem)
	}
	return shelf, nil
}
