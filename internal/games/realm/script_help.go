package realm

import "strings"

// A referenceSection is one group of the words that a script can use.
type referenceSection struct {
	title   string
	entries []referenceEntry
}

// A referenceEntry explains one handler, name or member. Its meaning marks code with backquotes, as Markdown does.
type referenceEntry struct{ signature, meaning string }

// scriptReference is the only source of the script reference. The topic "help scripts" is rendered from it, and so are the
// tables in docs/building/scripts.md. After a change here, rewrite those tables with this command:
//
//	go test ./internal/games/realm -run TestTheManualHasTheScriptReference -update
var scriptReference = []referenceSection{
	{"Handlers", []referenceEntry{
		{"on_enter(hero)", "A hero has arrived, and no monster has attacked yet."},
		{"on_leave(hero, way)", "A hero is about to walk out. Return `False` to refuse."},
		{"on_say(hero, words)", "A hero has said something."},
		{"do_WORD(hero, words)", "A hero has typed `WORD`, with `words` after it. So `do_pull` makes `pull` a verb."},
		{"on_take(hero, item)", "An item is about to be taken. Return `False` to refuse."},
		{"on_drop(hero, item)", "An item is about to be dropped. Return `False` to refuse."},
		{"on_give(hero, item)", "This monster is offered an item, or this item is offered to anyone. Return `False` to refuse."},
		{"on_use(hero, item)", "An item that is held or on the floor is about to be used. Return `False` to refuse."},
		{"on_round(hero, number)", "A round has ended, and the fight goes on. Its heroes take turns as `hero`."},
		{"on_death(hero)", "This monster has been killed. `hero` is the first of those who fought it."},
		{"on_victory(hero)", "Called after `on_death` for each hero who fought, and for any of their group whom a full fight kept out."},
		{"on_fall(hero)", "A hero has died here, and is back at the start."},
		{"on_reset()", "This room is first approached or is reset, this monster appears, or the script is edited."},
		{"on_timer(hero, name)", "A timer is due. `hero` is the hero for whom it was set, or `None` if they have left."},
		{"on_login(hero)", "A hero has come into this realm."},
		{"on_level(hero)", "A hero has reached a new level in this realm."},
		{"on_kill(hero, monster)", "Heroes have killed a monster in this realm. `hero` is the first of them."},
		{"on_try(hero, words)", "A hero is about to use this skill, and has paid nothing yet. Return `False` to refuse."},
		{"on_hour()", "The clock has reached a new hour, while someone is in the realm. `room` is the start."},
		{"on_dawn()", "The clock has reached dawn, in the same way. It is called after `on_hour`."},
		{"on_week()", "A real week has begun, on Monday in UTC. In an empty realm it waits for the next hero. `room` is the start."},
		{"on_skill(user, target, words)", "This skill has been used, and its outcomes are done. `words` were typed after it."},
	}},
	{"Names and functions", []referenceEntry{
		{"me", "The room, monster or item that has the script. In the script of the realm or of a skill, it is the realm."},
		{"realm", "The whole realm."},
		{"room", "The room where the event happens."},
		{"find_room(id)", "Returns another room."},
		{"roll(low, high)", "Returns a random number in that range."},
		{"chance(percent)", "Returns `True` with that chance."},
		{"pick(choices)", "Returns a random element of a list."},
		{"shuffled(choices, seed)", "Returns a list in a random order, which is always the same for the same number as `seed`."},
		{`after(seconds, name="")`, "Sets a timer for `on_timer`. It replaces any with the same `me`, hero and name."},
		{`cancel(name="")`, "Removes that timer."},
	}},
	{"Every object", []referenceEntry{
		{"name", "Its name, as players see it."},
		{"flag(name, default=None)", "Reads a flag."},
		{"set_flag(name, value=True)", "Stores `True`, `False`, a number or a string. `None` removes the flag."},
	}},
	{"A hero or a monster", []referenceEntry{
		{"value(id)", "Returns one of the rules' values."},
		{"max_value(id)", "Returns the most that they can have of it."},
		{"change(id, amount)", "Adds to a value, within its bounds, and says nothing. A negative amount takes away."},
		{"set_value(id, amount)", "Sets a value in the same way."},
		{"effect(id)", "Returns how much of an effect they are under, or 0."},
		{"add_effect(id, amount=1)", "Puts an effect on them."},
		{"end_effect(id)", "Ends an effect."},
		{"items", "A list of the items that they carry or wear, outside containers."},
		{"kill()", "Kills them, even in a fight. Heroes who are fighting a monster get its reward."},
	}},
	{"The realm, a room or an item", []referenceEntry{
		{"entries(name)", "Returns a list of strings that has been kept under a name, oldest first."},
		{"add_entry(name, words)", "Adds to that list. Past 200 entries, the oldest is dropped."},
		{"remove_entry(name, index)", "Removes one entry, counting from 0, and returns whether there was one."},
	}},
	{"The realm", []referenceEntry{
		{"heroes", "A list of every hero who is in it."},
		{"day", "The day by its clock, counting from 1."},
		{"hour", "The hour by its clock, from 0 to 23."},
		{"night", "Whether it is night."},
		{"week", "The number of the real week, which rises by 1 each Monday in UTC."},
		{"weekday", "The real day of that week, from 1 for Monday to 7."},
		{"echo(words)", "Shows a line to every hero."},
		{"announce(words)", "Tells the whole server a line that starts with the realm's title."},
		{"top(board)", "Returns up to ten `(name, score)` pairs from a board, the best first."},
		{"pass_hours(hours)", "Moves its clock on by 1 to 240 hours, for everyone. Timers and effects are not affected."},
	}},
	{"A hero", []referenceEntry{
		{"level", "Their level."},
		{"calling", "Their calling."},
		{"health", "Their present health."},
		{"max_health", "Their full health."},
		{"coins", "Their coins in this realm."},
		{"fighting", "Whether they are in a fight."},
		{"room", "The room that they are in."},
		{"follows", "Whether they follow another hero. Anyone may follow anyone, so a follower should not be able to move their group."},
		{"group", "A list of this hero and the members of their group who are in the room, or are taking the same step."},
		{"tell(words)", "Shows them a line."},
		{"has(item)", "Counts how many they wear or have in their pack, outside containers."},
		{"give(item, bound=False)", "Makes one for them. A bound item cannot leave them."},
		{"take(item)", "Destroys one, and returns whether they had it."},
		{"give_coins(amount)", "Gives them coins."},
		{"take_coins(amount)", "Takes coins, and returns whether they had enough."},
		{"heal(amount)", "Restores health."},
		{"hurt(amount)", "Takes health. It can kill, but in a fight it leaves 1 health."},
		{"move(room)", "Moves them to the room with that id. It returns `False` in a fight."},
		{"wears(item)", "Returns whether they have one on."},
		{"experience", "Their total experience."},
		{"give_experience(amount)", "Gives them experience, and any levels that it earns."},
		{"knows(skill)", "Returns whether they can use a skill."},
		{"teach(skill, amount=1)", "Teaches them a skill, or adds to their proficiency in it."},
		{"do(command)", "Has them carry out a command, such as `drop lamp`, after this handler. It cannot be talk."},
		{"quest(id)", "Returns `\"new\"`, `\"active\"` or `\"done\"`."},
		{"stage(id)", "Returns the stage of an active quest, counting from 1, and otherwise 0."},
		{"overcome(monster, experience=0)", "Counts as a kill for their `group`'s quests. Each for whom it counts gains the experience."},
		{"give_title(title)", "Gives them a title, such as `the Asker`, unless they have it already."},
		{"score(board)", "Returns their score on one of the realm's boards."},
		{"add_score(board, amount)", "Adds to that score. A negative amount takes away, down to 0."},
		{"announce(words)", "Tells the whole server a line that starts with their name."},
	}},
	{"A room", []referenceEntry{
		{"id", "Its id."},
		{"heroes", "A list of up to 40 heroes who are there."},
		{"monsters", "A list of the monsters there."},
		{"echo(words, but=None)", "Shows a line to everyone there, except the hero `but`."},
		{"open(way)", "Opens a door on both sides, with no key, until the next reset."},
		{"close(way)", "Closes a door in the same way."},
		{"lock(way)", "Locks a door in the same way."},
		{"is_open(way)", "Returns whether a door is open."},
		{"has(item)", "Counts how many are on the floor."},
		{"place(item)", "Makes one on the floor, and returns whether it could."},
		{"take(item)", "Destroys one on the floor, and returns whether it could."},
		{"value(id)", "Returns one of the values that the rules give to rooms."},
		{"change(id, amount)", "Adds to such a value, within its bounds. A negative amount takes away."},
		{"set_value(id, amount)", "Sets it in the same way."},
		{"spawn(monster)", "Makes one, and returns whether it could. It joins any fight there, and is not replaced."},
	}},
	{"A monster", []referenceEntry{
		{"id", "The id of its kind."},
		{"level", "Its level."},
		{"health", "Its present health."},
		{"max_health", "Its full health."},
		{"fighting", "Whether it is in a fight."},
		{"say(words)", "Speaks to its room."},
		{"heal(amount)", "Restores health."},
		{"hurt(amount)", "Takes health, but leaves at least 1."},
		{"attack(hero)", "Starts a fight, unless it is peaceful, the room is safe or the hero is elsewhere."},
		{"move(room)", "Moves it to the room with that id. It returns `False` in a fight."},
		{"room", "The room that it is in."},
		{"has(item)", "Counts how many it carries."},
		{"go(way)", "Walks through an open exit. This and the next five return `False` in a fight."},
		{"open(way)", "Opens a door, with its key if it is locked."},
		{"close(way)", "Closes a door."},
		{"take(item)", "Picks one up from the floor."},
		{"drop(item)", "Drops one that it carries."},
		{"give(item, hero)", "Hands one that it carries to a hero."},
		{"use(skill)", "Uses that skill in the next round. It returns `False` outside a fight."},
		{"remove()", "Removes it until the next reset. It returns `False` in a fight."},
	}},
	{"An item", []referenceEntry{
		{"id", "The id of its kind."},
	}},
}

const scriptsIntroduction = `A room, a monster, an item, a skill or the whole realm can have a script, in Starlark, which is like Python. The game calls its handlers:
  def on_say(hero, words):
      if "moon" in words.lower() and not hero.flag("answered"):
          hero.set_flag("answered", True)
          hero.give("pearl")
          room.echo("A pearl rolls out of the wall.")
An id is "pearl" in the script's own area, or else "area/pearl". A script remembers things with flags.
Nothing happens unless the handler finishes. An error goes to the builders, and ten in a row switch the script off until it is edited.`

// scriptsHelp returns the text of "help scripts".
func scriptsHelp() string {
	lines := []string{scriptsIntroduction}
	for _, section := range scriptReference {
		lines = append(lines, section.title+":")
		for _, entry := range section.entries {
			lines = append(lines, "  "+entry.signature+" - "+strings.ReplaceAll(entry.meaning, "`", ""))
		}
	}
	return strings.Join(lines, "\n")
}
