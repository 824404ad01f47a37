package session

import (
	"slices"
	"strings"

	"catacomb/internal/content/socials"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/ops/admin"
	"catacomb/internal/text"
)

var sessionTopics = []game.Topic{
	{Name: "heroes", Text: `An SSH key that names a hero keeps it. Anyone else is a guest, until they type password.
A lasting hero who leaves resumes where they stood: within 15 minutes in the shared catacomb, and 30 days elsewhere.
Lasting heroes can play daily: one catacomb for everyone each day, with one ranked try.`},
	{Name: "typing", Text: `Commands ignore case, and can be cut short: n, l, sc.
A semicolon parts commands (n;e;look), except in talk. 3n2e is five steps, ! repeats a line, and alias makes your own words.
You can type ahead. A move waits for a fight to end, while talk and orders go at once. stop or Ctrl-C forgets what waits.
cancel or Esc leaves any question.
In a terminal, Up and Down recall lines, Tab completes, Ctrl-L redraws and Ctrl-D quits.
Shift and an arrow walks. Tab on an empty line makes the arrows alone walk, until you press it again.`},
}

// A guide gives help, from the entries of commands and games.
type guide struct {
	*avatar
	words *vocabulary
}

func allTopics() (topics []game.Topic) {
	for _, g := range game.All() {
		topics = append(topics, g.Help.Topics...)
	}
	return append(topics, sessionTopics...)
}

func topicNames() (names []string) {
	for _, topic := range allTopics() {
		names = append(names, topic.Name)
	}
	return names
}

func (g guide) subjects() []string { return append(topicNames(), g.words.commandNames()...) }

// allCommands has this game's first among those of the same claim, since two games may share a verb's name.
func (g guide) allCommands() []*command {
	all := slices.Clone(g.words.commands.all)
	for _, other := range game.All() {
		all = append(all, commandsOf(other, other.Persistence != nil).all...)
	}
	slices.SortStableFunc(all, func(a, b *command) int { return a.claim - b.claim })
	return all
}

func (g guide) help(name string) error {
	name = strings.ToLower(name)
	switch name {
	case "":
		g.report(g.overview()...)
		if g.isAdmin() {
			g.report(event.Heading("For admins (help admin explains them):"), event.Lines(indented(admin.Names())))
		}
		return nil
	case "admin":
		return administer(g.avatar, "--help")
	}
	if socials.Has(name) && g.words.named(name) == nil {
		name = "socials"
	}
	commands := g.allCommands()
	topics := allTopics()
	later := slices.IndexFunc(commands, func(c *command) bool { return c.claim == len(game.Established) })
	for _, fits := range []func(string, string) bool{strings.EqualFold, strings.HasPrefix} {
		c := slices.IndexFunc(commands, func(c *command) bool {
			return fits(c.name, name) && name != "i" && name != "k" || c.isAlso(name)
		})
		if own := g.words.named(name); own != nil {
			c = slices.Index(commands, own)
		} else if named := slices.IndexFunc(commands, func(c *command) bool { return c.name == name }); named >= 0 {
			c = named
		}
		t := slices.IndexFunc(topics, func(t game.Topic) bool { return fits(t.Name, name) })
		switch {
		case c >= 0 && (c < later || t < 0):
			g.report(g.entries(commands, commands[c])...)
			return nil
		case t >= 0:
			g.notify(topics[t].Text)
			return nil
		}
	}
	if admin.IsCommand(name) && g.isAdmin() {
		return administer(g.avatar, name+" --help")
	}
	g.refuse("There is no help on " + name + ". Type help for the list.")
	g.suggest(name, g.subjects())
	return nil
}

// entries explains a command as it is here. One that is not here is explained as each game has it.
func (g guide) entries(commands []*command, wanted *command) (blocks []event.Block) {
	isHere := slices.Contains(g.words.commands.all, wanted)
	var told []string
	for _, c := range commands {
		if (c == wanted || !isHere && c.name == wanted.name) && !slices.Contains(told, c.help) {
			told = append(told, c.help)
			blocks = append(blocks, event.Heading(c.usage()), event.Lines("  "+c.help))
		}
	}
	return blocks
}

// overview lists the commands that work here. As text, its rows fit 80 columns.
func (g guide) overview() []event.Block {
	const label, width = 10, helpWidth
	var groups []string
	usages := make(map[string][]string)
	for _, c := range g.words.usable() {
		if c.obscurity() > 0 {
			continue
		} else if usages[c.group] == nil {
			groups = append(groups, c.group)
		}
		usages[c.group] = append(usages[c.group], c.usage())
	}
	table := event.Block{Kind: event.TableBlock}
	var lines []string
	for _, group := range groups {
		line := text.Pad("  "+group, label)
		for _, usage := range usages[group] {
			if len(line)+len(usage) > width {
				lines = append(lines, strings.TrimRight(line, " "))
				line = text.Pad("", label)
			}
			line += " " + usage + ","
		}
		lines = append(lines, strings.TrimSuffix(line, ","))
		table.Rows = append(table.Rows, event.Row(group, strings.Join(usages[group], ", ")))
	}
	table.Text = strings.Join(lines, "\n")
	return []event.Block{
		event.Lines("Commands ignore case and can be cut short: n is north, l is look."),
		table,
		event.Lines("Type help and a command, or one of these topics:\n" + indented(topicNames())),
	}
}

const helpWidth = 78

func indented(words []string) string {
	return "  " + strings.Join(slices.Collect(text.Wrap(strings.Join(words, ", "), helpWidth-2)), "\n  ")
}

func (g guide) commands() error {
	g.report(event.Heading("The commands here (help and one explains it):"), event.Lines(indented(slices.Sorted(slices.Values(g.words.commandNames())))))
	return nil
}

func (g guide) socials() error {
	g.report(event.Heading("The socials (type one alone, or with a name):"), event.Lines(indented(socials.Names())))
	return nil
}
