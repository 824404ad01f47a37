package store

import (
	"context"
	"database/sql"
	"slices"
	"strconv"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
)

// shownLines selects a board's, as b, given its key, its party bit and the time. Of the lines that
// share a name, a guest's is shown only if it is the best.
const shownLines = ` FROM bests AS b LEFT JOIN heroes ON heroes.id = b.hero WHERE b.board = $1 AND b.party = $2
	AND '` + nameMark + `' || COALESCE(heroes.name_shape, b.name_shape) NOT IN
		(SELECT subject FROM rulings WHERE kind = '` + string(Unrank) + `' AND (until = 0 OR until > $3))
	AND (heroes.id IS NOT NULL OR NOT EXISTS (SELECT 1 FROM bests AS o WHERE o.board = b.board AND o.party = b.party
		AND o.name_shape = b.name_shape AND o.score >= b.score AND (o.score, o.tiebreak, -o.run) > (b.score, b.tiebreak, -b.run)))`

const entryColumns = `SELECT COALESCE(heroes.name, b.name), heroes.id IS NULL, b.score, b.tiebreak, b.run`

func scanEntry(rows *sql.Rows, e *Entry) error {
	return rows.Scan(&e.Hero, &e.Guest, &e.Score, &e.Tiebreak, &e.Run)
}

// A Page is the part of a board that is wanted.
type Page struct {
	Skip, Length int
	// Reader, if set, has their own line found wherever it is. A guest's is that of their Name.
	Reader game.HeroID
	Name   string
}

// Top returns a page of the board of that name, or of all if it is empty, as they stood at a moment.
// Boards that nobody is on are left out.
func (s *Store) Top(ctx context.Context, at time.Time, name string, page Page) ([]Board, error) {
	found := []Board{}
	for _, board := range slices.DeleteFunc(boards(at), func(b Board) bool { return name != "" && b.Name != name }) {
		for _, board.Party = range []bool{false, true} {
			filled, err := s.Fill(ctx, board, page)
			if err != nil {
				return nil, err
			} else if len(filled.Entries) > 0 {
				found = append(found, filled)
			}
		}
	}
	return found, nil
}

// Fill returns a board with a page of its entries.
func (s *Store) Fill(ctx context.Context, board Board, page Page) (Board, error) {
	// Parsing costs more than running, and SQLite would parse again for each LIMIT that was bound.
	leaders, err := s.prepare(ctx, entryColumns+shownLines+` ORDER BY b.score DESC, b.tiebreak DESC, b.run LIMIT `+strconv.Itoa(page.Length+1)+` OFFSET $4`)
	if err != nil {
		return board, err
	}
	rows, err := leaders(ctx, board.key, bit(board.Party), now(), page.Skip)
	if err != nil {
		return board, err
	}
	defer rows.Close()
	for board.Entries = []Entry{}; rows.Next(); {
		e := Entry{Rank: page.Skip + len(board.Entries) + 1}
		if err := scanEntry(rows, &e); err != nil {
			return board, err
		}
		board.Entries = append(board.Entries, board.show(e))
	}
	board.More = len(board.Entries) > page.Length
	if board.More {
		board.Entries = board.Entries[:page.Length]
	}
	if err := rows.Err(); err != nil || page.Reader == 0 || len(board.Entries) == 0 {
		return board, err
	}
	board.Own, err = s.lineOf(ctx, board, page)
	return board, err
}

// show leaves out a tiebreak that has no unit, and so would mean nothing to a reader.
func (b Board) show(e Entry) Entry {
	if b.TiebreakUnit == "" {
		e.Tiebreak = 0
	}
	return e
}

// lineOf returns the reader's, or nil.
func (s *Store) lineOf(ctx context.Context, board Board, page Page) (*Entry, error) {
	lines, err := list(ctx, s.reads, scanEntry, entryColumns+shownLines+` AND b.name_shape = $5
		AND (b.hero = $4 OR heroes.id IS NULL AND $4 NOT IN (SELECT id FROM heroes))`, board.key, bit(board.Party), now(),
		page.Reader, names.Shape(page.Name))
	if len(lines) == 0 {
		return nil, err
	}
	own := new(board.show(lines[0]))
	ahead, err := first(list(ctx, s.reads, column[int], `SELECT COUNT(*)`+shownLines+` AND b.score >= $4 AND (b.score, b.tiebreak, -b.run) >
		(SELECT score, tiebreak, -run FROM bests WHERE board = $1 AND party = $2 AND score = $4 AND run = $5)`,
		board.key, bit(board.Party), now(), own.Score, own.Run))
	own.Rank = ahead + 1
	return own, err
}
