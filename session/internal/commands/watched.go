package commands

import (
	"slices"

	"catacomb/internal/script/dg"
	"catacomb/internal/text"
	"catacomb/session/internal/conversation"
)

// IsWatched reports whether a DG trigger near the hero listens for a line, and may hear it. The command is what the line means otherwise.
func (v *Vocabulary) IsWatched(in conversation.Input, c *Command) bool {
	if len(v.watched) == 0 || in.Deferred || in.Quits {
		return false
	}
	word, _ := text.CutWord(text.Trim(in.Line))
	isListenedFor := slices.ContainsFunc(v.watched, func(start string) bool { return dg.MatchesCommand(start, word) })
	return word != "" && isListenedFor && v.mayTriggersHear(text.Fold(word), c)
}

// mayTriggersHear keeps from triggers whatever may be private, all talk but gestures, and the commands that a player must always have.
func (v *Vocabulary) mayTriggersHear(word string, c *Command) bool {
	switch {
	case c == &adminLine, c == &blankLine, c.asksPassword, v.mayMeanPassword(word), c.freeText, c.editsDraft, c.clearsQueue:
		return false
	case c.IsExit, c == v.table.social:
		return true
	case c.Verb != nil:
		return !c.takesWholeLine() || c.Verb.Yields
	}
	return !c.basic || c.Name == "play"
}
