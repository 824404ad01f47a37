package olc

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"catacomb/internal/build"
	"catacomb/internal/event"
	"catacomb/internal/store"
)

const changesListed = 15

func changes(env *Env, line string) error {
	word, rest := cutFirst(line)
	var blocks []event.Block
	err := env.view(func(c *build.Change) error {
		upTo := c.Realm().Revision
		if number, err := strconv.Atoi(word); err == nil {
			r, err := c.Revision(number)
			blocks = describeRevision(r)
			return err
		}
		if before, err := strconv.Atoi(rest); err == nil && word == "before" {
			upTo = min(upTo, before-1)
		} else if line != "" {
			return build.Refuse("Type changes, changes NUMBER, or changes before NUMBER.")
		}
		latest, err := c.History(max(upTo, 0), changesListed)
		blocks = listRevisions(latest, c.Realm())
		return err
	})
	if err == nil {
		env.Show(blocks...)
	}
	return err
}

func listRevisions(latest []store.Revision, draft store.Draft) []event.Block {
	if len(latest) == 0 {
		return []event.Block{event.Lines("The history goes back no further.")}
	}
	var rows [][]event.Choice
	for i := len(latest) - 1; i >= 0; i-- {
		r := latest[i]
		number := strconv.Itoa(latest[i].Number)
		if r.Number == draft.Published {
			r.Summary += " (published)"
		}
		show := event.Choice{Label: number, Line: "changes " + number}
		rows = append(rows, []event.Choice{show, {Label: age(r.Made)}, {Label: r.Author}, {Label: r.Summary}})
	}
	if oldest := latest[len(latest)-1].Number; oldest > 1 {
		older := "changes before " + strconv.Itoa(oldest)
		return []event.Block{event.Table(rows), event.Lines("Type "+older+" for older ones.", event.Choice{Label: "Older", Line: older})}
	}
	return []event.Block{event.Table(rows)}
}

func age(made int64) string {
	switch since := time.Since(time.UnixMilli(made)); {
	case since < time.Minute:
		return "just now"
	case since < time.Hour:
		return fmt.Sprintf("%d min ago", int(since.Minutes()))
	case since < 48*time.Hour:
		return fmt.Sprintf("%d h ago", int(since.Hours()))
	default:
		return fmt.Sprintf("%d days ago", int(since.Hours()/24))
	}
}

func describeRevision(r store.Revision) []event.Block {
	const shown = 10
	blocks := []event.Block{event.Heading(fmt.Sprintf("Revision %d, by %s: %s", r.Number, r.Author, r.Summary))}
	for _, p := range r.Parts[:min(len(r.Parts), shown)] {
		lines := strings.SplitN(build.Diff("", p.Old, "", p.New)+"\n\n", "\n", 3)
		blocks = append(blocks, event.Lines("The "+p.Name+":\n"+indent(lines[2])))
	}
	if len(r.Parts) > shown {
		blocks = append(blocks, event.Lines(fmt.Sprintf("And %d more.", len(r.Parts)-shown)))
	}
	return blocks
}

func undo(env *Env, line string) error {
	if line != "" {
		return build.Refuse("undo takes back one change, your last. Type restore NUMBER to go back to a revision.")
	}
	return env.changeAndLeaveRoom(func(c *build.Change) (string, error) {
		r, err := c.Undo()
		return fmt.Sprintf("Undid revision %d: %s", r.Number, r.Summary), err
	})
}

func redo(env *Env, _ string) error {
	return env.changeAndLeaveRoom(func(c *build.Change) (string, error) {
		summary, err := c.Redo()
		return "Redid revision " + summary, err
	})
}

func restore(env *Env, line string) error {
	number, err := strconv.Atoi(strings.TrimPrefix(line, "revision "))
	if err != nil {
		return build.Refuse("Type restore and the number of a revision. changes lists them.")
	}
	return env.change(func(c *build.Change) (string, error) {
		what := "the draft"
		if access := c.Access(); !access.HasWholeRealm {
			what = build.DescribeAccess(access)
		}
		return fmt.Sprintf("Restored %s to revision %d. Type undo to take that back.", what, number), c.Restore(number)
	})
}
