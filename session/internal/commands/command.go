// Package commands decides what a typed line means and when it runs. It owns the table of the session's own commands
// (table.go), the rule for which meaning of a word wins (vocabulary.go), the queue of waiting lines, shorthand and help.
// Only package session calls it.
package commands

import (
	"slices"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/text"
)

// A Command is what a line can start with: one of the session's own commands, a game's verb, or an exit.
type Command struct {
	// Name is in English, unless a builder has chosen it.
	Name string
	// shown is the name that the player is shown. The otherWords are the command's words in the zone's language, the first of which
	// can be abbreviated. They have no accents.
	shown      string
	otherWords []string
	// args shows in help what follows the name.
	args string
	// alias is another whole word for one of the session's commands.
	alias string
	// group is the command's row in the overview of help.
	group string
	help  string

	// Verb is set if the hero's zone carries the command out. Otherwise run does.
	Verb *game.Verb
	// IsExit means that the typed word is itself the way to go.
	IsExit bool
	run    handler

	// needs says where the command exists. Anywhere else, its name is an unknown word. Vocabulary.canUse checks it.
	needs requirement
	// guestRefusal, if set, keeps the command from guests, who are told the phrase with this key instead. Runner.Run checks it.
	guestRefusal string

	// complete returns what Tab offers for the first argument.
	complete func(*Runner) []string
	// gameButton and campButton label the command's button during a game and between games.
	gameButton, campButton string

	// ownsNextLines marks a command that starts a game or asks a question. The lines behind it were typed for it.
	ownsNextLines bool
	// listsWhenAlone marks such a command that only shows a list when it has no argument.
	listsWhenAlone bool
	// clearsQueue marks a command that drops the lines waiting ahead of it.
	clearsQueue bool
	// asksPassword means that the rest of the line, or the next line, may be a password.
	asksPassword bool
	// freeText marks a command that takes the player's own words. A semicolon in them is only a semicolon.
	freeText bool
	// restartsRun marks a command that must be typed in full in an adventure, where it would wipe out all progress.
	restartsRun bool
	// unlisted keeps the command out of the overview of help, and puts it at the end of the table.
	unlisted bool
	// editsDraft marks one of the builder's commands.
	editsDraft bool
	// basic records the result of content.IsBasicCommand.
	basic bool
}

// A requirement is a set of conditions that must hold where the hero is.
type requirement uint8

const (
	needsServer requirement = 1 << iota
	needsCamp
	needsAdventure
	needsPost
	needsInn
)

// A line that starts with no command's name is one of these, or else an exit.
var (
	blankLine = Command{run: func(*Runner, Call) error { return nil }}
	adminLine = Command{run: on((*Runner).admin), freeText: true, ownsNextLines: true}
)

// IsAbbreviatedBy reports whether a line that means the command is shorter than its name, in English or in the zone's language.
func (c *Command) IsAbbreviatedBy(line string) bool {
	line = text.WithoutAccents(text.Fold(strings.TrimSpace(line)))
	if slices.Contains(c.otherWords, line) {
		return false
	}
	return len(line) < len(c.Name) || line != c.Name && c.hasOtherPrefix(line)
}

func (c *Command) hasOtherPrefix(plainWord string) bool {
	return len(c.otherWords) > 0 && strings.HasPrefix(c.otherWords[0], plainWord)
}

// isBuilders reports whether a realm's rules or scripts have supplied the command, with its name and its help.
func (c *Command) isBuilders() bool {
	return c.Verb != nil && (c.Verb.IsSkill || c.Verb.Kind != "" && !c.Verb.Yields)
}

// isProtected reports whether a builder's verb may not take the command's words. Such a command is a way out, or may carry secrets.
func (c *Command) isProtected() bool {
	if c.Verb != nil {
		return !c.isBuilders() && (c.basic || !c.Verb.CanBeOverridden())
	}
	return c.basic || c.freeText || c.editsDraft || c.clearsQueue
}

// Input returns what a zone is sent for the command.
func (c *Command) Input(args string) game.Input {
	switch {
	case c.IsExit:
		return game.Input{Kind: game.Go, Text: args}
	case c.Verb == nil:
		return game.Input{}
	case c.Verb.Takes == game.Way && c.args == "":
		return game.Input{Kind: game.Go, Text: c.Name}
	}
	return game.Input{Kind: c.Verb.InputKind(), Text: args}
}

func (c *Command) verbAliases() []string {
	if c.Verb == nil {
		return nil
	}
	return c.Verb.Aliases
}

func (c *Command) hasAlias(word string) bool {
	if c.Verb != nil {
		return slices.Contains(c.Verb.Aliases, word)
	}
	return word != "" && word == c.alias
}

// takesWholeLine reports whether the rest of the line belongs to the command, semicolons and all.
func (c *Command) takesWholeLine() bool {
	isSpeech := c.Verb != nil && c.Verb.Takes.IsTalk() && !c.Verb.Hidden
	return c.freeText || c.editsDraft || isSpeech
}

// isMove reports whether the command makes sense only in the run that it was typed in.
func (c *Command) isMove() bool { return c.IsExit || c.Verb != nil && c.Verb.When != game.Anytime }

// mayOvertake reports whether the command may run ahead of lines that are waiting.
func (c *Command) mayOvertake(args string) bool {
	switch {
	case c.Verb != nil:
		return c.Verb.When != game.AfterFight && !c.IsExit
	case c == &blankLine:
		return false
	case c == &adminLine:
		return true
	}
	return !c.ownsNextLines || c.listsWhenAlone && args == ""
}
