package server

import (
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"

	"catacomb/internal/content/builtin"
	"catacomb/internal/content/shelf"
	"catacomb/internal/text"
)

// loadWorlds starts to load the built-in worlds and those in dir, so that they load while the database is being opened.
// The function that it returns waits for them. A world that fails to load is logged and left out.
func loadWorlds(dir string, log *slog.Logger) (func() (*shelf.Shelf, []error), error) {
	if _, err := os.ReadDir(dir); dir != "" && err != nil {
		return nil, fmt.Errorf("cannot read the worlds: %w; give --worlds a folder of realms, classic worlds or rooms files", err)
	}
	await := sync.OnceValues(func() (*shelf.Shelf, []error) {
		worlds, problems := shelf.NewShelf(builtin.Worlds, dir)
		for _, problem := range problems {
			log.Error("world not loaded", "problem", problem)
		}
		return worlds, problems
	})
	go func() { _, _ = await() }()
	return await, nil
}

// logSupersededWorlds tells the operator of each world whose files are not used.
func logSupersededWorlds(worlds *shelf.Shelf, log *slog.Logger) {
	for _, name := range worlds.Superseded() {
		log.Info("a world's files are not used, since it has been adopted into the game", "world", name)
	}
}

// checkStartWorld returns an error if --start names a world that has not loaded.
func checkStartWorld(name string, worlds *shelf.Shelf) error {
	if name == "" || worlds.Get(strings.ToLower(name)) != nil {
		return nil
	}
	var names []string
	for _, world := range worlds.All() {
		names = append(names, world.Name)
	}
	return fmt.Errorf("--start: no world called %s has loaded; the worlds are %s, and --worlds gives more", name, text.List(names, "and"))
}
