package commands

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"weak"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/text"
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
	// staff has the verbs for staff. They are not among the commands, and a draft has none.
	staff []*game.Verb

	// words is the zone's language, and topics are its pages of help.
	words  *wording.Catalog
	topics []game.Topic
	// isCustom is true if a realm has changed its game's verbs, help or words. Help then says nothing of the other games.
	isCustom bool
}

// tables maps a tableKey to its *table. A table never changes, so all sessions share it.
var tables sync.Map

type tableKey struct {
	game *game.Game
	// vocabulary is weak, so that the table of rules which have been edited or unloaded can be forgotten.
	vocabulary weak.Pointer[game.Vocabulary]
	isDraft    bool
}

// tableOf returns the table for a game. A vocabulary, unless it is nil, takes the place of the game's own verbs.
func tableOf(g *game.Game, vocabulary *game.Vocabulary, isDraft bool) *table {
	key := tableKey{g, weak.Make(vocabulary), isDraft}
	if cached, ok := tables.Load(key); ok {
		return cached.(*table)
	}
	own := cmp.Or(vocabulary, &game.Vocabulary{Verbs: g.Verbs, Topics: g.Help.Topics})
	cached, isOld := tables.LoadOrStore(key, newTable(g, own, isDraft))
	if vocabulary != nil && !isOld {
		runtime.AddCleanup(vocabulary, func(key tableKey) { tables.Delete(key) }, key)
	}
	return cached.(*table)
}

func newTable(g *game.Game, vocabulary *game.Vocabulary, isDraft bool) *table {
	t := &table{
		exit:     &Command{Verb: g.Verb(string(game.Go)), IsExit: true},
		words:    vocabulary.Words,
		topics:   vocabulary.Topics,
		isCustom: isCustom(g, vocabulary),
	}
	if isDraft {
		for _, c := range draftCommands() {
			t.add(&c)
		}
	}
	for _, verb := range vocabulary.Verbs {
		if verb.Role == game.Player || !isDraft {
			t.addVerb(verb)
		}
	}
	for _, c := range sessionCommands() {
		// A game or a draft may replace one of the session's commands, as a realm replaces score.
		c.basic = content.IsBasicCommand(c.Name)
		replaces := func(other *Command) bool { return other.Name == c.Name && (!other.isBuilders() || !c.isProtected()) }
		if !slices.ContainsFunc(t.commands, replaces) {
			t.add(&c)
		}
	}
	t.dropContestedWords()
	t.protectWords()
	slices.SortStableFunc(t.commands, func(a, b *Command) int { return tablePosition(a) - tablePosition(b) })
	return t
}

func isCustom(g *game.Game, vocabulary *game.Vocabulary) bool {
	isSame := func(a, b game.Verb) bool { return a.Name == b.Name && a.Help == b.Help }
	return !vocabulary.Words.IsDefault() || !slices.Equal(vocabulary.Topics, g.Help.Topics) ||
		!slices.EqualFunc(vocabulary.Verbs, g.Verbs, isSame)
}

func (t *table) addVerb(verb game.Verb) {
	// A session calls none of these functions, and they would keep the vocabulary's rules in memory.
	verb.Run = nil
	verb.Needs = nil
	verb.Button = nil
	verb.Targets = nil
	c := &Command{Name: verb.Name, args: verb.Args, group: verb.Group, help: verb.Help, Verb: &verb, unlisted: verb.Unlisted}
	switch {
	case verb.Role == game.Staff:
		t.staff = append(t.staff, &verb)
	case !verb.Hidden:
		t.add(c)
	case verb.InputKind() == game.Custom:
		t.scriptVerb = c
	case verb.InputKind() == game.Social:
		t.social = c
	}
	if verb.Repeat {
		t.repeat = c
	}
}

// add gives a command its words and its help in the table's language, and appends it.
func (t *table) add(c *Command) {
	t.commands = append(t.commands, c)
	c.shown = c.Name
	var otherWords []string
	switch {
	case c.editsDraft:
	case c.isBuilders():
		otherWords = append([]string{c.Name}, c.Verb.Aliases...)
	default:
		c.basic = content.IsBasicCommand(c.Name)
		c.shown = t.words.CommandWord(c.Name)
		c.help = t.words.Reword(helpKey(c), c.help)
		otherWords = t.words.CommandWords(c.Name)
	}
	for _, word := range otherWords {
		c.otherWords = append(c.otherWords, text.WithoutAccents(text.Fold(word)))
	}
}

func helpKey(c *Command) string {
	if c.Verb == nil {
		return "server_help_" + c.Name
	}
	return "help_" + c.Name
}

// dropContestedWords takes from each protected command any word that a realm has given it, and that may mean another command.
// Otherwise a player who typed the word for tell might say their secret aloud.
func (t *table) dropContestedWords() {
	language := cmp.Or(wording.BuiltIn(t.words.Language()), new(wording.Source))
	usualWords := func(c *Command) []string {
		words := append([]string{c.Name, c.alias}, c.verbAliases()...)
		for _, word := range language.Commands[c.Name] {
			words = append(words, text.WithoutAccents(word))
		}
		return words
	}
	claims := make(map[string]int)
	for _, c := range t.commands {
		var words []string
		if c.isProtected() {
			words = slices.Concat(usualWords(c), c.otherWords)
		} else if !c.isBuilders() {
			words = append([]string{c.Name, c.alias}, c.verbAliases()...)
		}
		for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
			claims[word]++
		}
	}
	for _, c := range t.commands {
		isContested := func(word string) bool {
			return (claims[word] > 1 || expandPunctuation(word) != word) && !slices.Contains(usualWords(c), word)
		}
		if !c.isProtected() || len(c.otherWords) == 0 {
			continue
		}
		if isContested(c.otherWords[0]) {
			c.shown = c.Name
		}
		c.otherWords = slices.DeleteFunc(c.otherWords, isContested)
	}
}

// protectWords keeps a realm from taking the words of a protected command for another command, or for a verb of its own.
func (t *table) protectWords() {
	protected := map[string]bool{"admin": true}
	for _, c := range t.commands {
		if c.isProtected() {
			protected[c.Name] = true
			for _, word := range slices.Concat(c.otherWords, c.verbAliases()) {
				protected[word] = true
			}
		}
	}
	isProtected := func(word string) bool { return protected[text.WithoutAccents(word)] || mayMeanPassword(word) }
	t.commands = slices.DeleteFunc(t.commands, func(c *Command) bool { return c.isBuilders() && isProtected(c.Name) })
	for _, c := range t.commands {
		if !c.isProtected() {
			c.otherWords = slices.DeleteFunc(c.otherWords, isProtected)
		} else if c.Name != passwordCommand {
			c.otherWords = slices.DeleteFunc(c.otherWords, mayMeanPassword)
		}
		if c.isBuilders() {
			c.Verb.Aliases = slices.DeleteFunc(slices.Clone(c.Verb.Aliases), isProtected)
		}
	}
}

// verb returns the verb that an input runs, or nil.
func (t *table) verb(kind game.InputKind) *game.Verb {
	c := firstCommand(t.commands, func(c *Command) bool { return c.Verb != nil && c.Verb.InputKind() == kind })
	if c == nil {
		return nil
	}
	return c.Verb
}

// everydayPosition returns the command's index in everyday. All other commands share the position after the last.
func everydayPosition(c *Command) int {
	if i := slices.Index(everyday, c.Name); i >= 0 {
		return i
	}
	return len(everyday)
}

func tablePosition(c *Command) int {
	switch {
	case c.Verb != nil && c.Verb.Yields:
		return len(everyday) + 2
	case c.unlisted:
		return len(everyday) + 1
	}
	return everydayPosition(c)
}

// isEssential reports whether the command is a basic or an everyday one.
func (c *Command) isEssential() bool { return c.basic || slices.Contains(everyday, c.Name) }
