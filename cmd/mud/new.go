package main

import (
	"fmt"
	"strings"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/native/starter"
	"catacomb/internal/content/wording"
	"catacomb/internal/content/worldfile"
)

type newCommand struct {
	Realm    newRealmCommand    `cmd:"" help:"Write a small realm to build on, and its schema for editors."`
	Rules    newRulesCommand    `cmd:"" help:"Copy a built-in ruleset into a realm, to change it."`
	Language newLanguageCommand `cmd:"" help:"Write a language file into a realm, to translate it."`
}

type newRealmCommand struct {
	Dir string `arg:"" help:"The folder to make. Its name is the realm's."`
}

func (*newRealmCommand) Help() string {
	return "Nothing is ever overwritten.\n\nExample: mud new realm worlds/millbrook"
}

func (c *newRealmCommand) Run() error {
	if err := starter.Write(c.Dir); err != nil {
		return err
	}
	// A path with a space is quoted, so that the commands below can be pasted into a shell.
	dir := c.Dir
	if strings.ContainsAny(dir, " \t") {
		dir = `"` + dir + `"`
	}
	_, err := fmt.Printf("Made a realm in %[1]s. Edit village.toml there, and then:\n\n\tmud check %[1]s\n\tmud play %[1]s\n", dir)
	return err
}

type newRulesCommand struct {
	Dir  string `arg:"" help:"The realm's folder."`
	From string `default:"catacomb" enum:"${rulesets}" help:"The ruleset to copy: ${enum}."`
}

func (*newRulesCommand) Help() string {
	return "Nothing is ever overwritten.\n\nExample: mud new rules worlds/millbrook"
}

func (c *newRulesCommand) Run() error {
	var paths []string
	for _, layer := range rules.Layers(c.From) {
		path, err := native.Add(c.Dir, native.NewRulesFile(layer, rules.Source(layer)))
		if err != nil {
			return err
		}
		paths = append(paths, path)
	}
	written := strings.Join(paths, ", ")
	_, err := fmt.Printf("Wrote %s. Add rules = \"none\" at the top of realm.toml, so that whatever you delete from it is gone.\n", written)
	return err
}

type newLanguageCommand struct {
	Dir  string `arg:"" help:"The realm's folder."`
	Code string `arg:"" help:"The language's code, such as fr or pt-br."`
	From string `default:"en" enum:"${languages}" help:"The language to translate from: ${enum}."`
}

func (*newLanguageCommand) Help() string {
	return "Nothing is ever overwritten.\n\nExample: mud new language worlds/millbrook fr"
}

func (c *newLanguageCommand) Run() error {
	code := worldfile.Fold(c.Code)
	if !format.IsID(code) {
		return fmt.Errorf("%s cannot be a language's code; use letters and hyphens, such as fr or pt-br", worldfile.Quote(c.Code))
	}
	path, err := native.Add(c.Dir, native.NewLanguageFile(code, starter.Language(wording.BuiltIn(c.From))))
	if err != nil {
		return err
	}
	_, err = fmt.Printf("Wrote %s. Translate it, and add language = %q at the top of realm.toml.\n", path, code)
	return err
}
