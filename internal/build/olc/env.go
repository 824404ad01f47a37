// Package olc is online creation: the commands with which a builder changes a draft from inside it, such as dig and set. The
// session looks a command up in Commands and runs it. The web editor calls UpdateRelatedKeys.
package olc

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"catacomb/internal/build"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/edit"
	"catacomb/internal/content/native/format"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/worldfile"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm"
	"catacomb/internal/text"
)

// An Env is what a command needs to know about its builder and their draft. The session fills it in before each command.
type Env struct {
	Context context.Context
	Service *build.Service
	Who     build.Builder
	Realm   string
	// Room is the room in which the builder stands.
	Room native.Key
	// Line is the command as it was typed, for the history.
	Line string

	Show   func(...event.Block)
	Act    func(game.Input) error
	Prompt func(question string) (string, error)
	// Pin returns its value, unless a restart has had the command run again. It then returns the value from the first run.
	Pin func(name, value string) string
	// Subject is the definition that the builder last made or changed. The word "it" means this definition.
	Subject *native.Key

	// nextSubject becomes the Subject when the command ends. Until then, "it" keeps its old meaning.
	nextSubject native.Key
}

// A Command is a builder's command. It works only in a draft.
type Command struct {
	Name, Args, Help string
	Run              func(env *Env, rest string) error
}

// Commands lists every builder's command.
var Commands = []Command{
	{"dig", "WAY NAME", "Makes a room and the exits both ways, and goes there: dig north The Cellar.", dig},
	{"describe", "TEXT", "Describes this room. describe THING: TEXT describes a monster or an item. " +
		"Alone, it takes several lines.", describe},
	{"link", "WAY ROOM", "Joins this room to another, both ways. End with oneway for one.", link},
	{"unlink", "WAY", "Takes out an exit, and the one back.", unlink},
	{"door", "WAY [NAME]", "Puts a closed door in an exit, on both sides. door north gate key brass key locks it, " +
		"door north open leaves it open, and door north none takes it out. A name in quotes is taken as it is.", door},
	{"goto", "ROOM", "Goes to any room, by its name or id. goto area NAME goes to an area's entrance or first room.", goTo},
	{"create", "KIND NAME", "Makes a monster, person, item, quest, shop, trigger, room or area: create item a brass key. " +
		"A person is a peaceful monster. For rules, it makes a value, effect, action, skill, calling or language.", create},
	{"set", "[THING] KEY VALUE", "Changes any key that realm files have. " +
		"THING is a name or an id, a direction, area or realm; without one it is this room. " +
		"A key within a key follows it: set potion use heal 20, set quest reward coins 50. " +
		"A list is parted by commas, or written as TOML. show keys KIND lists the keys.", set},
	{"add", "[THING] KEY VALUE", "Adds to a list, where set would replace it: " +
		"add smith sells sword, add ogre loot pearl chance 50, add quest stage slay rat count 3.", add},
	{"unset", "[THING] KEY", "Takes a key out. With a value, it takes that out of a list: unset smith sells sword.", unset},
	{"place", "THING", "Has a monster or an item belong in this room. " +
		"place 3 rats, place pearl in chest and place sword on ogre work too.", place},
	{"unplace", "THING", "Takes a monster or an item out of this room. It can be placed again.", unplace},
	{"destroy", "THING", "Removes a room, monster, item, quest, shop, trigger, area or rule from the draft, with every mention of it. " +
		"undo brings it back.", destroy},
	{"riddle", "ANSWER opens WAY", "Writes this room a script that waits for a word to be said. " +
		"riddle moon opens north; riddle What pulls the sea? moon gives pearl.", riddle},
	{"edit", "[THING] [KEY]", "Takes a description, or any key, as several lines. " +
		"edit THING script takes a script, and edit THING all every key as TOML.", editCommand},
	{"show", "[THING]", "Shows every key of this room or a thing. " +
		"show rooms, monsters, items, quests, shops, triggers or areas lists them, as do show values, effects, skills and callings. " +
		"show keys KIND explains what can be set.", show},
	{"changes", "[NUMBER]", "Lists who has changed what. changes NUMBER shows one revision, " +
		"and changes before NUMBER older ones.", changes},
	{"undo", "", "Takes back your own last change, and leaves those of others. Again, it takes back the one before.", undo},
	{"restore", "NUMBER", "Makes the whole draft as it was at a revision, or your areas if you have only some. It can be undone.", restore},
	{"test", "[LEVEL]", "Plays from here as a new character, whom monsters attack. test off stops.", test},
	{"reset", "", "Puts back every monster, item and door of this area.", reset},
	{"check", "[AREA]", "Finds what players would: a room that nobody can reach, a key behind its own door, " +
		"a quest that cannot be finished. New warnings come first. check AREA also lists that area's older ones.", check},
	{"publish", "[AREA]", "Checks the draft and gives it to players. Nobody is disconnected. " +
		"If you name areas, or have only some, it takes just those. publish realm takes just the settings and rules.", publish},
	{"errors", "", "Lists what has gone wrong in the scripts that players have.", listScriptErrors},
	{"builders", "[add|remove NAME]", "Lists this realm's builders and their areas. Its owner adds and removes them. " +
		"A builder changes and publishes only what the owner gives them: builders give NAME AREA, builders take NAME AREA. " +
		"builders give NAME all gives the whole realm, with its settings and rules.", builders},
	{"rename", "[THING to] NAME", "Changes the name of this room, or of a thing: rename ogre to a troll. Its id stays.", rename},
	{"redo", "", "Makes again what you have just undone.", redo},
	{"rooms", "[WORD]", "Lists this area's rooms, or all that have a word in their name.", listRooms},
	// Without this entry, "delete rat" would offer to erase the builder's hero.
	{"delete", "THING", "In a draft, the same as destroy.", destroy},
}

func (env *Env) say(format string, args ...any) { env.Show(event.Lines(fmt.Sprintf(format, args...))) }

// errRoomGone is for a command that was typed just before a co-builder destroyed the builder's room.
const errRoomGone = build.Refusal("This room has just been destroyed. Type look.")

// view runs read on the draft. It refuses if the builder's room no longer exists.
func (env *Env) view(read func(*build.Change) error) error {
	return env.Service.View(env.Context, env.Who, env.Realm, func(c *build.Change) error {
		if !c.Has(env.Room) {
			return errRoomGone
		}
		return read(c)
	})
}

// change calls commit, but refuses if the builder's room no longer exists.
func (env *Env) change(apply func(*build.Change) (done string, err error)) error {
	return env.commit(func(c *build.Change) (string, error) {
		if !c.Has(env.Room) {
			return "", errRoomGone
		}
		return apply(c)
	})
}

// commit saves the edits that apply makes. Once they are in the database, it shows the confirmation that apply has returned.
func (env *Env) commit(apply func(*build.Change) (done string, err error)) error {
	var done string
	env.nextSubject = *env.Subject
	outcome, err := env.Service.Change(env.Context, env.Who, env.Realm, env.Line, func(c *build.Change) (err error) {
		done, err = apply(c)
		return err
	})
	*env.Subject = env.nextSubject
	switch {
	case err != nil:
		return err
	case outcome.Revision == 0:
		env.say("That is how it is already.")
	default:
		env.say("%s", done)
	}
	for _, note := range outcome.Notes[:min(len(outcome.Notes), 3)] {
		env.say("Note: %s", note)
	}
	return nil
}

// changeAndLeaveRoom calls change for an edit that may remove the builder's room. The builder first steps into a
// neighbour that will remain, because the game would otherwise send them back to the start.
func (env *Env) changeAndLeaveRoom(apply func(*build.Change) (done string, err error)) error {
	var neighbour native.Key
	err := env.view(func(c *build.Change) error {
		if _, err := apply(c); err != nil || c.Has(env.Room) {
			return err
		}
		for _, exit := range edit.As[format.Room](c.Read(env.Room)).Exits {
			if to := env.Room.Target(native.RoomKind, exit.Value.To); c.Has(to) {
				neighbour = to
				break
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if neighbour.Kind != "" {
		here := env.Room
		if err := env.jump(neighbour); err != nil {
			return err
		}
		// The builder's words are about the room that they have just left.
		env.Room = here
	}
	return env.change(apply)
}

// setSubject makes a definition the meaning of "it", and names that definition in the history.
func (env *Env) setSubject(c *build.Change, key native.Key) {
	env.nextSubject = key
	c.Summarize(key.String() + ": " + env.Line)
}

func (env *Env) jump(room native.Key) error {
	return env.Act(game.Input{Kind: realm.Jump, Text: room.ID()})
}

// shortName returns the shortest id by which a builder in this area can name a definition.
func (env *Env) shortName(key native.Key) string {
	if key.Name == "" {
		return string(key.Kind)
	}
	return env.Room.RefTo(key).ID
}

func (env *Env) label(key native.Key) string {
	if key.Name == "" {
		return "the " + key.String()
	}
	return "the " + string(key.Kind) + " " + env.shortName(key)
}

// indent sets a builder's text apart from the server's.
func indent(lines string) string {
	return "  " + strings.ReplaceAll(strings.TrimRight(lines, "\n"), "\n", "\n  ")
}

// cutFirst cuts the first word from a line, and returns that word in lower case.
func cutFirst(line string) (word, rest string) {
	word, rest = text.CutWord(text.Trim(line))
	return text.Fold(word), rest
}

// unquote removes the quotes around a name. It also accepts \" within the quotes, because the web editor sends names
// in that form.
func unquote(words string) string {
	words = text.Trim(words)
	if plain, err := strconv.Unquote(words); err == nil && words[0] == '"' {
		return worldfile.Phrase(plain)
	}
	if len(words) > 1 && strings.Count(words, `"`) == 2 && words[0] == '"' && words[len(words)-1] == '"' {
		return words[1 : len(words)-1]
	}
	return words
}

func (env *Env) rules() (rules *ruleset.Ruleset, err error) {
	err = env.Service.View(env.Context, env.Who, env.Realm, func(c *build.Change) error {
		rules = c.Rules()
		return nil
	})
	return rules, err
}
