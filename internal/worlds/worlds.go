// Package worlds holds the adventure that ships inside the binary.
package worlds

import "embed"

// Builtin is the world's rooms files.
//
//go:embed *.txt *.toml
var Builtin embed.FS
