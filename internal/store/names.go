package store

import (
	"context"
	"database/sql"
	"slices"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
)

// Names is what admins can do about heroes' names.
type Names struct{ db *Store }

// Names returns that part of the store.
func (s *Store) Names() Names { return Names{s} }

// Rename also puts any mute, ban or unranking of the old name on the new one.
func (s Names) Rename(ctx context.Context, hero Hero, name string) error {
	return s.db.write(ctx, func(t *txn) {
		if t.number(`SELECT COUNT(*) FROM heroes WHERE (name_key = $1 OR name_shape = $2) AND id <> $3`, names.Key(name), names.Shape(name), hero.ID) > 0 {
			t.fail(ErrNameTaken)
		}
		t.exec(`UPDATE heroes SET name = $2, name_key = $3, name_shape = $4 WHERE id = $1`, hero.ID, name, names.Key(name), names.Shape(name))
		t.exec(`UPDATE bests SET name = $2, name_shape = $3 WHERE hero = $1`, hero.ID, name, names.Shape(name))
		t.noteRenaming(hero.Name, name)
		t.exec(`INSERT INTO rulings (kind, subject, label, until, reason) SELECT kind, $2, $3, until, reason FROM rulings
			WHERE subject = $1 AND kind <> $4 ON CONFLICT DO NOTHING`, NameSubject(hero.Name), NameSubject(name), name, Allow)
	})
}

// GuestsNamed returns those who have left anything under a name that others can see.
func (s Names) GuestsNamed(ctx context.Context, name string) (ids []game.HeroID, err error) {
	key := names.Key(name)
	err = each(ctx, s.db.reads, func(rows *sql.Rows) error {
		var id game.HeroID
		var known string
		err := rows.Scan(&id, &known)
		if names.Key(known) == key && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
		return err
	}, `SELECT hero, name FROM (SELECT hero, name FROM bests
		UNION SELECT hero, name FROM posts UNION SELECT sender, name FROM letters WHERE sender <> 0) AS known
		WHERE hero NOT IN (SELECT id FROM heroes)`)
	return ids, err
}

// erasureLasts is longer than any run is held.
const erasureLasts = 2 * retention

// Disown keeps the run that a hero is in, and any other that ends later, off the boards and out of the news.
func (s Names) Disown(ctx context.Context, id game.HeroID) error {
	return s.db.Rule(ctx, Ruling{Kind: Erased, Subject: heroSubject(id), Until: now() + erasureLasts.Milliseconds()})
}

// disowned returns the subjects of such heroes.
func (t *txn) disowned() map[string]bool {
	subjects := make(map[string]bool)
	t.each(func(rows *sql.Rows) error {
		var subject string
		err := rows.Scan(&subject)
		subjects[subject] = true
		return err
	}, `SELECT subject FROM rulings WHERE kind = $1`, Erased)
	return subjects
}

// Admins returns the names of the heroes who have been made admins.
func (s Names) Admins(ctx context.Context) ([]string, error) {
	return list(ctx, s.db.reads, column[string], `SELECT name FROM heroes WHERE admin = 1 ORDER BY name`)
}

// WordSubject covers every name that has a word in it.
func WordSubject(word string) string { return "word " + plainShape(word) }

// plainShape sees through the marks and digits by which a word is disguised.
func plainShape(name string) string { return undisguise.Replace(names.Shape(name)) }

var undisguise = strings.NewReplacer(
	"_", "", "-", "", "'", "", " ", "", ".", "",
	"0", "o", "1", "i", "3", "e", "4", "a", "5", "s", "7", "t",
)

// IsBlocked reports whether a name has a blocked word in it.
func (s Names) IsBlocked(ctx context.Context, name string) (bool, error) {
	blocks, err := s.db.Rulings(ctx, Block)
	for _, block := range blocks {
		if strings.Contains(plainShape(name), strings.TrimPrefix(block.Subject, WordSubject(""))) {
			return true, nil
		}
	}
	return false, err
}

// With returns the lasting heroes' names that have a word in them.
func (s Names) With(ctx context.Context, word string) (found []string, err error) {
	all, err := list(ctx, s.db.reads, column[string], `SELECT name FROM heroes ORDER BY name`)
	for _, name := range all {
		if strings.Contains(plainShape(name), plainShape(word)) {
			found = append(found, name)
		}
	}
	return found, err
}

// fillNameShapes completes the boards' rows that an earlier format wrote.
func (s *Store) fillNameShapes(ctx context.Context) error {
	unshaped, err := list(ctx, s.writes, column[string], `SELECT DISTINCT name FROM bests WHERE name_shape = ''`)
	if err != nil || len(unshaped) == 0 {
		return err
	}
	return s.write(ctx, func(t *txn) {
		for _, name := range unshaped {
			t.exec(`UPDATE bests SET name_shape = $2 WHERE name = $1 AND name_shape = ''`, name, names.Shape(name))
		}
	})
}
