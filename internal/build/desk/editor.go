package desk

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/event"
	"catacomb/internal/text"
)

// allKeys stands for every key of a definition.
const allKeys = "all"

func editCommand(env *Desk, line string) error {
	var key native.Key
	var path string
	err := env.view(func(c *build.Change) (err error) {
		name, isWhole := strings.CutSuffix(" "+line, " "+allKeys)
		name = text.Trim(name)
		switch {
		case isWhole && name == "":
			key = env.Room
			path = allKeys
		case isWhole:
			path = allKeys
			key, err = env.findNamed(c, name)
		default:
			key, path, err = env.cutTarget(c, cmp.Or(line, "description"))
			if err != nil && key.Kind != "" {
				path, err = allKeys, nil
				if edit.HasKey(key.Kind, "description") {
					path = "description"
				}
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	return env.editKey(key, path)
}

func (env *Desk) editKey(key native.Key, path string) error {
	var base, was string
	err := env.view(func(c *build.Change) error {
		definition := c.Read(key)
		if definition == nil {
			return build.Refuse("%s has just been destroyed.", text.Capitalize(env.label(key)))
		} else if base, was = definition.Body(), definition.Body(); path == allKeys {
			return nil
		}
		slot, _, err := definition.Slot(path)
		if err != nil {
			return asRefusal(err)
		}
		path = slot.Path
		was = slot.Typed()
		return nil
	})
	if err != nil {
		return err
	}
	page := lineEditor{old: linesOf(was)}
	if path == allKeys {
		page.keepOldLines()
	}
	env.Show(event.Heading(fmt.Sprintf("Editing %s of %s.", path, env.label(key))), event.Lines(page.introduction()))
	for {
		if err := page.readLines(env); err != nil {
			return err
		} else if !page.isStarted {
			return build.Refuse("Nothing was typed, so nothing is changed.")
		}
		err := env.commit(func(c *build.Change) (string, error) {
			env.setSubject(c, key)
			return "Saved " + path + " of " + env.label(key) + ".", env.save(c, key, path, &base, strings.Join(page.lines, "\n"))
		})
		if err == nil || env.Context.Err() != nil {
			return err
		}
		refusal, isRefused := errors.AsType[build.Refusal](err)
		if !isRefused {
			env.Workshop.Log.Error("database error", "hero", env.Who.Name, "doing", "saving an edit", "error", err)
			env.say("Not saved: the server's database has failed.\nYour lines are kept:\n%s\nType . to try again, or cancel.", numbered(page.lines))
			continue
		}
		env.say("Not saved. %s\nYour lines are kept:\n%s\nMend them with .NUMBER TEXT, and type . again; or cancel.", refusal, numbered(page.lines))
	}
}

// save leaves alone what others have done to other keys. If they have changed the same, it shows
// their version and moves base up to it, so that to save again is to replace it knowingly.
func (env *Desk) save(c *build.Change, key native.Key, path string, base *string, lines string) error {
	before, _ := edit.ParseDefinition(key, *base)
	mine, err := edit.ParseDefinition(key, *base)
	if path == allKeys {
		mine, err = edit.ParseDefinition(key, lines+"\n")
	} else if slot, _, _ := mine.Slot(path); strings.TrimSpace(lines) == "" {
		slot.Clear()
	} else if slot.IsText() {
		err = slot.Set(lines+"\n", env.finder(c))
	} else {
		err = slot.Set(strings.TrimSpace(lines), env.finder(c))
	}
	if problem, hasLine := errors.AsType[edit.Problem](err); hasLine {
		return build.Refuse("On line %d, %v.", problem.Line, problem)
	} else if err != nil {
		return asRefusal(err)
	}
	clash := c.Merge(key, before, mine)
	if now := c.Read(key); clash != "" && now != nil {
		difference := build.Diff("when you began", *base, "now", now.Body())
		*base = now.Body()
		return build.Refuse("Meanwhile %s:\n%s\nTo save again replaces that.", clash, indent(difference))
	} else if clash != "" {
		return build.Refuse("Meanwhile %s.", clash)
	}
	return nil
}

// A lineEditor is the lines being typed. They replace the old, unless a dot command comes first.
type lineEditor struct {
	old, lines []string
	isStarted  bool
}

const maxEditedBytes = 200_000

func linesOf(s string) []string {
	s = strings.TrimRight(s, "\n")
	if s == "" {
		return nil
	}
	return strings.Split(s, "\n")
}

func numbered(lines []string) string {
	var out []string
	for i, line := range lines {
		out = append(out, fmt.Sprintf("%4d  %s", i+1, strings.ReplaceAll(line, "\t", "    ")))
	}
	return cmp.Or(strings.Join(out, "\n"), "  (nothing)")
}

func (p *lineEditor) introduction() string {
	words := "Type lines, and then a dot alone to save them, or cancel."
	switch {
	case p.isStarted:
		words = numbered(p.lines) + "\n" + words + " What you type is added."
	case p.old != nil:
		words = numbered(p.old) + "\n" + words + " They replace those above, unless you first type .keep."
	}
	return words + "\n.3 TEXT replaces line 3, .insert 3 TEXT goes before it, .delete 3 removes it, .show lists them and .clear starts again."
}

func (p *lineEditor) keepOldLines() {
	if !p.isStarted {
		p.lines = slices.Clone(p.old)
		p.isStarted = true
	}
}

// ErrAbandoned is that of an edit that its builder has thought better of.
var ErrAbandoned = build.Refusal("Nothing is changed.")

func (p *lineEditor) readLines(env *Desk) error {
	for {
		line, err := env.Prompt(strconv.Itoa(len(p.lines)+1) + ":")
		switch word := text.Fold(text.Trim(line)); {
		case err != nil:
			return err
		case word == "." || word == ".save":
			return nil
		case word == "cancel" || word == ".cancel" || word == "quit":
			return ErrAbandoned
		case p.size()+len(line) > maxEditedBytes && !strings.HasPrefix(word, ".d") && word != ".clear":
			env.say("That line is left out: the most is %d bytes in all.", maxEditedBytes)
		case !strings.HasPrefix(line, ".") || !p.runDotCommand(env, line[1:]):
			p.lines = append(p.lines, line)
			p.isStarted = true
		}
	}
}

func (p *lineEditor) size() (bytes int) {
	for _, line := range p.lines {
		bytes += len(line) + 16
	}
	return bytes
}

// runDotCommand reports whether a line was a dot command.
func (p *lineEditor) runDotCommand(env *Desk, line string) bool {
	word, rest, _ := strings.Cut(line, " ")
	if word == "insert" || word == "delete" {
		line = rest
	} else if _, err := strconv.Atoi(word); err != nil && !slices.Contains([]string{"keep", "show", "clear"}, word) {
		return false
	}
	p.keepOldLines()
	digits, words, _ := strings.Cut(line, " ")
	switch number, _ := strconv.Atoi(digits); {
	case word == "keep":
	case word == "show":
		env.say("%s", numbered(p.lines))
	case word == "clear":
		p.lines = nil
	case number < 1 || number > len(p.lines):
		env.say("The lines run from 1 to %d.", len(p.lines))
	case word == "delete":
		p.lines = slices.Delete(p.lines, number-1, number)
	case word == "insert":
		p.lines = slices.Insert(p.lines, number-1, words)
	default:
		p.lines[number-1] = words
	}
	return true
}
