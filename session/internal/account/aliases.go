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
		return a.conv.Reject("You have no alias called %s. Type alias %[1]s TEXT to make one.", name)
	case body == "":
		a.conv.Notify(name + " stands for: " + settings.Aliases[name])
		return nil
	}
	if err := a.checkAlias(name, body); err != nil {
		return err
	}
	if settings.Aliases == nil {
		settings.Aliases = make(map[string]string)
	}
	settings.Aliases[name] = body
	a.conv.Notify(name + " now stands for: " + body)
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
		return a.conv.Reject("An alias's name is one word of letters and digits, of at most %d bytes.", maxAliasNameBytes)
	case slices.Contains(neverAliased, name):
		return a.conv.Reject("The command %s always means itself. Choose another name.", name)
	case strings.TrimFunc(body, isSeparator) == "":
		return a.conv.Reject("Something is missing. Type alias NAME TEXT.")
	case aliases[name] == "" && len(aliases) >= maxAliases:
		return a.conv.Reject("You can have %d aliases. Type unalias NAME to make room.", maxAliases)
	case totalBytes > maxAliasTextBytes:
		return a.conv.Reject("Your aliases can have %d bytes of text in all. Type unalias NAME to make room.", maxAliasTextBytes)
	}
	return nil
}

func (a *Account) listAliases() {
	aliases := a.conv.Settings.Aliases
	if len(aliases) == 0 {
		a.conv.Notify("You have no aliases. Type alias NAME TEXT to make one, or help alias.")
		return
	}
	var rows [][]event.Choice
	for _, name := range slices.Sorted(maps.Keys(aliases)) {
		rows = append(rows, []event.Choice{{Label: name, Line: name}, {Label: aliases[name]}})
	}
	a.conv.Report(event.Heading("Your aliases (unalias NAME removes one):"), event.Table(rows))
}

// Unalias runs the unalias command.
func (a *Account) Unalias(name string) error {
	name = text.Fold(name)
	if a.conv.Settings.Aliases[name] == "" {
		return a.conv.Reject("Type unalias and the name of one of your aliases; alias lists them.")
	}
	delete(a.conv.Settings.Aliases, name)
	a.conv.Notify(name + " is no longer an alias.")
	return a.SaveSettings()
}
