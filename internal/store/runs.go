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
	"catacomb/internal/store/sqldb"
)

// Runs holds the queries that read finished runs.
type Runs struct{ db *sqldb.DB }

// The news column of a run says why other players are told about the run.
const (
	newsFeat  = 1
	newsDeath = 2
)

// newsLifetime is how long a run stays in the news.
const newsLifetime = 7 * 24 * time.Hour

// A FinishedRun is a run to be recorded.
type FinishedRun struct {
	game.Run
	// Scores are worked out by the caller, so that no game's code runs during a commit.
	Scores []game.Score
	// Replay is the ID of the run's replay. No other run has the same one.
	Replay int64
	// Unseen means that the hero was disconnected when the run ended.
	Unseen bool
}

func newsOf(run game.Run) int {
	switch {
	case run.IsRememberedDeath():
		return newsDeath
	case run.IsNewsworthy():
		return newsFeat
	}
	return 0
}

// recordRuns stores finished runs, updates the totals and the boards, and returns the ID that it gives to each run.
func recordRuns(tx *sqldb.Tx, finished []FinishedRun) (ids []int64) {
	if len(finished) == 0 {
		return nil
	}
	last := tx.Int(`UPDATE counters SET value = value + $1 WHERE name = 'run' RETURNING value`, len(finished))
	var runs, replays, totals []sqldb.Row
	var ranks boardRows
	erased := erasedHeroes(tx)
	for i, run := range finished {
		run.ID = last - int64(len(finished)-1-i)
		ids = append(ids, run.ID)
		replays = append(replays, sqldb.Row{run.Replay})
		news := 0
		if !erased[heroSubject(run.Hero)] {
			news = newsOf(run.Run)
			ranks.add(tx, run.Run, run.Scores)
		}
		runs = append(runs, sqldb.Row{run.ID, run.Hero, run.Replay, run.Ended, news, bit(run.Unseen), encode(run.Run)})
		totals = append(totals, sqldb.Row{run.Hero, run.Gold, 1, bit(run.Outcome == game.Escaped), bit(run.Outcome == game.Died), run.Salvage})
	}
	tx.ExecBulk(`INSERT INTO runs (id, hero, tape, ended, news, unseen, record) %s`, runs)
	tx.ExecBulk(`UPDATE tapes SET run = (SELECT id FROM runs WHERE runs.tape = tapes.tape) WHERE tape IN (%s)`, replays)
	tx.UpsertBulk(`INSERT INTO totals (hero, gold, runs, escapes, deaths, salvage) %s
		ON CONFLICT (hero) DO UPDATE SET gold = totals.gold + excluded.gold, runs = totals.runs + 1,
			escapes = totals.escapes + excluded.escapes, deaths = totals.deaths + excluded.deaths,
			salvage = totals.salvage + excluded.salvage`, 1, totals)
	saveBoardRows(tx, ranks)
	return ids
}

// recordedRunIDs returns the IDs that an earlier commit of the same batch gave to its runs.
func recordedRunIDs(tx *sqldb.Tx, finished []FinishedRun) (ids []int64) {
	var replays []sqldb.Row
	for _, run := range finished {
		replays = append(replays, sqldb.Row{run.Replay})
	}
	byReplay := make(map[int64]int64)
	tx.EachBulk(func(rows *sql.Rows) error {
		var replay, id int64
		err := rows.Scan(&replay, &id)
		byReplay[replay] = id
		return err
	}, `SELECT tape, id FROM runs WHERE tape IN (%s)`, replays)
	for _, run := range finished {
		ids = append(ids, byReplay[run.Replay])
	}
	return ids
}

const selectRun = `SELECT hero, record, COALESCE((SELECT name FROM heroes WHERE heroes.id = runs.hero), '') FROM runs `

func scanRun(rows *sql.Rows, run *game.Run) error {
	var record []byte
	// An admin may have renamed the hero since the run was recorded.
	var currentName string
	if err := rows.Scan(&run.Hero, &record, &currentName); err != nil {
		return err
	}
	if err := json.Unmarshal(record, run); err != nil {
		return fmt.Errorf("a run of hero %d: %w: %w", run.Hero, ErrDamaged, err)
	}
	run.Name = cmp.Or(currentName, run.Name)
	return nil
}

// Run returns a finished run.
func (r Runs) Run(ctx context.Context, id int64) (game.Run, error) {
	return sqldb.First(ctx, r.db.Reads, scanRun, selectRun+`WHERE id = $1`, id)
}

// History returns a hero's latest runs, newest first.
func (r Runs) History(ctx context.Context, hero game.HeroID, limit int) ([]game.Run, error) {
	return sqldb.List(ctx, r.db.Reads, scanRun, selectRun+`WHERE hero = $1 ORDER BY id DESC LIMIT $2`, hero, limit)
}

// TakeUnseenRuns returns the runs that ended while a hero was disconnected, and marks them as seen.
func (r Runs) TakeUnseenRuns(ctx context.Context, hero game.HeroID) ([]game.Run, error) {
	runs, err := sqldb.List(ctx, r.db.Reads, scanRun, selectRun+`WHERE hero = $1 AND unseen = 1`, hero)
	if err != nil || len(runs) == 0 {
		return nil, err
	}
	slices.SortFunc(runs, func(a, b game.Run) int { return int(a.ID - b.ID) })
	return runs, r.db.Write(ctx, func(tx *sqldb.Tx) {
		var seen []sqldb.Row
		for _, run := range runs {
			seen = append(seen, sqldb.Row{run.ID})
		}
		tx.ExecBulk(`UPDATE runs SET unseen = 0 WHERE id IN (%s)`, seen)
	})
}

// RecentFeats returns the latest successes of the past week, newest first.
func (r Runs) RecentFeats(ctx context.Context, limit int) ([]game.Run, error) {
	return r.news(ctx, newsFeat, limit)
}

// maxFallenRead is large enough that the deaths in one game seldom crowd out all the deaths in another.
const maxFallenRead = 25 * game.MaxFallen

// RecentDeaths returns the latest deaths of the past week that new zones are told about, newest first.
func (r Runs) RecentDeaths(ctx context.Context) ([]game.Run, error) {
	return r.news(ctx, newsDeath, maxFallenRead)
}

func (r Runs) news(ctx context.Context, kind, limit int) ([]game.Run, error) {
	runs, err := sqldb.List(ctx, r.db.Reads, scanRun, selectRun+`WHERE news > 0 AND news = $1 ORDER BY id DESC LIMIT $2`, kind, limit)
	if err != nil || len(runs) == 0 {
		return runs, err
	}
	unranked, err := Moderation(r).AdminRules(ctx, Unrank)
	return slices.DeleteFunc(runs, func(run game.Run) bool {
		if int64(run.Ended) < now()-newsLifetime.Milliseconds() {
			return true
		}
		return slices.ContainsFunc(unranked, func(u AdminRule) bool { return u.Subject == NameSubject(run.Name) })
	}), err
}

// Totals are a hero's record over every run.
type Totals struct {
	Gold    int `json:"banked_gold"`
	Runs    int `json:"runs"`
	Escapes int `json:"escapes"`
	Deaths  int `json:"deaths"`
	Salvage int `json:"salvage,omitempty"`
}

// ToSpend returns what a hero has left to buy things with at the camp.
func (t Totals) ToSpend(settings Settings) int { return t.Gold + t.Salvage - settings.Spent }

// Totals returns a hero's totals, which are zero before the first run.
func (r Runs) Totals(ctx context.Context, hero game.HeroID) (totals Totals, err error) {
	err = sqldb.Each(ctx, r.db.Reads, func(rows *sql.Rows) error {
		return rows.Scan(&totals.Gold, &totals.Runs, &totals.Escapes, &totals.Deaths, &totals.Salvage)
	}, `SELECT gold, runs, escapes, deaths, salvage FROM totals WHERE hero = $1`, hero)
	return totals, err
}
