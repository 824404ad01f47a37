package store

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"strconv"
	"time"

	"catacomb/internal/game"
)

// Day names the UTC day of a moment.
func Day(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// DailySeed is the same for everyone with that Spec.Try, and tells nothing of another day's.
func (s *Store) DailySeed(ctx context.Context, day string) (int64, error) {
	secret, err := s.Keep(ctx, "daily", newSecret())
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(day))
	return int64(binary.BigEndian.Uint64(mac.Sum(nil)) >> 1), err
}

// A Trier is a hero who wants a ranked try.
type Trier struct {
	ID   game.HeroID
	Name string
	Key  string // that they came with, if any
}

// triers returns all that stands for a hero in the tries. Their name and keys outlast them.
func (s *Store) triers(ctx context.Context, who Trier) ([]string, error) {
	all, err := s.Keys(ctx, who.ID)
	if who.Key != "" {
		all = append(all, who.Key)
	}
	return append(all, NameSubject(who.Name), strconv.FormatInt(int64(who.ID), 10)), err
}

// SpendTry uses up a day's try for a hero, their name, their keys and the key they came
// with. It is ranked if none of them had used it.
func (s *Store) SpendTry(ctx context.Context, day string, trier Trier) (ranked bool, err error) {
	triers, err := s.triers(ctx, trier)
	if err != nil {
		return false, err
	}
	spent := make(map[string]bool)
	ranked = true
	err = s.write(ctx, func(t *txn) {
		for _, who := range triers {
			if !spent[who] && t.exec(`INSERT INTO tries (day, who) VALUES ($1, $2) ON CONFLICT DO NOTHING`, day, who) == 0 {
				ranked = false
			}
			spent[who] = true
		}
	})
	return ranked, err
}

// HasTried reports whether a hero has spent a day's try.
func (s *Store) HasTried(ctx context.Context, day string, id game.HeroID) (bool, error) {
	return s.isAmongTries(ctx, day, strconv.FormatInt(int64(id), 10))
}

func (s *Store) isAmongTries(ctx context.Context, day, who string) (bool, error) {
	found, err := list(ctx, s.reads, column[string], `SELECT who FROM tries WHERE day = $1 AND who = $2`, day, who)
	return len(found) > 0, err
}
