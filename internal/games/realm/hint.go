package realm

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

const (
	noQuests = "You have no quests. Talk to the people whom you meet."
	maxLeads = 5
)

func init() {
	Game.Add(game.Verb{
		Name: "hint", Aliases: []string{"hints", "stuck"}, Args: "[QUEST]", Group: "People", Do: verb(hint).anytime,
		Help: "Tells you how to take the next step of your latest quest, or of one that you name. It may give away a puzzle.",
		Button: func(z *game.Zone, h *game.Hero) (label string) {
			active(z, h, func(q *content.Quest, p progress) {
				if h.Aloof && p.stage(q).Hint != "" {
					label = "Hint"
				}
			})
			return label
		},
	})
}

// showLeads reports whether there are any quests that a hero could start, and be told where.
func showLeads(z *game.Zone, h *game.Hero) bool {
	var open []*content.Quest
	for _, q := range z.Layout.Realm.Quests {
		if q.Lead != "" && mayStart(h, q) {
			open = append(open, q)
		}
	}
	slices.SortStableFunc(open, func(a, b *content.Quest) int { return cmp.Compare(a.Level, b.Level) })
	var lines []string
	for _, q := range open[:min(len(open), maxLeads)] {
		lines = append(lines, "  "+q.Lead)
	}
	if lines != nil {
		z.Show(h, game.Listing{Heading: "You could start:", Lines: lines})
	}
	return lines != nil
}

// hint helps with one quest at a time, so that it spoils no other.
func hint(_ *rules, z *game.Zone, h *game.Hero, typed string) {
	var begun []*content.Quest
	active(z, h, func(q *content.Quest, _ progress) { begun = append(begun, q) })
	slices.Reverse(begun) // the one that last advanced comes first
	meant := begun
	if typed != "" {
		meant = game.Match(game.ParseNoun(typed), begun, func(q *content.Quest) (string, string) { return q.Name, "" })
	}
	switch {
	case len(begun) == 0:
		if !showLeads(z, h) {
			z.Show(h, Note{noQuests})
		}
	case len(meant) == 0:
		z.Show(h, refusal("You have no quest of that name. Type quests to list them."))
	default:
		q, p := meant[0], progressIn(h, meant[0])
		z.Show(h, Note{q.Name + ": " + cmp.Or(p.stage(q).Hint, task(z, h, q, *p))})
		if typed == "" && len(begun) > 1 {
			z.Show(h, Note{"For another quest, type hint and a word of its name."})
		}
	}
	z.Ask(h)
}
