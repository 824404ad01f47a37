//go:build !windows

package datadir

import (
	"io/fs"
	"os"
	"syscall"
)

func isOwnFile(info fs.FileInfo) bool {
	stat, hasOwner := info.Sys().(*syscall.Stat_t)
	return !hasOwner || int(stat.Uid) == os.Geteuid()
}
