package records

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/text"
)

const (
	boardLength    = 10
	overviewLength = 3
	maxPage        = 1000
)

// Top is the leaders on one board or on all.
type Top struct {
	Boards []store.Board `json:"boards"`

	request request
}

// An UnknownBoardError says that a player request for a board, a page or an event that does not exist.
type UnknownBoardError struct{ cause string }

func (e UnknownBoardError) Error() string { return e.cause }

// A request is the parsed arguments of the top command.
type request struct {
	// board is empty for all boards.
	board string
	// day is empty for today.
	day  string
	at   time.Time
	page int
}

func parseRequest(typed string) (request, error) {
	r := request{at: time.Now(), page: 1}
	for i, word := range strings.Fields(strings.ToLower(typed)) {
		page, pageErr := strconv.Atoi(word)
		day, dayErr := time.Parse(time.DateOnly, word)
		switch {
		case i == 0 && slices.Contains(store.BoardNames(), word):
			r.board = word
		case i == 0:
			boards := text.List(store.BoardNames(), "and")
			return r, UnknownBoardError{fmt.Sprintf("there is no board called %s; the boards are %s", word, boards)}
		case word == "page", word == "today":
		case pageErr == nil && page >= 1 && page <= maxPage:
			r.page = page
		case dayErr == nil, word == "yesterday":
			r.at = day
			if dayErr != nil {
				r.at = time.Now().Add(-24 * time.Hour)
			}
			r.day = store.Day(r.at)
		default:
			cause := fmt.Sprintf("after a board give a page up to %d, or a day such as yesterday or %s", maxPage, store.Day(r.at))
			return r, UnknownBoardError{cause}
		}
	}
	if r.day != "" && !store.BoardHasDays(r.board) {
		return r, UnknownBoardError{"the board " + r.board + " is for all time; only the dailies and the week have past days"}
	}
	return r, nil
}

// command returns the command that asks for another page of the same board.
func (r request) command(page int) string {
	return strings.Join(strings.Fields(fmt.Sprint("top ", r.board, " ", r.day, " ", page)), " ")
}

// buttons returns the choices that lead from a board to its full list, or to its previous day or week.
func (r request) buttons(board string) []event.Choice {
	days := 1
	if board == "week" {
		days = 7
	}
	switch {
	case r.board == "":
		return []event.Choice{{Label: "More", Line: "top " + board}}
	case store.BoardHasDays(board):
		return []event.Choice{{Label: "Earlier", Line: "top " + board + " " + store.Day(r.at.AddDate(0, 0, -days))}}
	}
	return nil
}

// ReadTop reads the board that typed asks for, in the form "BOARD [DAY] [PAGE]". It reads every board if typed is
// empty. The reader is 0 if no hero is asking.
func ReadTop(ctx context.Context, db *store.Store, typed string, reader game.HeroID, name string) (Top, error) {
	r, err := parseRequest(typed)
	if err != nil {
		return Top{}, err
	}
	boards, err := db.Top(ctx, r.at, r.board, store.Page{Skip: (r.page - 1) * boardLength, Length: boardLength, Reader: reader, Name: name})
	for i := range boards {
		if r.day != "" {
			boards[i].Title = strings.NewReplacer("Today's", "The", " this week", " that week").Replace(boards[i].Title) + ", " + r.day
		}
	}
	return Top{boards, r}, err
}

func (t Top) String() string { return event.Join(t.Blocks()) }

// Blocks returns a table for each board.
func (t Top) Blocks() (blocks []event.Block) {
	r := t.request
	hasMore := false
	switch {
	case len(t.Boards) > 0:
	case r.page > 1:
		return []event.Block{event.Lines(fmt.Sprintf("That board has no page %d.", r.page))}
	case r.day != "":
		return []event.Block{event.Lines("Nobody was on that board on " + r.day + ".")}
	case r.board != "":
		return []event.Block{event.Lines("Nobody is on the board yet. Type play to see the games, and be the first.")}
	default:
		return []event.Block{event.Lines("Nobody is on the board yet. Escape a catacomb, or survive the arena, and be the first.")}
	}
	for _, board := range t.Boards {
		company := "solo"
		if board.Party {
			company = "in a party"
		}
		if r.board == "" {
			board.Entries = board.Entries[:min(len(board.Entries), overviewLength)]
		}
		if board.More && r.board != "" {
			hasMore = true
		}
		blocks = append(blocks, event.Heading(fmt.Sprintf("%s, %s (top %s):", board.Title, company, board.Name)), table(board))
		blocks[len(blocks)-1].Choices = r.buttons(board.Name)
	}
	if next := r.command(r.page + 1); hasMore {
		blocks = append(blocks, event.Lines("Type "+next+" for the next page.", event.Choice{Label: "Next page", Line: next}))
	}
	return blocks
}

// table lays out a board's entries, and adds the reader's own entry if it is not among them.
func table(board store.Board) event.Block {
	entries := board.Entries
	if own := board.Own; own != nil && !slices.Contains(entries, *own) {
		entries = append(slices.Clip(entries), *own)
		slices.SortFunc(entries, func(a, b store.Entry) int { return a.Rank - b.Rank })
	}
	var rows [][]event.Choice
	for _, e := range entries {
		if e.Guest {
			e.Hero += " (guest)"
		}
		score := board.Amount(e.Score)
		if board.TiebreakUnit != "" {
			score += ", " + strconv.Itoa(e.Tiebreak) + " " + board.TiebreakUnit
		}
		rows = append(rows, append(event.Row(strconv.Itoa(e.Rank)+".", e.Hero, score), replayButton(e.Run)))
	}
	return event.Table(rows)
}
