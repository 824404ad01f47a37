package dg

import (
	"slices"
	"strings"
)

// This file keeps what a player has typed from becoming a statement or an action, whichever variables it has passed through.

// runPlainLine runs a line that is no part of a block. A word that the builder did not write can only be a player's command.
func (in *interpreter) runPlainLine(source string) {
	line := in.expand(source)
	switch {
	case line != source && !in.namesItsActions(source, line):
		in.host.DoTyped(line)
	case !strings.HasPrefix(source, "%"):
		in.runLine(line)
	case strings.TrimSpace(line) != "":
		in.host.Do(line)
	}
}

// namesItsActions reports whether the builder wrote each action of an expanded line, including those that force and at pass on.
// An action that is written once can be used once.
func (in *interpreter) namesItsActions(source, line string) bool {
	written := in.actionsOf(source)
	for {
		word, rest := CutWord(line)
		action := ActionFor(strings.ToLower(word))
		i := slices.Index(written, action)
		if i < 0 {
			return action == ""
		}
		if action != "force" && action != "at" {
			return true
		}
		written = slices.Delete(written, i, i+1)
		_, line = CutWord(rest)
	}
}

// actionsOf returns the actions that are written in a line, or in the commands to which the script sets the line's variables.
func (in *interpreter) actionsOf(source string) []string {
	source = strings.ToLower(truncate(source))
	in.host.Charge((1 + len(in.program.stored)) * (1 + len(source)/bytesPerWork))
	actions := commandActions(source)
	for _, stored := range in.program.stored {
		if strings.Contains(source, stored.reference) {
			actions = append(actions, stored.actions...)
		}
	}
	return actions
}

// commandActions returns the action that starts a command, and those that it passes on.
func commandActions(command string) (actions []string) {
	for range maxNesting {
		word, rest := CutWord(command)
		// An action's variable ends in a space, so a script need not put one after it.
		name, _, _ := strings.Cut(strings.TrimLeft(word, "%"), "%")
		action := actionWritten(name)
		if action != "" {
			actions = append(actions, action)
		}
		if action != "force" && action != "at" {
			break
		}
		_, command = CutWord(rest)
	}
	return actions
}

// A storedCommand is a variable that a script sets to a command with actions, as in "set tell %send% %actor%".
type storedCommand struct {
	reference string
	actions   []string
}

// maxStored limits the stored commands that a line is searched for.
const maxStored = 32

// findStoredCommands keeps the first command of each variable for each action that starts one.
func (p *Program) findStoredCommands() {
	for _, s := range p.statements {
		word, rest := CutWord(p.text(s))
		if s.keyword != plainLine || !strings.EqualFold(word, "set") || len(p.stored) == maxStored {
			continue
		}
		name, command := CutWord(rest)
		actions := commandActions(command)
		if actions == nil {
			continue
		}
		reference := "%" + strings.ToLower(name) + "%"
		isKnown := func(c storedCommand) bool { return c.reference == reference && c.actions[0] == actions[0] }
		if !slices.ContainsFunc(p.stored, isKnown) {
			p.stored = append(p.stored, storedCommand{reference, actions})
		}
	}
}
