package commands

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content/socials"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/ops/admin"
	"catacomb/internal/text"
)

// These keep the overview within 80 columns.
const (
	helpWidth       = 78
	groupLabelWidth = 10
)

// lastGroup is the row that ends the overview. The other rows follow table order.
const lastGroup = "Other"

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

// Help runs the help command.
func (r *Runner) Help(subject string) error {
	conv := r.Player.Conv
	subject = strings.ToLower(subject)
	switch subject {
	case "":
		conv.Report(r.Words.overview()...)
		if r.Account.IsAdmin() {
			conv.Report(event.Heading("For admins (help admin explains them):"), event.Lines(indentedList(admin.CommandNames())))
		}
		return nil
	case "admin":
		return r.admin("--help")
	}
	c, topic := r.Words.findHelp(subject)
	switch {
	case c != nil:
		conv.Report(r.Words.helpEntries(c)...)
	case topic != nil:
		conv.Notify(topic.Text)
	case admin.IsCommand(subject) && r.Account.IsAdmin():
		return r.admin(subject + " --help")
	default:
		conv.Refuse("There is no help on " + subject + ". Type help for the list.")
		conv.Suggest(subject, helpSubjects(r))
	}
	return nil
}

// findHelp returns the command or the topic that a subject names, in any game. Both are nil if there is none.
// A whole word comes before a prefix. For each, a basic or everyday command comes first, then a topic, then any other command.
func (v *Vocabulary) findHelp(subject string) (*Command, *game.Topic) {
	if socials.Has(subject) && v.named(subject) == nil {
		subject = "socials"
	}
	commands := v.commandsOfAllGames()
	topics := allTopics()

	c := cmp.Or(
		v.named(subject),
		firstCommand(commands, func(c *Command) bool { return c.Name == subject }),
		firstCommand(commands, func(c *Command) bool { return c.hasAlias(subject) }),
	)
	topic := slices.IndexFunc(topics, func(t game.Topic) bool { return strings.EqualFold(t.Name, subject) })
	if c == nil && topic < 0 {
		c = firstCommand(commands, func(c *Command) bool { return strings.HasPrefix(c.Name, subject) })
		topic = slices.IndexFunc(topics, func(t game.Topic) bool { return strings.HasPrefix(t.Name, subject) })
	}
	if topic >= 0 && (c == nil || !c.isEssential()) {
		return nil, &topics[topic]
	}
	return c, nil
}

func firstCommand(commands []*Command, matches func(*Command) bool) *Command {
	if i := slices.IndexFunc(commands, matches); i >= 0 {
		return commands[i]
	}
	return nil
}

// commandsOfAllGames puts this game's commands before other games', because two games may have a verb of the same name.
func (v *Vocabulary) commandsOfAllGames() []*Command {
	all := slices.Clone(v.table.commands)
	for _, g := range game.All() {
		hasDrafts := g.Persistence != nil
		all = append(all, tableOf(g, hasDrafts).commands...)
	}
	slices.SortStableFunc(all, func(a, b *Command) int { return everydayPosition(a) - everydayPosition(b) })
	return all
}

// helpEntries explains a command as it works in this game. A command of other games is explained as each of them has it.
func (v *Vocabulary) helpEntries(wanted *Command) []event.Block {
	matches := []*Command{wanted}
	if !slices.Contains(v.table.commands, wanted) {
		matches = slices.DeleteFunc(v.commandsOfAllGames(), func(c *Command) bool { return c.Name != wanted.Name })
	}
	var blocks []event.Block
	var shown []string
	for _, c := range matches {
		if !slices.Contains(shown, c.help) {
			shown = append(shown, c.help)
			blocks = append(blocks, event.Heading(c.Usage()), event.Lines("  "+c.help))
		}
	}
	return blocks
}

// overview lists the commands that work here, with one row for each group.
func (v *Vocabulary) overview() []event.Block {
	var groups []string
	usages := make(map[string][]string)
	for _, c := range v.usable() {
		if c.unlisted {
			continue
		}
		if usages[c.group] == nil {
			groups = append(groups, c.group)
		}
		usages[c.group] = append(usages[c.group], c.Usage())
	}
	if i := slices.Index(groups, lastGroup); i >= 0 {
		groups = append(slices.Delete(groups, i, i+1), lastGroup)
	}
	grid := event.Block{Kind: event.TableBlock}
	var lines []string
	for _, group := range groups {
		lines = append(lines, wrapGroup(group, usages[group])...)
		grid.Rows = append(grid.Rows, event.Row(group, strings.Join(usages[group], ", ")))
	}
	grid.Text = strings.Join(lines, "\n")
	return []event.Block{
		event.Lines("Commands ignore case and can be cut short: n is north, l is look."),
		grid,
		event.Lines("Type help and a command, or one of these topics:\n" + indentedList(topicNames())),
	}
}

// wrapGroup lays out one row of the overview as text. It never breaks a line inside a command's usage.
func wrapGroup(group string, usages []string) []string {
	var lines []string
	line := text.Pad("  "+group, groupLabelWidth)
	for _, usage := range usages {
		if len(line)+len(usage) > helpWidth {
			lines = append(lines, strings.TrimRight(line, " "))
			line = text.Pad("", groupLabelWidth)
		}
		line += " " + usage + ","
	}
	return append(lines, strings.TrimSuffix(line, ","))
}

func indentedList(words []string) string {
	lines := slices.Collect(text.Wrap(strings.Join(words, ", "), helpWidth-2))
	return "  " + strings.Join(lines, "\n  ")
}

func allTopics() []game.Topic {
	var topics []game.Topic
	for _, g := range game.All() {
		topics = append(topics, g.Help.Topics...)
	}
	return append(topics, sessionTopics...)
}

func topicNames() []string {
	var all []string
	for _, topic := range allTopics() {
		all = append(all, topic.Name)
	}
	return all
}

func (r *Runner) listCommands(Call) error {
	sorted := slices.Sorted(slices.Values(r.Words.Names()))
	r.Player.Conv.Report(event.Heading("The commands here (help and one explains it):"), event.Lines(indentedList(sorted)))
	return nil
}

func (r *Runner) listSocials(Call) error {
	r.Player.Conv.Report(event.Heading("The socials (type one alone, or with a name):"), event.Lines(indentedList(socials.Names())))
	return nil
}
