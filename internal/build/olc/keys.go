package olc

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

// A slotEdit changes one key. Its value is the words that the builder typed after the key.
type slotEdit func(c *build.Change, slot *edit.Slot, value string) error

// setTo returns the slotEdit that sets a key to some text.
func setTo(words string) slotEdit {
	return func(_ *build.Change, slot *edit.Slot, _ string) error { return slot.Set(words, nil) }
}

// changeKey finds the definition and the key that a line names, and changes that key with work.
func (env *Env) changeKey(line, usage string, work slotEdit) error {
	if line == "" {
		return build.Refuse("Type %s. show keys room, monster, item or quest lists the keys.", usage)
	}
	return env.change(func(c *build.Change) (string, error) {
		overrideInherited(c, line)
		key, path, err := env.cutTarget(c, line)
		if err != nil {
			return "", err
		}
		return env.changeKeyOf(c, key, path, work)
	})
}

// changeKeyOf changes one key of a definition with work, and returns the confirmation.
func (env *Env) changeKeyOf(c *build.Change, key native.Key, path string, work slotEdit) (string, error) {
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

// asRefusal turns an error from package edit into a Refusal that reads as a sentence.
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

// confirmation says what a key holds now and what it held before, so that nobody replaces another builder's work
// without knowing.
func (env *Env) confirmation(c *build.Change, key native.Key, changed *edit.Slot, was string) string {
	brief := func(value string) string {
		const most = 70
		value = worldfile.Phrase(value)
		if worldfile.Truncate(value, most) != value {
			return worldfile.Truncate(value, most) + "..."
		}
		return value
	}
	path := changed.Path
	now := ""
	// The key is looked up in a copy, because Slot creates any key that is missing.
	if copied, _ := edit.ParseDefinition(key, c.Edit(key).Body()); copied != nil && !changed.IsCleared() {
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

// updateRelatedKeys makes the changes that the key at a path calls for in other keys. For example, a weapon needs damage.
func updateRelatedKeys(c *build.Change, definition *edit.Definition, path string) {
	steps := strings.Split(path, ".")
	isDoorKey := len(steps) == 3 && steps[0] == "exits" && strings.Contains(" door keywords key closed locked ", " "+steps[2]+" ")
	switch {
	case definition.Kind == native.RoomKind && isDoorKey:
		mirrorDoor(c, definition.Key, steps[1])
	case definition.Kind == native.ItemKind:
		item := edit.As[format.Item](definition)
		if path == "damage" && item.Slot.Word == "" && item.Damage[0] > 0 {
			item.Slot.Word = "weapon"
		}
		if path == "slot" && item.Slot.Word == "weapon" && item.Damage[0] == 0 {
			// This is a little better than the weapon that a hero starts with.
			item.Damage = format.Span{6, 10}
		}
		if (path == "lid" || path == "key" || path == "locked") && item.Holds == 0 {
			item.Holds = 10
		}
	}
}

func set(env *Env, line string) error {
	return env.changeKey(line, "set THING KEY VALUE, such as set rat level 3", func(c *build.Change, slot *edit.Slot, value string) error {
		if value == "" && slot.IsText() {
			return fmt.Errorf("give %s some text, or type edit %s for several lines", slot.Path, line)
		}
		if value == "" && slot.IsWords() {
			return fmt.Errorf("give %s some text, or type unset %s to take it out", slot.Path, line)
		}
		return slot.Set(value, env.finder(c))
	})
}

func add(env *Env, line string) error {
	if what, whom := noun.CutPhrase(line, "to"); whom != "" {
		if err := env.view(func(c *build.Change) error { return env.refuseAddToMonster(c, what, whom) }); err != nil {
			return err
		}
	}
	const usage = "add THING KEY VALUE, such as add smith sells sword"
	return env.changeKey(line, usage, func(c *build.Change, slot *edit.Slot, value string) error {
		if !slot.IsList() {
			return slot.Set(value, env.finder(c))
		}
		return slot.Add(value, env.finder(c))
	})
}

// refuseAddToMonster refuses a line such as "add sword to smith", which could mean either selling or dropping the item.
func (env *Env) refuseAddToMonster(c *build.Change, what, whom string) error {
	items := c.Search(env.Room.Area, what, native.ItemKind)
	monsters := c.Search(env.Room.Area, whom, native.MonsterKind)
	if len(items) != 1 || len(monsters) != 1 {
		return nil
	}
	const refusal = "Type add %[2]s sells %[1]s to have it sold, or place %[1]s on %[2]s to have it dropped."
	return build.Refuse(refusal, env.shortName(items[0]), env.shortName(monsters[0]))
}

// rename changes a definition's name. The id stays the same, because scripts and players' characters may refer to it.
func rename(env *Env, line string) error {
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
		}
		if canBePlaced(key.Kind) {
			name = string(withArticle(name))
		}
		path := "name"
		if edit.HasKey(key.Kind, "title") {
			path = "title"
		}
		return env.changeKeyOf(c, key, path, setTo(name))
	})
}

func unset(env *Env, line string) error {
	return env.changeKey(line, "unset THING KEY", func(c *build.Change, slot *edit.Slot, value string) error {
		if value != "" && slot.IsList() {
			return slot.Remove(value, env.finder(c))
		}
		// The extra word is probably a misspelt key, and clearing the slot would remove all its other keys.
		if value != "" && slot.HasKeys() {
			return fmt.Errorf("%s has no key %s", slot.Path, worldfile.Quote(value))
		}
		if table, word, _ := strings.Cut(slot.Path, "."); slot.IsMissingAmount() {
			return fmt.Errorf("%s has no key %s", table, worldfile.Quote(word))
		}
		slot.Clear()
		return nil
	})
}

func describe(env *Env, line string) error {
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
		return env.changeKeyOf(c, key, "description", setTo(words))
	})
	if errors.Is(err, errNoText) {
		return env.editKey(alone, "description")
	}
	return err
}

// errNoText stops a describe command that names a definition but gives no text, so that the line editor can open.
var errNoText = errors.New("only a thing is named")

// cutDescribed splits a describe command into the definition and its text. A name must come before a colon, or be in
// lower case before a capital letter. Otherwise the whole line describes the room.
func (env *Env) cutDescribed(c *build.Change, line string) (_ native.Key, words string) {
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
		}
		if found := env.candidates(c, name, isDescribable); len(found) == 1 {
			return found[0], rest
		}
	}
	return env.Room, line
}
