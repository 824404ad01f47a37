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

// adminCommand embeds the server's own table of admin commands, so that --help and usage errors need no running server.
type adminCommand struct {
	dataFlags
	admin.Commands `embed:""`
}

func (*adminCommand) Help() string { return "Example: mud admin reseed --after 30s" }

// send passes the command line, as it was typed, to the running server, and prints the answer.
func (c *adminCommand) send(ctx context.Context) error {
	dir, _ := os.Getwd() // The server needs the directory only to resolve a relative path.
	backupFile := c.Backup.File
	_, statErr := os.Stat(backupFile)
	backupExisted := statErr == nil

	response, err := control.Call(ctx, c.Data, control.Request{Args: adminArgs(os.Args[1:]), Dir: dir})
	if err != nil {
		return err
	}
	if backupFile != "" && response.Error == "" {
		if err := checkBackupIsVisible(backupFile, backupExisted); err != nil {
			return err
		}
	}
	fmt.Print(response.Output)
	if response.Error != "" {
		return errors.New(response.Error)
	}
	return nil
}

// checkBackupIsVisible returns an error if the server wrote its backup to a file system that this process does not see.
// The server never overwrites a file, so a file that existed before the command cannot be the backup.
func checkBackupIsVisible(file string, existedBefore bool) error {
	if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) || existedBefore {
		return fmt.Errorf("the server wrote the backup, but its %s is not the one seen from here, as in a container; "+
			"choose a folder that both share", file)
	}
	return nil
}

// adminArgs returns the arguments after "admin", without --data and --config, which are only for this process.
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
