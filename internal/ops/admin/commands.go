package admin

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Commands is the table of admin commands. The kong library builds the parser and the help from it.
//
// A command's name is its field's name in lower case, unless a name tag gives another. The field's type holds the
// command's arguments and flags, and has its Run method. The effect tag is one of the effect constants below.
type Commands struct {
	Reseed reseedCommand `cmd:"" effect:"change" help:"Replace every shared catacomb."`
	Status statusCommand `cmd:"" effect:"read" help:"Show how the server is doing."`
	Who    whoCommand    `cmd:"" effect:"read" help:"List the heroes who are online."`
	Reload reloadCommand `cmd:"" effect:"change" help:"Read the worlds and the admin keys again."`

	Announce announceCommand `cmd:"" effect:"change" help:"Tell every player something."`
	Kick     kickCommand     `cmd:"" effect:"change" help:"Disconnect a hero."`
	Mute     muteCommand     `cmd:"" effect:"change" help:"Stop a hero from talking."`
	Unmute   unmuteCommand   `cmd:"" effect:"change" help:"Let a hero talk again."`
	Ban      banCommand      `cmd:"" effect:"change" help:"Keep out a name, a key or a range of addresses."`
	Unban    unbanCommand    `cmd:"" effect:"change" help:"Lift a ban."`
	Bans     bansCommand     `cmd:"" effect:"read" help:"List the bans, mutes, allowances, unranked names and blocked words."`
	Allow    allowCommand    `cmd:"" effect:"change" help:"Let a newcomer into a server that is by invitation only."`
	Disallow disallowCommand `cmd:"" effect:"change" help:"Take an allowance back."`
	Audit    auditCommand    `cmd:"" effect:"read" help:"List what admins have done."`

	Reports reportsCommand `cmd:"" effect:"read" help:"List what players have reported."`
	Unpost  unpostCommand  `cmd:"" effect:"change" help:"Remove a note from a realm's board."`
	Rename  renameCommand  `cmd:"" effect:"change" help:"Give a lasting hero another name."`
	Erase   eraseCommand   `cmd:"" effect:"account" help:"Erase a hero for good."`
	Unrank  unrankCommand  `cmd:"" effect:"change" help:"Take a name off the boards."`
	Rerank  rerankCommand  `cmd:"" effect:"change" help:"Put a name back on the boards."`
	Block   blockCommand   `cmd:"" effect:"change" help:"Keep a word out of new names, titles and notes."`
	Unblock unblockCommand `cmd:"" effect:"change" help:"Allow a word in names again."`

	Character characterCommand `cmd:"" effect:"read" help:"Show a hero's character in a realm, or its history."`
	Rollback  rollbackCommand  `cmd:"" effect:"change" help:"Put a character back to an earlier time."`

	Schedule   scheduleCommand   `cmd:"" effect:"change" help:"Set an event: one seed, and one try for everyone."`
	Unschedule unscheduleCommand `cmd:"" effect:"change" help:"Call an event off."`
	Events     eventsCommand     `cmd:"" effect:"read" help:"List the events."`
	Results    resultsCommand    `cmd:"" effect:"read" help:"Print an event's board as CSV."`

	Builder     builderCommand     `cmd:"" effect:"change" help:"Let a lasting hero build realms in the game."`
	Adopt       adoptCommand       `cmd:"" effect:"change" help:"Move a world from its folder into the game, to be built there."`
	Drafts      draftsCommand      `cmd:"" effect:"read" help:"List the realms that are built in the game."`
	Approve     approveCommand     `cmd:"" effect:"change" help:"Publish a realm that waits for approval."`
	Decline     declineCommand     `cmd:"" effect:"change" help:"Refuse a realm that waits for approval."`
	Withdraw    withdrawCommand    `cmd:"" effect:"change" help:"Take a realm that was built in the game off offer."`
	DeleteRealm deleteRealmCommand `cmd:"" effect:"account" name:"delete-realm" help:"Erase a realm that was built in the game."`
	Export      exportCommand      `cmd:"" effect:"change" help:"Write a realm as files."`

	Grant         grantCommand         `cmd:"" effect:"account" help:"Make a lasting hero an admin."`
	Revoke        revokeCommand        `cmd:"" effect:"change" help:"Make an admin a player again."`
	ResetPassword resetPasswordCommand `cmd:"" effect:"account" name:"reset-password" help:"Give a hero a new, random password."`
	Backup        backupCommand        `cmd:"" effect:"change" help:"Copy the database to a file while play goes on."`
	Restart       restartCommand       `cmd:"" effect:"change" help:"Start the binary and the configuration afresh, and disconnect nobody."`
	Shutdown      shutdownCommand      `cmd:"" effect:"change" help:"Save everything and stop the server."`
}

// These are the values of the effect tag. Console.Run is the only function that acts on them.
const (
	// effectRead marks a command that changes nothing. It is left out of the audit log.
	effectRead = "read"
	// effectChange marks a command that is written to the audit log.
	effectChange = "change"
	// effectAccount marks a command that lets someone log in as another hero or as an admin, or that erases something
	// for good. It is audited, and a caller who has shown only a browser's ticket must first give their password.
	effectAccount = "account"
)

// IsCommand reports whether a word, in lower case, names an admin command.
func IsCommand(word string) bool {
	_, found := commandEffects[word]
	return found
}

// CommandNames returns the name of every command, in alphabetical order.
func CommandNames() []string { return slices.Sorted(maps.Keys(commandEffects)) }

// commandEffects maps the name of each command to its effect tag.
var commandEffects = readCommandEffects()

func readCommandEffects() map[string]string {
	effects := make(map[string]string)
	for field := range reflect.TypeFor[Commands]().Fields() {
		name := cmp.Or(field.Tag.Get("name"), strings.ToLower(field.Name))
		effects[name] = field.Tag.Get("effect")
	}
	return effects
}
