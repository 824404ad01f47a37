package main

import (
	"context"
	"log/slog"
	"os"

	"catacomb/server"
)

// serveCommand runs the server. Its flags are the fields of server.Config, and two more that only this program needs.
type serveCommand struct {
	server.Config `embed:""`
	ConfigFile    string `name:"config" env:"MUD_CONFIG" placeholder:"FILE" group:"Operating" help:"A TOML file whose keys are these flags. A flag, then the environment, outranks it."`
	LogFormat     string `env:"MUD_LOG_FORMAT" enum:"text,json" default:"text" placeholder:"FORMAT" group:"Operating" help:"text or json (${default})."`
}

func (*serveCommand) Help() string { return "Example: mud serve --public --size 8" }

func (c *serveCommand) Run(ctx context.Context) error {
	var handler slog.Handler = slog.NewTextHandler(os.Stderr, nil)
	if c.LogFormat == "json" {
		handler = slog.NewJSONHandler(os.Stderr, nil)
	}
	go tuneGC(ctx)
	c.Restartable = true
	return server.Run(ctx, c.Config, os.Stdout, slog.New(handler))
}
