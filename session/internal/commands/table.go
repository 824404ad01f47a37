package commands

import (
	"catacomb/internal/build/olc"
	"catacomb/session/internal/account"
	"catacomb/session/internal/boards"
	"catacomb/session/internal/building"
	"catacomb/session/internal/chat"
	"catacomb/session/internal/lobby"
	"catacomb/session/internal/shop"
)

// sessionCommands is the table of the commands that work in every game. A game's own verbs are in that game's package.
// The order matters, because an abbreviation means the first command that starts with it.
//
// The table is a function because help reads it, and Go does not allow a variable to refer to itself.
func sessionCommands() []Command {
	return []Command{
		{
			Name: "again", group: "Games", run: onLobby((*lobby.Lobby).Again),
			ownsNextLines: true, restartsRun: true, campButton: "Again",
			help: "Starts another run of the last kind of game you played.",
		},
		{
			Name: "play", args: "[GAME]", group: "Games", run: onLobby((*lobby.Lobby).Play),
			ownsNextLines: true, listsWhenAlone: true, complete: gameNames, gameButton: "Games", campButton: "Other games",
			help: "Lists the games, or starts one. You forfeit the gold you carry.",
		},
		{
			Name: "restart", group: "Games", run: onLobby((*lobby.Lobby).Restart),
			needs: needsAdventure, ownsNextLines: true, restartsRun: true,
			help: "Starts this adventure again, with its objects back in their places.",
		},
		{
			Name: "camp", group: "Games", run: onLobby((*lobby.Lobby).Camp),
			needs: needsServer, ownsNextLines: true, unlisted: true, restartsRun: true,
			help: "Goes to the camp, where banked gold is spent. You forfeit the gold you carry.",
		},
		{
			Name: "build", args: "[NAME]", group: "Games", run: onBuilder((*building.Builder).Build),
			needs: needsServer, ownsNextLines: true, listsWhenAlone: true,
			help: olc.Guide,
		},

		{
			Name: "who", args: "[PAGE]", group: "Friends", run: onChat((*chat.Chat).Who),
			campButton: "Who",
			help:       "Lists the heroes who are online, and where.",
		},
		{
			Name: "invite", args: "NAME", group: "Friends", run: onChat((*chat.Chat).Invite),
			complete: onlineNames,
			help:     "Asks a friend into your game. A private game admits only those its owner invites.",
		},
		{
			Name: "join", args: "NAME", group: "Friends", run: onLobby((*lobby.Lobby).Join),
			ownsNextLines: true, complete: onlineNames,
			help: "Starts a run in a friend's game. You forfeit the gold you carry.",
		},
		{
			Name: "ignore", args: "[NAME]", group: "Friends", run: onChat((*chat.Chat).Ignore),
			complete: onlineNames,
			help:     "Hides a hero's talk from you, or shows it again. Alone, it lists those you ignore.",
		},
		{
			Name: "watch", args: "NAME", group: "Friends", run: onLobby((*lobby.Lobby).Watch),
			needs: needsServer, ownsNextLines: true, complete: onlineNames,
			help: "Goes to the camp and follows a hero's run from there, until you type stop.",
		},
		{
			Name: "afk", args: "[TEXT]", group: "Friends", run: onChat((*chat.Chat).AFK),
			unlisted: true, freeText: true,
			help: "Marks you as away from the keyboard, with a note for those who tell you something, until your next command.",
		},
		{
			Name: "finger", alias: "whois", args: "[NAME]", group: "Friends", run: onChat((*chat.Chat).Finger),
			needs: needsServer, unlisted: true, complete: onlineNames,
			help: "Says who a hero is, and where if they are online.",
		},
		{
			Name: "report", args: "TEXT", group: "Friends", run: (*Runner).report,
			needs: needsServer, unlisted: true, freeText: true,
			help: "Tells the admins of a hero who is spoiling the game, or of anything else that is wrong.",
		},

		{
			Name: "score", args: "[NAME]", group: "Hero", run: onBoards((*boards.Boards).Score),
			campButton: "Score",
			help:       "Shows the gold you have banked, and your record; or another hero's.",
		},
		{
			Name: "password", group: "Hero", run: onAccount((*account.Account).SetPassword),
			needs: needsServer, ownsNextLines: true, asksPassword: true,
			help: "Keeps this hero for good, and lets it in by any client. It also changes a password.",
		},
		{
			Name: "keys", args: "[add|remove N]", group: "Hero", run: onAccount((*account.Account).Keys),
			needs: needsServer, guestRefusal: "server_guest_has_no_keys",
			help: "Lists the SSH keys that log in as you, links this connection's, or removes one.",
		},
		{
			Name: "settings", group: "Hero", run: onAccount((*account.Account).Settings),
			complete: settingNames,
			help:     "Lists your settings. settings NAME VALUE changes one, and a lasting hero keeps it.",
		},
		{
			Name: "login", group: "Hero", run: (*Runner).login,
			needs: needsServer, ownsNextLines: true, asksPassword: true,
			help: "Puts this hero away and asks for a name again, to start or log in to another.",
		},
		{
			Name: "delete", group: "Hero", run: onAccount((*account.Account).Delete),
			needs: needsServer, ownsNextLines: true,
			help: "Erases this hero for good, with their gold and runs. It asks first.",
		},
		{
			Name: "buy", args: "[THING]", group: "Hero", run: onShop((*shop.Shop).Buy),
			needs: needsServer | needsCamp, complete: wareNames, campButton: "Buy",
			help: "Lists what banked gold buys at the camp, or buys it: callings, relics to find, and titles.",
		},

		{
			Name: "top", args: "[BOARD]", group: "Records", run: on((*Runner).top),
			needs: needsServer, complete: boardNames,
			help: "Shows the leaders on every board, or on one: daily, week, depth, gold, a size or a difficulty.\n" +
				"  Your own line is shown wherever it is. top week 2 is a second page, and top daily yesterday or a date is a past one.\n" +
				"  In a realm it shows that realm's boards, and top server shows the others.",
		},
		{
			Name: "replay", args: "RUN", group: "Records", run: onBoards((*boards.Boards).Replay),
			needs: needsServer,
			help:  "Plays a finished run again, as its hero saw it. Type anything to skip to the end.",
		},
		{
			Name: "history", args: "[NAME]", group: "Records", run: onBoards((*boards.Boards).History),
			needs: needsServer,
			help:  "Lists your latest runs, or another hero's.",
		},
		{
			Name: "card", group: "Records", run: onBoards((*boards.Boards).Card),
			needs: needsServer,
			help:  "Shows the card of your last ranked daily again.",
		},
		{
			Name: "news", alias: "motd", group: "Records", run: onBoards((*boards.Boards).News),
			needs: needsServer, unlisted: true, campButton: "News",
			help: "Shows the message of the day, what is due, and what other heroes have lately done.",
		},
		{
			Name: "event", args: "[NUMBER]", group: "Records", run: onBoards((*boards.Boards).Event),
			needs: needsServer, unlisted: true,
			help: "Shows when the current event is, and its board. While it is open, play event is your one try.",
		},

		{
			Name: "tell", args: "NAME TEXT", group: "Talk", run: on((*Runner).tell),
			freeText: true, complete: onlineNames,
			help: "Speaks to one hero, wherever they are. For a lasting hero who is not online, it waits.",
		},
		{
			Name: "reply", args: "TEXT", group: "Talk", run: onChat((*chat.Chat).Reply),
			freeText: true,
			help:     "Answers the last hero who told you something.",
		},
		{
			Name: "shout", args: "TEXT", group: "Talk", run: onChat((*chat.Chat).Shout),
			freeText: true,
			help:     "Speaks to everyone on the server.",
		},
		{
			Name: "chat", alias: "gossip", args: "[TEXT]", group: "Talk", run: onChat((*chat.Chat).Channel),
			needs: needsServer, freeText: true,
			help: "Speaks on the channel that the whole server shares. Alone, it shows the last 20 lines. " +
				"chat off leaves it, and chat on comes back.",
		},
		{
			Name: "mail", args: "[NAME TEXT]", group: "Talk", run: onChat((*chat.Chat).Mail),
			needs: needsServer, freeText: true,
			help: "Writes to a lasting hero. Alone, it shows your letters, and mail delete NUMBER erases one.",
		},
		{
			Name: "socials", group: "Talk", run: (*Runner).listSocials,
			unlisted: true,
			help:     "Lists the gestures, such as smile and bow. Each is typed alone, or with the name of someone in your room.",
		},

		{
			Name: "stop", group: "Move", run: (*Runner).stop,
			clearsQueue: true,
			help:        "Forgets the commands that wait for a fight to end, and ends auto. Ctrl-C does the same.",
		},

		{
			Name: "help", args: "[TOPIC]", group: "Other", run: on((*Runner).Help),
			complete: helpSubjects,
			help:     "Explains a command or a topic.",
		},
		{
			Name: "quit", group: "Other", run: (*Runner).quit,
			ownsNextLines: true,
			help:          "Leaves, once any fight is over. Ctrl-D does the same.",
		},
		{
			Name: "cancel", group: "Other", run: (*Runner).stop,
			clearsQueue: true,
			help:        "Leaves a question unanswered, as Esc does. With none open, it is stop.",
		},
		{
			Name: "alias", args: "[NAME TEXT]", group: "Other", run: onAccount((*account.Account).Alias),
			unlisted: true, freeText: true,
			help: "Makes a word stand for commands: alias hi smile $1;say Hello, $1! " +
				"$1 to $9 are the words after it, and $* is all of them.\n" +
				"  With no $, they go on the end. Alone, it lists yours. A lasting hero keeps them.",
		},
		{
			Name: "unalias", args: "NAME", group: "Other", run: onAccount((*account.Account).Unalias),
			unlisted: true,
			help:     "Removes an alias.",
		},
		{
			Name: "time", alias: "date", group: "Other", run: onBoards((*boards.Boards).Time),
			unlisted: true,
			help:     "Shows the server's time, and how long it is until the next dailies and any event.",
		},
		{
			Name: "commands", group: "Other", run: (*Runner).listCommands,
			help: "Lists every command that works here.",
		},

		{
			Name: "check", group: "Talk", run: onChat((*chat.Chat).CheckMail),
			needs: needsServer | needsPost, unlisted: true,
			help: "Asks a postmaster whether you have new letters.",
		},
		{
			Name: "receive", group: "Talk", run: onChat((*chat.Chat).ReceiveMail),
			needs: needsServer | needsPost, unlisted: true,
			help: "Has a postmaster show you your letters. mail does the same anywhere.",
		},
		{
			Name: "rent", group: "Other", run: (*Runner).rent,
			needs: needsInn, unlisted: true, ownsNextLines: true,
			help: "Takes a room at an inn, and leaves the game as quit does. It is free.",
		},
	}
}

// draftCommands returns the builder's commands, which exist only in a draft.
func draftCommands() []Command {
	var all []Command
	for _, c := range olc.Commands {
		all = append(all, Command{
			Name: c.Name, args: c.Args, group: "Build", help: c.Help,
			run:   func(r *Runner, call Call) error { return r.Builder.Edit(c, call.Args) },
			needs: needsServer, editsDraft: true, ownsNextLines: true,
		})
	}
	return all
}
