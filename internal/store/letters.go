package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
)

// Talk is what the store keeps of players' words.
type Talk struct{ db *Store }

// Talk returns that part of the store.
func (s *Store) Talk() Talk { return Talk{s} }

// The limits of one hero's mailbox.
const (
	MaxLetters     = 50
	MaxLettersFrom = 10 // one name
)

// ErrMailboxFull is that of a letter past either.
var ErrMailboxFull = errors.New("the mailbox is full")

// A Letter waits for a lasting hero.
type Letter struct {
	ID        int64
	Sender    game.HeroID
	Name      string // the sender's
	FromGuest bool
	Sent      int64
	IsTell    bool // it is erased once it has been seen
	Seen      bool
	Words     string
}

// SendLetter keeps one for a hero.
func (s Talk) SendLetter(ctx context.Context, to game.HeroID, l Letter) error {
	return s.db.write(ctx, func(t *txn) {
		id := t.next("letter") // which also puts senders in a queue, so that the counts hold
		senders, err := list(ctx, t.tx, column[string], `SELECT name FROM letters WHERE hero = $1`, to)
		t.fail(err)
		held := len(senders)
		fromSender := len(slices.DeleteFunc(senders, func(name string) bool { return names.Key(name) != names.Key(l.Name) }))
		if held >= MaxLetters || fromSender >= MaxLettersFrom {
			t.fail(ErrMailboxFull)
		}
		t.exec(`INSERT INTO letters (id, hero, sender, name, sent, tell, seen, words) VALUES ($1, $2, $3, $4, $5, $6, 0, $7)`,
			id, to, l.Sender, l.Name, now(), bit(l.IsTell), l.Words)
	})
}

// Letters returns a hero's, oldest first.
func (s Talk) Letters(ctx context.Context, hero game.HeroID) ([]Letter, error) {
	return list(ctx, s.db.reads, func(rows *sql.Rows, l *Letter) error {
		return rows.Scan(&l.ID, &l.Sender, &l.Name, &l.FromGuest, &l.Sent, &l.IsTell, &l.Seen, &l.Words)
	}, `SELECT letters.id, sender, COALESCE(heroes.name, letters.name), heroes.id IS NULL, sent, tell, seen, words
		FROM letters LEFT JOIN heroes ON heroes.id = sender WHERE hero = $1 ORDER BY letters.id`, hero)
}

// SeeLetters notes that some have been shown.
func (s Talk) SeeLetters(ctx context.Context, letters []Letter) error {
	return s.db.write(ctx, func(t *txn) {
		for _, l := range letters {
			t.exec(`UPDATE letters SET seen = 1 WHERE id = $1`, l.ID)
			t.exec(`DELETE FROM letters WHERE id = $1 AND tell = 1`, l.ID)
		}
	})
}

// DeleteLetters erases some.
func (s Talk) DeleteLetters(ctx context.Context, letters []Letter) error {
	return s.db.write(ctx, func(t *txn) {
		for _, l := range letters {
			t.exec(`DELETE FROM letters WHERE id = $1`, l.ID)
		}
	})
}
