package main

import (
	"fmt"
	"strings"

	"catacomb/internal/content/native/starter"
)

type newCommand struct {
	Realm newRealmCommand `cmd:"" help:"Write a small realm to build on, and its schema for editors."`
}

type newRealmCommand struct {
	Dir string `arg:"" help:"The folder to make. Its name is the realm's."`
}

func (*newRealmCommand) Help() string {
	return "Nothing is ever overwritten.\n\nExample: mud new realm worlds/millbrook"
}

func (c *newRealmCommand) Run() error {
	if err := starter.Write(c.Dir); err != nil {
		return err
	}
	// A path with a space is quoted, so that the commands below can be pasted into a shell.
	dir := c.Dir
	if strings.ContainsAny(dir, " \t") {
		dir = `"` + dir + `"`
	}
	_, err := fmt.Printf("Made a realm in %[1]s. Edit village.toml there, and then:\n\n\tmud check %[1]s\n\tmud play %[1]s\n", dir)
	return err
}
