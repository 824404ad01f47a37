package verbs

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/noun"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

const (
	maxLeads = 5
	// maxFinishedListed is how many of a hero's latest finished quests are named.
	maxFinishedListed = 100
)

func hasQuests(_ *actions.Realm, h *game.Hero) bool { return len(state.Of(h).Quests.All()) > 0 }

func listQuests(r *actions.Realm, h *game.Hero, _ string) error {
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
		if p.StageIn(q).Hint != "" {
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
	p := state.Of(h).Quests.Active(q.ID)
	r.Note(h, q.Name+": "+cmp.Or(r.Prose(h, p.StageIn(q).Hint), view.Task(r.State, h, q, *p)))
	if typed == "" && len(active) > 1 {
		r.Note(h, r.Words.Text("hint_others"))
	}
	return nil
}
