package server

import (
	"fmt"
	"log/slog"
	"os"
	"sync"

	"catacomb/internal/content/builtin"
	"catacomb/internal/content/shelf"
)

// loadWorlds starts to shelve every world that loads, while the database is opened. A broken one stops nothing.
func loadWorlds(dir string, log *slog.Logger) (await func() *shelf.Shelf, _ error) {
	if _, err := os.ReadDir(dir); dir != "" && err != nil {
		return nil, fmt.Errorf("cannot read the worlds: %w; give --worlds a folder of realms, classic worlds or rooms files", err)
	}
	await = sync.OnceValue(func() *shelf.Shelf {
		shelf, problems := shelf.NewShelf(builtin.Worlds, dir)
		for _, problem := range problems {
			log.Error("world not loaded", "problem", problem)
		}
		return shelf
	})
	go await()
	return await, nil
}
