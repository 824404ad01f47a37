package session

import (
	"slices"
	"strings"

	"catacomb/internal/build/desk"
	"catacomb/internal/game"
	"catacomb/internal/store"
)

// A command is one word that a player can start a line with: a game's verb, or
// one of the session's own.
type command struct {
	name, args string
	also       string // another whole word for one of the session's
	group      string // its row in help
	help       string
	claim      int // its place among the established

	verb   *game.Verb
	isExit bool // the word itself is the way to go

	run                 handler
	completes           func(*session) []string // what Tab offers for its first argument
	button, lobbyButton string                  // its labels, in a game and between games

	startsAnew    bool // starts a game or asks a question, so the lines after it are for that
	listsAlone    bool // but with no argument it only lists
	stops         bool // clears what waits ahead of it
	secretFollows bool // and one of them may be a password
	wipesProgress bool // so where an ending restarts, it must be typed in full
	restarts      bool // exists only there
	inLobby       bool // exists only between runs
	inDraft       bool // exists only in one, where no exit outranks it
	verbatim      bool // takes a player's own words, in which a semicolon is only that
	unlisted      bool // in the overview of help, and last in its claim to an abbreviation, which takes three letters
	stored        bool // needs a server's database
}

func (c *command) usage() string { return strings.TrimSpace(c.name + " " + c.args) }

func (c *command) isAlso(word string) bool {
	return c.also == word && word != "" || c.verb != nil && slices.Contains(c.verb.Aliases, word)
}

// takesAll reports whether the whole rest of a line is the command's.
func (c *command) takesAll() bool {
	return c.verbatim || c.inDraft || c.verb != nil && c.verb.Takes == game.Speech && !c.verb.Hidden
}

// isMove reports whether the command makes sense only in the run that it was typed in.
func (c *command) isMove() bool { return c.isExit || c.verb != nil && c.verb.When != game.Anytime }

// overtakes reports whether the command may go ahead of lines that wait.
func (c *command) overtakes(rest string) bool {
	if c.verb != nil {
		return c.verb.When != game.AfterFight && !c.isExit
	}
	return c == &adminLine || c.listsAlone && rest == "" || !c.startsAnew && c.name != ""
}

// input is what a zone is sent for a verb.
func (c *command) input(argument string) game.Input {
	switch {
	case c.isExit:
		return game.Input{Kind: game.Go, Text: argument}
	case c.verb == nil:
		return game.Input{}
	case c.verb.Takes == game.Way && c.args == "":
		return game.Input{Kind: game.Go, Text: c.name}
	}
	return game.Input{Kind: game.InputKind(c.name), Text: argument}
}

type handler func(s *session, rest string) error

func inChat(f func(*chat, string) error) handler {
	return func(s *session, rest string) error { return f(&s.chat, rest) }
}

func inLobby(f func(*lobby, string) error) handler {
	return func(s *session, rest string) error { return f(&s.lobby, rest) }
}

func inAccount(f func(account, string) error) handler {
	return func(s *session, rest string) error { return f(account{&s.avatar}, rest) }
}

func inArchive(f func(archive, string) error) handler {
	return func(s *session, rest string) error { return f(archive{&s.avatar}, rest) }
}

// Lines that start with no command's name are one of these, or an exit.
var (
	blankLine = command{run: func(*session, string) error { return nil }}
	adminLine = command{verbatim: true, startsAnew: true, run: func(s *session, line string) error { return administer(&s.avatar, line) }}
)

// sessionCommands work in every game. A game's own verbs are in its package.
var sessionCommands []command

// The table is filled in init because help and completion read it.
func init() {
	online := func(s *session) []string { return s.chat.onlineNames() }
	sessionCommands = []command{
		{name: "tell", args: "NAME TEXT", group: "Talk", run: inChat((*chat).tell), verbatim: true, completes: online,
			help: "Speaks to one hero, wherever they are. For a lasting hero who is not online, it waits."},
		{name: "reply", args: "TEXT", group: "Talk", run: inChat((*chat).answerTell), verbatim: true,
			help: "Answers the last hero who told you something."},
		{name: "shout", args: "TEXT", group: "Talk", run: inChat((*chat).shout), verbatim: true,
			help: "Speaks to everyone on the server."},

		{name: "again", group: "Games", run: inLobby((*lobby).again), startsAnew: true, wipesProgress: true, lobbyButton: "Again",
			help: "Starts another run of the last kind of game you played."},
		{name: "play", args: "[GAME]", group: "Games", run: inLobby((*lobby).play), startsAnew: true, listsAlone: true, button: "Games", lobbyButton: "Other games",
			completes: func(s *session) []string { return s.lobby.gameNames() },
			help:      "Lists the games, or starts one. You forfeit the gold you carry."},
		{name: "restart", group: "Games", run: inLobby((*lobby).restart), startsAnew: true, wipesProgress: true, restarts: true,
			help: "Starts this adventure again, with its objects back in their places."},

		{name: "build", args: "[NAME]", group: "Games", run: func(s *session, rest string) error { return s.builder.build(rest, s.chat.speaker()) },
			stored: true, startsAnew: true, listsAlone: true, help: desk.Guide},

		{name: "who", args: "[PAGE]", group: "Friends", run: inChat((*chat).who), lobbyButton: "Who",
			help: "Lists the heroes who are online, and where."},
		{name: "invite", args: "NAME", group: "Friends", run: inChat((*chat).invite), completes: online,
			help: "Asks a friend into your game. A private game admits only those its owner invites."},
		{name: "join", args: "NAME", group: "Friends", run: inLobby((*lobby).join), startsAnew: true, completes: online,
			help: "Starts a run in a friend's game. You forfeit the gold you carry."},
		{name: "ignore", args: "[NAME]", group: "Friends", run: inChat((*chat).ignore), completes: online,
			help: "Hides a hero's talk from you, or shows it again. Alone, it lists those you ignore."},
		{name: "watch", args: "NAME", group: "Friends", run: inLobby((*lobby).watch), stored: true, startsAnew: true, completes: online,
			help: "Goes to the camp and follows a hero's run from there, until you type stop."},

		{name: "score", args: "[NAME]", group: "Hero", run: inArchive(archive.score), lobbyButton: "Score",
			help: "Shows the gold you have banked, and your record; or another hero's."},
		{name: "buy", args: "[THING]", group: "Hero", run: inAccount(account.buy), stored: true, inLobby: true, lobbyButton: "Buy",
			completes: func(*session) []string { return wareNames() },
			help:      "Lists what banked gold buys at the camp, or buys it: callings, relics to find, and titles."},
		{name: "password", group: "Hero", run: inAccount(account.setPassword), stored: true, startsAnew: true, secretFollows: true,
			help: "Keeps this hero for good, and lets it in by any client. It also changes a password."},
		{name: "keys", args: "[add|remove N]", group: "Hero", run: inAccount(account.keys), stored: true,
			help: "Lists the SSH keys that log in as you, links this connection's, or removes one."},
		{name: "settings", group: "Hero", run: inAccount(account.changeSetting), completes: func(*session) []string { return settingNames() },
			help: "Lists your settings. settings NAME VALUE changes one, and a lasting hero keeps it."},
		{name: "login", group: "Hero", run: inLobby((*lobby).anotherHero), stored: true, startsAnew: true, secretFollows: true,
			help: "Puts this hero away and asks for a name again, to start or log in to another."},
		{name: "delete", group: "Hero", run: inAccount(account.deleteHero), stored: true, startsAnew: true,
			help: "Erases this hero for good, with their gold and runs. It asks first."},

		{name: "top", args: "[BOARD]", group: "Records", run: inArchive(archive.top), stored: true,
			completes: func(*session) []string { return store.BoardNames() },
			help: "Shows the leaders on every board, or on one: daily, week, depth, gold, a size or a difficulty.\n" +
				"  Your own line is shown wherever it is. top week 2 is a second page, and top daily yesterday or a date is a past one."},
		{name: "replay", args: "RUN", group: "Records", run: inArchive(archive.replay), stored: true,
			help: "Plays a finished run again, as its hero saw it. Type anything to skip to the end."},
		{name: "history", args: "[NAME]", group: "Records", run: inArchive(archive.history), stored: true,
			help: "Lists your latest runs, or another hero's."},
		{name: "card", group: "Records", run: inArchive(archive.card), stored: true,
			help: "Shows the card of your last ranked daily again."},

		{name: "stop", group: "Move", run: func(s *session, _ string) error { return s.schedule.stop() }, stops: true,
			help: "Forgets the commands that wait for a fight to end, and ends auto. Ctrl-C does the same."},
		{name: "help", args: "[TOPIC]", group: "Other", run: func(s *session, topic string) error { return s.guide().help(topic) },
			completes: func(s *session) []string { return s.guide().subjects() },
			help:      "Explains a command or a topic."},
		{name: "cancel", group: "Other", run: func(s *session, _ string) error { return s.schedule.stop() }, stops: true,
			help: "Leaves a question unanswered, as Esc does. With none open, it is stop."},
		{name: "quit", group: "Other", run: inLobby((*lobby).quit), startsAnew: true,
			help: "Leaves, once any fight is over. Ctrl-D does the same."},

		{name: "chat", also: "gossip", args: "[TEXT]", group: "Talk", run: inChat((*chat).channel), stored: true, verbatim: true,
			help: "Speaks on the channel that the whole server shares. Alone, it shows the last 20 lines. chat off leaves it, and chat on comes back."},
		{name: "mail", args: "[NAME TEXT]", group: "Talk", run: inChat((*chat).mail), stored: true, verbatim: true,
			help: "Writes to a lasting hero. Alone, it shows your letters, and mail delete NUMBER erases one."},
		{name: "commands", group: "Other", run: func(s *session, _ string) error { return s.guide().commands() },
			help: "Lists every command that works here."},
		{name: "socials", group: "Talk", run: func(s *session, _ string) error { return s.guide().socials() }, unlisted: true,
			help: "Lists the gestures, such as smile and bow. Each is typed alone, or with the name of someone in your room."},
		{name: "alias", args: "[NAME TEXT]", group: "Other", run: inAccount(account.alias), unlisted: true, verbatim: true,
			help: "Makes a word stand for commands: alias hi smile $1;say Hello, $1! $1 to $9 are the words after it, and $* is all of them.\n" +
				"  With no $, they go on the end. Alone, it lists yours. A lasting hero keeps them."},
		{name: "unalias", args: "NAME", group: "Other", run: inAccount(account.unalias), unlisted: true,
			help: "Removes an alias."},
		{name: "afk", args: "[TEXT]", group: "Friends", run: inChat((*chat).afk), unlisted: true, verbatim: true,
			help: "Marks you as away from the keyboard, with a note for those who tell you something, until your next command."},
		{name: "finger", also: "whois", args: "[NAME]", group: "Friends", run: inChat((*chat).finger), stored: true, unlisted: true, completes: online,
			help: "Says who a hero is, and where if they are online."},
		{name: "report", args: "TEXT", group: "Friends", run: inChat((*chat).reportToAdmins), stored: true, unlisted: true, verbatim: true,
			help: "Tells the admins of a hero who is spoiling the game, or of anything else that is wrong."},
		{name: "time", also: "date", group: "Other", run: inArchive(archive.tellTime), unlisted: true,
			help: "Shows the server's time, and how long it is until the next dailies and any event."},
		{name: "news", also: "motd", group: "Records", run: inArchive(archive.news), stored: true, unlisted: true, lobbyButton: "News",
			help: "Shows the message of the day, what is due, and what other heroes have lately done."},
		{name: "event", args: "[NUMBER]", group: "Records", run: inArchive(archive.event), stored: true, unlisted: true,
			help: "Shows when the current event is, and its board. While it is open, play event is your one try."},
	}
}
