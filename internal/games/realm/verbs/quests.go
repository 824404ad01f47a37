package verbs

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/noun"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/town"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

const (
	maxLeads = 5
	// maxFinishedListed is how many of a hero's latest finished quests are named.
	maxFinishedListed = 100
)

func hasQuests(_ *actions.Realm, h *game.Hero) bool { return len(state.Of(h).Quests.All()) > 0 }

func listQuests(r *actions.Realm, h *game.Hero) error {
	var lines, finished []string
	for q, p := range r.ActiveQuests(h) {
		line := "  " + q.Name
		if event.SizeOfLines(lines) < view.MaxListBytes && !r.OverBudget() { // The command hint tells the task of any other.
			line += ": " + view.Task(r.State, h, q, p)
		}
		lines = append(lines, line)
	}
	for _, p := range state.Of(h).Quests.All() {
		r.Charge(state.LookupWork)
		if q := r.Layout.Realm.Quest(p.Quest); q != nil && p.Done {
			finished = append(finished, q.Name)
		}
	}
	if more := len(finished) - maxFinishedListed; more > 0 {
		finished = append(finished[more:], r.Words.Text("quests_more", "n", more))
	}
	if finished != nil {
		lines = append(lines, "  "+r.Words.Text("quests_finished", "quests", view.CountedList(r.Words, finished)))
	}
	if lines != nil {
		r.Show(h, game.Listing{Heading: r.Words.Text("quests_heading"), Lines: lines})
	}
	if !showLeads(r, h) && lines == nil {
		r.Note(h, r.Words.Text("quests_none"))
	}
	return nil
}

// showLeads tells a hero where to start some new quests, easiest first, and reports whether there are any.
func showLeads(r *actions.Realm, h *game.Hero) bool {
	leads := slices.SortedStableFunc(view.Leads(r.State, h), func(a, b *content.Quest) int { return cmp.Compare(a.Level, b.Level) })
	r.Charge(2 * len(leads))
	var lines []string
	for _, q := range leads[:min(len(leads), maxLeads)] {
		lines = append(lines, "  "+r.Prose(h, q.Lead))
	}
	if lines != nil {
		r.Show(h, game.Listing{Heading: r.Words.Text("quests_leads"), Lines: lines})
	}
	return lines != nil
}

func hasHint(r *actions.Realm, h *game.Hero) bool {
	for q, p := range r.ActiveQuests(h) {
		if len(p.StageIn(q).Hints) > 0 {
			return true
		}
	}
	for range view.Leads(r.State, h) {
		return true
	}
	return false
}

// hint gives the hint for one quest at a time, so that it spoils no other.
func hint(r *actions.Realm, h *game.Hero, typed string) error {
	var active []*content.Quest
	for q := range r.ActiveQuests(h) {
		active = append(active, q)
	}
	if active == nil {
		if !showLeads(r, h) {
			r.Note(h, r.Words.Text("quests_none"))
		}
		return nil
	}
	slices.Reverse(active) // The one that last advanced is the likeliest.
	meant := active
	if typed != "" {
		meant = noun.Match(parseNoun(r, typed), active, func(q *content.Quest) (string, string) { return q.Name, "" })
	}
	if len(meant) == 0 {
		return refuse(r, "hint_unknown")
	}
	q := meant[0]
	giveHint(r, h, q, *state.Of(h).Quests.Active(q.ID))
	if typed == "" && len(active) > 1 {
		r.Note(h, r.Words.Text("hint_others"))
	}
	return nil
}

// giveHint shows a hero the next hint for their stage, or else the last one again.
func giveHint(r *actions.Realm, h *game.Hero, q *content.Quest, p state.Progress) {
	hints := hintsFor(r, h, q, p)
	c := state.Of(h)
	if c.HintsGiven == nil {
		c.HintsGiven = make(map[state.QuestStage]int)
	}
	stage := state.QuestStage{Quest: q.ID, Stage: p.StageIndex(q)}
	given := min(c.HintsGiven[stage]+1, len(hints))
	c.HintsGiven[stage] = given
	r.Note(h, q.Name+": "+hints[given-1])
	if given < len(hints) {
		name := strings.ReplaceAll(q.Name, ";", " ") // A semicolon would start another command.
		more := event.Choice{Label: r.Words.Text("hint_more_button"), Line: "hint " + name}
		r.Show(h, town.Counter{Words: r.Words.Text("hint_more", "n", len(hints)-given), Choices: []event.Choice{more}})
	}
}

// hintsFor returns at least one hint for a hero's stage, the gentlest first. A stage that has a single text gives its task, then
// the first sentence of that text, and then all of it.
func hintsFor(r *actions.Realm, h *game.Hero, q *content.Quest, p state.Progress) (hints []string) {
	written := p.StageIn(q).Hints
	for _, hint := range written {
		if words := r.Prose(h, hint); words != "" {
			hints = append(hints, words)
		}
	}
	switch {
	case hints == nil:
		return []string{view.Task(r.State, h, q, p)}
	case len(written) > 1:
		return hints
	}
	return slices.Compact([]string{view.Task(r.State, h, q, p), firstSentence(hints[0]), hints[0]})
}

var sentenceEnd = regexp.MustCompile(`\pL{3}[.?!]\s`)

// firstSentence does not stop after a word of one or two letters, such as Mr.
func firstSentence(words string) string {
	if end := sentenceEnd.FindStringIndex(words); end != nil {
		return words[:end[1]-1]
	}
	return words
}

// quests runs the quests command, and those that start with quest.
func quests(r *actions.Realm, h *game.Hero, typed string) error {
	switch word, rest := text.CutWord(typed); {
	case means(r, word, "list"):
		return listOffers(r, h)
	case means(r, word, "join"):
		return joinQuest(r, h, rest)
	case means(r, word, "leave"):
		return leaveQuest(r, h)
	case means(r, word, "history", "status"):
		r.Note(h, r.Words.Text("quest_points", "n", state.Of(h).QuestPoints))
	}
	return listQuests(r, h)
}

// questsHere returns the quests of the monsters beside a hero. A quest's number is its place in the list, counted from 1.
func questsHere(r *actions.Realm, h *game.Hero) (all []*content.Quest) {
	for _, m := range r.Peek(h.Room).Monsters {
		if given := r.Layout.Realm.QuestsOf(m.Kind); len(given) > 0 && !m.IsFighting() && !slices.Contains(all, given[0]) {
			r.Charge(state.LookupWork * len(given))
			all = append(all, given...)
		}
	}
	return all
}

func listOffers(r *actions.Realm, h *game.Hero) error {
	const maxListed = 50
	var lines []string
	var choices []event.Choice
	all := questsHere(r, h)
	for i, q := range all {
		if len(lines) < maxListed && r.MayStart(h, q) {
			lines = append(lines, "  "+r.Words.Text("quest_offered", "n", i+1, "quest", q.Name, "done", state.Of(h).Quests.IsDone(q.ID)))
			choices = append(choices, event.Choice{Label: q.Name, Line: r.Words.Text("quest_join_line", "n", i+1)})
		}
	}
	if lines == nil {
		return whyNoQuest(r, h, all)
	}
	r.Show(h, town.Counter{Words: r.Words.Text("quest_offers") + "\n" + strings.Join(lines, "\n"), Choices: choices})
	return nil
}

// whyNoQuest says why a hero can start none of some quests.
func whyNoQuest(r *actions.Realm, h *game.Hero, quests []*content.Quest) error {
	if len(quests) == 0 {
		return refuse(r, "quest_no_giver")
	}
	if current := state.ExclusiveQuest(r.State, h); current != nil && quests[0].Exclusive {
		return refuse(r, "quest_one_at_a_time", "quest", current.Name)
	}
	switch q := quests[0]; {
	case len(quests) > 1 || len(q.After) > 0 || state.Of(h).Quests.IsStarted(q.ID):
	case q.Level > state.Level(h):
		return refuse(r, "quest_at_level", "monster", r.Catalog.Monsters[q.Giver].Noun(), "n", q.Level)
	case q.Requires != "" && state.HeldOfKind(h, q.Requires) == nil:
		return refuse(r, "quest_requires", "item", r.Catalog.Item(q.Requires).Noun())
	}
	return refuse(r, "quest_not_for_you")
}

func joinQuest(r *actions.Realm, h *game.Hero, typed string) error {
	all := questsHere(r, h)
	number, _ := strconv.Atoi(typed)
	if number < 1 || number > len(all) {
		return listOffers(r, h)
	}
	q := all[number-1]
	giver := r.Catalog.Monsters[q.Giver]
	switch {
	case state.IsFighting(h):
		return actions.NotInAFight
	case !r.MayStart(h, q):
		return whyNoQuest(r, h, all[number-1:number])
	case r.IsQuestLogFull(h):
		return refuse(r, "quest_log_full", "monster", giver.Noun(), "n", state.MaxActiveQuests)
	}
	if err := actions.CheckHands(r, h); err != nil {
		return err
	}
	actions.AcceptQuest(r, h, q, giver)
	return nil
}

// leaveQuest gives up only an exclusive quest, since no other is in the way, and starting it again would replay its story and its gifts.
func leaveQuest(r *actions.Realm, h *game.Hero) error {
	q := state.ExclusiveQuest(r.State, h)
	if q == nil {
		return refuse(r, "quest_none_to_leave")
	}
	actions.AbandonQuest(r, h, q, *state.Of(h).Quests.Active(q.ID))
	return nil
}
