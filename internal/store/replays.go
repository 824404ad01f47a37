package store

import (
	"context"
	"fmt"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/store/sqldb"
	"catacomb/internal/wire"
)

// A ReplayPart is a consecutive part of what one hero saw during one run.
type ReplayPart struct {
	Replay int64
	// Start is the number of earlier messages in the replay.
	Start    int
	Messages []*wire.Message
}

// A replay, which the schema calls a tape, stores the type, view and text of each event, so it can be read without the
// game's rules. These separators are safe because no text can contain a control character.
const fieldEnd, eventEnd = "\x1f", "\x1e"

func saveReplayParts(tx *sqldb.Tx, parts []ReplayPart) {
	var rows []sqldb.Row
	encoder := borrowRowEncoder()
	defer encoder.release()
	events := &encoder.buffer
	for _, part := range parts {
		start := events.Len()
		for _, m := range part.Messages {
			for _, field := range [...]string{m.Type(), fieldEnd, m.View.String(), fieldEnd, m.Text(), eventEnd} {
				events.WriteString(field)
			}
		}
		rows = append(rows, sqldb.Row{part.Replay, part.Start, 0, events.Bytes()[start:]})
	}
	tx.UpsertBulk(`INSERT INTO tapes (tape, start, run, events) %s ON CONFLICT (tape, start) DO UPDATE SET events = excluded.events`,
		2, rows)
}

// Replay returns what the hero of a finished run saw. It returns no events if the replay has been pruned.
func (r Runs) Replay(ctx context.Context, run int64) (events []wire.Relayed, err error) {
	if run == 0 {
		// The replays of all runs in progress are stored under run 0.
		return nil, nil
	}
	parts, err := sqldb.List(ctx, r.db.Reads, sqldb.Column[string], `SELECT events FROM tapes WHERE run = $1 ORDER BY start`, run)
	for _, part := range parts {
		for record := range strings.SplitSeq(strings.TrimSuffix(part, eventEnd), eventEnd) {
			fields := strings.SplitN(record, fieldEnd, 3)
			if len(fields) != 3 {
				return nil, fmt.Errorf("the replay of run %d: %w", run, ErrDamaged)
			}
			events = append(events, wire.Relayed{Type: fields[0], View: event.ViewNamed(fields[1]), Words: fields[2]})
		}
	}
	return events, err
}
