package admin

import (
	"errors"
	"fmt"
	"strings"

	"catacomb/internal/text"
	"catacomb/internal/wire"
)

type reloadCommand struct{}

func (reloadCommand) Help() string {
	return "A file that no longer loads is reported, and its old version stays.\n\nExample: mud admin reload"
}

// Run reads the files on the caller's goroutine, so that the world's actor only has to swap pointers.
func (reloadCommand) Run(in *invocation) error {
	changed, problems := in.readFiles()
	in.hasChanged = true
	answer, err := in.World.Ask(in.ctx, wire.Query{Op: wire.Reload})
	if err != nil {
		return err
	}
	if problems == nil && answer.Refusal != "" {
		problems = errors.New("on a world node: " + answer.Refusal)
	}
	sentences := in.describeChanges(changed)
	// After a failure this sentence would read like success.
	if sentences == nil && problems == nil {
		sentences = []string{"No world has changed."}
	}
	sentences = append(sentences, text.Count(len(in.Worlds.All()), "world is", "worlds are")+" on offer.")
	in.printf("%s", strings.Join(sentences, " "))
	for _, name := range in.Worlds.Superseded() {
		in.printf("The files of %s are not used, since it has been adopted into the game.", name)
	}
	if problems != nil {
		return fmt.Errorf("not loaded, so any old version stays:\n%w", problems)
	}
	return nil
}

func (c *Console) describeChanges(changed []string) (sentences []string) {
	var reloaded, removed []string
	for _, name := range changed {
		if c.Worlds.Get(name) == nil {
			removed = append(removed, name)
		} else {
			reloaded = append(reloaded, name)
		}
	}
	if reloaded != nil {
		sentences = append(sentences, "Reloaded "+strings.Join(reloaded, ", ")+".")
	}
	if removed != nil {
		sentences = append(sentences, "Removed "+strings.Join(removed, ", ")+".")
	}
	return sentences
}

func (c *Console) readFiles() (changed []string, err error) {
	changed, problems := c.Worlds.ReloadKeeping(c.StartWorld)
	problems = append(problems, c.AdminKeys.Reload())
	problems = append(problems, c.refreshBuiltRealms(""))
	return changed, errors.Join(problems...)
}

// Reload is called when another node of the cluster asks for a reload. It loads the named realm from the database, or
// reads every world and the admin keys again if the name is empty.
func (c *Console) Reload(world string) error {
	if world != "" {
		return c.refreshBuiltRealms(world)
	}
	_, err := c.readFiles()
	return err
}

func (c *Console) refreshBuiltRealms(world string) error {
	if c.BuildService == nil {
		return nil
	}
	return c.BuildService.Refresh(c.Lifetime, world)
}
