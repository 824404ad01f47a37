// Package store owns the schema, and all the SQL that the server runs. The database is SQLite in the data directory,
// or PostgreSQL when several machines share it. One schema and one set of statements serve both.
//
// Package journal saves zones and realms here. Sessions, admin commands and the building tools read and write the rest.
// Times are Unix milliseconds.
//
// Boards and stored runs refer to games by name, so a program that reads them must register the games first.
package store

import (
	"encoding/json"
	"errors"
	"time"

	"catacomb/internal/store/sqldb"
)

// A Store is an open database. It is safe for use by many goroutines.
//
// Its queries are grouped by subject. Six groups are embedded. The methods Drafts, Events, Names and Talk return the rest.
type Store struct {
	Accounts
	Boards
	Dailies
	Journal
	Moderation
	Runs

	db *sqldb.DB
}

func newStore(db *sqldb.DB) *Store {
	return &Store{
		Accounts:   Accounts{db},
		Boards:     Boards{db},
		Dailies:    Dailies{db},
		Journal:    Journal{db},
		Moderation: Moderation{db},
		Runs:       Runs{db},
		db:         db,
	}
}

// Drafts returns the queries for realms that are being built.
func (s *Store) Drafts() Drafts { return Drafts{s.db} }

// Events returns the queries for contests.
func (s *Store) Events() Events { return Events{s.db} }

// Names returns the queries that admins use on heroes' names.
func (s *Store) Names() Names { return Names{s.db} }

// Talk returns the queries for mail, chat and reports.
func (s *Store) Talk() Talk { return Talk{s.db} }

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

var (
	// ErrNotFound means that there is no such record.
	ErrNotFound = sqldb.ErrNotFound
	// ErrDamaged means that a record exists but cannot be decoded.
	ErrDamaged = errors.New("the record is damaged")
)

// nextNumber adds one to a counter and returns the new value. Other transactions that use the same counter wait until this
// transaction ends.
func nextNumber(tx *sqldb.Tx, counter string) int64 {
	return tx.Int(`INSERT INTO counters (name, value) VALUES ($1, 1) `+
		`ON CONFLICT (name) DO UPDATE SET value = counters.value + 1 RETURNING value`, counter)
}

// bit converts a boolean to 0 or 1. The schema has no boolean columns, because the two databases store them differently.
func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// encode returns the JSON of a value that holds only strings, numbers and lists, and therefore cannot fail to encode.
func encode(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

func now() int64 { return time.Now().UnixMilli() }
