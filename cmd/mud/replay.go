package main

import (
	"bufio"
	"context"
	"fmt"
	"os"

	"catacomb/internal/records"
	"catacomb/internal/store"
)

type replayCommand struct {
	Data   string `env:"MUD_DATA" default:"${data}" placeholder:"DIR" help:"The server's data directory (${default})."`
	Number string `arg:"" name:"run" help:"The run's number, as history and top list it."`
}

func (*replayCommand) Help() string {
	return "The server may be running or not.\n\nExample: mud replay 12"
}

func (c *replayCommand) Run(ctx context.Context) error {
	db, err := store.Browse(ctx, c.Data)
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
