// Package admin owns the operator's commands, which commands.go lists. The control socket, ssh HOST COMMAND and the
// game all call Console.Run, so a command works in the same way from all three.
package admin

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/kong"

	"catacomb/internal/build"
	"catacomb/internal/content/shelf"
	"catacomb/internal/login/password"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// A Console runs admin commands. It is safe for use by many goroutines.
type Console struct {
	World  wire.World
	Worlds *shelf.Shelf
	// StartWorld is the world in which new heroes start. It is empty for the catacomb.
	StartWorld   string
	BuildService *build.Service
	Store        *store.Store
	Passwords    *password.Guard
	AdminKeys    *permit.Keys
	Log          *slog.Logger
	Version      string
	Started      time.Time
	// Lifetime ends when the server stops, and cancels any countdown. A command also uses it for work that must finish
	// even if the caller is disconnected.
	Lifetime context.Context
	// Stop stops the server, which ends Lifetime.
	Stop func()
	// PrepareRestart starts the next server, and returns once that has passed its checks.
	PrepareRestart func(context.Context) (Restart, error)

	makeScheduleChanged sync.Once
	// scheduleChanged wakes the goroutine that announces events.
	scheduleChanged chan struct{}
}

// A Caller is whoever gave a command.
type Caller struct {
	permit.Caller
	// Via is "socket", "ssh" or "game".
	Via string
	// Dir is the directory that relative paths start from. If it is empty, they start from the server's.
	Dir string
}

// An invocation is one use of a command. Kong passes it to the command's Run method.
type invocation struct {
	*Console
	ctx    context.Context
	caller Caller
	out    io.Writer

	// A command sets hasChanged once it has changed something, so that it is audited even if it then fails.
	hasChanged bool
	// afterAudit runs once the command is in the audit log.
	afterAudit func()
}

func (c Caller) String() string { return strings.Join(strings.Fields(c.Via+" "+c.Name+" "+c.Key), " ") }

// resolvePath joins a relative path to the caller's working directory.
func (c Caller) resolvePath(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(c.Dir, path)
}

// logFields returns what is known of the caller, as keys and values for slog.
func (c Caller) logFields() (fields []any) {
	for _, field := range [][2]string{{"via", c.Via}, {"hero", c.Name}, {"key", c.Key}, {"address", c.Address}} {
		if field[1] != "" {
			fields = append(fields, field[0], field[1])
		}
	}
	return fields
}

// SplitArgs breaks a line into arguments at spaces. Text in double quotes stays together as one argument.
func SplitArgs(line string) (args []string) {
	line = strings.NewReplacer("“", `"`, "”", `"`).Replace(line)
	for i, part := range strings.Split(line, `"`) {
		if isQuoted := i%2 == 1; isQuoted {
			args = append(args, part)
		} else {
			args = append(args, strings.Fields(part)...)
		}
	}
	return args
}

func (c *Console) permissions() permit.Checker {
	return permit.Checker{Store: c.Store, AdminKeys: c.AdminKeys}
}

// OtherKeyAdvice is shown to someone whose key is not recognised. The server accepts every key, so ssh always uses the
// first key that its agent offers.
const OtherKeyAdvice = "If ssh has offered another key than the one you meant, add -o IdentitiesOnly=yes beside -i."

// Run checks that the caller is an admin, and then parses, runs and logs one command.
func (c *Console) Run(ctx context.Context, caller Caller, args []string, out io.Writer) error {
	if err := c.checkAdmin(ctx, caller); err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, printedHelp, err := parseCommand(args, out)
	if printedHelp || err != nil {
		return err
	}
	effect := commandEffects[command.Selected().Name]
	if effect == effectAccount {
		if err := c.permissions().Check(ctx, caller.Caller, permit.ChangeAccount); err != nil {
			return err
		}
	}

	in := &invocation{Console: c, ctx: ctx, caller: caller, out: out, afterAudit: func() {}}
	err = command.Run(in)
	defer in.afterAudit()

	line := text.Clean(strings.Join(args, " "))
	fields := append(caller.logFields(), "command", line)
	if err != nil {
		fields = append(fields, "error", err)
	}
	c.Log.Info("admin", fields...)

	failedWithNoChange := err != nil && !in.hasChanged
	if effect == effectRead || failedWithNoChange {
		return err
	}
	if err := c.Store.Audit(c.Lifetime, caller.String(), line); err != nil {
		return fmt.Errorf("that is done, but could not be written to the audit log: %w", err)
	}
	return err
}

func (c *Console) checkAdmin(ctx context.Context, caller Caller) error {
	if c.permissions().Allows(ctx, caller.Caller, permit.Administer) {
		return nil
	}
	c.Log.Warn("admin refused", caller.logFields()...)
	if caller.Key != "" {
		return fmt.Errorf("%w, and your key is %s. %s", permit.ErrNotAdmin, caller.Key, strings.TrimSuffix(OtherKeyAdvice, "."))
	}
	return permit.ErrNotAdmin
}

// parseCommand finds the command that args name. If they ask for help, it prints the help on out and returns no command.
func parseCommand(args []string, out io.Writer) (command *kong.Context, printedHelp bool, err error) {
	parser, err := kong.New(new(Commands),
		kong.Name("admin"),
		kong.Writers(out, out),
		kong.WithHyphenPrefixedParameters(true),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Exit(func(int) { printedHelp = true }), // By default, kong ends the process after it prints help.
	)
	if err != nil {
		return nil, false, err
	}
	command, err = parser.Parse(protectAnnouncement(args))
	if printedHelp {
		return nil, true, nil
	}
	if err != nil {
		return nil, false, fmt.Errorf("%w; add --help to see what is allowed", err)
	}
	return command, false, nil
}

// protectAnnouncement inserts "--" after announce, so that kong does not read the announcement's words as flags.
func protectAnnouncement(args []string) []string {
	if len(args) > 1 && args[0] == "announce" && !slices.Contains([]string{"--", "--help", "-h"}, args[1]) {
		return slices.Concat([]string{"announce", "--"}, args[1:])
	}
	return args
}

func (in *invocation) printf(format string, args ...any) {
	// A write fails only if the caller has gone, and the command has still been carried out.
	_, _ = fmt.Fprintf(in.out, format+"\n", args...)
}

func (in *invocation) printJSON(v any) error { return json.NewEncoder(in.out).Encode(v) }
