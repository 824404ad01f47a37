package commands

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"catacomb/internal/content"
	"catacomb/internal/content/socials"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/ops/admin"
	"catacomb/internal/text"
	"catacomb/session/internal/conversation"
)

// minUnlistedPrefix is the fewest letters that abbreviate one of the session's unlisted commands.
const minUnlistedPrefix = 3

// A Vocabulary knows what each word means where a hero stands.
type Vocabulary struct {
	// Offer limits the other games that help speaks of.
	Offer games.Offer

	hasServer bool

	kind   game.Kind
	game   *game.Game
	policy game.Policy
	// own is the vocabulary of the hero's zone, or nil if the zone has only its game's verbs.
	own   *game.Vocabulary
	table *table
	tips  []game.Tip
	// world gives the synonyms. It is nil in a game that has no world.
	world *content.Layout

	// exits are the room's, in sorted order.
	exits       []string
	scriptVerbs []string
	// describedVerbs are those of the scriptVerbs that are no secret.
	describedVerbs []game.Topic
	// watched has the starts of the words that DG triggers listen for.
	watched       []string
	fighting      bool
	atPost, atInn bool
	// wasStaff is the latest answer of Runner.isStaff. It decides only whether a line waits for a fight to end.
	wasStaff bool
}

// NewVocabulary returns the vocabulary of a hero who is in no game yet.
func NewVocabulary(hasServer bool) *Vocabulary {
	v := &Vocabulary{hasServer: hasServer}
	v.Update(new(game.InputState), nil, nil)
	return v
}

// Update follows the hero to a new room or game. If their world has been taken off the shelf, its words are kept.
// The latest vocabulary that the world has sent counts only in a game whose zones have their own.
func (v *Vocabulary) Update(state *game.InputState, latest *game.Vocabulary, world *content.Layout) {
	if latest != nil && state.Spec.Game().VocabularyFor == nil {
		latest = nil
	}
	if state.Spec.Kind != v.kind || v.game == nil || latest != v.own {
		v.own = latest
		v.kind = state.Spec.Kind
		v.game = state.Spec.Game()
		v.policy = state.Spec.Policy()
		v.table = tableOf(v.game, v.own, v.policy.Editable)
		v.tips = tipsOf(v.game, v.own)
	}
	if world != nil || state.Spec.World == "" || v.policy.Editable {
		v.world = world
	}
	v.exits = state.Words
	v.scriptVerbs = state.Verbs
	v.describedVerbs = state.VerbHelp
	v.watched = state.Watched
	v.fighting = state.Fighting
	v.atPost = state.AtPost
	v.atInn = state.AtInn
}

// boards returns the IDs of the boards of the hero's realm.
func (v *Vocabulary) boards() []string {
	if v.own == nil {
		return nil
	}
	return v.own.Boards
}

// Game returns the game that the hero is in.
func (v *Vocabulary) Game() *game.Game { return v.game }

// Tips returns the game's tips that apply in the hero's zone, in that zone's words.
func (v *Vocabulary) Tips() []game.Tip { return v.tips }

func tipsOf(g *game.Game, own *game.Vocabulary) (tips []game.Tip) {
	if own == nil {
		return g.Help.Tips
	}
	for _, tip := range g.Help.Tips {
		if tip.Words = own.Tips[tip.Bit]; tip.Words != "" {
			tips = append(tips, tip)
		}
	}
	return tips
}

// Language returns the wording of the hero's zone.
func (v *Vocabulary) Language() *wording.Catalog { return v.table.words }

// TipWords returns the words for one of the game's tips in the hero's zone, or "" if the tip does not apply there.
func (v *Vocabulary) TipWords(tip *game.Tip) string {
	if v.own == nil {
		return tip.Words
	}
	return v.own.Tips[tip.Bit]
}

// Policy returns the policy of the hero's zone.
func (v *Vocabulary) Policy() *game.Policy { return &v.policy }

// Resolve returns the command that an input means, and its arguments. For an exit, the argument is the exit's word.
func (v *Vocabulary) Resolve(in conversation.Input) (c *Command, args string) {
	switch {
	case in.Kind == text.Interrupt:
		return v.named("stop"), ""
	case in.Kind == text.Garbled:
		return &blankLine, ""
	case in.Quits, in.Kind == text.End:
		return v.named("quit"), ""
	}
	return v.resolve(v.WithoutMortal(in.Line))
}

func (v *Vocabulary) commandOf(in conversation.Input) *Command {
	c, _ := v.Resolve(in)
	return c
}

func (v *Vocabulary) resolve(line string) (c *Command, args string) {
	word, args := text.CutWord(expandPunctuation(text.Trim(line)))
	word = v.Synonym(word)
	switch {
	case word == "" && v.fighting && v.table.repeat != nil:
		return v.table.repeat, ""
	case word == "":
		return &blankLine, ""
	case !v.hasExit(word):
		word = text.Fold(word)
	}
	return v.resolveWord(word, args)
}

// resolveWord is the one rule for whether a word is the world's or the server's. The first meaning that fits wins:
//
//  1. The whole name of a basic command, or of a builder's command in a draft, so that no world can trap a player.
//  2. One of the room's exits, or a verb of the realm's scripts.
//  3. The whole name or alias of any other command, a social, or an admin command.
//  4. A habit from other MUDs, small talk, or an abbreviation, which means the first command in table order that starts with it.
//  5. One of a realm's idle words.
//
// At each step, a word of the zone's language counts as the English one does, with or without its accents.
// Any other word is tried as a way to go. A room with the exit * has a use for every word, so steps 3 and 4 find only
// the basic and everyday commands there.
func (v *Vocabulary) resolveWord(word, args string) (*Command, string) {
	named := v.named(word)
	plain := text.WithoutAccents(word)
	isWholeName := named != nil && (named.Name == word || len(named.otherWords) > 0 && named.otherWords[0] == plain)
	if isWholeName && (named.basic || named.editsDraft) {
		return named, args
	}

	if way := v.Way(word); v.hasExit(way) || content.DirectionOf(way) != nil && v.game.Walks() {
		return v.table.exit, way
	}
	if verb := matchAccents(word, v.scriptVerbs); v.isScriptVerb(verb, named) {
		return v.table.scriptVerb, strings.TrimSpace(verb + " " + args)
	}

	takesEveryWord := v.hasExit(content.AnyVerb)
	if named != nil && (!takesEveryWord || isWholeName && named.isEssential()) {
		return named, args
	}
	if named == nil {
		if c, args := v.resolvePasswordSlip(word, args); c != nil {
			return c, args
		}
	}
	switch english := cmp.Or(v.table.words.Command(word), word); {
	case !takesEveryWord && v.isSocial(english):
		return v.table.social, strings.TrimSpace(english + " " + args)
	case word == "admin":
		return &adminLine, args
	case admin.IsCommand(word):
		return &adminLine, word + " " + args
	}

	if v.own != nil && v.own.Habits[word] != "" {
		if c := v.named(v.own.Habits[word]); c != nil {
			return c, args
		}
	}

	if say := v.named("say"); say != nil && socials.IsSmallTalk(word) && !takesEveryWord && !v.worldUses(word) {
		return say, strings.TrimSpace(word + " " + args)
	}

	// To a MUD player these mean inventory and kill. In a game that has neither, they must not become invite and keys.
	isMissingVerb := word == "i" || word == "k" || word == "inv" && args == "" && named == nil
	if !isMissingVerb {
		for _, c := range v.table.commands {
			if v.abbreviates(plain, c) && (!takesEveryWord || c.isEssential()) {
				return c, args
			}
		}
	}
	return v.resolveUnknown(word, args)
}

// resolveUnknown gives a word that is no command to a realm that can answer it, and otherwise tries it as a way to go.
func (v *Vocabulary) resolveUnknown(word, args string) (*Command, string) {
	if v.own != nil && v.table.scriptVerb != nil && !v.fighting {
		if idle := matchAccents(word, v.own.IdleWords); slices.Contains(v.own.IdleWords, idle) {
			return v.table.scriptVerb, strings.TrimSpace(idle + " " + args)
		}
	}
	return v.table.exit, word
}

// isScriptVerb reports whether a word goes to the realm's scripts. It is given the command that has that word, if any.
func (v *Vocabulary) isScriptVerb(word string, named *Command) bool {
	switch {
	case !slices.Contains(v.scriptVerbs, word):
		return false
	case word == "admin", v.mayMeanPassword(word):
		// A script is never handed what may be a password.
		return false
	case named == nil:
		return true
	case named.Verb != nil:
		// A script is never handed private talk. In a fight it cannot take the hero's orders away either.
		return named.Verb.CanBeOverridden() && !v.fighting
	}
	// The session's free text may be private too. Its one alias, gossip, is for talk that everyone hears.
	return !named.freeText || word == named.alias
}

// isSocial leaves a word to a world that uses it anywhere, so that wave at the wrong place gives no puzzle away.
func (v *Vocabulary) isSocial(word string) bool {
	return v.table.social != nil && socials.Has(word) && !v.worldUses(word)
}

func (v *Vocabulary) abbreviates(word string, c *Command) bool {
	switch {
	case !strings.HasPrefix(c.Name, word) && !c.hasOtherPrefix(word), !v.canUse(c):
		return false
	case c.restartsRun && v.policy.Restarts:
		return false
	case c.unlisted && c.Verb == nil:
		return len(word) >= minUnlistedPrefix
	}
	return true
}

// named returns the usable command that has a word as its whole name or alias, or nil.
func (v *Vocabulary) named(word string) *Command {
	for _, c := range v.table.commands {
		if (c.Name == word || c.hasAlias(word)) && v.canUse(c) {
			return c
		}
	}
	plain := text.WithoutAccents(word)
	return firstCommand(v.table.commands, func(c *Command) bool { return slices.Contains(c.otherWords, plain) && v.canUse(c) })
}

// canUse is the one place that checks the table's needs column.
func (v *Vocabulary) canUse(c *Command) bool {
	var met requirement
	if v.hasServer {
		met |= needsServer
	}
	if v.policy.Lobby {
		met |= needsCamp
	}
	if v.policy.Restarts {
		met |= needsAdventure
	}
	if v.atPost {
		met |= needsPost
	}
	if v.atInn {
		met |= needsInn
	}
	return c.needs&met == c.needs
}

// usable lists the commands that work here, in table order.
func (v *Vocabulary) usable() []*Command {
	return slices.DeleteFunc(slices.Clone(v.table.commands), func(c *Command) bool { return !v.canUse(c) })
}

// Names lists the names of the commands that work here, in table order.
func (v *Vocabulary) Names() []string {
	var all []string
	for _, c := range v.usable() {
		all = append(all, c.shown)
	}
	for _, verb := range v.describedVerbs {
		if !slices.Contains(all, verb.Name) {
			all = append(all, verb.Name)
		}
	}
	return all
}

// Synonym returns a word in lower case, replaced by the world's synonym for it if there is one.
func (v *Vocabulary) Synonym(word string) string {
	word = strings.ToLower(word)
	if v.world != nil {
		return cmp.Or(v.world.Synonyms[word], word)
	}
	return word
}

// Way returns the exit or the direction that a word means in the zone's language. It returns any other word unchanged.
func (v *Vocabulary) Way(word string) string {
	if exit := matchAccents(word, v.exits); v.hasExit(exit) {
		return exit
	}
	if english := v.table.words.Command(word); content.DirectionOf(english) != nil {
		return english
	}
	return word
}

// matchAccents returns the candidate that differs from a word only in its accents. An exact match wins, and the word itself is
// the result if nothing matches.
func matchAccents(word string, candidates []string) string {
	if slices.Contains(candidates, word) {
		return word
	}
	plain := text.WithoutAccents(word)
	for _, candidate := range candidates {
		if text.WithoutAccents(candidate) == plain {
			return candidate
		}
	}
	return word
}

// MayBeExit reports whether the game could take a word as a way to go from this room.
func (v *Vocabulary) MayBeExit(word string) bool {
	return content.DirectionOf(word) != nil || v.hasExit(word) || v.hasExit(content.AnyVerb)
}

// IsMagicWord reports whether a word is an exit of this room in a world, and is not a direction.
func (v *Vocabulary) IsMagicWord(word string) bool {
	word = v.Synonym(word)
	return v.world != nil && content.DirectionOf(word) == nil && v.hasExit(word)
}

func (v *Vocabulary) hasExit(word string) bool {
	_, found := slices.BinarySearch(v.exits, word)
	return found
}

// worldUses reports whether a word is an exit in any room of the hero's world.
func (v *Vocabulary) worldUses(word string) bool { return v.world != nil && v.world.HasWord(word) }

// expandPunctuation spells out the one-character commands that MUD players expect.
func expandPunctuation(line string) string {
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
