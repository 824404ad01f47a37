package store

import (
	"cmp"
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
	Scores []game.Score // given, so that no game's code runs in a commit
	Replay int64        // unique to the run
	Unseen bool         // its hero was away
}

func newsOf(run game.Run) int {
	switch {
	case run.IsKept():
		return grave
	case run.IsFeat():
		return feat
	}
	return 0
}

// record returns the ID that it gives each run.
func (t *txn) record(finished []FinishedRun) (ids []int64) {
	if len(finished) == 0 {
		return nil
	}
	last := t.number(`UPDATE counters SET value = value + $1 WHERE name = 'run' RETURNING value`, len(finished))
	var runs, replays, totals []row
	var ranks ranks
	disowned := t.disowned()
	for i, e := range finished {
		e.ID = last - int64(len(finished)-1-i)
		ids = append(ids, e.ID)
		replays = append(replays, row{e.Replay})
		news := 0
		if !disowned[heroSubject(e.Hero)] {
			news = newsOf(e.Run)
			ranks.add(t, e.Run, e.Scores)
		}
		runs = append(runs, row{e.ID, e.Hero, e.Replay, e.Ended, news, bit(e.Unseen), encode(e.Run)})
		totals = append(totals, row{e.Hero, e.Gold, 1, bit(e.Outcome == game.Escaped), bit(e.Outcome == game.Died)})
	}
	t.execBulk(`INSERT INTO runs (id, hero, tape, ended, news, unseen, record) %s`, runs)
	t.execBulk(`UPDATE tapes SET run = (SELECT id FROM runs WHERE runs.tape = tapes.tape) WHERE tape IN (%s)`, replays)
	t.upsertBulk(`INSERT INTO totals (hero, gold, runs, escapes, deaths) %s
		ON CONFLICT (hero) DO UPDATE SET gold = totals.gold + excluded.gold, runs = totals.runs + 1,
			escapes = totals.escapes + excluded.escapes, deaths = totals.deaths + excluded.deaths`, 1, totals)
	t.rank(ranks)
	return ids
}

// recordedIDs returns the IDs that record gave.
func (t *txn) recordedIDs(finished []FinishedRun) (ids []int64) {
	var replays []row
	for _, e := range finished {
		replays = append(replays, row{e.Replay})
	}
	byReplay := make(map[int64]int64)
	t.eachBulk(func(rows *sql.Rows) error {
		var replay, id int64
		err := rows.Scan(&replay, &id)
		byReplay[replay] = id
		return err
	}, `SELECT tape, id FROM runs WHERE tape IN (%s)`, replays)
	for _, e := range finished {
		ids = append(ids, byReplay[e.Replay])
	}
	return ids
}

const selectRun = `SELECT hero, record, COALESCE((SELECT name FROM heroes WHERE heroes.id = runs.hero), '') FROM runs `

func scanRun(rows *sql.Rows, run *game.Run) error {
	var record []byte
	var name string // which an admin may have changed since
	if err := rows.Scan(&run.Hero, &record, &name); err != nil {
		return err
	}
	if err := json.Unmarshal(record, run); err != nil {
		return fmt.Errorf("a run of hero %d: %w: %w", run.Hero, ErrDamaged, err)
	}
	run.Name = cmp.Or(name, run.Name)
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
		var seen []row
		for _, run := range runs {
			seen = append(seen, row{run.ID})
		}
		t.execBulk(`UPDATE runs SET unseen = 0 WHERE id IN (%s)`, seen)
	})
}

// Feats returns the latest successes of the past week, newest first.
func (s *Store) Feats(ctx context.Context, limit int) ([]game.Run, error) {
	return s.news(ctx, feat, 7*24*time.Hour, limit)
}

// fallenRead is enough that one game's deaths seldom crowd out all of another's.
const fallenRead = 25 * game.MaxFallen

// Fallen returns the past week's latest deaths that later zones are told of, newest first.
func (s *Store) Fallen(ctx context.Context) ([]game.Run, error) {
	return s.news(ctx, grave, 7*24*time.Hour, fallenRead)
}

func (s *Store) news(ctx context.Context, kind int, within time.Duration, limit int) ([]game.Run, error) {
	runs, err := list(ctx, s.reads, scanRun, selectRun+`WHERE news > 0 AND news = $1 ORDER BY id DESC LIMIT $2`, kind, limit)
	if err != nil || len(runs) == 0 {
		return runs, err
	}
	unranked, err := s.Rulings(ctx, Unrank)
	return slices.DeleteFunc(runs, func(r game.Run) bool {
		return int64(r.Ended) < now()-within.Milliseconds() || slices.ContainsFunc(unranked, func(u Ruling) bool { return u.Subject == NameSubject(r.Name) })
	}), err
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
