//go:build unix

package rooms

import (
	"path/filepath"
	"syscall"
	"testing"
)

func TestAFIFOIsRefusedWithoutWaiting(t *testing.T) {
	for _, name := range []string{"Rooms.txt", "Objects.txt"} {
		dir := t.TempDir()
		if name != "Rooms.txt" {
			files{"Rooms.txt": hall}.write(t, dir)
		}
		fifo := filepath.Join(dir, name)
		check(t, syscall.Mkfifo(fifo, 0o600))
		_, err := Load(dir)
		says(t, err, fifo+": this is a pipe or a device")
	}
}
