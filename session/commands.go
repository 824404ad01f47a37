package session

import "catacomb/internal/game"

// A command is one word that a player can start a line with.
type command struct {
	name, args string
	group      string // its row in help
	help       string
	run        func(s *session, rest string) error

	isMove    bool                    // discarded if the run it waits for ends
	turnsPage bool                    // starts a game or asks a question
	only      game.Kind               // the one game where it means anything
	offers    func(*session) []string // what Tab offers for its first argument
}

// commands is every command. An abbreviation means the first that it fits.
var commands []command

// The table is filled in init because help and completion read it.
func init() {
	commands = []command{
		way("north"), way("south"), way("east"), way("west"),
		{name: "go", args: "WAY", group: "Move", run: (*session).move, isMove: true,
			help: "Goes that way, even if the word is also a command."},
		{name: "look", group: "Move", run: acts(game.Look),
			help: "Shows where you are again. It costs nothing."},
		{name: "map", group: "Move", run: acts(game.Map),
			help: "Draws the rooms you have seen. It costs nothing."},

		{name: "say", args: "TEXT", group: "Talk", run: talks(game.Say),
			help: "Speaks to the heroes in your room. 'TEXT is short for it."},
		{name: "emote", args: "TEXT", group: "Talk", run: talks(game.Emote),
			help: "Acts something out for your room: emote bows. :TEXT is short for it."},
		{name: "tell", args: "NAME TEXT", group: "Talk", run: (*session).tell, offers: (*session).onlineNames,
			help: "Speaks to one hero, wherever they are."},
		{name: "reply", args: "TEXT", group: "Talk", run: (*session).replyToTell,
			help: "Answers the last hero who told you something."},
		{name: "shout", args: "TEXT", group: "Talk", run: (*session).shout,
			help: "Speaks to everyone on the server."},
		{name: "who", args: "[PAGE]", group: "Friends", run: (*session).who,
			help: "Lists the heroes who are online, and where."},
		{name: "invite", args: "NAME", group: "Friends", run: (*session).invite, offers: (*session).onlineNames,
			help: "Asks a friend into your game. A private game admits only those its owner invites."},
		{name: "join", args: "NAME", group: "Friends", run: (*session).join, turnsPage: true, offers: (*session).onlineNames,
			help: "Starts a run in a friend's game. You forfeit the gold you carry."},
		{name: "ignore", args: "[NAME]", group: "Friends", run: (*session).ignore, offers: (*session).onlineNames,
			help: "Hides a hero's talk from you, or shows it again. Alone, it lists those you ignore."},

		{name: "play", args: "[GAME]", group: "Games", run: (*session).playGame, turnsPage: true, offers: (*session).gameNames,
			help: "Lists the games, or starts one. You forfeit the gold you carry."},
		{name: "again", group: "Games", run: (*session).again, turnsPage: true,
			help: "Starts another run of the last kind of game you played."},
		{name: "score", group: "Hero", run: (*session).score,
			help: "Shows the gold you have banked, and your record."},

		{name: "stop", group: "Move", run: (*session).stop,
			help: "Forgets the commands that wait for a fight to end. Ctrl-C does the same."},
		{name: "help", args: "[TOPIC]", group: "Other", run: (*session).help, offers: (*session).topicNames,
			help: "Explains a command or a topic."},
		{name: "quit", group: "Other", run: (*session).quit, turnsPage: true,
			help: "Leaves, once any fight is over. Ctrl-D does the same."},
	}
}

func way(name string) command {
	return command{
		name: name, group: "Move", isMove: true,
		help: "Goes " + name + ". In a catacomb that costs 2 health.",
		run:  func(s *session, _ string) error { return s.move(name) },
	}
}

// acts makes a command that the zone carries out.
func acts(kind game.InputKind) func(*session, string) error {
	return func(s *session, rest string) error { return s.act(game.Input{Kind: kind, Text: rest}) }
}
