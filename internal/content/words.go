package content

import "slices"

// basicCommands keep their meaning in every world, so that no exit or script can trap a player or read their secrets.
// They are the ways out, help, talk, and the commands for a player's account.
var basicCommands = []string{
	"go", "look", "help", "recall", "stop", "play", "restart", "quit",
	"say", "emote", "tell", "reply", "shout", "who", "ignore",
	"password", "login", "keys", "settings", "delete",
}

// IsBasicCommand reports whether a word always means the server's command, even where a world has an exit or a verb of that name.
func IsBasicCommand(word string) bool { return slices.Contains(basicCommands, word) }
