// Package page holds the browser client. The web server serves its files as they are written, with no build step.
package page

import (
	"embed"
	"io/fs"
)

//go:generate go test -run TestGenerated -update

//go:embed files
var embedded embed.FS

// Files are the page and all that it loads.
// The error is ignored because fs.Sub fails only for an invalid name.
var Files, _ = fs.Sub(embedded, "files")
