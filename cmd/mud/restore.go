package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"catacomb/internal/store"
	"catacomb/server"
)

type restoreCommand struct {
	dataFlags
	Backup string `arg:"" optional:"" help:"A backup's path, or the name of one that the server has made. Without it, those are listed."`
}

func (*restoreCommand) Help() string {
	return "Stop the server first, and run this as its user. The database that is replaced is kept, and can be restored in turn.\n\n" +
		"Example: sudo -u catacomb mud restore --data /var/lib/catacomb daily-2027-01-31.db"
}

func (c *restoreCommand) Run(ctx context.Context) error {
	folder := filepath.Join(c.Data, store.BackupFolder)
	names := store.Backups(c.Data)
	if c.Backup == "" && names == nil {
		return fmt.Errorf("there is no backup in %s; give the path of one, or the server's data directory with --data", folder)
	}
	if c.Backup == "" {
		_, err := fmt.Printf("These are in %s. Give the name of one to restore it.\n  %s\n", folder, strings.Join(names, "\n  "))
		return err
	}
	path := c.Backup
	if slices.Contains(names, path) {
		path = filepath.Join(folder, path)
	}
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("nothing has been changed: %w; mud restore with no backup lists them", err)
	}
	replaced, err := server.Restore(ctx, c.Data, path)
	if err != nil {
		return err
	}
	report := fmt.Sprintf("Restored %s into %s.", path, c.Data)
	if replaced != "" {
		report += fmt.Sprintf(" The database that it replaced is kept as %s.", filepath.Base(replaced))
	}
	_, err = fmt.Println(report)
	return err
}
