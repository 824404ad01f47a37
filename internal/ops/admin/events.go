package admin

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/store"
	"catacomb/internal/store/records"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

const (
	maxEventLength = 7 * 24 * time.Hour
	// maxTitleWidth is measured in terminal columns.
	maxTitleWidth = 60
)

type scheduleCommand struct {
	Game  []string `arg:"" help:"catacomb and a size, arena and a difficulty, or descent."`
	At    string   `required:"" placeholder:"TIME" help:"When it opens: 19:30 or 7:30pm for the next such time, \"2030-01-31 19:30\", or now."`
	Zone  string   `placeholder:"ZONE" help:"The time zone of --at, such as Europe/London or UTC."`
	For   duration `required:"" placeholder:"DURATION" help:"How long it stays open, such as 30m or 2d; at most 7d."`
	Title string   `placeholder:"TEXT" help:"What it is called."`
}

func (scheduleCommand) Help() string {
	return "Everyone, guests too, gets the same seed and one try. The board is the page /event.\n\n" +
		`Example: mud admin schedule arena hard --at 19:30 --zone Europe/London --for 30m --title "The Friday Cup"`
}

func (c *scheduleCommand) Run(in *invocation) error {
	e, err := c.event(time.Now())
	if err != nil {
		return err
	}
	e, err = in.Store.Events().Add(in.ctx, e)
	if errors.Is(err, store.ErrEventsOverlap) {
		return fmt.Errorf("%w; events lists them, and unschedule calls one off", err)
	}
	if err != nil {
		return err
	}
	in.hasChanged = true
	in.printf("Event %d: %s\nIts board is the page /event?id=%[1]d.", e.ID, records.DescribeEvent(e, time.Now().UnixMilli()))
	in.notifyScheduleChanged()
	// An event that has already opened is announced by the goroutine that was just woken.
	if e.Starts <= time.Now().UnixMilli() {
		return nil
	}
	return in.announce(in.ctx, records.DescribeEvent(e, time.Now().UnixMilli()))
}

// event checks the arguments and returns the event that they describe.
func (c *scheduleCommand) event(now time.Time) (e store.Event, err error) {
	e.Game, err = eventGame(strings.ToLower(strings.Join(c.Game, " ")))
	if err != nil {
		return e, err
	}
	e.Title = cmp.Or(text.Trim(text.Clean(c.Title)), "The event")
	switch {
	case text.Width(e.Title) > maxTitleWidth || len(e.Title) > 4*maxTitleWidth:
		return e, fmt.Errorf("--title can have %d characters", maxTitleWidth)
	case time.Duration(c.For) > maxEventLength:
		return e, errors.New("--for can be at most 7d")
	case c.Zone == "" && !strings.EqualFold(c.At, "now"):
		return e, errors.New("--at needs --zone, such as Europe/London, America/New_York or UTC")
	}
	zone, err := time.LoadLocation(c.Zone)
	// The zone called Local is refused, because another node may have a different local zone.
	if err != nil || zone == time.Local {
		return e, fmt.Errorf("there is no time zone called %q; give one such as Europe/London, America/New_York or UTC", c.Zone)
	}
	starts, err := parseStart(c.At, now.In(zone))
	e.TimeZone = zone.String()
	e.Seed = wire.NewID()
	e.Starts = starts.UnixMilli()
	e.Ends = starts.Add(time.Duration(c.For)).UnixMilli()
	return e, err
}

func eventGame(typed string) (game.Spec, error) {
	name, args := text.CutWord(typed)
	if g := game.Kind(name).Game(); g.Contest != nil {
		return g.Contest.Spec(args)
	}
	return games.Default, fmt.Errorf("%s cannot be an event; the games that can are catacomb, arena and descent", name)
}

// parseStart reads the value of --at in the time zone of now. A time with no date means the next such time.
func parseStart(typed string, now time.Time) (time.Time, error) {
	typed = strings.NewReplacer(" pm", "pm", " am", "am", "t", " ").Replace(strings.ToLower(typed))
	if typed == "now" {
		return now, nil
	}
	day, clock, hasDay := strings.Cut(typed, " ")
	if !hasDay {
		day = now.Format(time.DateOnly)
		clock = typed
	}
	for _, layout := range []string{"15:04", "15:04:05", "3:04pm", "3pm"} {
		wallClock, err := time.Parse(time.DateOnly+" "+layout, day+" "+clock)
		if err != nil {
			continue
		}
		daysLater := func(days int) time.Time {
			return time.Date(wallClock.Year(), wallClock.Month(), wallClock.Day()+days,
				wallClock.Hour(), wallClock.Minute(), wallClock.Second(), 0, now.Location())
		}
		starts := daysLater(0)
		if !hasDay && starts.Before(now.Truncate(time.Minute)) {
			starts = daysLater(1)
		}
		switch {
		case starts.Format(time.TimeOnly) != wallClock.Format(time.TimeOnly):
			return starts, fmt.Errorf("the clocks skip %s on that day in %s", clock, now.Location())
		case starts.Before(now.Truncate(time.Minute)):
			return starts, fmt.Errorf("%s has passed; in %s it is now %s", typed, now.Location(), now.Format("2006-01-02 15:04"))
		}
		return starts, nil
	}
	return now, fmt.Errorf(`--at takes a time such as 19:30, 7:30pm, "%s 19:30" or now`, now.Format(time.DateOnly))
}

type unscheduleCommand struct {
	Event int64 `arg:"" help:"Its number, which events lists."`
}

func (c *unscheduleCommand) Run(in *invocation) error {
	e, err := in.Store.Events().Event(in.ctx, c.Event)
	if err == nil {
		err = in.Store.Events().Cancel(in.ctx, c.Event)
	}
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("no event %d is pending or open; events lists them", c.Event)
	}
	if err != nil {
		return err
	}
	in.hasChanged = true
	in.printf("Called off. The players have been told.")
	return in.announce(in.ctx, e.Title+" is called off.")
}

type eventsCommand struct{ jsonFlag }

func (c *eventsCommand) Run(in *invocation) error {
	events, err := in.Store.Events().EndingAfter(in.ctx, 0)
	if err != nil {
		return err
	}
	table := [][]string{{"EVENT", "STATE", "OPENS", "CLOSES", "GAME", "TITLE"}}
	for _, e := range events {
		table = append(table, []string{
			strconv.FormatInt(e.ID, 10),
			records.StateOf(e, time.Now().UnixMilli()),
			e.FormatTime(e.Starts),
			e.FormatTime(e.Ends),
			e.Game.Game().Contest.Name(e.Game),
			e.Title,
		})
	}
	return c.print(in, events, table, "No event has been set.")
}

type resultsCommand struct {
	Event string `arg:"" optional:"" help:"Its number (default: the current one)."`
}

func (resultsCommand) Help() string { return "Example: mud admin results 3 > cup.csv" }

func (c *resultsCommand) Run(in *invocation) error {
	results, err := records.ReadResults(in.ctx, in.Store, c.Event, store.Page{Length: records.EventExported})
	if err != nil {
		return err
	}
	return results.WriteCSV(in.out)
}
