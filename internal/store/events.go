package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"
	_ "time/tzdata" // The host may have no time zone database.

	"catacomb/internal/game"
	"catacomb/internal/store/sqldb"
)

// Events holds the queries for the contests that admins have set.
type Events struct{ db *sqldb.DB }

// An Event is a contest: for a time, everyone can have one try at the same seed.
type Event struct {
	ID     int64     `json:"event"`
	Title  string    `json:"title"`
	Game   game.Spec `json:"game"`
	Seed   int64     `json:"-"`
	Starts int64     `json:"starts_ms"`
	Ends   int64     `json:"ends_ms"`
	// TimeZone is the time zone in which the event's times are shown.
	TimeZone string `json:"zone"`
	// Announced is the time of the latest announcement that a node has claimed.
	Announced int64 `json:"-"`
}

// Spec returns the game that each hero's try is played in.
func (e Event) Spec() game.Spec {
	spec := e.Game
	spec.Event = e.ID
	spec.Deadline = game.Tick(e.Ends)
	return spec
}

// FormatTime formats a time in the event's time zone.
func (e Event) FormatTime(at int64) string {
	zone, err := time.LoadLocation(e.TimeZone)
	if err != nil {
		// The zone has been removed from the time zone database since the event was set.
		zone = time.UTC
	}
	return time.UnixMilli(at).In(zone).Format("Mon 2 Jan 15:04 MST")
}

// tryKey takes the place of the day in the table of tries. It begins with a date, so that Prune deletes it in the same
// way as the tries of daily games.
func (e Event) tryKey() string {
	return Day(time.UnixMilli(e.Ends)) + " event " + strconv.FormatInt(e.ID, 10)
}

// ErrEventsOverlap means that a new event would be open at the same time as another.
var ErrEventsOverlap = errors.New("another event is open at that time")

// Add stores a new event, and returns it with its ID.
func (s Events) Add(ctx context.Context, e Event) (Event, error) {
	err := s.db.Write(ctx, func(tx *sqldb.Tx) {
		e.ID = nextNumber(tx, "event")
		if tx.Int(`SELECT COUNT(*) FROM events WHERE starts < $2 AND ends > $1`, e.Starts, e.Ends) > 0 {
			tx.Fail(ErrEventsOverlap)
		}
		tx.Exec(`INSERT INTO events (id, title, game, seed, starts, ends, zone, told) VALUES ($1, $2, $3, $4, $5, $6, $7, 0)`,
			e.ID, e.Title, encode(e.Game), e.Seed, e.Starts, e.Ends, e.TimeZone)
	})
	return e, err
}

// Cancel deletes an event that is not over. The runs that heroes had in it stay in their histories.
func (s Events) Cancel(ctx context.Context, id int64) error {
	return s.db.Update(ctx, `DELETE FROM events WHERE id = $1 AND ends > $2`, id, now())
}

const selectEvent = `SELECT id, title, game, seed, starts, ends, zone, told FROM events `

func scanEvent(rows *sql.Rows, e *Event) error {
	var spec []byte
	if err := rows.Scan(&e.ID, &e.Title, &spec, &e.Seed, &e.Starts, &e.Ends, &e.TimeZone, &e.Announced); err != nil {
		return err
	}
	if err := json.Unmarshal(spec, &e.Game); err != nil {
		return fmt.Errorf("event %d: %w: %w", e.ID, ErrDamaged, err)
	}
	return nil
}

// Event returns the event with an ID, or ErrNotFound.
func (s Events) Event(ctx context.Context, id int64) (Event, error) {
	return sqldb.First(ctx, s.db.Reads, scanEvent, selectEvent+`WHERE id = $1`, id)
}

// EndingAfter returns the events that end after a time, in the order in which they start.
func (s Events) EndingAfter(ctx context.Context, at int64) ([]Event, error) {
	return sqldb.List(ctx, s.db.Reads, scanEvent, selectEvent+`WHERE ends > $1 ORDER BY starts`, at)
}

// resultsShownFor is how long an event stays current after it ends, even if another event is coming.
const resultsShownFor = time.Hour

// Current returns the event that is open or has just closed. If there is none, it returns the next event, or else the last.
func (s Events) Current(ctx context.Context) (Event, error) {
	at := now()
	last, lastErr := sqldb.First(ctx, s.db.Reads, scanEvent, selectEvent+`WHERE starts <= $1 ORDER BY starts DESC LIMIT 1`, at)
	if lastErr != nil && !errors.Is(lastErr, ErrNotFound) {
		return Event{}, lastErr
	}
	if last.Ends+resultsShownFor.Milliseconds() > at {
		return last, lastErr
	}
	upcoming, err := s.EndingAfter(ctx, at)
	if err != nil {
		return Event{}, err
	}
	if len(upcoming) > 0 {
		return upcoming[0], nil
	}
	return last, lastErr
}

// ClaimAnnouncement reports whether the caller is the first node to claim the announcement that is due at a time. Only that
// node makes the announcement.
func (s Events) ClaimAnnouncement(ctx context.Context, id, at int64) (isFirst bool, err error) {
	err = s.db.Write(ctx, func(tx *sqldb.Tx) {
		isFirst = tx.Exec(`UPDATE events SET told = $2 WHERE id = $1 AND told < $2`, id, at) > 0
	})
	return isFirst, err
}

// SpendTry uses up a hero's one try at an event, and reports whether the try was still unused.
func (s Events) SpendTry(ctx context.Context, e Event, who Entrant) (bool, error) {
	return Dailies(s).SpendTry(ctx, e.tryKey(), who)
}

// HasTried reports whether a hero has spent their try at an event.
func (s Events) HasTried(ctx context.Context, e Event, id game.HeroID) (bool, error) {
	return Dailies(s).HasTried(ctx, e.tryKey(), id)
}

// IsSpent reports whether the try has been spent by the hero, by the hero's name or by one of the hero's keys.
func (s Events) IsSpent(ctx context.Context, e Event, entrant Entrant) (bool, error) {
	identities, err := Dailies(s).identities(ctx, entrant)
	if err != nil {
		return false, err
	}
	for _, who := range identities {
		tried, err := Dailies(s).hasSpent(ctx, e.tryKey(), who)
		if tried || err != nil {
			return tried, err
		}
	}
	return false, nil
}

// EventBoard returns the board of an event, without its entries.
func EventBoard(e Event) Board {
	unit := e.Game.Game().Contest.Unit
	return Board{Name: "event", Title: e.Title, Unit: unit, TiebreakUnit: tiebreakUnits[unit], key: game.EventKey(e.ID)}
}

// tiebreakUnits maps the unit of an event's score to the unit that breaks ties.
var tiebreakUnits = map[string]string{"gold": "health", "floors": "gold"}
