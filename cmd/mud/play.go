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
	return "Nothing is kept.\n\nExamples:\n\n" +
		"\tmud play --seed 42 --pace 0\n\tmud play descent mourner\n\tmud play arena\n\tmud play examples/cottage"
}

func (c *playCommand) Validate() error {
	if c.Pace < 0 {
		return errors.New("--pace cannot be negative")
	}
	if len(c.Choices) > 0 && !c.namesOfflineGame() {
		return fmt.Errorf("unexpected argument %s; quote a path that has a space in it", c.Choices[0])
	}
	if c.Size != nil {
		return admin.CheckSize(*c.Size)
	}
	return nil
}

// namesOfflineGame reports whether the first argument names a built-in game that needs no server. A file with the same
// name wins, so that a game added later cannot hide someone's world. The arena is the one exception.
func (c *playCommand) namesOfflineGame() bool {
	if _, err := os.Stat(c.Game); err == nil && c.Game != "arena" {
		return false
	}
	return slices.ContainsFunc(game.All(), func(g *game.Game) bool {
		return slices.ContainsFunc(g.Starts, func(start game.Start) bool { return start.Name == c.Game && !start.Online })
	})
}

// chooseGame returns the game that the arguments ask for, and the worlds that the game needs.
func (c *playCommand) chooseGame() (*session.Solo, *shelf.Shelf, error) {
	solo := &session.Solo{Game: "private", Seed: c.Seed}
	// A test checks that the built-in worlds load without problems.
	worlds, _ := shelf.NewShelf(builtin.Worlds, "")
	if c.Game == "" {
		if c.Size != nil {
			solo.Game += " " + strconv.Itoa(*c.Size)
		}
		return solo, worlds, nil
	}
	if c.namesOfflineGame() {
		solo.Game = c.Game + " " + strings.Join(c.Choices, " ")
		return solo, worlds, nil
	}
	layout := worlds.Get(c.Game)
	// A file or a folder wins over a built-in world with the same name.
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
	solo, worlds, err := c.chooseGame()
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

	// The world runs until the session has ended, even after a signal.
	host := &session.Host{World: w, Worlds: worlds, Log: log, Solo: solo}
	worldCtx, stopWorld := context.WithCancel(context.WithoutCancel(ctx))
	var sessionErr error
	go func() {
		defer stopWorld()
		sessionErr = host.Serve(ctx, &conn)
	}()
	if err := w.Run(worldCtx); err != nil || ctx.Err() != nil {
		return err
	}
	return sessionErr
}

// localConn makes a session's connection from standard input and output. If both are a terminal, it puts the terminal
// in raw mode until restore is called.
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
	savedState, err := term.MakeRaw(in)
	if err != nil {
		return conn, nil, err
	}
	windowSize := func() display.Size {
		// If GetSize fails it returns zeros, and the display then uses its default size.
		cols, rows, _ := term.GetSize(out)
		return display.Size{Cols: cols, Rows: rows}
	}
	resizes := make(chan display.Size)
	go watchWindow(ctx, func() { resizes <- windowSize() })
	conn.Display = display.NewTerminal(windowSize(), localGetenv)
	conn.Resizes = resizes
	return conn, func() { _ = term.Restore(in, savedState) }, nil
}
