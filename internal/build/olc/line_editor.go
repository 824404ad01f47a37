package olc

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

// allKeys is the word that a builder types to edit every key of a definition as TOML.
const allKeys = "all"

func editCommand(env *Env, line string) error {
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
				// The builder has named a definition but no key.
				err = nil
				path = allKeys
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

func (env *Env) editKey(key native.Key, path string) error {
	var base, was string
	err := env.view(func(c *build.Change) error {
		definition := c.Read(key)
		if definition == nil {
			return build.Refuse("%s has just been destroyed.", text.Capitalize(env.label(key)))
		}
		if err := c.CheckAccess(key); err != nil {
			return err
		}
		base = definition.Body()
		was = base
		if path == allKeys {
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
	// The builder's lines are typed against this version, so a later change by another must still show as a conflict.
	base = env.Pin("the definition", base)
	was = env.Pin("the old lines", was)
	editor := lineEditor{old: linesOf(was)}
	if path == allKeys {
		editor.keepOldLines()
	}
	env.Show(event.Heading(fmt.Sprintf("Editing %s of %s.", path, env.label(key))), event.Lines(editor.introduction()))
	for {
		if err := editor.readLines(env); err != nil {
			return err
		}
		if !editor.isStarted {
			return build.Refuse("Nothing was typed, so nothing is changed.")
		}
		err := env.commit(func(c *build.Change) (string, error) {
			env.setSubject(c, key)
			err := env.save(c, key, path, &base, strings.Join(editor.lines, "\n"))
			return "Saved " + path + " of " + env.label(key) + ".", err
		})
		if err == nil || env.Context.Err() != nil {
			return err
		}
		refusal, isRefused := errors.AsType[build.Refusal](err)
		if !isRefused {
			env.Service.Log.Error("database error", "hero", env.Who.Name, "doing", "saving an edit", "error", err)
			const apology = "Not saved: the server's database has failed.\nYour lines are kept:\n%s\nType . to try again, or cancel."
			env.say(apology, numbered(editor.lines))
			continue
		}
		const advice = "Not saved. %s\nYour lines are kept:\n%s\nMend them with .NUMBER TEXT, and type . again; or cancel."
		env.say(advice, refusal, numbered(editor.lines))
	}
}

// save merges the typed lines into the definition, and keeps other builders' changes to other keys. If they have
// changed the same key, it shows their version and makes that the new base, so that a second save replaces it.
func (env *Env) save(c *build.Change, key native.Key, path string, base *string, lines string) error {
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
	}
	if err != nil {
		return asRefusal(err)
	}
	conflict := c.Merge(key, before, mine)
	if conflict == "" {
		return nil
	}
	now := c.Read(key)
	if now == nil {
		return build.Refuse("Meanwhile %s.", conflict)
	}
	difference := build.Diff("when you began", *base, "now", now.Body())
	*base = now.Body()
	return build.Refuse("Meanwhile %s:\n%s\nTo save again replaces that.", conflict, indent(difference))
}

// A lineEditor holds the lines that a builder is typing. They replace the old lines, unless a dot command comes first.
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

func (e *lineEditor) introduction() string {
	words := "Type lines, and then a dot alone to save them, or cancel."
	switch {
	case e.isStarted:
		words = numbered(e.lines) + "\n" + words + " What you type is added."
	case e.old != nil:
		words = numbered(e.old) + "\n" + words + " They replace those above, unless you first type .keep."
	}
	return words + "\n.3 TEXT replaces line 3, .insert 3 TEXT goes before it, " +
		".delete 3 removes it, .show lists them and .clear starts again."
}

func (e *lineEditor) keepOldLines() {
	if !e.isStarted {
		e.lines = slices.Clone(e.old)
		e.isStarted = true
	}
}

// ErrAbandoned is returned when a builder cancels the line editor.
var ErrAbandoned = build.Refusal("Nothing is changed.")

func (e *lineEditor) readLines(env *Env) error {
	for {
		line, err := env.Prompt(strconv.Itoa(len(e.lines)+1) + ":")
		switch word := text.Fold(text.Trim(line)); {
		case err != nil:
			return err
		case word == "." || word == ".save":
			return nil
		case word == "cancel" || word == ".cancel" || word == "quit":
			return ErrAbandoned
		case e.size()+len(line) > maxEditedBytes && !strings.HasPrefix(word, ".d") && word != ".clear":
			env.say("That line is left out: the most is %d bytes in all.", maxEditedBytes)
		case !strings.HasPrefix(line, ".") || !e.runDotCommand(env, line[1:]):
			e.lines = append(e.lines, line)
			e.isStarted = true
		}
	}
}

func (e *lineEditor) size() (bytes int) {
	for _, line := range e.lines {
		bytes += len(line) + 16
	}
	return bytes
}

// runDotCommand runs a line that followed a dot, and reports whether that line was a command.
func (e *lineEditor) runDotCommand(env *Env, line string) bool {
	word, rest, _ := strings.Cut(line, " ")
	if word == "insert" || word == "delete" {
		line = rest
	} else if _, err := strconv.Atoi(word); err != nil && !slices.Contains([]string{"keep", "show", "clear"}, word) {
		return false
	}
	e.keepOldLines()
	digits, words, _ := strings.Cut(line, " ")
	switch number, _ := strconv.Atoi(digits); {
	case word == "keep":
	case word == "show":
		env.say("%s", numbered(e.lines))
	case word == "clear":
		e.lines = nil
	case number < 1 || number > len(e.lines):
		env.say("The lines run from 1 to %d.", len(e.lines))
	case word == "delete":
		e.lines = slices.Delete(e.lines, number-1, number)
	case word == "insert":
		e.lines = slices.Insert(e.lines, number-1, words)
	default:
		e.lines[number-1] = words
	}
	return true
}
