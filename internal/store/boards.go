package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"time"

	"catacomb/internal/game"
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

func dailyKey(day string) string        { return "daily " + day }
func sizeKey(size int) string           { return "size " + strconv.Itoa(size) }
func arenaKey(difficulty string) string { return "arena " + difficulty }

func weekKey(t time.Time) string {
	year, week := t.UTC().ISOWeek()
	return fmt.Sprintf("week %d-%d", year, week)
}

// boards lists them as they stand at a moment, empty and solo.
func boards(at time.Time) []Board {
	all := []Board{
		{Name: "daily", Title: "Today's daily", Unit: "gold", key: dailyKey(Day(at))},
		{Name: "week", Title: "Gold banked this week", Unit: "gold", key: weekKey(at)},
	}
	for size := game.MinSize; size <= game.MaxSize; size++ {
		all = append(all, Board{Name: strconv.Itoa(size), Title: fmt.Sprintf("Catacomb %dx%d", size, size), Unit: "gold", key: sizeKey(size)})
	}
	for _, difficulty := range game.Difficulties {
		all = append(all, Board{Name: difficulty, Title: "Arena, " + difficulty, Unit: "rounds", key: arenaKey(difficulty)})
	}
	return all
}

// BoardNames lists what Top can be asked for.
func BoardNames() (names []string) {
	for _, b := range boards(time.Time{}) {
		names = append(names, b.Name)
	}
	return names
}

// rank puts a run on the boards where it belongs. Among equals the earlier run leads.
func (t *txn) rank(run game.Run) {
	const insert = `INSERT INTO bests (board, party, hero, name, score, tiebreak, run) VALUES ($1, $2, $3, $4, $5, $6, $7)
		ON CONFLICT (hero, board, party) DO UPDATE SET run = excluded.run, `
	if run.Gold > 0 {
		t.exec(insert+`score = bests.score + excluded.score`,
			weekKey(time.UnixMilli(int64(run.Ended))), bit(run.Party), run.Hero, run.Name, run.Gold, 0, run.ID)
	}
	key, score, tiebreak := "", run.Gold, run.Health
	switch spec := run.Spec; {
	case spec.Kind == game.Daily && !spec.Practice:
		key = dailyKey(spec.Day)
		if run.Outcome != game.Escaped {
			tiebreak = 0
		}
	case spec.Kind.IsCatacomb() && spec.Kind != game.Daily && run.Outcome == game.Escaped:
		key = sizeKey(spec.Size)
	case spec.Mode == game.Survival:
		key, score, tiebreak = arenaKey(spec.Difficulty), run.Rounds, 0
	default:
		return
	}
	t.exec(insert+`score = excluded.score, tiebreak = excluded.tiebreak
		WHERE (excluded.score, excluded.tiebreak) > (bests.score, bests.tiebreak)`,
		key, bit(run.Party), run.Hero, run.Name, score, tiebreak, run.ID)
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

func readLeaders(ctx context.Context, leaders *sql.Stmt, board Board) (entries []Entry, err error) {
	rows, err := leaders.QueryContext(ctx, board.key, bit(board.Party))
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
