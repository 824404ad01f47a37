package session

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"catacomb/internal/event"
	"catacomb/internal/text"
)

// A guest's aliases travel in their browser's token, so they are few.
const (
	maxAliases     = 50
	maxAliasName   = 20   // bytes
	maxAliasesText = 4000 // bytes, of all together
)

// neverAliased are the ways out of any alias, and the commands that a password may follow.
var neverAliased = strings.Fields("alias unalias help quit stop cancel password login admin")

func (a account) alias(rest string) error {
	name, body := text.CutWord(rest)
	name = text.Fold(name)
	body = text.Trim(strings.TrimPrefix(body, "= "))
	known := a.settings.Aliases[name]
	switch {
	case name == "":
		a.listAliases()
		return nil
	case body == "" && known == "":
		return a.reject("You have no alias called %s. Type alias %[1]s TEXT to make one.", name)
	case body == "":
		a.notify(name + " stands for: " + known)
		return nil
	case len(name) > maxAliasName || strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }):
		return a.reject("An alias's name is one word of letters and digits, of at most %d bytes.", maxAliasName)
	case slices.Contains(neverAliased, name):
		return a.reject("The command %s always means itself. Choose another name.", name)
	case strings.TrimFunc(body, func(r rune) bool { return r == ';' || text.IsSpace(r) }) == "":
		return a.reject("Something is missing. Type alias NAME TEXT.")
	case known == "" && len(a.settings.Aliases) >= maxAliases:
		return a.reject("You can have %d aliases. Type unalias NAME to make room.", maxAliases)
	case len(strings.Join(slices.Collect(maps.Values(a.settings.Aliases)), ""))-len(known)+len(body) > maxAliasesText:
		return a.reject("Your aliases can have %d bytes of text in all. Type unalias NAME to make room.", maxAliasesText)
	}
	if a.settings.Aliases == nil {
		a.settings.Aliases = make(map[string]string)
	}
	a.settings.Aliases[name] = body
	a.notify(name + " now stands for: " + body)
	return a.saveSettings()
}

func (a account) listAliases() {
	if len(a.settings.Aliases) == 0 {
		a.notify("You have no aliases. Type alias NAME TEXT to make one, or help alias.")
		return
	}
	var rows [][]event.Choice
	for _, name := range slices.Sorted(maps.Keys(a.settings.Aliases)) {
		rows = append(rows, []event.Choice{{Label: name, Line: name}, {Label: a.settings.Aliases[name]}})
	}
	a.report(event.Heading("Your aliases (unalias NAME removes one):"), event.Table(rows))
}

func (a account) unalias(name string) error {
	name = text.Fold(name)
	if a.settings.Aliases[name] == "" {
		return a.reject("Type unalias and the name of one of your aliases; alias lists them.")
	}
	delete(a.settings.Aliases, name)
	a.notify(name + " is no longer an alias.")
	return a.saveSettings()
}
