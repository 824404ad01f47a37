package commands

import (
	"slices"
	"strings"

	"catacomb/internal/content/socials"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

// This file has the lines that start with a command's word, and that a player may mean as plain English.

// everydayAdminWords are the admin commands that a player is likely to type with no thought of an admin.
var everydayAdminWords = []string{"kick", "withdraw", "block"}

// AsPlayer returns what a line means if it only looks like an admin's command. It returns any other command unchanged.
func (r *Runner) AsPlayer(c *Command, args, line string) (*Command, string) {
	word, rest := text.CutWord(text.Fold(text.Trim(line)))
	if c != &adminLine || !slices.Contains(everydayAdminWords, word) || r.Console != nil && r.Account.IsAdmin() {
		return c, args
	}
	if name, _ := text.CutWord(rest); word == "kick" && name != "" {
		if _, isOnline, err := r.Player.Locate(name); isOnline || err != nil {
			return c, args
		}
	}
	return r.Words.resolveUnknown(word, rest)
}

// tell speaks to a hero who is online, or else to a monster in the room, or else leaves word for a hero.
func (r *Runner) tell(args string) error {
	if isAnswered, err := r.addressMonster(args); isAnswered || err != nil {
		return err
	}
	return r.Chat.Tell(args)
}

// addressMonster reports whether a line starts with the name of a monster beside the hero, who has then answered it.
func (r *Runner) addressMonster(line string) (isAnswered bool, err error) {
	p := r.Player
	name, _ := text.CutWord(line)
	if name == "" || !r.Words.Policy().SavesCharacters || p.At.Busy || p.At.Fighting || p.At.Paused {
		return false, nil
	}
	if _, isOnline, err := p.Locate(name); isOnline || err != nil {
		return false, err
	}
	err = p.Act(game.Input{Kind: game.Address, Text: line})
	return err == nil && p.At.Intercepted, err
}

// ReadsAsTalk reports whether a line that starts with no command was probably meant for other people.
func ReadsAsTalk(line string) bool {
	words := strings.Fields(line)
	isPunctuated := strings.ContainsAny(line, ",!?")
	return len(words) > 1 && (isPunctuated || len(words) > 4 || slices.ContainsFunc(words, socials.IsSmallTalk))
}
