// Package completions holds the shell scripts that mud completion prints and that the Linux packages install. Each
// script has the shell ask mud itself for the possible words, so no script goes out of date.
package completions

import "embed"

// Scripts holds one file for each shell, such as mud.bash.
//
//go:embed mud.*
var Scripts embed.FS
