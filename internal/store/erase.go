package store

import (
	"context"
	"strconv"

	"catacomb/internal/game"
)

const (
	// eraseChunk is how many runs one transaction erases. Saves wait for no more than that.
	eraseChunk = 500
	// erasing starts the name of a counter whose value is a deleted hero who still has runs.
	erasing = "erasing "
)

// DeleteHero erases a hero and their runs. A daily try that its name or key has spent stays spent.
// The account goes at once; if a long history is then cut short, Prune finishes it.
func (s *Store) DeleteHero(ctx context.Context, id game.HeroID) error {
	more := false
	err := s.write(ctx, func(t *txn) { more = t.eraseHero(id) })
	for more && err == nil {
		if s.write(ctx, func(t *txn) { more = t.eraseRuns(id) }) != nil {
			break
		}
	}
	return err
}

func (t *txn) eraseHero(id game.HeroID) (more bool) {
	for _, table := range []string{"places", "characters", "seen_rooms", "totals", "bests", "hero_keys", "builders", "draft_builders", "letters", "posts"} { // in the order that a commit locks them
		t.exec(`DELETE FROM `+table+` WHERE hero = $1`, id)
	}
	t.exec(`DELETE FROM letters WHERE sender = $1`, id)
	t.exec(`DELETE FROM heroes WHERE id = $1`, id)
	return t.eraseRuns(id)
}

// eraseRuns takes the newest first, since those are the ones in the news.
func (t *txn) eraseRuns(id game.HeroID) (more bool) {
	const newest = ` FROM runs WHERE hero = $1 ORDER BY id DESC LIMIT $2)`
	mark := erasing + strconv.FormatInt(int64(id), 10)
	t.exec(`DELETE FROM tapes WHERE tape IN (SELECT tape`+newest, id, eraseChunk)
	if t.exec(`DELETE FROM runs WHERE id IN (SELECT id`+newest, id, eraseChunk) < eraseChunk {
		t.exec(`DELETE FROM counters WHERE name = $1`, mark)
		return false
	}
	t.exec(`INSERT INTO counters (name, value) VALUES ($1, $2) ON CONFLICT DO NOTHING`, mark, id)
	return true
}

// resumeErasing does a bounded share of what DeleteHero has left.
func (t *txn) resumeErasing() {
	for range 10 {
		id := t.number(`SELECT value FROM counters WHERE name LIKE $1 LIMIT 1`, erasing+"%")
		if id == 0 {
			return
		}
		t.eraseRuns(game.HeroID(id))
	}
}
