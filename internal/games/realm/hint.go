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
			if !h.Aloof {
				return ""
			}
			active(z, h, func(q *content.Quest, p progress) {
				if p.stage(q).Hint != "" {
					label = "Hint"
				}
			})
			if label == "" && slices.ContainsFunc(z.Layout.Realm.Quests, func(q *content.Quest) bool { return isLead(h, q) }) {
				label = "Hint"
			}
			return label
		},
	})
}

func isLead(h *game.Hero, q *content.Quest) bool { return q.Lead != "" && mayStart(h, q) }

// showAwaited tells a hero that a monster which their quest needs will be back, so that they do not think it used up.
func showAwaited(z *game.Zone, h *game.Hero, rm *room) {
	active(z, h, func(q *content.Quest, p progress) {
		s := p.stage(q)
		isNeeded := func(kind string) bool {
			if s.Goal != content.Fetch {
				return s.Goal == content.Slay && s.Target == kind
			}
			creature := z.Catalog.Creatures[kind]
			return creature != nil && slices.ContainsFunc(creature.Loot, func(loot content.Placement) bool { return loot.Kind == s.Target }) &&
				len(carried(h, s.Target)) < s.Count && !slices.ContainsFunc(rm.Floor, func(l lying) bool { return l.Kind == s.Target })
		}
		i := slices.IndexFunc(rm.posts, func(p *post) bool { return p.dweller == nil && isNeeded(p.kind) })
		if i >= 0 && !slices.ContainsFunc(rm.dwellers, func(d *dweller) bool { return isNeeded(d.Kind) }) {
			z.Show(h, Note{the(z.Catalog.Creatures[rm.posts[i].kind].Name) + " has been beaten lately, but will be back before long."})
		}
	})
}

// showLeads reports whether there are any quests that a hero could start, and be told where.
func showLeads(z *game.Zone, h *game.Hero) bool {
	var open []*content.Quest
	for _, q := range z.Layout.Realm.Quests {
		if isLead(h, q) {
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
