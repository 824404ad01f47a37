package store

import (
	"cmp"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/store/sqldb"
)

// boardRows collects the rows that finished runs add to the boards.
type boardRows struct {
	// sums are added to a hero's score.
	sums []sqldb.Row
	// bests replace a hero's score if they are better.
	bests []sqldb.Row
}

func (r *boardRows) add(tx *sqldb.Tx, run game.Run, scores []game.Score) {
	shape := names.LookalikeKey(run.Name)
	if gold := run.Gold - run.Recounted; gold > 0 && !run.Spec.Policy().SkipsWeeklyBoard && run.Spec.Event == 0 {
		week := weekKey(time.UnixMilli(int64(run.Ended)))
		r.sums = append(r.sums, sqldb.Row{week, bit(run.HadCompany), run.Hero, run.Name, gold, 0, run.ID, shape})
	}
	for _, score := range scores {
		if date := cmp.Or(run.Spec.Day, run.Spec.Week); date != "" {
			score.Key = datedKey(score.Key, date)
		}
		if score.Rolled {
			applyForfeits(tx, run, &score)
			if score.Points == 0 {
				continue
			}
		}
		row := sqldb.Row{score.Key, bit(run.HadCompany), run.Hero, run.Name, score.Points, score.Tiebreak, run.ID, shape}
		r.bests = append(r.bests, row)
	}
}

// saveBoardRows writes rows to the boards. A score that only equals a hero's best does not replace it.
func saveBoardRows(tx *sqldb.Tx, r boardRows) {
	const insert = `INSERT INTO bests (board, party, hero, name, score, tiebreak, run, name_shape) %s
		ON CONFLICT (hero, board, party) DO UPDATE SET run = excluded.run, `
	tx.UpsertBulk(insert+`score = bests.score + excluded.score`, 3, r.sums)
	tx.UpsertBulk(insert+`score = excluded.score, tiebreak = excluded.tiebreak
		WHERE (excluded.score, excluded.tiebreak) > (bests.score, bests.tiebreak)`, 3, r.bests)
}

// applyForfeits discourages players from abandoning runs until the opening roll favours them. For an abandoned run, it
// adds one to a count. For any other run, it takes a quarter off the score for each run that was counted, and clears
// the count.
//
// The count is stored by name, because a guest is a new hero at each login.
func applyForfeits(tx *sqldb.Tx, run game.Run, score *game.Score) {
	name := names.Key(run.Name)
	if run.Abandoned {
		tx.Exec(`INSERT INTO forfeits (name, board, rolls) VALUES ($1, $2, 1) `+
			`ON CONFLICT (name, board) DO UPDATE SET rolls = forfeits.rolls + 1`, name, score.Key)
		return
	}
	const maxCounted = 50
	abandoned := tx.Int(`DELETE FROM forfeits WHERE name = $1 AND board = $2 RETURNING rolls`, name, score.Key)
	for range min(maxCounted, abandoned) {
		score.Points = score.Points * 3 / 4
	}
}
