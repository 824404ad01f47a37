package olc

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/game/noun"
	"catacomb/internal/text"
)

// nextSteps has the advice that is shown after a definition of each kind is created. ID stands for the new id.
var nextSteps = map[native.Kind]string{
	native.MonsterKind: "Type place ID to put it here, and set ID KEY VALUE to change it.",
	native.ItemKind:    "Type place ID to put it here, and set ID KEY VALUE to change it.",
	native.QuestKind:   "Type set ID giver PERSON, and then add ID stage slay MONSTER, or fetch ITEM, or visit ROOM.",
	native.ShopKind:    "Type set ID keeper PERSON, and add ID sells ITEM.",
	native.TriggerKind: "Type set ID for monster, set ID on greet, edit ID script, and add THING triggers ID. help triggers says more.",
	native.RoomKind:    "No exit leads here yet: type link WAY ROOM.",
	native.AreaKind:    "No exit leads here yet: type link WAY AREA/ROOM.",
}

func create(env *Env, line string) error {
	word, name := cutFirst(line)
	// An article before the kind is skipped, as in "create a monster ...".
	if build.WithoutArticle(word+" x") == "x" {
		word, name = cutFirst(name)
	}
	if called, rest := cutFirst(name); (called == "called" || called == "named") && rest != "" {
		name = rest
	}
	kind := kindOf(word)
	name = worldfile.Phrase(unquote(name))
	if kind == "" || kind == native.RealmKind || name == "" {
		return build.Refuse("Type create, then monster, person, item, quest, shop, trigger, room or area, then its name: " +
			"create item a brass key. For rules, create a value, effect, action, skill, calling or language.")
	}
	if kind.IsRule() {
		return env.createRule(kind, name)
	}
	var room native.Key
	err := env.change(func(c *build.Change) (string, error) {
		if twin, exists := c.FindExact(env.Room.Area, name, kind); exists && kind != native.RoomKind && isCalled(c, twin, name) {
			env.nextSubject = twin
			return "", build.Refuse("There is already %s. One kind can be placed any number of times.", env.label(twin))
		}
		made := c.Create(kind, env.Room.Area, name)
		room = setInitialKeys(c, made, word, name, env.Who.Name)
		env.setSubject(c, made.Key)
		id := cmp.Or(made.Name, made.Area)
		what := string(kind) + " " + id
		if kind == native.MonsterKind && edit.As[format.Monster](made).Peaceful {
			what = "person " + id + ", a peaceful monster"
		}
		return fmt.Sprintf("Made the %s. %s", what, strings.ReplaceAll(nextSteps[kind], "ID", id)), nil
	})
	if err != nil || room.Kind == "" {
		return err
	}
	return env.jump(room)
}

// setInitialKeys names a new definition. It returns the room that the builder should be taken to, or the zero Key.
func setInitialKeys(c *build.Change, made *edit.Definition, word, name, author string) (room native.Key) {
	switch made.Kind {
	case native.MonsterKind:
		isPerson := slices.Contains([]string{"person", "character", "npc"}, word)
		*edit.As[format.Monster](made) = format.Monster{Name: withArticle(name), Peaceful: isPerson, Boss: word == "boss"}
	case native.ItemKind:
		edit.As[format.Item](made).Name = withArticle(name)
	case native.QuestKind:
		edit.As[format.Quest](made).Name = format.Phrase(text.Capitalize(name))
	case native.TriggerKind:
		edit.As[format.Trigger](made).Name = format.Phrase(name)
	case native.AreaKind:
		*edit.As[format.AreaFile](made) = format.AreaFile{Title: format.Phrase(text.Capitalize(name)), Author: format.Phrase(author)}
		made = c.Create(native.RoomKind, made.Area, "first")
		fallthrough
	case native.RoomKind:
		edit.As[format.Room](made).Name = format.Phrase(text.Capitalize(name))
		room = made.Key
	}
	return room
}

// withArticle turns both "rat" and "A rat" into "a rat". It leaves a proper name alone.
func withArticle(name string) format.Phrase {
	switch bare := build.WithoutArticle(name); {
	case bare != name:
		name = strings.ToLower(name[:len(name)-len(bare)]) + bare
	case name != strings.ToLower(name) || name[0] < 'a' || name[0] > 'z':
	case strings.HasSuffix(name, "s") && !strings.HasSuffix(name, "ss") && !strings.HasSuffix(name, "us"):
		name = "some " + name
	case strings.ContainsAny(name[:1], "aeiou"):
		name = "an " + name
	default:
		name = "a " + name
	}
	return format.Phrase(name)
}

func place(env *Env, line string) error {
	if line == "" {
		line = "it"
	}
	return env.change(func(c *build.Change) (string, error) {
		env.setSubject(c, env.Room)
		name, where := env.cutHolder(c, strings.TrimSuffix(line, " here"))
		count, name := env.cutCount(c, name)
		key, err := env.findPlaceable(c, name)
		if err != nil {
			return "", err
		}
		room := edit.As[format.Room](c.Edit(env.Room))
		what := strings.TrimPrefix(fmt.Sprintf("%d of %s", count, env.label(key)), "1 of ")
		env.nextSubject = key
		switch {
		case key.Kind == native.MonsterKind && where != "" && text.Fold(where) != "room":
			return "", build.Refuse("A monster is placed in the room where you stand. Type goto ROOM first.")
		case key.Kind == native.MonsterKind:
			ref := env.Room.RefTo(key)
			i := slices.IndexFunc(room.Monsters, func(s format.Spawn) bool { return s.Monster.ID == ref.ID && s.Carries == nil })
			if i < 0 {
				room.Monsters = append(room.Monsters, format.Spawn{Monster: ref, Count: omitDefaultCount(count)})
				return "Placed " + what + " here.", nil
			}
			room.Monsters[i].Count = max(1, room.Monsters[i].Count) + count
			return fmt.Sprintf("Placed %s here, which makes %d.", what, room.Monsters[i].Count), nil
		case where == "" || text.Fold(where) == "room":
			room.Items = append(room.Items, format.Placement{Item: env.Room.RefTo(key), Count: omitDefaultCount(count)})
			return "Placed " + what + " here.", nil
		}
		return env.placeWithin(c, key, count, what, where)
	})
}

// cutHolder splits "THING in HOLDER" after the longest name that matches something, since a name can have "in" in it too.
func (env *Env) cutHolder(c *build.Change, line string) (thing, holder string) {
	prepositions := []string{"in", "inside", "into", "on"}
	thing, holder = noun.CutPhrase(line, prepositions...)
	for holder != "" {
		_, next := noun.CutPhrase(holder, prepositions...)
		words := strings.Fields(line)
		longer := strings.Join(words, " ")
		if next != "" {
			longer = strings.Join(words[:len(words)-len(strings.Fields(next))-1], " ")
		}
		if _, name := env.cutCount(c, longer); len(env.candidates(c, name, canBePlaced)) == 0 {
			break
		}
		thing = longer
		holder = next
	}
	return thing, holder
}

func (env *Env) placeWithin(c *build.Change, item native.Key, count int, what, where string) (string, error) {
	holder, err := env.findPlaceable(c, where)
	if err != nil {
		return "", err
	}
	if holder.Kind == native.MonsterKind {
		monster := edit.As[format.Monster](c.Edit(holder))
		monster.Loot = append(monster.Loot, format.Placement{Item: holder.RefTo(item), Count: omitDefaultCount(count)})
		return fmt.Sprintf("When slain, %s now drops %s.", env.label(holder), what), nil
	}
	room := edit.As[format.Room](c.Edit(env.Room))
	i := slices.IndexFunc(room.Items, func(p format.Placement) bool { return env.Room.Target(native.ItemKind, p.Item) == holder })
	if i < 0 {
		return "", build.Refuse("First put %s here: place %s.", env.label(holder), env.shortName(holder))
	}
	room.Items[i].Inside = append(room.Items[i].Inside, format.Placement{Item: env.Room.RefTo(item), Count: omitDefaultCount(count)})
	if container := edit.As[format.Item](c.Edit(holder)); container.Holds == 0 {
		container.Holds = max(10, count)
	}
	return fmt.Sprintf("Placed %s in %s.", what, env.label(holder)), nil
}

func canBePlaced(kind native.Kind) bool { return kind == native.MonsterKind || kind == native.ItemKind }

func (env *Env) findPlaceable(c *build.Change, name string) (native.Key, error) {
	found := env.candidates(c, unquote(name), canBePlaced)
	if len(found) == 0 {
		const refusal = "There is no monster or item called %[1]s. Make one first: create monster %[1]s, or create item %[1]s."
		return native.Key{}, build.Refuse(refusal, name)
	}
	return env.chooseOne(name, found)
}

// cutCount cuts a count from a name. It leaves a number that is part of a whole name, as in "guard 3" or "seven league boots".
func (env *Env) cutCount(c *build.Change, words string) (count int, name string) {
	_, afterKind := cutFirst(words)
	for _, key := range env.candidates(c, unquote(words), canBePlaced) {
		if isCalled(c, key, unquote(words)) || strings.HasPrefix(words, string(key.Kind)+" ") && isCalled(c, key, afterKind) {
			return 1, key.String()
		}
	}
	count, name = noun.CutCount(words)
	return max(1, count), name
}

// isCalled reports whether some words are a definition's whole name, apart from any article.
func isCalled(c *build.Change, key native.Key, words string) bool {
	return strings.EqualFold(build.WithoutArticle(c.Title(key)), build.WithoutArticle(words))
}

// omitDefaultCount returns 0 for a count of 1, so that the default is left out of the file.
func omitDefaultCount(count int) int {
	if count == 1 {
		return 0
	}
	return count
}

func unplace(env *Env, name string) error {
	return env.change(func(c *build.Change) (string, error) {
		env.setSubject(c, env.Room)
		key, err := env.findPlaceable(c, cmp.Or(name, "it"))
		if err != nil {
			return "", err
		}
		room := c.Edit(env.Room)
		before := room.Body()
		// The exits are put back afterwards, because the item may also be the key of a door.
		exits := slices.Clone(edit.As[format.Room](room).Exits)
		room.Keep(func(named native.Key) bool { return named != key })
		edit.As[format.Room](room).Exits = exits
		if room.Body() == before {
			return "", build.Refuse("%s is not placed here.", text.Capitalize(env.label(key)))
		}
		return "Took " + env.label(key) + " out of this room.", nil
	})
}

func destroy(env *Env, name string) error {
	if name == "" {
		return build.Refuse("Destroy what? Name it, or type destroy here for this room.")
	}
	return env.changeAndLeaveRoom(func(c *build.Change) (string, error) {
		key, err := env.findNamed(c, unquote(name))
		switch {
		case err != nil && env.hasExit(c, text.Fold(name)):
			return "", build.Refuse("Type unlink %s to take out the exit, or go there and type destroy here.", name)
		case inheritedRule(c, name).Kind != "":
			rule := inheritedRule(c, name)
			return "", build.Refuse("That is inherited. Type add without %s.%s to leave it out.", rule.Kind, rule.Name)
		case err != nil:
			return "", err
		case key == native.TheRealm:
			return "", build.Refuse("Type build delete %s to delete the whole realm.", env.Realm)
		}
		env.setSubject(c, key)
		return "Destroyed " + env.label(key) + ". Type undo to bring it back.", c.Destroy(key)
	})
}
