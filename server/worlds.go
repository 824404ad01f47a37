package server

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"strings"
	"sync"

	"catacomb/internal/content/builtin"
	"catacomb/internal/content/shelf"
	"catacomb/internal/games"
	"catacomb/internal/text"
)

// loadWorlds starts to load the built-in worlds and those in dir, so that they load while the database is being opened.
// The function that it returns waits for them. A world that fails to load is left out.
func loadWorlds(dir string) (func() (*shelf.Shelf, []error), error) {
	if _, err := os.ReadDir(dir); dir != "" && err != nil {
		return nil, fmt.Errorf("cannot read the worlds: %w; give --worlds a folder of realms, classic worlds or rooms files", err)
	}
	await := sync.OnceValues(func() (*shelf.Shelf, []error) { return shelf.NewShelf(builtin.Worlds, dir) })
	go func() { _, _ = await() }()
	return await, nil
}

// checkWorlds logs each problem of the folder's worlds. A restart fails instead, since it would take a world from those who play it.
func (s *server) checkWorlds() error {
	worlds, problems := s.awaitWorlds()
	if problems != nil {
		// The folder was first read before it was known which worlds have been adopted, and their files no longer matter.
		_, problems = worlds.Reload()
	}
	if problems != nil && s.takeover.isRehearsing {
		return fmt.Errorf("a world does not load; mend it, or take it out of %s:\n%w", s.config.Worlds, errors.Join(problems...))
	}
	for _, problem := range problems {
		s.log.Error("world not loaded", "problem", problem)
	}
	return nil
}

// logSupersededWorlds tells the operator of each world whose files are not used.
func logSupersededWorlds(worlds *shelf.Shelf, log *slog.Logger) {
	for _, name := range worlds.Superseded() {
		log.Info("a world's files are not used, since it has been adopted into the game", "world", name)
	}
}

// parseOffer reads --games. The offer is nil if that is empty or says all.
func parseOffer(typed []string, worlds *shelf.Shelf) (games.Offer, error) {
	chosen := splitList(strings.ToLower(strings.Join(typed, ",")))
	switch {
	case len(chosen) == 0, slices.Equal(chosen, []string{"all"}):
		return nil, nil
	case slices.Equal(chosen, []string{"none"}):
		return games.Offer{}, nil
	}
	known := append(games.Names(), worlds.BuiltInNames()...)
	for _, name := range chosen {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("--games: %q is not a built-in game; give all, none, or some of %s. Your own worlds are always offered",
				name, text.List(known, "and"))
		}
	}
	return chosen, nil
}

// checkStartWorld returns an error if --start names a world that has not loaded, or is not offered.
func checkStartWorld(name string, worlds *shelf.Shelf, offer games.Offer) error {
	start := worlds.Get(strings.ToLower(name))
	if start != nil && worlds.IsBuiltIn(start) && !offer.Has(start.Name) {
		return fmt.Errorf("--start: %s is not among --games", start.Name)
	}
	if name == "" || start != nil {
		return nil
	}
	var names []string
	for _, world := range worlds.All() {
		names = append(names, world.Name)
	}
	return fmt.Errorf("--start: no world called %s has loaded; the worlds are %s, and --worlds gives more", name, text.List(names, "and"))
}
