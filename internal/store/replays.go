package store

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/wire"
)

// A ReplayPart is a stretch of what one hero saw during one run.
type ReplayPart struct {
	Replay   int64
	Start    int // how many messages came before
	Messages []*wire.Message
}

// A replay, which the schema calls a tape, keeps each event's type, view and text, so it needs no rules to be
// read. These part them, and no text can hold a control character.
const fieldEnd, eventEnd = "\x1f", "\x1e"

func (t *txn) saveReplayParts(parts []ReplayPart) {
	var rows []row
	for _, part := range parts {
		var events bytes.Buffer
		for _, m := range part.Messages {
			for _, field := range [...]string{m.Type(), fieldEnd, string(m.View), fieldEnd, m.Text(), eventEnd} {
				events.WriteString(field)
			}
		}
		rows = append(rows, row{part.Replay, part.Start, 0, events.Bytes()})
	}
	t.upsertBulk(`INSERT INTO tapes (tape, start, run, events) %s ON CONFLICT (tape, start) DO UPDATE SET events = excluded.events`, 2, rows)
}

// Replay returns what a finished run's hero saw. It is empty once it has been pruned.
func (s *Store) Replay(ctx context.Context, run int64) (events []wire.Relayed, err error) {
	if run == 0 {
		return nil, nil // that is how the runs in progress are marked
	}
	parts, err := list(ctx, s.reads, column[string], `SELECT events FROM tapes WHERE run = $1 ORDER BY start`, run)
	for _, part := range parts {
		for record := range strings.SplitSeq(strings.TrimSuffix(part, eventEnd), eventEnd) {
			fields := strings.SplitN(record, fieldEnd, 3)
			if len(fields) != 3 {
				return nil, fmt.Errorf("the replay of run %d: %w", run, ErrDamaged)
			}
			events = append(events, wire.Relayed{Type: fields[0], View: event.View(fields[1]), Words: fields[2]})
		}
	}
	return events, err
}
