package main

import (
	"context"
	"log/slog"
	"os"

	"catacomb/server"
)

type serveCommand struct {
	server.Config `embed:""`
}

func (*serveCommand) Help() string { return "Example: mud serve --public --size 8" }

func (c *serveCommand) Run(ctx context.Context) error {
	return server.Run(ctx, c.Config, os.Stdout, slog.New(slog.NewTextHandler(os.Stderr, nil)))
}
