package session

import (
	"slices"
	"strings"

	"catacomb/internal/text"
)

// A topic is help on something larger than one command.
type topic struct{ name, text string }

var topics = []topic{
	{"catacomb", `You start in the north-west corner with 100 health. The exit is the south-east corner.
Each move costs 2 health. You smell the monsters in the four rooms next to yours.
Walk in on a monster and you fight to the death. It carries 30 gold, and some rooms hold more.
Gold is banked only if you get out alive, so the game is knowing when to stop.`},
	{"together", `Everyone in a room joins its fight and shares the monster's gold. Rooms next door hear it, and have time to run in.
Every hero finds every pile of gold, and heroes cannot hurt or block each other.
For a game of your own, type play private, then invite NAME. Your friend types join and your name.`},
	{"adventure", `An adventure is a world of written rooms; play lists them. Moving costs nothing.
The Exits line lists the ordinary ways out, but any word may be one, so read closely and try things.
Some ways open only if you carry an object: take, drop and inventory handle those.
You share the rooms and the talk, but objects are your own. restart begins again.`},
	{"arena", `Standard is one battle against three enemies: attack 2 strikes the second, and then each strikes back.
Survival is up to 100 rounds, each against a new group: next fights one, and retire banks your purse. Death loses it.
auto fights on for you, until you type stop. To bring friends, invite NAME before the first blow.
play arena survival hard skips the questions.`},
	{"heroes", `An SSH key that names a hero keeps it. Anyone else is a guest, until they type password.
A lasting hero who leaves resumes where they stood: within 15 minutes in the shared catacomb, and 30 days elsewhere.
Lasting heroes can play daily: one catacomb for everyone each day, with one ranked try.`},
	{"typing", `Commands ignore case, and can be cut short: n, l, sc.
You can type ahead. A move waits for a fight to end, and stop or Ctrl-C forgets what waits.
In a terminal, Up and Down recall lines, Tab completes, Ctrl-L redraws and Ctrl-D quits.
Shift and an arrow walks. Tab on an empty line makes the arrows alone walk, until you press it again.`},
}

func (s *session) topicNames() []string {
	var all []string
	for _, t := range topics {
		all = append(all, t.name)
	}
	return append(all, s.commandNames()...)
}

func (s *session) help(name string) error {
	name = strings.ToLower(name)
	if name == "" {
		s.notify(s.overview())
		return nil
	}
	if name == "admin" {
		return s.administer("--help")
	}
	for _, fits := range []func(string, string) bool{strings.EqualFold, strings.HasPrefix} {
		if i := slices.IndexFunc(commands, func(c command) bool { return fits(c.name, name) }); i >= 0 {
			s.notify(commands[i].usage() + "\n  " + commands[i].help)
			return nil
		}
		if i := slices.IndexFunc(topics, func(t topic) bool { return fits(t.name, name) }); i >= 0 {
			s.notify(topics[i].text)
			return nil
		}
	}
	s.refuse("There is no help on %s. Type help for the list.", name)
	s.suggest(name, s.topicNames())
	return nil
}

func (c *command) usage() string { return strings.TrimSpace(c.name + " " + c.args) }

// overview lists the commands that work here, in rows that fit 80 columns.
func (s *session) overview() string {
	const label, width = 10, 78
	var groups []string
	usages := make(map[string][]string)
	for i := range commands {
		if c := &commands[i]; s.canUse(c) {
			if usages[c.group] == nil {
				groups = append(groups, c.group)
			}
			usages[c.group] = append(usages[c.group], c.usage())
		}
	}
	lines := []string{"Commands ignore case and can be cut short: n is north, l is look."}
	for _, group := range groups {
		line := text.Pad("  "+group, label)
		for _, usage := range usages[group] {
			if len(line)+len(usage) > width {
				lines, line = append(lines, strings.TrimRight(line, " ")), text.Pad("", label)
			}
			line += " " + usage + ","
		}
		lines = append(lines, strings.TrimSuffix(line, ","))
	}
	about := strings.Join(s.topicNames()[:len(topics)], ", ")
	return strings.Join(append(lines, "Type help and a command, or one of these topics:", "  "+about), "\n")
}
