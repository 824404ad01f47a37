package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"catacomb/internal/ops/admin"
	"catacomb/internal/ops/control"
)

// adminCommand parses the server's own grammar, so that --help and mistakes
// need no server, and then sends the words on as they were typed.
type adminCommand struct {
	dataFlags
	admin.Commands `embed:""`
}

func (*adminCommand) Help() string { return "Example: mud admin reseed --after 30s" }

func (c *adminCommand) send(ctx context.Context) error {
	dir, _ := os.Getwd()                 // only a relative path needs it
	earlier, _ := os.Stat(c.Backup.File) // nil unless that file is already there
	response, err := control.Call(ctx, c.Data, control.Request{Args: adminArgs(os.Args[1:]), Dir: dir})
	if err != nil {
		return err
	}
	if c.Backup.File != "" && response.Error == "" {
		if _, err := os.Stat(c.Backup.File); errors.Is(err, fs.ErrNotExist) || earlier != nil {
			return fmt.Errorf("the server wrote the backup, but its %s is not the one seen from here, as in a container; choose a folder that both share", c.Backup.File)
		}
	}
	fmt.Print(response.Output)
	if response.Error != "" {
		return errors.New(response.Error)
	}
	return nil
}

// adminArgs strips a command line of the words that are not the server's business.
func adminArgs(args []string) []string {
	args = slices.Clone(args[slices.Index(args, "admin")+1:])
	for i := 0; i < len(args) && args[i] != "--"; {
		switch {
		case args[i] == "--data", args[i] == "--config":
			args = slices.Delete(args, i, min(i+2, len(args)))
		case strings.HasPrefix(args[i], "--data="), strings.HasPrefix(args[i], "--config="):
			args = slices.Delete(args, i, i+1)
		default:
			i++
		}
	}
	return args
}
