// Package builtin holds the adventure that ships inside the binary.
package builtin

import "embed"

// Worlds is the world's rooms files.
//
//go:embed *.txt *.toml
var Worlds embed.FS
