package main

import (
	"bufio"
	"context"
	"fmt"
	"os"

	"catacomb/internal/store"
	"catacomb/internal/store/records"
)

type replayCommand struct {
	dataFlags
	Database string `env:"MUD_DATABASE" placeholder:"URL" help:"The PostgreSQL database, if there are several machines."`
	Number   string `arg:"" name:"run" help:"The run's number, as history and top list it."`
}

func (*replayCommand) Help() string {
	return "The server may be running or not.\n\nExample: mud replay 12"
}

func (c *replayCommand) Run(ctx context.Context) error {
	open := store.OpenReadOnly
	source := c.Data
	if c.Database != "" {
		open = store.OpenPostgres
		source = c.Database
	}
	db, err := open(ctx, source)
	if err != nil {
		return err
	}
	defer db.Close()
	replay, err := records.ReadReplay(ctx, db, c.Number)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(os.Stdout)
	fmt.Fprintln(out, replay.Title())
	for _, event := range replay.Events {
		fmt.Fprintln(out, event.Words)
	}
	return out.Flush()
}
