package admin

import (
	"errors"
	"fmt"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

type reloadCommand struct{}

func (reloadCommand) Help() string {
	return "A file that no longer loads is reported, and its old version stays.\n\nExample: mud admin reload"
}

// Run reads the files on the caller's goroutine; the world only swaps pointers.
func (reloadCommand) Run(in *invocation) error {
	changed, problems := in.Worlds.Reload()
	if err := in.Keys.reload(); err != nil {
		problems = append(problems, err)
	}
	if _, err := in.World.Ask(in.ctx, wire.Query{Op: wire.Reload}); err != nil {
		return err
	}
	offered := game.Count(len(in.Worlds.All()), "world is", "worlds are")
	if len(changed) == 0 {
		in.printf("No world has changed. %s on offer.", offered)
	} else {
		in.printf("Reloaded %s. %s on offer.", strings.Join(changed, ", "), offered)
	}
	if len(problems) > 0 {
		return fmt.Errorf("not loaded, so any old version stays:\n%w", errors.Join(problems...))
	}
	return nil
}
