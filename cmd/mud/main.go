// Mud is the Catacomb server, and the tools that go with it.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"catacomb/internal/text"
)

type commandLine struct {
	Serve      serveCommand      `cmd:"" default:"withargs" help:"Run the server. This is what plain mud does."`
	Admin      adminCommand      `cmd:"" help:"Give the running server a command."`
	Play       playCommand       `cmd:"" help:"Play alone in this terminal, with no server."`
	New        newCommand        `cmd:"" help:"Start a realm of your own."`
	Import     importCommand     `cmd:"" help:"Write a CircleMUD, tbaMUD, Merc or ROM world as realm files."`
	Check      checkCommand      `cmd:"" help:"Check a realm, a classic world or a rooms file, and say what to fix."`
	Map        mapCommand        `cmd:"" help:"Draw a catacomb's layout, or a world's rooms."`
	Replay     replayCommand     `cmd:"" help:"Print a finished run again."`
	Migrate    migrateCommand    `cmd:"" help:"Move a data directory into PostgreSQL, for several machines."`
	Completion completionCommand `cmd:"" help:"Print the script that completes mud's commands in a shell."`
	Version    versionCommand    `cmd:"" help:"Print the version."`

	config configFile
}

// BeforeReset is kong's hook, for before it reads the environment. A variable
// that a flag outranks is not read, and so cannot stop the command.
func (*commandLine) BeforeReset(command *kong.Context) error {
	for _, given := range command.Path {
		if given.Flag != nil {
			for _, name := range given.Flag.Envs {
				_ = os.Unsetenv(name) // the name is a valid one
			}
		}
	}
	return nil
}

// BeforeResolve is kong's hook, for once the command is known.
func (c *commandLine) BeforeResolve(command *kong.Context) error { return c.config.load(command) }

const description = `Catacomb: a dungeon that friends explore together over SSH, telnet or a browser.

Example: run mud, then in another window: ssh -p 2222 localhost`

func main() {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	context.AfterFunc(ctx, stop) // so that a second signal ends the process at once

	var cli commandLine
	parser := kong.Must(&cli,
		kong.Name("mud"),
		kong.Description(description),
		kong.Vars{"data": defaultDataDir()},
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.WithHyphenPrefixedParameters(true),
	)
	completeLine(parser)
	forgetEmptyVariables()
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		fail(2, fmt.Errorf("%w; see `%s --help`", cli.config.blame(err), commandPath(err)))
	}
	if strings.HasPrefix(command.Command(), "admin ") {
		err = cli.Admin.send(ctx)
	} else {
		err = command.Run()
	}
	if err != nil {
		fail(1, cli.config.blame(err))
	}
}

// commandPath returns as much of the command as was understood.
func commandPath(err error) string {
	var parse *kong.ParseError
	if errors.As(err, &parse) && parse.Context != nil && parse.Context.Selected() != nil {
		return parse.Context.Selected().FullPath()
	}
	return "mud"
}

func fail(status int, err error) {
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(os.Stderr, "mud:", text.Clean(line))
	}
	os.Exit(status)
}

// defaultDataDir is the folder that each system sets aside for a user's data.
func defaultDataDir() string {
	base := os.Getenv("XDG_DATA_HOME")
	if !filepath.IsAbs(base) {
		home, _ := os.UserHomeDir() // without one, the path is relative to here
		switch runtime.GOOS {
		case "windows":
			base = os.Getenv("LOCALAPPDATA")
		case "darwin":
			base = filepath.Join(home, "Library", "Application Support")
		default:
			base = filepath.Join(home, ".local", "share")
		}
	}
	return filepath.Join(base, "catacomb")
}
