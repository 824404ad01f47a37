package store

import (
	"fmt"
	"slices"
	"time"

	"catacomb/internal/game"
	_ "catacomb/internal/games" // which name the boards, and every stored run
	"catacomb/internal/login/names"
)

// A Board ranks heroes at one thing, each by their best, alone or in company.
type Board struct {
	Name         string  `json:"board"` // what follows "top"
	Title        string  `json:"title"`
	Unit         string  `json:"unit"`
	TiebreakUnit string  `json:"tiebreak_unit,omitempty"` // set if the entries' Tiebreak is to be shown
	Party        bool    `json:"party"`
	Entries      []Entry `json:"entries"`
	More         bool    `json:"more,omitempty"` // there is a later page
	Own          *Entry  `json:"-"`              // the reader's

	key string
}

// An Entry is one hero's line on a board.
type Entry struct {
	Rank  int    `json:"rank"`
	Hero  string `json:"hero"`
	Guest bool   `json:"guest"`
	Score int    `json:"score"`
	Run   int64  `json:"run"`

	Tiebreak int `json:"tiebreak,omitempty"`
}

func dailyKey(key, day string) string { return key + " " + day }

func weekKey(t time.Time) string {
	year, week := t.UTC().ISOWeek()
	return fmt.Sprintf("week %d-%d", year, week)
}

// boards lists them as they stand at a moment, empty and solo.
func boards(at time.Time) []Board {
	var daily, lasting []Board
	for _, g := range game.All() {
		for _, b := range g.Scoring.Boards {
			if b.Daily {
				daily = append(daily, Board{Name: b.Name, Title: b.Title, Unit: b.Unit, key: dailyKey(b.Key, Day(at))})
			} else {
				lasting = append(lasting, Board{Name: b.Name, Title: b.Title, Unit: b.Unit, key: b.Key})
			}
		}
	}
	week := Board{Name: "week", Title: "Gold banked this week", Unit: "gold", key: weekKey(at)}
	return slices.Concat(daily, []Board{week}, lasting)
}

// BoardNames lists what Top can be asked for.
func BoardNames() (names []string) {
	for _, b := range boards(time.Time{}) {
		names = append(names, b.Name)
	}
	return names
}

// BoardHasDays reports whether the board of that name was another on another day.
func BoardHasDays(name string) bool {
	i := slices.Index(BoardNames(), name)
	return i >= 0 && boards(time.Time{})[i].key != boards(time.Now())[i].key
}

// ranks are rows for the boards: those that add up, and those that keep a hero's best.
type ranks struct{ sums, bests []row }

func (r *ranks) add(t *txn, run game.Run, scores []game.Score) {
	shape := names.Shape(run.Name)
	if gold := run.Gold - run.Recounted; gold > 0 && !run.Spec.Policy().OffWeek && run.Spec.Event == 0 {
		week := weekKey(time.UnixMilli(int64(run.Ended)))
		r.sums = append(r.sums, row{week, bit(run.Party), run.Hero, run.Name, gold, 0, run.ID, shape})
	}
	for _, score := range scores {
		if run.Spec.Day != "" {
			score.Key = dailyKey(score.Key, run.Spec.Day)
		}
		if score.Rolled {
			t.forfeit(run, &score)
			if score.Points == 0 {
				continue
			}
		}
		r.bests = append(r.bests, row{score.Key, bit(run.Party), run.Hero, run.Name, score.Points, score.Tiebreak, run.ID, shape})
	}
}

// rank puts runs on their boards. Among equals the earlier run leads.
func (t *txn) rank(r ranks) {
	const insert = `INSERT INTO bests (board, party, hero, name, score, tiebreak, run, name_shape) %s
		ON CONFLICT (hero, board, party) DO UPDATE SET run = excluded.run, `
	t.upsertBulk(insert+`score = bests.score + excluded.score`, 3, r.sums)
	t.upsertBulk(insert+`score = excluded.score, tiebreak = excluded.tiebreak
		WHERE (excluded.score, excluded.tiebreak) > (bests.score, bests.tiebreak)`, 3, r.bests)
}

// forfeit notes an abandoned roll, or takes those noted off a score: a quarter of what is left for each.
// They are kept by name, since a guest is a new hero at each login.
func (t *txn) forfeit(run game.Run, score *game.Score) {
	name := names.Key(run.Name)
	if run.Abandoned {
		t.exec(`INSERT INTO forfeits (name, board, rolls) VALUES ($1, $2, 1) ON CONFLICT (name, board) DO UPDATE SET rolls = forfeits.rolls + 1`, name, score.Key)
		return
	}
	const plenty = 50
	for range min(plenty, t.number(`DELETE FROM forfeits WHERE name = $1 AND board = $2 RETURNING rolls`, name, score.Key)) {
		score.Points = score.Points * 3 / 4
	}
}
