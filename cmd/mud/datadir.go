package main

import (
	"os"
	"path/filepath"
	"runtime"
)

// dataFlags are the flags of the subcommands that need to find a server's data directory.
type dataFlags struct {
	Data   string `env:"MUD_DATA" default:"${data}" placeholder:"DIR" help:"The server's data directory (${default})."`
	Config string `env:"MUD_CONFIG" placeholder:"FILE" help:"The server's configuration, to find --data in."`
}

// defaultDataDir returns Catacomb's folder in the place that the operating system sets aside for a user's data.
func defaultDataDir() string {
	base := os.Getenv("XDG_DATA_HOME")
	if !filepath.IsAbs(base) {
		home, _ := os.UserHomeDir() // With no home directory, the path is relative to the working directory.
		switch runtime.GOOS {
		case "windows":
			base = os.Getenv("LOCALAPPDATA")
		case "darwin":
			base = filepath.Join(home, "Library", "Application Support")
		default:
			base = filepath.Join(home, ".local", "share")
		}
	}
	return filepath.Join(base, "catacomb")
}
