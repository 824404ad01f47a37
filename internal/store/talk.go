package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/store/sqldb"
)

// Talk holds the queries for mail, chat and reports.
type Talk struct{ db *sqldb.DB }

// These are the limits of one hero's mailbox.
const (
	MaxMail = 50
	// MaxMailPerSender is the limit for mail from a single sender's name.
	MaxMailPerSender = 10
)

// ErrMailboxFull means that a message would exceed one of the mailbox's limits.
var ErrMailboxFull = errors.New("the mailbox is full")

// A Mail is a message that waits for a registered hero.
type Mail struct {
	ID     int64
	Sender game.HeroID
	// Name is the name of the sender.
	Name      string
	FromGuest bool
	Sent      int64
	// IsTell marks a tell to a hero who was offline. Such a message is deleted once it has been seen.
	IsTell bool
	Seen   bool
	Words  string
}

// SendMail puts a message in a hero's mailbox.
func (t Talk) SendMail(ctx context.Context, to game.HeroID, l Mail) error {
	return t.db.Write(ctx, func(tx *sqldb.Tx) {
		// Taking the next ID also makes other senders wait, so the counts below stay true until the commit.
		id := nextNumber(tx, "letter")
		senders, err := sqldb.List(ctx, tx, sqldb.Column[string], `SELECT name FROM letters WHERE hero = $1`, to)
		tx.Fail(err)
		total := len(senders)
		fromSender := len(slices.DeleteFunc(senders, func(name string) bool { return names.Key(name) != names.Key(l.Name) }))
		if total >= MaxMail || fromSender >= MaxMailPerSender {
			tx.Fail(ErrMailboxFull)
		}
		tx.Exec(`INSERT INTO letters (id, hero, sender, name, sent, tell, seen, words) VALUES ($1, $2, $3, $4, $5, $6, 0, $7)`,
			id, to, l.Sender, l.Name, now(), bit(l.IsTell), l.Words)
	})
}

// Mailbox returns a hero's mail, oldest first.
func (t Talk) Mailbox(ctx context.Context, hero game.HeroID) ([]Mail, error) {
	return sqldb.List(ctx, t.db.Reads, func(rows *sql.Rows, l *Mail) error {
		return rows.Scan(&l.ID, &l.Sender, &l.Name, &l.FromGuest, &l.Sent, &l.IsTell, &l.Seen, &l.Words)
	}, `SELECT letters.id, sender, COALESCE(heroes.name, letters.name), heroes.id IS NULL, sent, tell, seen, words
		FROM letters LEFT JOIN heroes ON heroes.id = sender WHERE hero = $1 ORDER BY letters.id`, hero)
}

// MarkMailSeen marks messages as seen, and deletes those that are tells.
func (t Talk) MarkMailSeen(ctx context.Context, letters []Mail) error {
	return t.db.Write(ctx, func(tx *sqldb.Tx) {
		for _, l := range letters {
			tx.Exec(`UPDATE letters SET seen = 1 WHERE id = $1`, l.ID)
			tx.Exec(`DELETE FROM letters WHERE id = $1 AND tell = 1`, l.ID)
		}
	})
}

// DeleteMail deletes messages from a mailbox.
func (t Talk) DeleteMail(ctx context.Context, letters []Mail) error {
	return t.db.Write(ctx, func(tx *sqldb.Tx) {
		for _, l := range letters {
			tx.Exec(`DELETE FROM letters WHERE id = $1`, l.ID)
		}
	})
}

// A PostKind names a log of players' messages. Only the latest messages of each log are kept.
type PostKind string

// These are the kinds of post.
const (
	Chat   PostKind = "chat"
	Report PostKind = "report"
	// Deed is news of a hero from a realm. Its words follow the hero's name.
	Deed PostKind = "deed"
)

var postsKept = map[PostKind]int{Chat: 20, Report: 500, Deed: 30}

// A Post is one chat message, report or deed.
type Post struct {
	Name  string `json:"hero"`
	Sent  int64  `json:"at_ms"`
	Words string `json:"words"`
}

// Post adds a hero's message to a log, and deletes the oldest message if the log is full.
func (t Talk) Post(ctx context.Context, kind PostKind, hero game.HeroID, name, words string) error {
	return t.db.Write(ctx, func(tx *sqldb.Tx) {
		id := nextNumber(tx, string(kind))
		tx.Exec(`INSERT INTO posts (kind, id, hero, name, sent, words) VALUES ($1, $2, $3, $4, $5, $6)`, kind, id, hero, name, now(), words)
		tx.Exec(`DELETE FROM posts WHERE kind = $1 AND id <= $2`, kind, id-int64(postsKept[kind]))
	})
}

// Posts returns all the messages of a log, oldest first.
func (t Talk) Posts(ctx context.Context, kind PostKind) ([]Post, error) {
	return sqldb.List(ctx, t.db.Reads, func(rows *sql.Rows, p *Post) error { return rows.Scan(&p.Name, &p.Sent, &p.Words) },
		`SELECT COALESCE(heroes.name, posts.name), sent, words FROM posts LEFT JOIN heroes ON heroes.id = hero
		WHERE kind = $1 ORDER BY posts.id`, kind)
}

// RecentDeeds returns the deeds that are still news, newest first. It leaves out those of unranked names.
func (t Talk) RecentDeeds(ctx context.Context) ([]Post, error) {
	deeds, err := t.Posts(ctx, Deed)
	if err != nil || len(deeds) == 0 {
		return nil, err
	}
	unranked, err := Moderation(t).AdminRules(ctx, Unrank)
	slices.Reverse(deeds)
	return slices.DeleteFunc(deeds, func(deed Post) bool {
		isUnranked := slices.ContainsFunc(unranked, func(rule AdminRule) bool { return rule.Subject == NameSubject(deed.Name) })
		return isUnranked || deed.Sent < now()-newsLifetime.Milliseconds()
	}), err
}
