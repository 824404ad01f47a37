package store

import (
	"context"
	"database/sql"

	"catacomb/internal/game"
)

// A PostKind is a list of players' lines, of which only the latest are kept.
type PostKind string

// The kinds.
const (
	Chat   PostKind = "chat"
	Report PostKind = "report"
)

var postsKept = map[PostKind]int{Chat: 20, Report: 500}

// A Post is one line.
type Post struct {
	Name  string `json:"hero"`
	Sent  int64  `json:"at_ms"`
	Words string `json:"words"`
}

// Post adds a hero's line, and lets go of the oldest.
func (s Talk) Post(ctx context.Context, kind PostKind, hero game.HeroID, name, words string) error {
	return s.db.write(ctx, func(t *txn) {
		id := t.next(string(kind))
		t.exec(`INSERT INTO posts (kind, id, hero, name, sent, words) VALUES ($1, $2, $3, $4, $5, $6)`, kind, id, hero, name, now(), words)
		t.exec(`DELETE FROM posts WHERE kind = $1 AND id <= $2`, kind, id-int64(postsKept[kind]))
	})
}

// Posts returns all of a kind, oldest first.
func (s Talk) Posts(ctx context.Context, kind PostKind) ([]Post, error) {
	return list(ctx, s.db.reads, func(rows *sql.Rows, p *Post) error { return rows.Scan(&p.Name, &p.Sent, &p.Words) },
		`SELECT COALESCE(heroes.name, posts.name), sent, words FROM posts LEFT JOIN heroes ON heroes.id = hero
		WHERE kind = $1 ORDER BY posts.id`, kind)
}
