package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/term"

	"catacomb/internal/client/display"
	"catacomb/internal/content/builtin"
	"catacomb/internal/content/shelf"
	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/ops/admin"
	"catacomb/internal/text"
	"catacomb/session"
	"catacomb/world"
)

type playCommand struct {
	Game    string        `arg:"" optional:"" help:"descent, arena, a realm, a classic world, a rooms file or its folder, or the name of a built-in world. Without it, a catacomb."`
	Choices []string      `arg:"" optional:"" help:"For the Descent: a calling. For the arena: a mode, and a difficulty (asked)."`
	Seed    *int64        `placeholder:"N" help:"The same seed gives the same game (random)."`
	Size    *int          `placeholder:"N" help:"Rooms a side, 5 to 10 (asked)."`
	Pace    time.Duration `default:"700ms" placeholder:"DURATION" help:"Time between combat rounds; 0 resolves a fight at once (${default})."`
}

func (*playCommand) Help() string {
	return "Nothing is kept.\n\nExamples:\n\n\tmud play --seed 42 --pace 0\n\tmud play descent mourner\n\tmud play arena\n\tmud play examples/cottage"
}

func (c *playCommand) Validate() error {
	if c.Pace < 0 {
		return errors.New("--pace cannot be negative")
	}
	if len(c.Choices) > 0 && !c.isGame() {
		return fmt.Errorf("unexpected argument %s; quote a path that has a space in it", c.Choices[0])
	}
	if c.Size != nil {
		return admin.CheckSize(*c.Size)
	}
	return nil
}

// isGame reports whether the argument starts a game that needs no server. A file of
// that name comes first, so that no new game takes a name from a world.
func (c *playCommand) isGame() bool {
	if _, err := os.Stat(c.Game); err == nil && c.Game != "arena" {
		return false
	}
	return slices.ContainsFunc(game.All(), func(g *game.Game) bool {
		return slices.ContainsFunc(g.Starts, func(start game.Start) bool { return start.Name == c.Game && !start.Online })
	})
}

// choose returns the game that was asked for, and the worlds that it needs.
func (c *playCommand) choose() (*session.Solo, *shelf.Shelf, error) {
	solo := &session.Solo{Game: "private", Seed: c.Seed}
	worlds, _ := shelf.NewShelf(builtin.Worlds, "") // a test shows that these load
	if c.Game == "" {
		if c.Size != nil {
			solo.Game += " " + strconv.Itoa(*c.Size)
		}
		return solo, worlds, nil
	}
	if c.isGame() {
		solo.Game = c.Game + " " + strings.Join(c.Choices, " ")
		return solo, worlds, nil
	}
	layout := worlds.Get(c.Game)
	if _, err := os.Stat(c.Game); layout == nil || err == nil {
		loaded, err := shelf.Load(c.Game)
		if err != nil {
			return nil, nil, err
		}
		if n := len(loaded.Warnings); n > 0 {
			fmt.Fprintf(os.Stderr, "mud: %s; run `mud check` on this world to see\n", text.Count(n, "warning", "warnings"))
		}
		layout = loaded.Layout
	}
	solo.Game = layout.Name
	solo.Name = "Adventurer"
	return solo, shelf.ShelfOf(layout), nil
}

func (c *playCommand) Run(ctx context.Context) error {
	solo, worlds, err := c.choose()
	if err != nil {
		return err
	}
	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelError}))
	w := world.New(world.Config{Size: games.MinSize, Pace: c.Pace, Capacity: 1, Worlds: worlds, Log: log})

	conn, restore, err := localConn(ctx)
	if err != nil {
		return err
	}
	defer restore()
	worldCtx, stopWorld := context.WithCancel(context.WithoutCancel(ctx))
	var played error
	go func() {
		defer stopWorld()
		played = (&session.Host{World: w, Worlds: worlds, Log: log, Solo: solo}).Serve(ctx, conn)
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
	in := int(os.Stdin.Fd())
	out := int(os.Stdout.Fd())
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
	conn.Display = display.NewTerminal(measure(), localEnvironment)
	conn.Resizes = resizes
	return conn, func() { _ = term.Restore(in, before) }, nil
}
