package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"strconv"

	"catacomb/internal/game"
	"catacomb/internal/store/sqldb"
)

const (
	// eraseChunk is how many runs one transaction erases. It bounds how long a save can wait behind an erasure.
	eraseChunk = 500
	// erasingPrefix starts the name of a counter that marks an unfinished erasure. The counter's value is the ID of the
	// deleted hero.
	erasingPrefix = "erasing "
)

// DeleteHero erases a hero and their runs. A daily try that the hero's name or key has spent stays spent.
//
// The account is deleted at once, and a long history is erased in several transactions. If one of those fails, Prune
// finishes the work later.
func (a Accounts) DeleteHero(ctx context.Context, id game.HeroID) error {
	more := false
	err := a.db.Write(ctx, func(tx *sqldb.Tx) { more = eraseHero(tx, id) })
	for more && err == nil {
		if err := a.db.Write(ctx, func(tx *sqldb.Tx) { more = eraseRuns(tx, id) }); err != nil {
			break
		}
	}
	return err
}

func eraseHero(tx *sqldb.Tx, id game.HeroID) (more bool) {
	// The tables are listed in the order in which a commit locks them, to avoid a deadlock.
	tables := []string{
		"places", "characters", "seen_rooms", "character_history", "thing_holders", "standings",
		"totals", "bests", "hero_keys", "builders", "draft_builders", "letters", "posts",
	}
	for _, table := range tables {
		tx.Exec(`DELETE FROM `+table+` WHERE hero = $1`, id)
	}
	tx.Exec(`DELETE FROM letters WHERE sender = $1`, id)
	tx.Exec(`DELETE FROM heroes WHERE id = $1`, id)
	eraseNotes(tx, id)
	return eraseRuns(tx, id)
}

// eraseNotes takes a hero's notes off the stored boards. A node that runs a realm must be told too, or it would write them again.
func eraseNotes(tx *sqldb.Tx, id game.HeroID) {
	boards := make(map[RealmKey][]byte)
	tx.Each(func(rows *sql.Rows) error {
		var key RealmKey
		var record []byte
		err := rows.Scan(&key.Realm, &key.Name, &record)
		boards[key] = record
		return err
	}, `SELECT realm, name, record FROM realm_records WHERE name LIKE 'board %'`)
	isTheirs := func(note json.RawMessage) bool {
		var by struct{ Author game.HeroID }
		return json.Unmarshal(note, &by) == nil && by.Author == id
	}
	for key, record := range boards {
		var notes []json.RawMessage
		if json.Unmarshal(record, &notes) != nil || !slices.ContainsFunc(notes, isTheirs) {
			continue
		}
		kept, err := json.Marshal(slices.DeleteFunc(notes, isTheirs))
		tx.Fail(err)
		// The last condition spares a board that its node has rewritten meanwhile.
		tx.Exec(`UPDATE realm_records SET record = $1 WHERE realm = $2 AND name = $3 AND record = $4`, kept, key.Realm, key.Name, record)
	}
}

// eraseRuns erases one chunk of a hero's runs, and reports whether more may remain. It starts with the newest, because
// those are in the news.
func eraseRuns(tx *sqldb.Tx, id game.HeroID) (more bool) {
	const newest = ` FROM runs WHERE hero = $1 ORDER BY id DESC LIMIT $2)`
	counter := erasingPrefix + strconv.FormatInt(int64(id), 10)
	tx.Exec(`DELETE FROM tapes WHERE tape IN (SELECT tape`+newest, id, eraseChunk)
	erased := tx.Exec(`DELETE FROM runs WHERE id IN (SELECT id`+newest, id, eraseChunk)
	if erased < eraseChunk {
		tx.Exec(`DELETE FROM counters WHERE name = $1`, counter)
		return false
	}
	tx.Exec(`INSERT INTO counters (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING`, counter, id)
	return true
}

// resumeErasing erases a few chunks of the runs that DeleteHero has left behind.
func resumeErasing(tx *sqldb.Tx) {
	for range 10 {
		id := tx.Int(`SELECT value FROM counters WHERE name LIKE $1 LIMIT 1`, erasingPrefix+"%")
		if id == 0 {
			return
		}
		eraseRuns(tx, game.HeroID(id))
	}
}
