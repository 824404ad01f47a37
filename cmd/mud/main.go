// Mud is the Catacomb server, and the tools that go with it.
//
// The kong library builds the command line from the commandLine struct below. Each field is a subcommand, which has a
// file of its own and a Run method. Plain mud runs serveCommand, which calls server.Run: read on from there.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/wording"
	"catacomb/internal/text"
)

const description = `Catacomb: a dungeon that friends explore together over SSH, telnet or a browser.

Example: run mud, then in another window: ssh -p 2222 localhost`

// commandLine is the table of subcommands. Kong takes the name of a subcommand or a flag from the name of its Go
// field, unless a name tag gives another. It also calls the methods Help and Validate of a subcommand that has them.
type commandLine struct {
	Serve      serveCommand      `cmd:"" default:"withargs" help:"Run the server. This is what plain mud does."`
	Admin      adminCommand      `cmd:"" help:"Give the running server a command."`
	Play       playCommand       `cmd:"" help:"Play alone in this terminal, with no server."`
	New        newCommand        `cmd:"" help:"Start a realm of your own, or its rules or language."`
	Import     importCommand     `cmd:"" help:"Write a CircleMUD, tbaMUD, Merc or ROM world as realm files."`
	Check      checkCommand      `cmd:"" help:"Check a realm, a classic world or a rooms file, and say what to fix."`
	Wording    wordingCommand    `cmd:"" help:"List the phrases that a realm can reword, with their keys."`
	Map        mapCommand        `cmd:"" help:"Draw a catacomb's layout, or a world's rooms."`
	Replay     replayCommand     `cmd:"" help:"Print a finished run again."`
	Restore    restoreCommand    `cmd:"" help:"Put a backup in the place of a stopped server's database."`
	Migrate    migrateCommand    `cmd:"" help:"Move a data directory into PostgreSQL, for several machines."`
	Completion completionCommand `cmd:"" help:"Print the script that completes mud's commands in a shell."`
	Version    versionCommand    `cmd:"" help:"Print the version."`

	config configFile
}

// These are the exit statuses of a command that fails, and of a command line that cannot be parsed.
const (
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	ctx := contextUntilSignal()

	var cli commandLine
	parser := kong.Must(&cli,
		kong.Name("mud"),
		kong.Description(description),
		kong.Vars{"data": defaultDataDir()},
		kong.Vars{"rulesets": strings.Join(rules.Bases, ","), "languages": strings.Join(wording.Languages(), ",")},
		kong.BindTo(ctx, (*context.Context)(nil)), // Kong passes ctx to each Run method that takes a context.
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.WithHyphenPrefixedParameters(true),
	)
	exitIfCompleting(parser)
	unsetEmptyVariables()
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		exit(exitUsage, fmt.Errorf("%w; see `%s --help`", cli.config.addLocation(err), parsedCommandPath(err)))
	}

	// An admin command runs inside the server, so this process only sends it there.
	if strings.HasPrefix(command.Command(), "admin ") {
		err = cli.Admin.send(ctx)
	} else {
		err = command.Run()
	}
	if err != nil {
		exit(exitFailure, cli.config.addLocation(err))
	}
}

// contextUntilSignal returns a context that ends when the process is asked to stop.
// A second signal ends the process at once.
func contextUntilSignal() context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	// Under nohup, SIGHUP is ignored, and it must stay ignored.
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stopCatching := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stopCatching)
	return ctx
}

// BeforeReset is called by kong before it reads the environment. It unsets the variable of each flag that is on the
// command line, so that a bad value in an overridden variable cannot stop the command.
func (*commandLine) BeforeReset(command *kong.Context) error {
	for _, given := range command.Path {
		if given.Flag == nil {
			continue
		}
		for _, name := range given.Flag.Envs {
			_ = os.Unsetenv(name) // Unsetenv fails only for an invalid name.
		}
	}
	return nil
}

// BeforeResolve is called by kong once it knows the subcommand. It loads the configuration file.
func (c *commandLine) BeforeResolve(command *kong.Context) error { return c.config.load(command) }

// unsetEmptyVariables makes an empty variable, such as MUD_SIZE=, mean the same as one that is not set.
func unsetEmptyVariables() {
	for _, pair := range os.Environ() {
		name, value, _ := strings.Cut(pair, "=")
		if value == "" && strings.HasPrefix(name, "MUD_") {
			_ = os.Unsetenv(name) // Unsetenv fails only for an invalid name.
		}
	}
}

// parsedCommandPath returns as much of the command as kong understood before it failed, such as "mud admin ban".
func parsedCommandPath(err error) string {
	parseErr, ok := errors.AsType[*kong.ParseError](err)
	if !ok || parseErr.Context == nil || parseErr.Context.Selected() == nil {
		return "mud"
	}
	return parseErr.Context.Selected().FullPath()
}

// exit prints an error and ends the process.
func exit(status int, err error) {
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(os.Stderr, "mud:", text.Clean(line))
	}
	os.Exit(status)
}
