package store

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"strconv"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store/sqldb"
)

// Dailies holds the queries for the daily games, in which each hero has one ranked try a day.
type Dailies struct{ db *sqldb.DB }

// Day returns the UTC date of a time, such as "2026-12-30".
func Day(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// Week returns the ISO week of a time in UTC, such as "2027-1". A week starts on Monday.
func Week(t time.Time) string {
	year, week := t.UTC().ISOWeek()
	return fmt.Sprintf("%d-%d", year, week)
}

// DailySeed returns the seed of a daily or a weekly game. Everyone gets the same seed for the same day, and it reveals nothing
// about the seed of another day.
func (d Dailies) DailySeed(ctx context.Context, day string) (int64, error) {
	secret, err := ensureSecret(ctx, d.db, "daily", []byte(rand.Text()))
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(day))
	return int64(binary.BigEndian.Uint64(mac.Sum(nil)) >> 1), err
}

// An Entrant is a hero who wants a ranked try.
type Entrant struct {
	ID   game.HeroID
	Name string
	// Key is the fingerprint of the SSH key that the hero logged in with, or empty.
	Key string
}

// identities returns every string under which a hero's tries are recorded. The name and the keys are included because
// they stay the same when a player makes a new hero.
func (d Dailies) identities(ctx context.Context, who Entrant) ([]string, error) {
	all, err := Accounts(d).Keys(ctx, who.ID)
	if who.Key != "" {
		all = append(all, who.Key)
	}
	return append(all, NameSubject(who.Name), strconv.FormatInt(int64(who.ID), 10)), err
}

// SpendTry uses up a day's try for a hero, the hero's name and all the hero's keys. The try is ranked if none of them
// had used it.
func (d Dailies) SpendTry(ctx context.Context, day string, entrant Entrant) (ranked bool, err error) {
	identities, err := d.identities(ctx, entrant)
	if err != nil {
		return false, err
	}
	spent := make(map[string]bool)
	ranked = true
	err = d.db.Write(ctx, func(tx *sqldb.Tx) {
		for _, who := range identities {
			if spent[who] {
				continue
			}
			spent[who] = true
			inserted := tx.Exec(`INSERT INTO tries (day, who) VALUES ($1, $2) ON CONFLICT DO NOTHING`, day, who)
			if inserted == 0 {
				ranked = false
			}
		}
	})
	return ranked, err
}

// HasTried reports whether a hero has spent a day's try.
func (d Dailies) HasTried(ctx context.Context, day string, id game.HeroID) (bool, error) {
	return d.hasSpent(ctx, day, strconv.FormatInt(int64(id), 10))
}

func (d Dailies) hasSpent(ctx context.Context, day, who string) (bool, error) {
	return sqldb.Exists(ctx, d.db.Reads, `SELECT who FROM tries WHERE day = $1 AND who = $2`, day, who)
}
