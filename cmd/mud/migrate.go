package main

import (
	"context"
	"fmt"

	"catacomb/server"
)

type migrateCommand struct {
	dataFlags
	Database string `required:"" env:"MUD_DATABASE" placeholder:"URL" help:"An empty PostgreSQL database."`
}

func (*migrateCommand) Help() string {
	return "Stop the server first. Its directory is left as it is.\n\n" +
		"Example: mud migrate --data /var/lib/catacomb --database postgres://db.example/catacomb"
}

func (c *migrateCommand) Run(ctx context.Context) error {
	rows, err := server.Migrate(ctx, c.Data, c.Database)
	if err != nil {
		return err
	}
	_, err = fmt.Printf("Copied %d rows, and the host key. Start the nodes with --nats and --database.\n", rows)
	return err
}
