package admin

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"catacomb/internal/store"
)

type backupCommand struct {
	File string `arg:"" help:"A new file, on the server's machine."`
}

func (backupCommand) Help() string {
	return "To restore it, stop the server, remove " + store.File + " and its -wal and -shm files from the data directory, " +
		"and put the backup there as " + store.File + ".\n\nExample: mud admin backup catacomb-backup.db"
}

func (c *backupCommand) Run(in *invocation) error {
	path := c.File
	if !filepath.IsAbs(path) {
		path = filepath.Join(in.caller.Dir, path)
	}
	if folder := privateTmpOver(path); folder != "" {
		return fmt.Errorf("no backup was made: the server's %s is its own, and is erased when it stops (systemd's PrivateTmp); "+
			"choose another folder, such as /var/backups/catacomb", folder)
	}
	if err := in.Store.Backup(in.ctx, path); err != nil {
		return err
	}
	in.printf("Backed up to %s.", path)
	return nil
}

// privateTmpOver returns the folder above a file that systemd has replaced for this process alone, if any.
func privateTmpOver(path string) (private string) {
	path, _ = filepath.Abs(path) // a path that is of no use fails the backup itself
	dir, _ := filepath.EvalSymlinks(filepath.Dir(path))
	mounts, _ := os.ReadFile("/proc/self/mountinfo") // only Linux has either
	deepest := ""
	for line := range strings.Lines(string(mounts)) {
		fields := strings.Fields(line)
		if len(fields) < 5 {
			continue
		}
		if source, folder := fields[3], fields[4]; strings.HasPrefix(dir+"/", folder+"/") && len(folder) >= len(deepest) {
			deepest = folder
			private = ""
			if strings.Contains(source, "/systemd-private-") {
				private = folder
			}
		}
	}
	return private
}
