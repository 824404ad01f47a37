package session

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"catacomb/internal/content"
	"catacomb/internal/content/socials"
	"catacomb/internal/game"
	"catacomb/internal/ops/admin"
	"catacomb/internal/text"
)

// A commandTable is the commands of one game and the session's, in order of claim.
type commandTable struct {
	all    []*command
	exit   *command // for a word that is no command's
	custom *command // for a builder's own verb, if the game has those
	social *command
	repeat *command // for Enter alone in a fight, if any
}

var commandTables sync.Map // by tableKey

type tableKey struct {
	game    *game.Game
	isDraft bool
}

func commandsOf(g *game.Game, isDraft bool) *commandTable {
	if table, made := commandTables.Load(tableKey{g, isDraft}); made {
		return table.(*commandTable)
	}
	table := &commandTable{exit: &command{verb: g.Verb(string(game.Go)), isExit: true}}
	if isDraft {
		for _, c := range buildCommands() {
			table.all = append(table.all, &c)
		}
	}
	if verb := g.Verb(string(game.Custom)); verb != nil {
		table.custom = &command{name: verb.Name, verb: verb}
	}
	if verb := g.Verb(string(game.Social)); verb != nil {
		table.social = &command{name: verb.Name, verb: verb}
	}
	for i := range g.Verbs {
		if verb := &g.Verbs[i]; !verb.Hidden {
			table.all = append(table.all, &command{name: verb.Name, args: verb.Args, group: verb.Group, help: verb.Help, verb: verb})
		}
	}
	for _, c := range sessionCommands {
		if !slices.ContainsFunc(table.all, func(own *command) bool { return own.name == c.name }) {
			table.all = append(table.all, &c)
		}
	}
	for _, c := range table.all {
		if c.verb != nil && c.verb.Repeat {
			table.repeat = c
		}
		c.claim = slices.Index(game.Established, c.name)
		if c.claim < 0 {
			c.claim = len(game.Established)
		}
	}
	slices.SortStableFunc(table.all, func(a, b *command) int {
		return cmp.Or(cmp.Compare(a.claim, b.claim), cmp.Compare(a.obscurity(), b.obscurity()))
	})
	commandTables.Store(tableKey{g, isDraft}, table)
	return table
}

// obscurity is 1 for a command that is unlisted, and otherwise 0.
func (c *command) obscurity() int {
	if c.unlisted || c.verb != nil && c.verb.Unlisted {
		return 1
	}
	return 0
}

// A vocabulary is what words mean where a hero stands.
type vocabulary struct {
	hasStore bool
	kind     game.Kind
	game     *game.Game
	policy   game.Policy
	commands *commandTable
	world    *content.Layout // for its synonyms; nil outside one
	exits    []string        // sorted
	verbs    []string        // builders' own
	fighting bool
}

// follow keeps up with the hero. A world that has left the shelf keeps the words it had.
func (v *vocabulary) follow(standing *game.InputState, world *content.Layout) {
	if kind := standing.Spec.Kind; kind != v.kind || v.game == nil {
		v.kind, v.game, v.policy = kind, kind.Game(), standing.Spec.Policy()
		v.commands = commandsOf(v.game, v.policy.Editable)
	}
	if world != nil || standing.Spec.World == "" || v.policy.Editable {
		v.world = world
	}
	v.exits = standing.Words
	v.fighting = standing.Fighting
	v.verbs = standing.Verbs
}

// mask returns a line without any password that was typed after its command, even one misspelt.
func (v *vocabulary) mask(line string) string {
	if first, rest, isSeveral := strings.Cut(line, ";"); isSeveral {
		if v.hidesSecret(first) {
			return v.mask(first + " " + strings.ReplaceAll(rest, ";", " "))
		} else if c, _ := v.resolve(first); !c.takesAll() {
			return first + ";" + v.mask(rest)
		}
	}
	switch c, rest := v.resolve(line); {
	case c.secretFollows && rest != "":
		return c.name
	case c.name == "settings" && strings.HasPrefix(text.Fold(rest), "pass"):
		return "settings password"
	case c.isExit && len(rest) <= len("password")+2 && text.Slips(rest, "password") <= 2:
		return rest // which for an exit is the first word
	}
	return line
}

// isJoinedToPassword reports whether a folded word is the command password with more stuck to it, as in
// password=secret, pasword:secret, passwordsecret or /password.
func isJoinedToPassword(word string) bool {
	const command = "password"
	isNotLetter := func(r rune) bool { return !unicode.IsLetter(r) }
	letters := strings.TrimLeftFunc(word, isNotLetter)
	if end := strings.IndexFunc(letters, isNotLetter); end >= 0 {
		letters = letters[:end]
	}
	if letters == word {
		return strings.HasPrefix(word, command)
	}
	return strings.HasPrefix(letters, command) || letters == "pass" || len(letters) <= len(command)+2 && text.Slips(letters, command) <= 2
}

// hidesSecret reports whether anything more on a line would be masked.
func (v *vocabulary) hidesSecret(line string) bool {
	word, _ := text.CutWord(text.Trim(strings.ReplaceAll(line, ";", " ")))
	return word != "" && v.mask(word+" x") != word+" x"
}

func (v *vocabulary) commandOf(in typed) *command {
	c, _ := v.resolveTyped(in)
	return c
}

func (v *vocabulary) resolveTyped(in typed) (c *command, rest string) {
	switch {
	case in.Kind == text.Interrupt:
		return v.named("stop"), ""
	case in.Kind == text.Garbled:
		return &blankLine, ""
	case in.quits, in.Kind == text.End:
		return v.named("quit"), ""
	}
	return v.resolve(in.Line)
}

// resolve finds what a line means: after the world's synonyms, an established
// command's whole name, one of the room's exits, a builder's verb, any other
// whole name, then an abbreviation. Any other word is tried as a way to go.
func (v *vocabulary) resolve(line string) (c *command, rest string) {
	word, rest := text.CutWord(expandMarks(text.Trim(line)))
	word = v.synonym(word)
	if word == "" && v.fighting && v.commands.repeat != nil {
		return v.commands.repeat, ""
	} else if word == "" {
		return &blankLine, ""
	}
	if !v.hasExit(word) {
		word = text.Fold(word)
	}
	c = v.named(word)
	switch {
	case c != nil && c.name == word && (c.claim < len(game.Established) || c.inDraft):
		return c, rest
	case v.hasExit(word), content.DirectionOf(word) != nil && v.game.Walks():
		return v.commands.exit, word
	case v.isBuildersVerb(word, c):
		return v.commands.custom, strings.TrimSpace(word + " " + rest)
	case c == nil && isJoinedToPassword(word) && v.named("password") != nil:
		return v.named("password"), word
	case c != nil && !v.hasExit(content.AnyVerb):
		return c, rest
	case socials.Has(word) && v.commands.social != nil && !v.hasExit(content.AnyVerb) && (v.world == nil || !v.world.HasWord(word)):
		return v.commands.social, strings.TrimSpace(word + " " + rest)
	case word == "i", word == "k", word == "inv" && rest == "" && c == nil: // to a MUD player, inventory and kill, and never invite or keys
		return v.commands.exit, word
	case word == "admin":
		return &adminLine, rest
	case admin.IsCommand(word):
		return &adminLine, word + " " + rest
	}
	for _, c := range v.commands.all {
		if strings.HasPrefix(c.name, word) && v.canUse(c) && v.canAbbreviate(c) && (!c.unlisted || len(word) > 2) {
			return c, rest
		}
	}
	return v.commands.exit, word
}

// isBuildersVerb is given the command of that name, if any. A script is never handed
// one of the session's but those such as time, an order in a fight, or what may be a password.
func (v *vocabulary) isBuildersVerb(word string, c *command) bool {
	if !slices.Contains(v.verbs, word) || word == "admin" || text.Slips(word, "password") <= 2 {
		return false
	}
	return c == nil || c.unlisted && !c.verbatim || c.also == word || c.verb != nil && c.verb.GivesWay() && !v.fighting
}

func (v *vocabulary) canAbbreviate(c *command) bool {
	if c.claim == len(game.Established) && v.hasExit(content.AnyVerb) {
		return false // the room has a use for every word
	}
	return !c.wipesProgress || !v.policy.Restarts
}

func (v *vocabulary) named(name string) *command {
	for _, c := range v.commands.all {
		if (c.name == name || c.isAlso(name)) && v.canUse(c) {
			return c
		}
	}
	return nil
}

func (v *vocabulary) canUse(c *command) bool {
	return (!c.restarts || v.policy.Restarts) && (!c.stored || v.hasStore) && (!c.inLobby || v.policy.Lobby)
}

// usable lists the commands that work here.
func (v *vocabulary) usable() []*command {
	return slices.DeleteFunc(slices.Clone(v.commands.all), func(c *command) bool { return !v.canUse(c) })
}

func (v *vocabulary) commandNames() (names []string) {
	for _, c := range v.usable() {
		names = append(names, c.name)
	}
	return names
}

// synonym returns a word in lower case, as the hero's world would have it.
func (v *vocabulary) synonym(word string) string {
	word = strings.ToLower(word)
	if v.world != nil {
		return cmp.Or(v.world.Synonyms[word], word)
	}
	return word
}

func (v *vocabulary) hasExit(word string) bool {
	_, found := slices.BinarySearch(v.exits, word)
	return found
}

func (v *vocabulary) mayBeExit(word string) bool {
	return content.DirectionOf(word) != nil || v.hasExit(word) || v.hasExit(content.AnyVerb)
}

// expandMarks spells out the one-character commands that MUD players expect.
func expandMarks(line string) string {
	mark, size := utf8.DecodeRuneInString(line)
	switch text.Straighten(mark) {
	case '\'', '"':
		return "say " + line[size:]
	case ':', '：':
		return "emote " + line[size:]
	case '?', '？':
		return "help " + line[size:]
	}
	return line
}
