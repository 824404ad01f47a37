package datadir

import "io/fs"

// isOwnFile is always true, because a new file on Windows inherits its folder's permissions.
func isOwnFile(fs.FileInfo) bool { return true }
