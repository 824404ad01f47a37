package admin

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

type backupCommand struct {
	File string `arg:"" help:"A new file, on the server's machine."`
}

func (backupCommand) Help() string {
	return "To restore it, stop the server and run mud restore.\n\nExample: mud admin backup catacomb-backup.db"
}

func (c *backupCommand) Run(in *invocation) error {
	path := in.caller.resolvePath(c.File)
	if folder := privateTmpAbove(path); folder != "" {
		return fmt.Errorf("no backup was made: the server's %s is its own, and is erased when it stops (systemd's PrivateTmp); "+
			"choose another folder, such as /var/backups/catacomb", folder)
	}
	if err := in.Store.Backup(in.ctx, path); err != nil {
		return err
	}
	in.printf("Backed up to %s.", path)
	return nil
}

// privateTmpAbove returns the folder above path that systemd's PrivateTmp has replaced for this process, or "" if there
// is none. Systemd erases such a folder when the server stops.
func privateTmpAbove(path string) string {
	path, _ = filepath.Abs(path) // The caller finds out about a bad path when it writes the file.
	dir, _ := filepath.EvalSymlinks(filepath.Dir(path))
	mounts, _ := os.ReadFile("/proc/self/mountinfo") // Only Linux has this file, and only Linux has systemd.
	var deepestMount, deepestSource string
	for line := range strings.Lines(string(mounts)) {
		fields := strings.Fields(line)
		if len(fields) < 5 {
			continue
		}
		source := fields[3]
		mount := fields[4]
		if strings.HasPrefix(dir+"/", mount+"/") && len(mount) >= len(deepestMount) {
			deepestMount = mount
			deepestSource = source
		}
	}
	if !strings.Contains(deepestSource, "/systemd-private-") {
		return ""
	}
	return deepestMount
}
