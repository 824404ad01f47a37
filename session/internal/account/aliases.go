package account

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"catacomb/internal/event"
	"catacomb/internal/text"
)

// These limits are small because a guest's aliases travel in their browser's ticket.
const (
	maxAliases        = 50
	maxAliasNameBytes = 20
	maxAliasTextBytes = 4000
)

// neverAliased are the commands that undo a bad alias, and those that a password may follow.
var neverAliased = strings.Fields("alias unalias help quit stop cancel password login admin")

// Alias runs the alias command, which lists the aliases, shows one or defines one.
func (a *Account) Alias(args string) error {
	name, body := text.CutWord(args)
	name = text.Fold(name)
	body = text.Trim(strings.TrimPrefix(body, "= "))
	settings := &a.conv.Settings
	switch {
	case name == "":
		a.listAliases()
		return nil
	case body == "" && settings.Aliases[name] == "":
		return a.conv.Decline("server_no_such_alias", "name", name)
	case body == "":
		a.conv.Inform("server_alias_is", "name", name, "text", settings.Aliases[name])
		return nil
	}
	if err := a.checkAlias(name, body); err != nil {
		return err
	}
	if settings.Aliases == nil {
		settings.Aliases = make(map[string]string)
	}
	settings.Aliases[name] = body
	a.conv.Inform("server_alias_set", "name", name, "text", body)
	return a.SaveSettings()
}

func (a *Account) checkAlias(name, body string) error {
	aliases := a.conv.Settings.Aliases
	totalBytes := len(body)
	for otherName, otherBody := range aliases {
		if otherName != name {
			totalBytes += len(otherBody)
		}
	}
	isSymbol := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	isSeparator := func(r rune) bool { return r == ';' || text.IsSpace(r) }
	switch {
	case len(name) > maxAliasNameBytes || strings.ContainsFunc(name, isSymbol):
		return a.conv.Decline("server_alias_name", "n", maxAliasNameBytes)
	case slices.Contains(neverAliased, name), slices.Contains(neverAliased, a.conv.Words.Command(name)):
		return a.conv.Decline("server_never_aliased", "name", name)
	case strings.TrimFunc(body, isSeparator) == "":
		return a.conv.Decline("server_alias_usage")
	case aliases[name] == "" && len(aliases) >= maxAliases:
		return a.conv.Decline("server_too_many_aliases", "n", maxAliases)
	case totalBytes > maxAliasTextBytes:
		return a.conv.Decline("server_aliases_too_long", "n", maxAliasTextBytes)
	}
	return nil
}

func (a *Account) listAliases() {
	aliases := a.conv.Settings.Aliases
	if len(aliases) == 0 {
		a.conv.Inform("server_no_aliases")
		return
	}
	var rows [][]event.Choice
	for _, name := range slices.Sorted(maps.Keys(aliases)) {
		rows = append(rows, []event.Choice{{Label: name, Line: name}, {Label: aliases[name]}})
	}
	a.conv.Report(event.Heading(a.conv.Words.Text("server_aliases_heading")), event.Table(rows))
}

// Unalias runs the unalias command.
func (a *Account) Unalias(name string) error {
	name = text.Fold(name)
	if a.conv.Settings.Aliases[name] == "" {
		return a.conv.Decline("server_unalias_usage")
	}
	delete(a.conv.Settings.Aliases, name)
	a.conv.Inform("server_alias_removed", "name", name)
	return a.SaveSettings()
}
