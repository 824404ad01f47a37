// Package admin is the operator's commands. One grammar serves the control
// socket, ssh HOST COMMAND and the game, so a command works alike in all three.
package admin

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"reflect"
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

// Commands is the grammar.
type Commands struct {
	Reseed reseedCommand `cmd:"" help:"Replace every shared catacomb."`
	Status statusCommand `cmd:"" help:"Show how the server is doing."`
	Who    whoCommand    `cmd:"" help:"List the heroes who are online."`
	Reload reloadCommand `cmd:"" help:"Read the worlds and the admin keys again."`

	Announce announceCommand `cmd:"" help:"Tell every player something."`
	Kick     kickCommand     `cmd:"" help:"Disconnect a hero."`
	Mute     muteCommand     `cmd:"" help:"Stop a hero from talking."`
	Unmute   unmuteCommand   `cmd:"" help:"Let a hero talk again."`
	Ban      banCommand      `cmd:"" help:"Keep out a name, a key or a range of addresses."`
	Unban    unbanCommand    `cmd:"" help:"Lift a ban."`
	Bans     bansCommand     `cmd:"" help:"List the bans, mutes, allowances, unranked names and blocked words."`
	Allow    allowCommand    `cmd:"" help:"Let a newcomer into a server that is by invitation only."`
	Disallow disallowCommand `cmd:"" help:"Take an allowance back."`
	Audit    auditCommand    `cmd:"" help:"List what admins have done."`

	Reports reportsCommand `cmd:"" help:"List what players have reported."`
	Rename  renameCommand  `cmd:"" help:"Give a lasting hero another name."`
	Erase   eraseCommand   `cmd:"" help:"Erase a hero for good."`
	Unrank  unrankCommand  `cmd:"" help:"Take a name off the boards."`
	Rerank  rerankCommand  `cmd:"" help:"Put a name back on the boards."`
	Block   blockCommand   `cmd:"" help:"Keep a word out of new names."`
	Unblock unblockCommand `cmd:"" help:"Allow a word in names again."`

	Schedule   scheduleCommand   `cmd:"" help:"Set an event: one seed, and one try for everyone."`
	Unschedule unscheduleCommand `cmd:"" help:"Call an event off."`
	Events     eventsCommand     `cmd:"" help:"List the events."`
	Results    resultsCommand    `cmd:"" help:"Print an event's board as CSV."`

	Builder     builderCommand     `cmd:"" help:"Let a lasting hero build realms in the game."`
	Drafts      draftsCommand      `cmd:"" help:"List the realms that are built in the game."`
	Approve     approveCommand     `cmd:"" help:"Publish a realm that waits for approval."`
	Decline     declineCommand     `cmd:"" help:"Refuse a realm that waits for approval."`
	Withdraw    withdrawCommand    `cmd:"" help:"Take a realm that was built in the game off offer."`
	DeleteRealm deleteRealmCommand `cmd:"" name:"delete-realm" help:"Erase a realm that was built in the game."`
	Export      exportCommand      `cmd:"" help:"Write a realm as files."`

	Grant         grantCommand         `cmd:"" help:"Make a lasting hero an admin."`
	Revoke        revokeCommand        `cmd:"" help:"Make an admin a player again."`
	ResetPassword resetPasswordCommand `cmd:"" name:"reset-password" help:"Give a hero a new, random password."`
	Backup        backupCommand        `cmd:"" help:"Copy the database to a file while play goes on."`
	Shutdown      shutdownCommand      `cmd:"" help:"Save everything and stop the server."`
}

// IsCommand reports whether a word, in lower case, names an admin command.
func IsCommand(word string) bool { return commandNames[word] }

// Names returns every command's, in order.
func Names() []string { return slices.Sorted(maps.Keys(commandNames)) }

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
	World     wire.World
	Worlds    *shelf.Shelf
	Start     string // the world in which heroes start, if it is not the catacomb
	Workshop  *build.Workshop
	Store     *store.Store
	Passwords *password.Guard
	Keys      *permit.Keys
	Log       *slog.Logger
	Version   string
	Started   time.Time
	// Lifetime ends when the server stops, and takes countdowns with it.
	Lifetime context.Context
	Stop     func() // ends Lifetime

	makeNudges sync.Once
	nudged     chan struct{} // wakes the Herald
}

// A Caller is whoever gave a command.
type Caller struct {
	permit.Caller
	Via string // socket, ssh or game
	Dir string // against which a relative path is read; empty is the server's own
}

// An invocation is what a command's Run works with.
type invocation struct {
	*Console
	ctx    context.Context
	caller Caller
	out    io.Writer

	acted      bool   // something has changed, so the act is audited even if it then fails
	afterwards func() // runs once the act is in the audit log
}

func (c Caller) String() string { return strings.Join(strings.Fields(c.Via+" "+c.Name+" "+c.Key), " ") }

// logged returns what is known of the caller, as a log line's fields.
func (c Caller) logged() (fields []any) {
	for _, field := range [][2]string{{"via", c.Via}, {"hero", c.Name}, {"key", c.Key}, {"address", c.Address}} {
		if field[1] != "" {
			fields = append(fields, field[0], field[1])
		}
	}
	return fields
}

// Split breaks a line into arguments at spaces, keeping together what is in double quotes.
func Split(line string) (args []string) {
	for i, part := range strings.Split(strings.NewReplacer("“", `"`, "”", `"`).Replace(line), `"`) {
		if i%2 == 1 {
			args = append(args, part)
		} else {
			args = append(args, strings.Fields(part)...)
		}
	}
	return args
}

func (c *Console) judge() permit.Judge { return permit.Judge{Store: c.Store, AdminKeys: c.Keys} }

// OtherKeyAdvice is for someone who is not recognised by their key. Every key is
// let in, so ssh never gets past the first that its agent offers.
const OtherKeyAdvice = "If ssh has offered another key than the one you meant, add -o IdentitiesOnly=yes beside -i."

// changesAccounts reports whether a command lets someone in as another hero or as an admin, or erases anything for good.
func changesAccounts(command any) bool {
	switch command.(type) {
	case grantCommand, resetPasswordCommand, eraseCommand, deleteRealmCommand:
		return true
	}
	return false
}

// Run checks that the caller is an admin, then parses and runs one command.
func (c *Console) Run(ctx context.Context, caller Caller, args []string, out io.Writer) error {
	if !c.judge().Allows(ctx, caller.Caller, permit.Administer) {
		c.Log.Warn("admin refused", caller.logged()...)
		if caller.Key != "" {
			return fmt.Errorf("%w, and your key is %s. %s", permit.ErrNotAdmin, caller.Key, strings.TrimSuffix(OtherKeyAdvice, "."))
		}
		return permit.ErrNotAdmin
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
	command, err := parser.Parse(verbatim(args))
	if helped {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%w; add --help to see what is allowed", err)
	}
	if changesAccounts(command.Selected().Target.Interface()) {
		if err := c.judge().Check(ctx, caller.Caller, permit.ChangeAccount); err != nil {
			return err
		}
	}
	in := &invocation{Console: c, ctx: ctx, caller: caller, out: out, afterwards: func() {}}
	err = command.Run(in)
	defer in.afterwards()
	line := text.Clean(strings.Join(args, " "))
	fields := append(caller.logged(), "command", line)
	if err != nil {
		fields = append(fields, "error", err)
	}
	c.Log.Info("admin", fields...)
	if _, onlyReads := command.Selected().Target.Interface().(reader); err != nil && !in.acted || onlyReads {
		return err
	}
	if err := c.Store.Audit(c.Lifetime, caller.String(), line); err != nil {
		return fmt.Errorf("that is done, but could not be written to the audit log: %w", err)
	}
	return err
}

// verbatim keeps the words of an announcement from being taken for flags.
func verbatim(args []string) []string {
	if len(args) > 1 && args[0] == "announce" && !slices.Contains([]string{"--", "--help", "-h"}, args[1]) {
		return slices.Concat([]string{"announce", "--"}, args[1:])
	}
	return args
}

func (in *invocation) printf(format string, args ...any) {
	_, _ = fmt.Fprintf(in.out, format+"\n", args...) // the act stands even if its caller has gone
}

func (in *invocation) printJSON(v any) error { return json.NewEncoder(in.out).Encode(v) }
