// Package admin is the operator's commands. One grammar serves the control
// socket, ssh HOST COMMAND and the game, so a command works alike in all three.
package admin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"reflect"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"catacomb/internal/rooms"
	"catacomb/world"
)

// Commands is the grammar.
type Commands struct {
	Reseed reseedCommand `cmd:"" help:"Replace every shared catacomb."`
	Status statusCommand `cmd:"" help:"Show how the server is doing."`
	Who    whoCommand    `cmd:"" help:"List the heroes who are online."`
	Reload reloadCommand `cmd:"" help:"Read the worlds and the admin keys again."`
}

// IsCommand reports whether a word, in lower case, names an admin command.
func IsCommand(word string) bool { return commandNames[word] }

var commandNames = func() map[string]bool {
	all := make(map[string]bool)
	for field := range reflect.TypeFor[Commands]().Fields() {
		name := field.Tag.Get("name")
		if name == "" {
			name = strings.ToLower(field.Name)
		}
		all[name] = true
	}
	return all
}()

// A Console runs admin commands. It is safe for use by many goroutines.
type Console struct {
	World   *world.World
	Worlds  *rooms.Shelf
	Keys    *Keys
	Log     *slog.Logger
	Version string
	Started time.Time
	// Lifetime ends when the server stops, and takes countdowns with it.
	Lifetime context.Context

	reseeding countdown
}

// A Caller is whoever gave a command.
type Caller struct {
	Via   string // socket, ssh or game
	Name  string // of the hero, if any
	Key   string // fingerprint of the SSH key that was proven, if any
	Owner bool   // came through the control socket, which only the server's owner can open
}

// An invocation is what a command's Run works with.
type invocation struct {
	*Console
	ctx    context.Context
	caller Caller
	out    io.Writer
}

var errNotAdmin = errors.New("refused: only an admin can do that")

// Run checks that the caller is an admin, then parses and runs one command.
func (c *Console) Run(ctx context.Context, caller Caller, args []string, out io.Writer) error {
	if !caller.Owner && !c.Keys.Has(caller.Key) {
		c.Log.Warn("admin refused", "via", caller.Via, "hero", caller.Name, "key", caller.Key)
		return errNotAdmin
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	helped := false
	parser, err := kong.New(new(Commands), kong.Name("admin"), kong.Writers(out, out), kong.WithHyphenPrefixedParameters(true),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}), kong.Exit(func(int) { helped = true }))
	if err != nil {
		return err
	}
	command, err := parser.Parse(args)
	if helped {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w; add --help to see what is allowed", err)
	}
	err = command.Run(&invocation{c, ctx, caller, out})
	c.Log.Info("admin", "via", caller.Via, "hero", caller.Name, "key", caller.Key, "command", strings.Join(args, " "), "error", err)
	return err
}

func (in *invocation) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(in.out, format+"\n", args...) // the act stands even if its caller has gone
}

func (in *invocation) printJSON(v any) error { return json.NewEncoder(in.out).Encode(v) }
