package session

import (
	"catacomb/internal/game"
	"catacomb/internal/store"
)

// A command is one word that a player can start a line with.
type command struct {
	name, args string
	group      string // its row in help
	help       string
	run        func(s *session, rest string) error

	isMove         bool                    // discarded if the run it waits for ends
	turnsPage      bool                    // starts a game or asks a question
	wipesAdventure bool                    // so there it must be typed in full
	stored         bool                    // needs a server's database
	only           func(game.Kind) bool    // the games where it means anything; nil is all
	offers         func(*session) []string // what Tab offers for its first argument
}

// commands is every command. An abbreviation means the first that it fits.
var commands []command

// The table is filled in init because help and completion read it.
func init() {
	commands = []command{
		{name: "attack", args: "ENEMY", group: "Fight", run: acts(game.Attack), only: inArena, isMove: true,
			help: "Strikes an enemy in a Standard battle, by its number or name."},
		{name: "next", group: "Fight", run: acts(game.Next), only: inArena, isMove: true,
			help: "Starts the next round of Survival, once your party is ready."},
		{name: "auto", group: "Fight", run: acts(game.Auto), only: inArena, isMove: true,
			help: "Fights on for you until the end, or until you type stop."},
		{name: "retire", group: "Fight", run: acts(game.Retire), only: inArena, isMove: true,
			help: "Leaves Survival between rounds, and banks your purse."},

		way("north"), way("south"), way("east"), way("west"),
		{name: "go", args: "WAY", group: "Move", run: func(s *session, way string) error { return s.move(s.synonym(way)) }, isMove: true, only: outsideArena,
			help: "Goes that way, even if the word is also a command."},
		{name: "look", group: "Move", run: acts(game.Look),
			help: "Shows where you are again. It costs nothing."},
		{name: "map", group: "Move", run: acts(game.Map),
			help: "Draws the rooms you have seen. It costs nothing."},

		{name: "inventory", group: "Objects", run: acts(game.Inventory), only: inAdventure,
			help: "Lists what you carry."},
		{name: "take", args: "OBJECT", group: "Objects", run: handles(game.Take), only: inAdventure, isMove: true,
			help: "Picks up an object, or all. Every hero has their own, so you deprive nobody."},
		{name: "drop", args: "OBJECT", group: "Objects", run: handles(game.Drop), only: inAdventure, isMove: true,
			help: "Puts down an object, or all."},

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
		{name: "again", group: "Games", run: (*session).again, wipesAdventure: true, turnsPage: true,
			help: "Starts another run of the last kind of game you played."},
		{name: "restart", group: "Games", run: (*session).again, wipesAdventure: true, only: inAdventure, turnsPage: true,
			help: "Starts this adventure again, with its objects back in their places."},
		{name: "score", group: "Hero", run: (*session).score,
			help: "Shows the gold you have banked, and your record."},
		{name: "top", args: "[BOARD]", group: "Records", run: (*session).top, stored: true, offers: func(*session) []string { return store.BoardNames() },
			help: "Shows the leaders on every board, or on one: daily, week, a size or a difficulty."},
		{name: "watch", args: "NAME", group: "Friends", run: (*session).watch, stored: true, turnsPage: true, offers: (*session).onlineNames,
			help: "Goes to the camp and follows a hero's run from there, until you type stop."},
		{name: "replay", args: "RUN", group: "Records", run: (*session).replay, stored: true,
			help: "Plays a finished run again, as its hero saw it. Type anything to skip to the end."},
		{name: "password", group: "Hero", run: (*session).setPassword, stored: true, turnsPage: true,
			help: "Keeps this hero for good, and lets it in by any client. It also changes a password."},
		{name: "keys", args: "[add|remove N]", group: "Hero", run: (*session).keys, stored: true,
			help: "Lists the SSH keys that log in as you, links this connection's, or removes one."},
		{name: "settings", group: "Hero", run: (*session).changeSetting, offers: settingNames,
			help: "Lists your settings. settings NAME VALUE changes one, and a lasting hero keeps it."},
		{name: "login", group: "Hero", run: (*session).anotherHero, stored: true, turnsPage: true,
			help: "Puts this hero away and asks for a name again, to start or log in to another."},
		{name: "delete", group: "Hero", run: (*session).deleteHero, stored: true, turnsPage: true,
			help: "Erases this hero for good, with their gold and runs. It asks first."},

		{name: "stop", group: "Move", run: (*session).stop,
			help: "Forgets the commands that wait for a fight to end, and ends auto. Ctrl-C does the same."},
		{name: "help", args: "[TOPIC]", group: "Other", run: (*session).help, offers: (*session).topicNames,
			help: "Explains a command or a topic."},
		{name: "history", group: "Records", run: (*session).history, stored: true,
			help: "Lists your latest runs."},
		{name: "quit", group: "Other", run: (*session).quit, turnsPage: true,
			help: "Leaves, once any fight is over. Ctrl-D does the same."},
	}
}

func inAdventure(k game.Kind) bool  { return k == game.Adventure }
func inArena(k game.Kind) bool      { return k == game.Arena }
func outsideArena(k game.Kind) bool { return k != game.Arena }

func way(name string) command {
	return command{
		name: name, group: "Move", isMove: true, only: outsideArena,
		help: "Goes " + name + ". In a catacomb that costs 2 health.",
		run:  func(s *session, _ string) error { return s.move(name) },
	}
}

// acts makes a command that the zone carries out.
func acts(kind game.InputKind) func(*session, string) error {
	return func(s *session, rest string) error { return s.act(game.Input{Kind: kind, Text: rest}) }
}

// handles makes a command whose argument is an object.
func handles(kind game.InputKind) func(*session, string) error {
	return func(s *session, object string) error { return s.act(game.Input{Kind: kind, Text: s.synonym(object)}) }
}
