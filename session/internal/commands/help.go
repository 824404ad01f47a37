package commands

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/socials"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/ops/admin"
	"catacomb/internal/text"
	"catacomb/internal/wire"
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
		if r.isStaff() {
			conv.Inform("server_staff_hint")
		}
		return nil
	case "admin":
		return r.admin("--help")
	}
	if r.helpStaff(subject) {
		return nil
	}
	if word, rest := text.CutWord(subject); word == manualWord && rest != "" {
		if page, _ := r.Words.manual().Find(rest); page != nil {
			r.showManualPage(page)
			return nil
		}
	}
	c, topic := r.Words.findHelp(subject)
	verb := r.Words.describedVerb(subject)
	page, isExact := r.Words.manual().Find(subject)
	// A whole word wins over a prefix, and between two of a kind the server's page wins.
	isOwnWord := verb != nil || r.Words.named(subject) != nil || topic != nil && strings.EqualFold(topic.Name, subject)
	if page != nil && !isOwnWord && (isExact || c == nil && topic == nil) {
		r.showManualPage(page)
		return nil
	}
	if isExact {
		line := conv.Words.CommandWord("help") + " " + manualWord + " " + subject
		defer conv.Report(event.Lines(conv.Words.Text("server_help_manual_too", "line", line), event.Choices(line)...))
	}
	switch spell := r.Words.spellNamed(subject); {
	case spell != nil && !isOwnWord:
		help := cmp.Or(spell.Help, text.Capitalize(spell.Does)+".")
		conv.Show(wire.ForActor(game.Listing{Heading: spell.Command(), Lines: []string{"  " + help}}))
	case verb != nil:
		conv.Show(wire.ForActor(game.Listing{Heading: verb.Name, Lines: []string{"  " + verb.Text}}))
	case c != nil && c.Verb != nil && r.Words.table.isCustom:
		conv.Show(wire.ForActor(game.Listing{Heading: r.Words.Usage(c), Lines: []string{"  " + c.help}}))
	case c != nil:
		conv.Report(r.Words.helpEntries(c)...)
	case topic != nil && r.Words.table.isCustom:
		// A builder may have written the page, so it must not look like the server's own lines.
		conv.Show(wire.ForActor(game.Listing{Lines: strings.Split(topic.Text, "\n")}))
	case topic != nil:
		conv.Notify(topic.Text)
	case admin.IsCommand(subject) && r.Account.IsAdmin():
		return r.admin(subject + " --help")
	case r.Lobby.NamesGame(subject) && topicOfAnyGame(subject) != nil:
		// A realm with its own rules hides other games' pages, but a player may still ask about a game by its name.
		conv.Notify(topicOfAnyGame(subject).Text)
	default:
		if isAnswered, err := r.askRealm(subject); isAnswered || err != nil {
			return err
		}
		conv.Refuse(conv.Words.Text("server_no_help", "subject", subject))
		conv.Suggest(subject, helpSubjects(r))
	}
	return nil
}

func topicOfAnyGame(name string) *game.Topic {
	for _, g := range game.All() {
		if i := slices.IndexFunc(g.Help.Topics, func(t game.Topic) bool { return t.Name == name }); i >= 0 {
			return &g.Help.Topics[i]
		}
	}
	return nil
}

// manualWord goes between help and a subject, to ask for the world's page in place of the server's.
const manualWord = "world"

func (v *Vocabulary) manual() content.Manual {
	if v.world == nil || v.world.Realm == nil {
		return nil
	}
	return v.world.Realm.Manual
}

// spellNamed returns the skill that has a whole name and follows a verb such as cast, or nil. No command has its help.
func (v *Vocabulary) spellNamed(name string) *ruleset.Skill {
	if v.world == nil || v.world.Realm == nil {
		return nil
	}
	name = text.WithoutAccents(strings.Trim(name, `'"`))
	for _, skill := range v.world.Realm.Catalog.Rules.Skills.All {
		if skill.Verb != nil && skill.User != ruleset.OnlyMonsters && text.WithoutAccents(skill.Name) == name {
			return skill
		}
	}
	return nil
}

// showManualPage shows a builder's words, which must not look like the server's own lines.
func (r *Runner) showManualPage(page *content.ManualPage) {
	r.Player.Conv.Show(wire.ForActor(game.Listing{Heading: text.Capitalize(page.Heading()), Lines: []string{}}))
	r.Player.Conv.Show(wire.ForActor(game.Narration{Description: page.Text}))
}

// describedVerb returns the help of the script's verb that a word would run here, or nil.
func (v *Vocabulary) describedVerb(word string) *game.Topic {
	word = matchAccents(word, v.scriptVerbs)
	i := slices.IndexFunc(v.describedVerbs, func(verb game.Topic) bool { return verb.Name == word })
	if c, _ := v.resolve(word); i < 0 || c != v.table.scriptVerb {
		return nil
	}
	return &v.describedVerbs[i]
}

// findHelp returns the command or the topic that a subject names, in any game. Both are nil if there is none.
// A whole word comes before a prefix. For each, a basic or everyday command comes first, then a topic, then any other command.
func (v *Vocabulary) findHelp(subject string) (*Command, *game.Topic) {
	if socials.Has(cmp.Or(v.table.words.Command(subject), subject)) && v.named(subject) == nil {
		subject = "socials"
	}
	commands := v.commandsOfAllGames()
	topics := v.topics()
	plain := text.WithoutAccents(subject)
	plainName := func(t game.Topic) string { return text.WithoutAccents(strings.ToLower(t.Name)) }

	c := cmp.Or(
		v.named(subject),
		firstCommand(commands, func(c *Command) bool { return c.Name == subject }),
		firstCommand(commands, func(c *Command) bool { return c.hasAlias(subject) }),
	)
	topic := slices.IndexFunc(topics, func(t game.Topic) bool { return plainName(t) == plain })
	if c == nil && topic < 0 {
		c = firstCommand(commands, func(c *Command) bool { return strings.HasPrefix(c.Name, subject) || c.hasOtherPrefix(plain) })
		topic = slices.IndexFunc(topics, func(t game.Topic) bool { return strings.HasPrefix(plainName(t), plain) })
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
	if v.table.isCustom {
		return all
	}
	for _, g := range v.Offer.Games() {
		hasDrafts := g.Persistence != nil
		all = append(all, tableOf(g, nil, hasDrafts).commands...)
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
			blocks = append(blocks, event.Heading(v.Usage(c)), event.Lines("  "+c.help))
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
		usages[c.group] = append(usages[c.group], v.Usage(c))
	}
	if i := slices.Index(groups, lastGroup); i >= 0 {
		groups = append(slices.Delete(groups, i, i+1), lastGroup)
	}
	grid := event.Block{Kind: event.TableBlock}
	var lines []string
	for _, group := range groups {
		label := v.translateWords(group)
		lines = append(lines, wrapGroup(label, usages[group])...)
		grid.Rows = append(grid.Rows, event.Row(label, strings.Join(usages[group], ", ")))
	}
	grid.Text = strings.Join(lines, "\n")
	return []event.Block{
		event.Lines(v.table.words.Text("server_help_intro")),
		grid,
		event.Lines(v.table.words.Text("server_help_topics") + "\n" + indentedList(v.topicNames())),
	}
}

// wrapGroup lays out one row of the overview as text. It never breaks a line inside a command's usage.
func wrapGroup(group string, usages []string) []string {
	var lines []string
	line := text.Pad("  "+group, groupLabelWidth)
	for _, usage := range usages {
		if text.Width(line)+text.Width(usage) > helpWidth {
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

// topics returns the pages of help, in the zone's language.
func (v *Vocabulary) topics() (topics []game.Topic) {
	for _, g := range game.All() {
		switch {
		case g == v.game:
			topics = append(topics, v.ownTopics()...)
		case !v.table.isCustom && slices.Contains(v.Offer.Games(), g):
			topics = append(topics, g.Help.Topics...)
		}
	}
	for _, topic := range sessionTopics {
		words := v.table.words
		topics = append(topics, game.Topic{Name: words.Word(topic.Name), Text: words.Reword("server_topic_"+topic.Name, topic.Text)})
	}
	return topics
}

// ownTopics returns the zone's pages of help. In another language it translates the names of the game's pages, and leaves out any that
// exist only in English, as the one for builders does.
func (v *Vocabulary) ownTopics() (topics []game.Topic) {
	words := v.table.words
	for _, topic := range v.table.topics {
		if words.Language() != wording.English && slices.Contains(v.game.Help.Topics, topic) {
			continue
		}
		if slices.ContainsFunc(v.game.Help.Topics, func(usual game.Topic) bool { return usual.Name == topic.Name }) {
			topic.Name = words.Word(topic.Name)
		}
		topics = append(topics, topic)
	}
	return topics
}

// Usage returns a command's name and arguments, as help shows them.
func (v *Vocabulary) Usage(c *Command) string {
	args := c.args
	if !c.isBuilders() && !c.editsDraft {
		args = v.translateWords(args)
	}
	return strings.TrimSpace(c.shown + " " + args)
}

var wordPattern = regexp.MustCompile(`\pL+`)

// translateWords translates a heading or a command's arguments one word at a time, and keeps their capital letters.
func (v *Vocabulary) translateWords(english string) string {
	if v.table.words.IsDefault() {
		return english
	}
	return wordPattern.ReplaceAllStringFunc(english, func(word string) string {
		lower := strings.ToLower(word)
		switch local := v.table.words.Word(lower); word {
		case lower:
			return local
		case strings.ToUpper(word):
			return strings.ToUpper(local)
		default:
			return text.Capitalize(local)
		}
	})
}

func (v *Vocabulary) topicNames() []string {
	var all []string
	for _, topic := range v.topics() {
		all = append(all, topic.Name)
	}
	return all
}

func (r *Runner) listCommands(Call) error {
	r.listWords(r.Player.Conv.Words.Text("server_commands_heading"), r.Words.Names())
	return nil
}

func (r *Runner) listSocials(Call) error {
	words := r.Player.Conv.Words
	names := socials.Names()
	for i, name := range names {
		names[i] = words.CommandWord(name)
	}
	r.listWords(words.Text("server_socials_heading"), names)
	return nil
}

func (r *Runner) listWords(heading string, names []string) {
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(text.WithoutAccents(a), text.WithoutAccents(b)) })
	r.Player.Conv.Report(event.Heading(heading), event.Lines(indentedList(names)))
}
