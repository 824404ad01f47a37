package admin

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

type rollbackCommand struct {
	characterArgs
	To   string `placeholder:"TIME" help:"A time from the history, a date, a time of day, or how long ago, such as 2h. Times are in UTC."`
	Undo bool   `help:"Go back to just before the character's last rollback."`
	reasonFlag
	jsonFlag
}

func (rollbackCommand) Help() string {
	return "A time from the history means just before that change. What was destroyed, used up or left to vanish comes back, " +
		"and what was won since is taken away. Gifts and sales stand, and so nothing is doubled.\n\n" +
		"Example: mud admin rollback Ann realm --to 2h"
}

func (c *rollbackCommand) Run(in *invocation) error {
	request := &game.RollbackRequest{Undo: c.Undo, Reason: c.reason()}
	if c.Undo == (c.To != "") {
		return errors.New("give either --to TIME or --undo")
	}
	if !c.Undo {
		to, err := parsePastTime(c.To, time.Now())
		if err != nil {
			return err
		}
		request.To = game.Tick(to.UnixMilli())
		request.When = to.UTC().Format("2006-01-02 15:04:05 UTC")
	}
	found, err := c.find(in)
	if err != nil {
		return err
	}
	request.Hero = found.Hero
	request.Name = found.name
	answer, err := in.askOnceSaved(wire.Query{Op: wire.RollBack, World: found.layout.Name, Rollback: request})
	in.hasChanged = errors.Is(err, errSlowSave)
	report := answer.Rollback
	switch {
	case err != nil:
		return err
	case report == nil:
		return fmt.Errorf("no server has answered for %s; try again, unless the history shows the rollback", found.layout.Name)
	case report.Refusal != "" && report.To != 0:
		return fmt.Errorf("%s cannot be rolled back: %s; the earliest time is %s", found.name, report.Refusal, formatTick(report.To))
	case report.Refusal != "":
		return fmt.Errorf("%s cannot be rolled back: %s", found.name, report.Refusal)
	}
	in.hasChanged = true
	in.nameHolders(found.Realm, report)
	if c.JSON {
		return in.printJSON(report)
	}
	in.printRollback(found, report)
	return nil
}

// nameHolders says who has had each thing that has passed to someone else. A holder who is no longer known stays unnamed.
func (in *invocation) nameHolders(realm string, report *game.RollbackReport) {
	for i, change := range report.Standing {
		if change.Passed == 0 {
			continue
		}
		if name, err := in.Store.Characters().LastHolder(in.ctx, store.RealmThing{Realm: realm, ID: change.Passed}); err == nil {
			report.Standing[i].Why += ": " + name
		}
	}
}

func (in *invocation) printRollback(c *character, report *game.RollbackReport) {
	if report.IsChanged {
		in.printf("Rolled %s in %s back to %s.", c.name, c.layout.Name, formatTick(report.To))
		var rows [][]string
		for i, lines := range [][]string{report.Returned, report.Removed, report.Others} {
			if len(lines) > 0 {
				rows = appendRows(rows, [...]string{"Returned", "Removed", "Changed"}[i], lines...)
			}
		}
		in.printf("%s", cleanTable(rows))
	} else {
		in.printf("Nothing has changed: %s has nothing in %s that can be put back to %s.", c.name, c.layout.Name, formatTick(report.To))
	}
	if len(report.Standing) > 0 {
		table := [][]string{{"TIME", "NOT TAKEN BACK", "WHY"}}
		for _, change := range report.Standing {
			table = append(table, []string{formatTick(change.At), change.What, change.Why})
		}
		in.printf("\n%s", cleanTable(table))
	}
	if report.Omitted > 0 {
		in.printf("%d earlier changes were not taken back either.", report.Omitted)
	}
	if report.ProgressKeptBy != 0 {
		in.printf("\nLevel, values, quests and flags are unchanged, because the change at %s cannot be taken back,\n"+
			"and its reward could be earned twice. To roll them back, give a time after that change.", formatTick(report.ProgressKeptBy))
	}
	if report.IsChanged {
		in.printf("\nTo undo this, use the admin command: rollback %s %s --undo", c.name, c.layout.Name)
	}
}

// parsePastTime reads a time within the history's lifetime. One that names no zone is in UTC, as every time that is printed is.
func parsePastTime(typed string, now time.Time) (time.Time, error) {
	at, isTime := parseTimeOrAge(strings.TrimSpace(typed), now.UTC())
	switch {
	case !isTime:
		return at, fmt.Errorf("%q is not a time such as 2h, 3d, 14:30, 2027-01-31 or 2027-01-31T14:30:00Z", typed)
	case at.After(now):
		return at, fmt.Errorf("%s is in the future; it is now %s", typed, now.UTC().Format(time.RFC3339))
	case now.Sub(at) > store.HistoryLifetime:
		return at, fmt.Errorf("%s is more than 30 days ago, and no history is kept for that long", typed)
	}
	return at, nil
}

func parseTimeOrAge(typed string, now time.Time) (at time.Time, isTime bool) {
	var age duration
	if age.UnmarshalText([]byte(strings.TrimSuffix(typed, " ago"))) == nil {
		return now.Add(-time.Duration(age)), true
	}
	typed = strings.Replace(strings.TrimSuffix(strings.ToUpper(typed), " UTC"), " ", "T", 1)
	for _, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04", time.DateOnly} {
		for _, date := range []string{"", now.Format(time.DateOnly) + "T"} {
			if at, err := time.Parse(layout, date+typed); err == nil {
				return at, true
			}
		}
	}
	return at, false
}
