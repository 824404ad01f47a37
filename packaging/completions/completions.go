// Package completions holds the scripts that mud completion prints and the
// packages install. Each has the shell ask mud itself, so none goes out of date.
package completions

import "embed"

// Scripts has mud.SHELL for each shell.
//
//go:embed mud.*
var Scripts embed.FS
