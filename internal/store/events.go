package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"
	_ "time/tzdata" // a host may have no zones of its own

	"catacomb/internal/game"
)

// Events is the contests that admins have set.
type Events struct{ db *Store }

// Events returns that part of the store.
func (s *Store) Events() Events { return Events{s} }

// An Event is a contest: for a time, everyone can have one try at the same seed.
type Event struct {
	ID     int64     `json:"event"`
	Title  string    `json:"title"`
	Game   game.Spec `json:"game"`
	Seed   int64     `json:"-"`
	Starts int64     `json:"starts_ms"`
	Ends   int64     `json:"ends_ms"`
	Zone   string    `json:"zone"`
	Told   int64     `json:"-"`
}

// Spec returns that of each hero's try.
func (e Event) Spec() game.Spec {
	spec := e.Game
	spec.Event, spec.Deadline = e.ID, game.Tick(e.Ends)
	return spec
}

// Clock tells a moment in the event's zone.
func (e Event) Clock(moment int64) string {
	zone, err := time.LoadLocation(e.Zone)
	if err != nil { // it has left the world's list since
		zone = time.UTC
	}
	return time.UnixMilli(moment).In(zone).Format("Mon 2 Jan 15:04 MST")
}

// try names an event among the dailies' tries, and begins with a day so that Prune takes it as it does those.
func (e Event) try() string {
	return Day(time.UnixMilli(e.Ends)) + " event " + strconv.FormatInt(e.ID, 10)
}

// ErrEventsOverlap is that of an event that would be open while another is.
var ErrEventsOverlap = errors.New("another event is open at that time")

// Add gives it an ID.
func (s Events) Add(ctx context.Context, e Event) (Event, error) {
	err := s.db.write(ctx, func(t *txn) {
		e.ID = t.next("event")
		if t.number(`SELECT COUNT(*) FROM events WHERE starts < $2 AND ends > $1`, e.Starts, e.Ends) > 0 {
			t.fail(ErrEventsOverlap)
		}
		t.exec(`INSERT INTO events (id, title, game, seed, starts, ends, zone, told) VALUES ($1, $2, $3, $4, $5, $6, $7, 0)`,
			e.ID, e.Title, encode(e.Game), e.Seed, e.Starts, e.Ends, e.Zone)
	})
	return e, err
}

// Cancel erases one that is not over. The runs that heroes had in it stay in their histories.
func (s Events) Cancel(ctx context.Context, id int64) error {
	return s.db.update(ctx, `DELETE FROM events WHERE id = $1 AND ends > $2`, id, now())
}

const selectEvent = `SELECT id, title, game, seed, starts, ends, zone, told FROM events `

func scanEvent(rows *sql.Rows, e *Event) error {
	var spec []byte
	if err := rows.Scan(&e.ID, &e.Title, &spec, &e.Seed, &e.Starts, &e.Ends, &e.Zone, &e.Told); err != nil {
		return err
	}
	if err := json.Unmarshal(spec, &e.Game); err != nil {
		return fmt.Errorf("event %d: %w: %w", e.ID, ErrDamaged, err)
	}
	return nil
}

// Event returns the one with that ID.
func (s Events) Event(ctx context.Context, id int64) (Event, error) {
	return first(list(ctx, s.db.reads, scanEvent, selectEvent+`WHERE id = $1`, id))
}

// EndingAfter returns them in the order in which they start.
func (s Events) EndingAfter(ctx context.Context, moment int64) ([]Event, error) {
	return list(ctx, s.db.reads, scanEvent, selectEvent+`WHERE ends > $1 ORDER BY starts`, moment)
}

// eventLingers is how long an event's results stay in front of the next event.
const eventLingers = time.Hour

// Current returns the one that is open, or else has just closed, or else is next, or else was last.
func (s Events) Current(ctx context.Context) (Event, error) {
	at := now()
	last, err := first(list(ctx, s.db.reads, scanEvent, selectEvent+`WHERE starts <= $1 ORDER BY starts DESC LIMIT 1`, at))
	if err != nil && !errors.Is(err, ErrNotFound) || last.Ends+eventLingers.Milliseconds() > at {
		return last, err
	}
	if next, err := first(s.EndingAfter(ctx, at)); !errors.Is(err, ErrNotFound) {
		return next, err
	}
	return last, err
}

// ClaimTelling reports whether the caller is the first, of all nodes, to reach one of an event's moments.
func (s Events) ClaimTelling(ctx context.Context, id, moment int64) (isFirst bool, err error) {
	err = s.db.write(ctx, func(t *txn) {
		isFirst = t.exec(`UPDATE events SET told = $2 WHERE id = $1 AND told < $2`, id, moment) > 0
	})
	return isFirst, err
}

// SpendTry uses up the one try, as for a daily, and reports whether it was still there.
func (s Events) SpendTry(ctx context.Context, e Event, who Trier) (bool, error) {
	return s.db.SpendTry(ctx, e.try(), who)
}

// HasTried reports whether a hero has spent it.
func (s Events) HasTried(ctx context.Context, e Event, id game.HeroID) (bool, error) {
	return s.db.HasTried(ctx, e.try(), id)
}

// IsSpent reports whether SpendTry would refuse, as it does if their name or a key has had the try.
func (s Events) IsSpent(ctx context.Context, e Event, trier Trier) (bool, error) {
	triers, err := s.db.triers(ctx, trier)
	if err != nil {
		return false, err
	}
	for _, who := range triers {
		if tried, err := s.db.isAmongTries(ctx, e.try(), who); tried || err != nil {
			return tried, err
		}
	}
	return false, nil
}

// EventBoard returns an event's, empty.
func EventBoard(e Event) Board {
	unit := e.Game.Game().Contest.Unit
	return Board{Name: "event", Title: e.Title, Unit: unit, TiebreakUnit: tiebreakUnits[unit], key: game.EventKey(e.ID)}
}

// tiebreakUnits says what parts equal scores in an event, by the unit of its score.
var tiebreakUnits = map[string]string{"gold": "health", "floors": "gold"}
