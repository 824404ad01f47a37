package store

import (
	"context"
	"database/sql"
	"slices"
	"strconv"
	"strings"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/store/sqldb"
	"catacomb/internal/text"
)

// A Board ranks heroes by their best score at one thing. Solo runs and party runs are on separate boards.
type Board struct {
	// Name is the word that a player types after "top".
	Name  string `json:"board"`
	Title string `json:"title"`
	Unit  string `json:"unit"`
	// TiebreakUnit is empty unless the entries' Tiebreak is to be shown.
	TiebreakUnit string  `json:"tiebreak_unit,omitempty"`
	Party        bool    `json:"party"`
	Entries      []Entry `json:"entries"`
	// More means that there is a later page.
	More bool `json:"more,omitempty"`
	// Own is the entry of the hero who is reading the board, or nil.
	Own *Entry `json:"-"`

	// key identifies the board in the database.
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

func datedKey(key, dayOrWeek string) string { return key + " " + dayOrWeek }

func weekKey(t time.Time) string { return "week " + Week(t) }

// boardsAt lists the solo boards that are current at a time, without their entries.
func boardsAt(at time.Time) []Board {
	var daily, weekly, allTime []Board
	for _, g := range game.All() {
		for _, b := range g.Scoring.Boards {
			board := Board{Name: b.Name, Title: b.Title, Unit: b.Unit, key: b.Key}
			switch {
			case b.Daily:
				board.key = datedKey(b.Key, Day(at))
				daily = append(daily, board)
			case b.Weekly:
				board.key = datedKey(b.Key, Week(at))
				weekly = append(weekly, board)
			default:
				allTime = append(allTime, board)
			}
		}
	}
	week := Board{Name: "week", Title: "Gold banked this week", Unit: "gold", key: weekKey(at)}
	return slices.Concat(daily, []Board{week}, weekly, allTime)
}

// BoardNames lists the names that Top accepts.
func BoardNames() (names []string) {
	for _, b := range boardsAt(time.Time{}) {
		names = append(names, b.Name)
	}
	return names
}

// BoardHasDays reports whether a board starts afresh each day or each week, and therefore has past versions.
func BoardHasDays(name string) bool {
	i := slices.Index(BoardNames(), name)
	return i >= 0 && boardsAt(time.Time{})[i].key != boardsAt(time.Now())[i].key
}

// Boards holds the queries that read the leader boards.
type Boards struct{ db *sqldb.DB }

// fromVisibleEntries is the FROM and WHERE clauses that select a board's entries, as b. Its arguments are the board's
// key, its party bit and the time. Unranked names are left out. A guest's entry is left out unless it is the best under
// that name.
const fromVisibleEntries = ` FROM bests AS b LEFT JOIN heroes ON heroes.id = b.hero WHERE b.board = $1 AND b.party = $2
	AND '` + namePrefix + `' || COALESCE(heroes.name_shape, b.name_shape) NOT IN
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
	// Reader is the hero who is reading, or 0. The reader's own entry is looked up even if it is on another page.
	Reader game.HeroID
	// Name is the reader's name. A guest's entry is found by name.
	Name string
}

// Top returns one page of the named board, or of every board if name is empty. The time selects the day and the week.
// Boards with no entries are left out.
func (b Boards) Top(ctx context.Context, at time.Time, name string, page Page) ([]Board, error) {
	found := []Board{}
	for _, board := range slices.DeleteFunc(boardsAt(at), func(board Board) bool { return name != "" && board.Name != name }) {
		for _, board.Party = range []bool{false, true} {
			filled, err := b.ReadBoard(ctx, board, page)
			if err != nil {
				return nil, err
			}
			if len(filled.Entries) > 0 {
				found = append(found, filled)
			}
		}
	}
	return found, nil
}

// ReadBoard returns a board with a page of its entries.
func (b Boards) ReadBoard(ctx context.Context, board Board, page Page) (Board, error) {
	// The limit is part of the query's text. Parsing this query costs more than running it, and SQLite would parse it
	// again each time that a LIMIT parameter was bound.
	order := ` ORDER BY b.score DESC, b.tiebreak DESC, b.run LIMIT ` + strconv.Itoa(page.Length+1) + ` OFFSET $4`
	leaders, err := b.db.Prepare(ctx, entryColumns+fromVisibleEntries+order)
	if err != nil {
		return board, err
	}
	rows, err := leaders(ctx, board.key, bit(board.Party), now(), page.Skip)
	if err != nil {
		return board, err
	}
	defer rows.Close()
	board.Entries = []Entry{}
	for rows.Next() {
		e := Entry{Rank: page.Skip + len(board.Entries) + 1}
		if err := scanEntry(rows, &e); err != nil {
			return board, err
		}
		board.Entries = append(board.Entries, board.hideUnusedTiebreak(e))
	}
	board.More = len(board.Entries) > page.Length
	if board.More {
		board.Entries = board.Entries[:page.Length]
	}
	if err := rows.Err(); err != nil || page.Reader == 0 || len(board.Entries) == 0 {
		return board, err
	}
	board.Own, err = b.readerEntry(ctx, board, page)
	return board, err
}

// hideUnusedTiebreak clears an entry's tiebreak if the board has no unit for it, because a bare number would mean
// nothing to a reader.
func (b Board) hideUnusedTiebreak(e Entry) Entry {
	if b.TiebreakUnit == "" {
		e.Tiebreak = 0
	}
	return e
}

// readerEntry returns the reader's own entry with its rank, or nil if the reader is not on the board.
func (b Boards) readerEntry(ctx context.Context, board Board, page Page) (*Entry, error) {
	entries, err := sqldb.List(ctx, b.db.Reads, scanEntry, entryColumns+fromVisibleEntries+` AND b.name_shape = $5
		AND (b.hero = $4 OR heroes.id IS NULL AND $4 NOT IN (SELECT id FROM heroes))`, board.key, bit(board.Party), now(),
		page.Reader, names.LookalikeKey(page.Name))
	if len(entries) == 0 {
		return nil, err
	}
	own := new(board.hideUnusedTiebreak(entries[0]))
	ahead, err := sqldb.First(ctx, b.db.Reads, sqldb.Column[int],
		`SELECT COUNT(*)`+fromVisibleEntries+` AND b.score >= $4 AND (b.score, b.tiebreak, -b.run) >
		(SELECT score, tiebreak, -run FROM bests WHERE board = $1 AND party = $2 AND score = $4 AND run = $5)`,
		board.key, bit(board.Party), now(), own.Score, own.Run)
	own.Rank = ahead + 1
	return own, err
}

// Amount returns a score with its unit, such as "1 floor".
func (b Board) Amount(score int) string {
	return text.Count(score, strings.TrimSuffix(b.Unit, "s"), b.Unit)
}
