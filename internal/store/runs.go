package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"catacomb/internal/game"
)

// Why a run is news.
const (
	feat  = 1
	grave = 2
)

// A FinishedRun is a run to be recorded.
type FinishedRun struct {
	game.Run
	Score  game.Score // given, so that no game's code runs in a commit
	Replay int64      // unique to the run
	Unseen bool       // its hero was away
}

func (t *txn) record(e FinishedRun) {
	news := 0
	switch {
	case e.IsKept():
		news = grave
	case e.Gold > 0 && e.Outcome != game.Reseeded, e.Outcome == game.Won:
		news = feat
	}
	t.exec(`INSERT INTO runs (id, hero, tape, ended, news, unseen, record) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		e.ID, e.Hero, e.Replay, e.Ended, news, bit(e.Unseen), encode(e.Run))
	t.exec(`UPDATE tapes SET run = $2 WHERE tape = $1`, e.Replay, e.ID)
	t.exec(`INSERT INTO totals (hero, gold, runs, escapes, deaths) VALUES ($1, $2, 1, $3, $4)
		ON CONFLICT (hero) DO UPDATE SET gold = totals.gold + excluded.gold, runs = totals.runs + 1,
			escapes = totals.escapes + excluded.escapes, deaths = totals.deaths + excluded.deaths`,
		e.Hero, e.Gold, bit(e.Outcome == game.Escaped), bit(e.Outcome == game.Died))
	t.rank(e.Run, e.Score)
}

const selectRun = `SELECT hero, record FROM runs `

func scanRun(rows *sql.Rows, run *game.Run) error {
	var record []byte
	if err := rows.Scan(&run.Hero, &record); err != nil {
		return err
	}
	if err := json.Unmarshal(record, run); err != nil {
		return fmt.Errorf("a run of hero %d: %w: %w", run.Hero, ErrDamaged, err)
	}
	return nil
}

// Run returns a finished run.
func (s *Store) Run(ctx context.Context, id int64) (game.Run, error) {
	return first(list(ctx, s.reads, scanRun, selectRun+`WHERE id = $1`, id))
}

// History returns a hero's latest runs, newest first.
func (s *Store) History(ctx context.Context, hero game.HeroID, limit int) ([]game.Run, error) {
	return list(ctx, s.reads, scanRun, selectRun+`WHERE hero = $1 ORDER BY id DESC LIMIT $2`, hero, limit)
}

// Unseen returns, once, the runs that ended while their hero was away.
func (s *Store) Unseen(ctx context.Context, hero game.HeroID) ([]game.Run, error) {
	runs, err := list(ctx, s.reads, scanRun, selectRun+`WHERE hero = $1 AND unseen = 1`, hero)
	if err != nil || len(runs) == 0 {
		return nil, err
	}
	slices.SortFunc(runs, func(a, b game.Run) int { return int(a.ID - b.ID) })
	return runs, s.write(ctx, func(t *txn) {
		for _, run := range runs {
			t.exec(`UPDATE runs SET unseen = 0 WHERE id = $1`, run.ID)
		}
	})
}

// Feats returns the latest successes of the past week, newest first.
func (s *Store) Feats(ctx context.Context, limit int) ([]game.Run, error) {
	return s.news(ctx, feat, 7*24*time.Hour, limit)
}

// Fallen returns the latest deaths in the shared catacomb that still have a grave.
func (s *Store) Fallen(ctx context.Context) ([]game.Run, error) {
	return s.news(ctx, grave, time.Duration(game.FallenLife)*time.Millisecond, game.MaxFallen)
}

func (s *Store) news(ctx context.Context, kind int, within time.Duration, limit int) ([]game.Run, error) {
	runs, err := list(ctx, s.reads, scanRun, selectRun+`WHERE news > 0 AND news = $1 ORDER BY id DESC LIMIT $2`, kind, limit)
	return slices.DeleteFunc(runs, func(r game.Run) bool { return int64(r.Ended) < now()-within.Milliseconds() }), err
}

// Totals are a hero's record over every run.
type Totals struct {
	Gold    int `json:"banked_gold"`
	Runs    int `json:"runs"`
	Escapes int `json:"escapes"`
	Deaths  int `json:"deaths"`
}

// Totals returns a hero's, which are zero before their first run.
func (s *Store) Totals(ctx context.Context, hero game.HeroID) (t Totals, err error) {
	err = each(ctx, s.reads, func(rows *sql.Rows) error { return rows.Scan(&t.Gold, &t.Runs, &t.Escapes, &t.Deaths) },
		`SELECT gold, runs, escapes, deaths FROM totals WHERE hero = $1`, hero)
	return t, err
}
