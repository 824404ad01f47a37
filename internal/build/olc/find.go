package olc

import (
	"slices"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/text"
)

var thingKinds = append(
	[]native.Kind{native.MonsterKind, native.ItemKind, native.QuestKind, native.ShopKind, native.TriggerKind}, native.RuleKinds...,
)

// kindWords maps other words that builders type to the kinds that they mean.
var kindWords = map[string]native.Kind{
	"person":    native.MonsterKind,
	"character": native.MonsterKind,
	"npc":       native.MonsterKind,
	"mob":       native.MonsterKind,
	"boss":      native.MonsterKind,
	"object":    native.ItemKind,
	"obj":       native.ItemKind,
	"thing":     native.ItemKind,
	"zone":      native.AreaKind,
}

func kindOf(word string) native.Kind {
	if native.Kind(word).IsValid() {
		return native.Kind(word)
	}
	return kindWords[word]
}

func (env *Env) area() native.Key { return native.Key{Kind: native.AreaKind, Area: env.Room.Area} }

// finder returns the Finder for references in a key's value. It understands "here" and "it" as well as names.
func (env *Env) finder(c *build.Change) edit.Finder {
	return func(kind native.Kind, typed string) (native.Key, error) {
		word := text.Fold(typed)
		if kind == native.RoomKind && (word == "here" || word == "this room") {
			return env.Room, nil
		}
		if word == "it" && env.Subject.Kind == kind && c.Has(*env.Subject) {
			return *env.Subject, nil
		}
		return c.Find(env.Room.Area, typed, kind)
	}
}

// isFullKey reports whether some words are the kind and the whole id of a definition, such as "item town/key". Buttons
// send such words, so they must win over any name.
func isFullKey(c *build.Change, typed string) bool { return c.Has(native.ParseKey(typed)) }

// candidates returns every definition that some words could mean, among the kinds that suit.
func (env *Env) candidates(c *build.Change, typed string, suits func(native.Kind) bool) []native.Key {
	word, rest := cutFirst(typed)
	only := func(keys ...native.Key) []native.Key {
		return slices.DeleteFunc(keys, func(key native.Key) bool { return !c.Has(key) || !suits(key.Kind) })
	}
	kind := kindOf(word)
	switch whole := text.Fold(typed); {
	case isFullKey(c, typed):
		return only(native.ParseKey(typed))
	case whole == "here" || whole == "room" || whole == "this room":
		return only(env.Room)
	case whole == "realm" || whole == "rules":
		return only(native.TheRealm)
	case whole == "area":
		return only(env.area())
	case whole == "it":
		return only(*env.Subject)
	case kind != "" && rest != "":
		if found := only(c.Search(env.Room.Area, rest, kind)...); len(found) > 0 {
			return found
		}
	}
	kinds := slices.DeleteFunc(slices.Clone(thingKinds), func(k native.Kind) bool { return !suits(k) })
	if found := c.Search(env.Room.Area, typed, kinds...); len(found) > 0 {
		return found
	}
	if kind == "" || rest != "" {
		return nil
	}
	// A kind alone, as in "set quest giver reeve", means the subject if that is of the kind.
	if env.Subject.Kind == kind {
		return only(*env.Subject)
	}
	return only(c.Keys(func(key native.Key) bool { return key.Kind == kind && key.Area == env.Room.Area })...)
}

func anyKind(native.Kind) bool { return true }

// chooseOne returns the only definition that was found. If there is none or there are several, it returns a Refusal.
func (env *Env) chooseOne(typed string, found []native.Key) (native.Key, error) {
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) == 0:
		const refusal = "There is nothing called %s. Type show monsters, show items or show rooms to see what there is."
		return native.Key{}, build.Refuse(refusal, typed)
	}
	var names []string
	for _, key := range found[:min(len(found), 6)] {
		names = append(names, string(key.Kind)+" "+env.shortName(key))
	}
	return native.Key{}, build.Refuse("Which do you mean by %s: %s?", typed, text.List(names, "or"))
}

// findNamed returns the definition, of any kind, that all of some words name.
func (env *Env) findNamed(c *build.Change, typed string) (native.Key, error) {
	if isFullKey(c, typed) {
		return native.ParseKey(typed), nil
	}
	kinds := slices.Concat(thingKinds, []native.Kind{native.RoomKind})
	if key, isExact := c.FindExact(env.Room.Area, typed, kinds...); isExact && kindOf(text.Fold(typed)) == "" {
		return key, nil
	}
	found := env.candidates(c, typed, anyKind)
	if len(found) == 0 {
		found = c.Search(env.Room.Area, typed, native.RoomKind, native.AreaKind)
	}
	return env.chooseOne(typed, found)
}

// longestName is the most words that are tried as the name of a definition.
const longestName = 6

// cutTarget splits "[THING] KEY VALUE" into the definition that is meant, and the words from the key onwards.
func (env *Env) cutTarget(c *build.Change, line string) (key native.Key, path string, err error) {
	words := strings.Fields(line)
	if len(words) == 0 {
		return key, "", build.Refuse("Which key? Type show keys room to list them.")
	}
	first := text.Fold(words[0])
	if way := content.ExpandDirection(first); content.DirectionOf(way) != nil && (len(words) == 1 || env.hasExit(c, way)) {
		return env.Room, "exits." + line, nil
	}
	for n := 1; n < min(len(words), longestName+1); n++ {
		name := strings.Join(words[:n], " ")
		path := dropWords(line, n)
		if n > 1 && edit.HasKey(native.RoomKind, first) && kindOf(first) == "" {
			// A line that starts with a room's key, such as "description The rat level ...", is about the room.
			break
		}
		suits := func(kind native.Kind) bool { return edit.HasKey(kind, path) }
		found := env.candidates(c, name, suits)
		if room, isExact := c.FindExact(env.Room.Area, name, native.RoomKind); len(found) == 0 && isExact && suits(native.RoomKind) {
			found = append(found, room)
		}
		// A longer name wins, so that "brass key price 5" does not set the key called "key" of something brass.
		afterNext := dropWords(line, n+1)
		if len(found) > 0 && (afterNext == "" || !env.isLongerName(c, strings.Join(words[:n+1], " "), afterNext)) {
			key, err = env.chooseOne(name, found)
			return key, path, err
		}
	}
	switch {
	case edit.HasKey(native.RoomKind, line):
		return env.Room, line, nil
	case env.hasExit(c, first):
		return env.Room, "exits." + line, nil
	case c.Has(*env.Subject) && edit.HasKey(env.Subject.Kind, line):
		return *env.Subject, line, nil
	case edit.HasRulesKey(line):
		return native.TheRealm, line, nil
	}
	return env.cutTargetWithBadKey(c, line)
}

// cutTargetWithBadKey finds a definition whose name starts a line that has no valid key, so that the refusal can be about the key.
// If the whole line is a name, it returns that definition together with the refusal.
func (env *Env) cutTargetWithBadKey(c *build.Change, line string) (native.Key, string, error) {
	words := strings.Fields(line)
	for n := min(len(words), longestName); n > 0; n-- {
		key, err := env.findNamed(c, strings.Join(words[:n], " "))
		if err != nil {
			continue
		}
		if n < len(words) {
			return key, dropWords(line, n), nil
		}
		return key, "", build.Refuse("Which key of %s? They are %s.", env.label(key), strings.Join(edit.KeysOf(key.Kind), ", "))
	}
	const refusal = "Nothing is called %[1]s, and a room has no key %[1]s. Type show keys room, or show monsters or show items."
	return native.Key{}, "", build.Refuse(refusal, words[0])
}

func (env *Env) isLongerName(c *build.Change, name, path string) bool {
	return len(env.candidates(c, name, func(kind native.Kind) bool { return edit.HasKey(kind, path) })) > 0
}

func dropWords(line string, count int) string {
	for range count {
		_, line = text.CutWord(line)
	}
	return line
}

func (env *Env) hasExit(c *build.Change, way string) bool {
	return exitOf(c.Read(env.Room), way) != nil
}
