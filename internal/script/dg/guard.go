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
func (in *interpreter) namesItsActions(source, line string) bool {
	for in.host.Status() != MustStop {
		word, rest := CutWord(line)
		action := ActionFor(strings.ToLower(word))
		if action == "" {
			return true
		}
		if !in.names(source, action) && !in.storesAction(source, action) {
			return false
		}
		if action != "force" && action != "at" {
			return true
		}
		_, line = CutWord(rest)
	}
	return false
}

func (in *interpreter) names(source, action string) bool {
	for word := range strings.FieldsSeq(source) {
		in.host.Charge(1)
		// An action's variable ends in a space, so a script need not put one after it.
		variable, _, _ := strings.Cut(strings.TrimLeft(word, "%"), "%")
		if actionWritten(variable) == action {
			return true
		}
	}
	return false
}

// storesAction reports whether a line uses a variable that the script itself sets to a command with an action.
func (in *interpreter) storesAction(source, action string) bool {
	source = strings.ToLower(source)
	return slices.ContainsFunc(in.program.statements, func(s statement) bool {
		in.host.Charge(2)
		word, rest := CutWord(in.program.text(s))
		name, command := CutWord(rest)
		if !strings.EqualFold(word, "set") || in.host.Status() == MustStop {
			return false
		}
		in.host.Charge(len(source) / bytesPerWork)
		return strings.Contains(source, "%"+strings.ToLower(name)+"%") && in.names(command, action)
	})
}
