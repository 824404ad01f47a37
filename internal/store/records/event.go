package records

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"catacomb/internal/event"
	"catacomb/internal/store"
)

// These are how many entries of an event's board are shown, and how many are exported.
const (
	EventShown    = 40
	EventExported = 100_000
)

// Results are an event, and its board so far.
type Results struct {
	store.Event
	// State is Pending, Open or Over.
	State string `json:"state"`
	// Words describes the event's game and times.
	Words string      `json:"words"`
	Ties  string      `json:"ties"`
	Now   int64       `json:"now_ms"`
	Board store.Board `json:"board"`

	// isSpent reports whether the reader has used their try.
	isSpent bool
}

// ReadResults reads the event with the given number, or the current event if number is empty.
func ReadResults(ctx context.Context, db *store.Store, number string, page store.Page) (r Results, err error) {
	if number == "" {
		r.Event, err = db.Events().Current(ctx)
	} else {
		// A malformed number becomes an ID that no event has.
		id, _ := strconv.ParseInt(number, 10, 64)
		r.Event, err = db.Events().Event(ctx, id)
	}
	switch {
	case errors.Is(err, store.ErrNotFound) && number == "":
		return r, UnknownBoardError{"no event has been set"}
	case errors.Is(err, store.ErrNotFound):
		return r, UnknownBoardError{"there is no event " + number}
	case err != nil:
		return r, err
	}
	r.Now = time.Now().UnixMilli()
	r.State = StateOf(r.Event, r.Now)
	r.Words = DescribeEvent(r.Event, r.Now)
	r.Board, err = db.ReadBoard(ctx, store.EventBoard(r.Event), page)
	r.Ties = TieRule(r.Board)
	return r, err
}

// For returns the results as one hero should see them. A hero who has spent their try is not invited to play.
func (r Results) For(ctx context.Context, db *store.Store, reader store.Entrant) (_ Results, err error) {
	if r.State != Open {
		return r, nil
	}
	r.isSpent, err = db.Events().IsSpent(ctx, r.Event, reader)
	if r.isSpent {
		r.Words = describe(r.Event, r.Now, "Your one try is spent.")
	}
	return r, err
}

// These are the states of an event.
const (
	Pending = "pending"
	Open    = "open"
	Over    = "over"
)

// StateOf returns the state of an event at a time.
func StateOf(e store.Event, now int64) string {
	switch {
	case now < e.Starts:
		return Pending
	case now < e.Ends:
		return Open
	}
	return Over
}

// DescribeEvent describes an event to a player, and says how to take part.
func DescribeEvent(e store.Event, now int64) string {
	return describe(e, now, "Type play event for your one try.")
}

// ClosingWarning warns that an event is about to close. It is written for the players who are still in their try.
func ClosingWarning(e store.Event, now int64) string {
	wayOut := "escape"
	if e.Game.Game().Verb("retire") != nil {
		wayOut = "retire"
	}
	return describe(e, now, "A try counts only if it has ended by then, so if you are in yours, "+wayOut+" now.")
}

// TieRule explains how a board breaks ties.
func TieRule(board store.Board) string {
	if board.TiebreakUnit == "" {
		return "A tie goes to whoever finished first."
	}
	return "A tie goes to more " + board.TiebreakUnit + ", and then to whoever finished first."
}

func describe(e store.Event, now int64, whileOpen string) string {
	what := fmt.Sprintf("%s, in %s,", e.Title, e.Game.Game().Contest.Name(e.Game))
	switch StateOf(e, now) {
	case Pending:
		return fmt.Sprintf("%s opens %s (in %s) for %s.",
			what, e.FormatTime(e.Starts), FormatDuration(e.Starts-now), FormatDuration(e.Ends-e.Starts))
	case Open:
		return fmt.Sprintf("%s is open until %s (%s more). %s", what, e.FormatTime(e.Ends), FormatDuration(e.Ends-now), whileOpen)
	}
	return fmt.Sprintf("%s closed %s.", what, e.FormatTime(e.Ends))
}

// FormatDuration formats a number of milliseconds as a rounded duration, such as "3 days" or "1h30m".
func FormatDuration(ms int64) string {
	d := time.Duration(ms) * time.Millisecond
	switch {
	case d >= 48*time.Hour:
		return fmt.Sprintf("%d days", d.Round(24*time.Hour)/(24*time.Hour))
	case d.Round(time.Second) >= time.Minute:
		return strings.Replace(strings.TrimSuffix(d.Round(time.Minute).String(), "0s"), "h0m", "h", 1)
	}
	return d.Round(time.Second).String()
}

func (r Results) String() string { return event.Join(r.Blocks()) }

// Blocks returns the event's description and its board.
func (r Results) Blocks() []event.Block {
	blocks := []event.Block{event.Lines(r.Words)}
	if r.State == Open && !r.isSpent {
		blocks[0].Choices = event.Choices("play event")
	}
	if len(r.Board.Entries) > 0 {
		blocks = append(blocks, table(r.Board))
	} else if r.State != Pending {
		blocks = append(blocks, event.Lines("Nobody has finished a try."))
	}
	return append(blocks, event.Lines(r.Ties))
}

// WriteCSV writes the board as CSV. No cell needs escaping against spreadsheet formulas, because the only text from
// players is names, and a name starts with a letter.
func (r Results) WriteCSV(out io.Writer) error {
	// Without a byte order mark, Excel reads UTF-8 in the computer's legacy code page.
	const byteOrderMark = "\ufeff"
	if _, err := io.WriteString(out, byteOrderMark); err != nil {
		return err
	}
	header := []string{"rank", "hero", "guest", r.Board.Unit, "run"}
	if r.Board.TiebreakUnit != "" {
		header = append(header, r.Board.TiebreakUnit)
	}
	rows := [][]string{header}
	for _, e := range r.Board.Entries {
		row := []string{
			strconv.Itoa(e.Rank), e.Hero, strconv.FormatBool(e.Guest),
			strconv.Itoa(e.Score), strconv.FormatInt(e.Run, 10), strconv.Itoa(e.Tiebreak),
		}
		rows = append(rows, row[:len(header)])
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// Upcoming describes any reseed, shutdown or event that is scheduled.
func Upcoming(ctx context.Context, db *store.Store, reader store.Entrant) (blocks []event.Block, err error) {
	now := time.Now().UnixMilli()
	due, err := db.AdminRules(ctx, store.Scheduled)
	if err != nil {
		return nil, err
	}
	for _, scheduled := range due {
		blocks = append(blocks, event.Lines(fmt.Sprintf("%s in %s.", scheduled.Label, FormatDuration(scheduled.Until-now))))
	}
	events, err := db.Events().EndingAfter(ctx, now)
	if len(events) == 0 {
		return blocks, err
	}
	next := Results{Event: events[0], Now: now, State: StateOf(events[0], now), Words: DescribeEvent(events[0], now)}
	next, err = next.For(ctx, db, reader)
	line := event.Choice{Label: "Event", Line: "event"}
	if next.State == Open && !next.isSpent {
		line = event.Choice{Label: "Play the event", Line: "play event"}
	}
	return append(blocks, event.Lines(next.Words, line)), err
}
