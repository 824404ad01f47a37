package commands

import (
	"slices"
	"sync"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

// everyday are the commands that players type most, and so expect to have the shortest abbreviations.
// They head every game's table in this order: t is take in a game that has take, and tell in any other.
// A command needs a place here only if another would otherwise take an abbreviation that it should have.
var everyday = []string{
	"attack", "retire", "north", "south", "east", "west", "go", "look", "map", "inventory", "take", "drop",
	"say", "emote", "tell", "reply", "shout", "who", "join", "play", "again", "score", "stop", "help", "quit",
}

// A table holds all the commands of one game, with the session's.
type table struct {
	// commands are in table order: the everyday commands, a draft's, the game's, the session's, and the unlisted ones.
	commands []*Command

	// exit takes a word as a way to go.
	exit *Command
	// scriptVerb hands a line to the realm's scripts, and social performs a gesture. A game may have neither.
	scriptVerb *Command
	social     *Command
	// repeat is what Enter alone means in a fight, if the game has such a verb.
	repeat *Command
}

// tables maps a tableKey to its *table. A table never changes, so all sessions share it.
var tables sync.Map

type tableKey struct {
	game    *game.Game
	isDraft bool
}

func tableOf(g *game.Game, isDraft bool) *table {
	key := tableKey{g, isDraft}
	if cached, ok := tables.Load(key); ok {
		return cached.(*table)
	}
	t := newTable(g, isDraft)
	tables.Store(key, t)
	return t
}

func newTable(g *game.Game, isDraft bool) *table {
	t := &table{
		exit:       &Command{Verb: g.Verb(string(game.Go)), IsExit: true},
		scriptVerb: hiddenVerb(g, game.Custom),
		social:     hiddenVerb(g, game.Social),
	}
	if isDraft {
		for _, c := range draftCommands() {
			t.commands = append(t.commands, &c)
		}
	}
	for i := range g.Verbs {
		verb := &g.Verbs[i]
		if verb.Hidden {
			continue
		}
		c := &Command{Name: verb.Name, args: verb.Args, group: verb.Group, help: verb.Help, Verb: verb, unlisted: verb.Unlisted}
		t.commands = append(t.commands, c)
		if verb.Repeat {
			t.repeat = c
		}
	}
	for _, c := range sessionCommands() {
		// A game or a draft may replace one of the session's commands, as a realm replaces score.
		isReplaced := slices.ContainsFunc(t.commands, func(other *Command) bool { return other.Name == c.Name })
		if !isReplaced {
			t.commands = append(t.commands, &c)
		}
	}
	for _, c := range t.commands {
		c.basic = content.IsBasicCommand(c.Name)
	}
	slices.SortStableFunc(t.commands, func(a, b *Command) int { return tablePosition(a) - tablePosition(b) })
	return t
}

// hiddenVerb returns the command for a verb that no player types by name, or nil if the game does not have that verb.
func hiddenVerb(g *game.Game, kind game.InputKind) *Command {
	verb := g.Verb(string(kind))
	if verb == nil {
		return nil
	}
	return &Command{Name: verb.Name, Verb: verb}
}

// everydayPosition returns the command's index in everyday. All other commands share the position after the last.
func everydayPosition(c *Command) int {
	if i := slices.Index(everyday, c.Name); i >= 0 {
		return i
	}
	return len(everyday)
}

func tablePosition(c *Command) int {
	if c.unlisted {
		return len(everyday) + 1
	}
	return everydayPosition(c)
}

// isEssential reports whether the command is a basic or an everyday one.
func (c *Command) isEssential() bool { return c.basic || slices.Contains(everyday, c.Name) }
