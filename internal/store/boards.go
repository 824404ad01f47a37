package store

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"catacomb/internal/game"
	_ "catacomb/internal/games" // which name the boards, and every stored run
)

// A Board ranks heroes at one thing, each by their best, alone or in company.
type Board struct {
	Name    string  `json:"board"` // what follows "top"
	Title   string  `json:"title"`
	Unit    string  `json:"unit"`
	Party   bool    `json:"party"`
	Entries []Entry `json:"entries"`

	key string
}

// An Entry is one hero's line on a board.
type Entry struct {
	Rank  int    `json:"rank"`
	Hero  string `json:"hero"`
	Guest bool   `json:"guest"`
	Score int    `json:"score"`
	Run   int64  `json:"run"`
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
		for _, b := range g.Boards {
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

// ranks are rows for the boards: those that add up, and those that keep a hero's best.
type ranks struct{ sums, bests []row }

func (r *ranks) add(run game.Run, scores []game.Score) {
	if run.Gold > 0 && !run.Spec.Policy().OffWeek {
		r.sums = append(r.sums, row{weekKey(time.UnixMilli(int64(run.Ended))), bit(run.Party), run.Hero, run.Name, run.Gold, 0, run.ID})
	}
	for _, score := range scores {
		if run.Spec.Day != "" {
			score.Key = dailyKey(score.Key, run.Spec.Day)
		}
		r.bests = append(r.bests, row{score.Key, bit(run.Party), run.Hero, run.Name, score.Points, score.Tiebreak, run.ID})
	}
}

// rank puts runs on their boards. Among equals the earlier run leads.
func (t *txn) rank(r ranks) {
	const insert = `INSERT INTO bests (board, party, hero, name, score, tiebreak, run) %s
		ON CONFLICT (hero, board, party) DO UPDATE SET run = excluded.run, `
	t.upsertBulk(insert+`score = bests.score + excluded.score`, 3, r.sums)
	t.upsertBulk(insert+`score = excluded.score, tiebreak = excluded.tiebreak
		WHERE (excluded.score, excluded.tiebreak) > (bests.score, bests.tiebreak)`, 3, r.bests)
}

// Top returns the leaders on the board of that name, or on all if it is empty.
// Boards that nobody is on are left out.
func (s *Store) Top(ctx context.Context, at time.Time, name string, limit int) ([]Board, error) {
	// Parsing costs more than running, and SQLite would parse again for each LIMIT that was bound.
	leaders, err := s.prepare(ctx, `SELECT name, NOT EXISTS (SELECT 1 FROM heroes WHERE heroes.id = bests.hero), score, run
		FROM bests WHERE board = $1 AND party = $2 ORDER BY score DESC, tiebreak DESC, run LIMIT `+strconv.Itoa(limit))
	if err != nil {
		return nil, err
	}
	found := []Board{}
	for _, board := range slices.DeleteFunc(boards(at), func(b Board) bool { return name != "" && b.Name != name }) {
		for _, board.Party = range []bool{false, true} {
			if board.Entries, err = readLeaders(ctx, leaders, board); err != nil {
				return nil, err
			}
			if len(board.Entries) > 0 {
				found = append(found, board)
			}
		}
	}
	return found, nil
}

func readLeaders(ctx context.Context, leaders statement, board Board) (entries []Entry, err error) {
	rows, err := leaders(ctx, board.key, bit(board.Party))
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		e := Entry{Rank: len(entries) + 1}
		if err := rows.Scan(&e.Hero, &e.Guest, &e.Score, &e.Run); err != nil {
			return nil, err
		}
		entries = append(entries, e)
	}
	return entries, rows.Err()
}
