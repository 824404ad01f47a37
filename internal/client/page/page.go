// Package page holds the browser client, which is served as it is written.
package page

import (
	"embed"
	"io/fs"
)

//go:embed files
var embedded embed.FS

// Files are the page and all that it loads.
var Files, _ = fs.Sub(embedded, "files") // fails only for an invalid name
