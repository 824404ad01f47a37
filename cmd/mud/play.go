package main

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"strconv"
	"time"

	"golang.org/x/term"

	"catacomb/internal/admin"
	"catacomb/internal/display"
	"catacomb/internal/game"
	"catacomb/session"
	"catacomb/world"
)

type playCommand struct {
	Seed *int64        `placeholder:"N" help:"The same seed gives the same game (random)."`
	Size *int          `placeholder:"N" help:"Rooms a side, 5 to 10 (asked)."`
	Pace time.Duration `default:"700ms" placeholder:"DURATION" help:"Time between combat rounds; 0 resolves a fight at once (${default})."`
}

func (*playCommand) Help() string { return "Nothing is kept.\n\nExample: mud play --seed 42 --pace 0" }

func (c *playCommand) Validate() error {
	if c.Pace < 0 {
		return errors.New("--pace cannot be negative")
	}
	if c.Size != nil {
		return admin.CheckSize(*c.Size)
	}
	return nil
}

func (c *playCommand) Run(ctx context.Context) error {
	solo := &session.Solo{Game: "private", Seed: c.Seed}
	if c.Size != nil {
		solo.Game += " " + strconv.Itoa(*c.Size)
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))
	w := world.New(world.Config{Size: game.MinSize, Pace: c.Pace, Capacity: 1, Log: log})

	conn, restore, err := localConn(ctx)
	if err != nil {
		return err
	}
	defer restore()
	worldCtx, stopWorld := context.WithCancel(context.WithoutCancel(ctx))
	var played error
	go func() {
		defer stopWorld()
		played = (&session.Host{World: w, Log: log, Solo: solo}).Serve(ctx, conn)
	}()
	if err := w.Run(worldCtx); err != nil || ctx.Err() != nil {
		return err
	}
	return played
}

// localConn makes a connection of standard input and output. If both are a
// terminal it is put in raw mode, until restore is called.
func localConn(ctx context.Context) (conn session.Conn, restore func(), err error) {
	conn = session.Conn{
		Stream: struct {
			io.Reader
			io.Writer
		}{os.Stdin, os.Stdout},
		Abort:     func() {},
		Display:   new(display.Plain),
		Transport: "local",
	}
	in, out := int(os.Stdin.Fd()), int(os.Stdout.Fd())
	if !term.IsTerminal(in) || !term.IsTerminal(out) || os.Getenv("TERM") == "dumb" {
		return conn, func() {}, nil
	}
	before, err := term.MakeRaw(in)
	if err != nil {
		return conn, nil, err
	}
	measure := func() display.Size {
		cols, rows, _ := term.GetSize(out) // zero means the usual size
		return display.Size{Cols: cols, Rows: rows}
	}
	resizes := make(chan display.Size)
	go watchWindow(ctx, func() { resizes <- measure() })
	conn.Display, conn.Resizes = display.NewTerminal(measure(), localEnvironment), resizes
	return conn, func() { _ = term.Restore(in, before) }, nil
}
