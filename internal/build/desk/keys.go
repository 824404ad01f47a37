package desk

import (
	"errors"
	"fmt"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/game/noun"
	"catacomb/internal/text"
)

// changeKey changes one key. Its work is given the words after the key, and may return what to confirm with.
func (env *Desk) changeKey(line, usage string, work func(c *build.Change, slot *edit.Slot, value string) error) error {
	if line == "" {
		return build.Refuse("Type %s. show keys room, monster, item or quest lists the keys.", usage)
	}
	return env.change(func(c *build.Change) (string, error) {
		key, path, err := env.cutTarget(c, line)
		if err != nil {
			return "", err
		}
		return env.changeKeyOf(c, key, path, work)
	})
}

func (env *Desk) changeKeyOf(c *build.Change, key native.Key, path string, work func(*build.Change, *edit.Slot, string) error) (string, error) {
	env.setSubject(c, key)
	definition := c.Edit(key)
	slot, value, err := definition.Slot(path)
	if err != nil {
		return "", asRefusal(err)
	}
	was := slot.Typed()
	if err := work(c, slot, value); err != nil {
		return "", asRefusal(err)
	}
	updateRelatedKeys(c, definition, slot.Path)
	return env.confirmation(c, key, slot, was), nil
}

// asRefusal is for the errors of the file format.
func asRefusal(err error) error {
	if errors.As(err, new(build.Refusal)) {
		return err
	}
	words := text.Clean(text.Capitalize(err.Error()))
	if !strings.HasSuffix(words, "?") {
		words += "."
	}
	return build.Refusal(words)
}

// confirmation says what a key held before, so that nobody replaces a co-builder's work unawares.
func (env *Desk) confirmation(c *build.Change, key native.Key, changed *edit.Slot, was string) string {
	brief := func(value string) string {
		const most = 70
		value = worldfile.Phrase(value)
		if worldfile.Clip(value, most) != value {
			return worldfile.Clip(value, most) + "..."
		}
		return value
	}
	path := changed.Path
	now := ""
	if copied, _ := edit.ParseDefinition(key, c.Edit(key).Body()); copied != nil && !changed.IsCleared() { // or finding the key would make it again
		if slot, rest, err := copied.Slot(path); err == nil && rest == "" {
			now = slot.Typed()
		}
	}
	words := fmt.Sprintf("Set %s of %s: %s", path, env.label(key), brief(now))
	if now == "" {
		words = fmt.Sprintf("Took %s out of %s.", path, env.label(key))
	}
	if was != "" && !strings.HasPrefix(now, strings.TrimSuffix(was, "]")) {
		words += "\n  It was: " + brief(was)
	}
	return words
}

// updateRelatedKeys makes the changes that one key calls for in others.
func updateRelatedKeys(c *build.Change, definition *edit.Definition, path string) {
	steps := strings.Split(path, ".")
	switch {
	case definition.Kind == native.RoomKind && len(steps) == 3 && steps[0] == "exits" && strings.Contains(" door keywords key closed locked ", " "+steps[2]+" "):
		mirrorDoor(c, definition.Key, steps[1])
	case definition.Kind == native.ItemKind:
		item := edit.As[format.Item](definition)
		if path == "damage" && item.Slot.Word == "" && item.Damage[0] > 0 {
			item.Slot.Word = "weapon"
		}
		if path == "slot" && item.Slot.Word == "weapon" && item.Damage[0] == 0 {
			item.Damage = format.Span{6, 10} // a little better than a hero starts with
		}
		if (path == "lid" || path == "key" || path == "locked") && item.Holds == 0 {
			item.Holds = 10
		}
	}
}

func set(env *Desk, line string) error {
	return env.changeKey(line, "set THING KEY VALUE, such as set rat level 3", func(c *build.Change, slot *edit.Slot, value string) error {
		if value == "" && slot.IsText() {
			return fmt.Errorf("give %s some text, or type edit %s for several lines", slot.Path, line)
		} else if value == "" && slot.IsWords() {
			return fmt.Errorf("give %s some text, or type unset %s to take it out", slot.Path, line)
		}
		return slot.Set(value, env.finder(c))
	})
}

func add(env *Desk, line string) error {
	if what, whom := noun.CutPhrase(line, "to"); whom != "" {
		if err := env.view(func(c *build.Change) error { return env.refuseAddToMonster(c, what, whom) }); err != nil {
			return err
		}
	}
	return env.changeKey(line, "add THING KEY VALUE, such as add smith sells sword", func(c *build.Change, slot *edit.Slot, value string) error {
		if !slot.IsList() {
			return slot.Set(value, env.finder(c))
		}
		return slot.Add(value, env.finder(c))
	})
}

// refuseAddToMonster refuses "add sword to smith", which could mean either of two things.
func (env *Desk) refuseAddToMonster(c *build.Change, what, whom string) error {
	items := c.Search(env.Room.Area, what, native.ItemKind)
	monsters := c.Search(env.Room.Area, whom, native.MonsterKind)
	if len(items) != 1 || len(monsters) != 1 {
		return nil
	}
	return build.Refuse("Type add %[2]s sells %[1]s to have it sold, or place %[1]s on %[2]s to have it dropped.", env.shortName(items[0]), env.shortName(monsters[0]))
}

// rename keeps the id, which scripts and players' characters may hold.
func rename(env *Desk, line string) error {
	return env.change(func(c *build.Change) (string, error) {
		key := env.Room
		name := line
		if old, to := noun.CutPhrase("here "+line, "to"); old == "here" && to != "" {
			name = to
		} else if to != "" {
			found, err := env.findNamed(c, unquote(dropWords(old, 1)))
			if err != nil {
				return "", build.Refuse("%v To give this room all of that name, type set name %s.", err, line)
			}
			key = found
			name = to
		}
		name = worldfile.Phrase(unquote(name))
		if name == "" {
			return "", build.Refuse("Type rename NAME for this room, or rename THING to NAME.")
		} else if canBePlaced(key.Kind) {
			name = string(withArticle(name))
		}
		path := "name"
		if edit.HasKey(key.Kind, "title") {
			path = "title"
		}
		return env.changeKeyOf(c, key, path, func(_ *build.Change, slot *edit.Slot, _ string) error { return slot.Set(name, nil) })
	})
}

func unset(env *Desk, line string) error {
	return env.changeKey(line, "unset THING KEY", func(c *build.Change, slot *edit.Slot, value string) error {
		if value != "" && slot.IsList() {
			return slot.Remove(value, env.finder(c))
		} else if value != "" && slot.HasKeys() { // a misspelt key would take out all the others
			return fmt.Errorf("%s has no key %s", slot.Path, worldfile.Quote(value))
		}
		slot.Clear()
		return nil
	})
}

func describe(env *Desk, line string) error {
	if line == "" {
		return editCommand(env, "description")
	}
	var alone native.Key
	err := env.change(func(c *build.Change) (string, error) {
		key, words := env.cutDescribed(c, line)
		if words == "" {
			alone = key
			return "", errNoText
		}
		return env.changeKeyOf(c, key, "description", func(_ *build.Change, slot *edit.Slot, _ string) error { return slot.Set(words, nil) })
	})
	if errors.Is(err, errNoText) {
		return env.editKey(alone, "description")
	}
	return err
}

var errNoText = errors.New("only a thing is named")

// cutDescribed finds a thing's name before a colon, or in lower case before a capital. Otherwise the words are all the room's.
func (env *Desk) cutDescribed(c *build.Change, line string) (_ native.Key, words string) {
	isDescribable := func(kind native.Kind) bool { return edit.HasKey(kind, "description") }
	if i := strings.IndexAny(line, ":="); i > 0 {
		if found := env.candidates(c, text.Trim(line[:i]), isDescribable); len(found) == 1 {
			return found[0], text.Trim(line[i+1:])
		}
	}
	fields := strings.Fields(line)
	for n := min(len(fields), 4); n > 0; n-- {
		name := strings.Join(fields[:n], " ")
		rest := dropWords(line, n)
		startsAnew := rest == "" || rest[0] == '"' || text.Capitalize(rest) == rest
		if name != strings.ToLower(name) || !startsAnew {
			continue
		} else if found := env.candidates(c, name, isDescribable); len(found) == 1 {
			return found[0], rest
		}
	}
	return env.Room, line
}
