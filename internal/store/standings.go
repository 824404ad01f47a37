package store

import (
	"context"
	"database/sql"
	"strconv"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/store/sqldb"
)

// saveStandings writes those of a batch's realm records that are standings.
func saveStandings(tx *sqldb.Tx, b *Batch) {
	var listed []sqldb.Row
	unlisted := make(map[RealmKey][]sqldb.Row)
	for key, value := range b.RealmRecords {
		switch s, isStanding := value.(game.Standing); {
		case !isStanding:
		case s.Score == 0:
			board := RealmKey{Realm: key.Realm, Name: s.Board}
			unlisted[board] = append(unlisted[board], sqldb.Row{s.Hero})
		default:
			listed = append(listed, sqldb.Row{s.Hero, key.Realm, s.Board, s.Name, s.Score, s.Week, s.Since})
		}
	}
	tx.ExecBulk(`INSERT INTO standings (hero, realm, board, name, score, week, since) %s ON CONFLICT (hero, realm, board)
		DO UPDATE SET name = excluded.name, score = excluded.score, week = excluded.week, since = excluded.since`, listed)
	for board, heroes := range unlisted {
		tx.ExecBulk(`DELETE FROM standings WHERE realm = $1 AND board = $2 AND hero IN (%s)`, heroes, board.Realm, board.Name)
	}
}

// loadStandings adds the leaders of a realm's boards to its records, with the names that admins keep off the boards.
func loadStandings(tx *sqldb.Tx, realm string, records map[string][]byte) {
	tx.Each(func(rows *sql.Rows) error {
		var s game.Standing
		err := rows.Scan(&s.Board, &s.Hero, &s.Name, &s.Score, &s.Week, &s.Since)
		records[s.Key()] = []byte(encode(s))
		return err
	}, `SELECT board, hero, COALESCE(heroes.name, ranked.name), score, week, since
		FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY board ORDER BY week DESC, score DESC, since, hero) AS place
			FROM standings WHERE realm = $1) AS ranked
		LEFT JOIN heroes ON heroes.id = hero WHERE place <= $2`, realm, game.MaxLeaders)
	tx.Each(func(rows *sql.Rows) error {
		var subject string
		var until int64
		err := rows.Scan(&subject, &until)
		records[game.UnrankedPrefix+strings.TrimPrefix(subject, namePrefix)] = strconv.AppendInt(nil, until, 10)
		return err
	}, `SELECT subject, until FROM rulings WHERE kind = $1`, Unrank)
}

// A StoredCharacter is the record of one of a hero's characters.
type StoredCharacter struct {
	// Realm is the key under which the realm is stored.
	Realm  string
	Record []byte
}

// CharactersOf returns all of a hero's characters, the most recently played first.
func (j Journal) CharactersOf(ctx context.Context, hero game.HeroID) ([]StoredCharacter, error) {
	return sqldb.List(ctx, j.db.Reads, func(rows *sql.Rows, c *StoredCharacter) error { return rows.Scan(&c.Realm, &c.Record) },
		`SELECT realm, record FROM characters WHERE hero = $1 ORDER BY saved DESC, realm`, hero)
}
