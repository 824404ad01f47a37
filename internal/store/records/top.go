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

	asked request
}

// An UnknownBoardError says what was asked for that no board has.
type UnknownBoardError struct{ cause string }

func (e UnknownBoardError) Error() string { return e.cause }

// A request is what follows top.
type request struct {
	board string // empty for all
	day   string // empty for today
	at    time.Time
	page  int
}

func parseRequest(typed string) (request, error) {
	r := request{at: time.Now(), page: 1}
	for i, word := range strings.Fields(strings.ToLower(typed)) {
		page, notPage := strconv.Atoi(word)
		day, notDay := time.Parse(time.DateOnly, word)
		switch {
		case i == 0 && slices.Contains(store.BoardNames(), word):
			r.board = word
		case i == 0:
			return r, UnknownBoardError{fmt.Sprintf("there is no board called %s; the boards are %s", word, text.List(store.BoardNames(), "and"))}
		case word == "page", word == "today":
		case notPage == nil && page >= 1 && page <= maxPage:
			r.page = page
		case notDay == nil, word == "yesterday":
			r.at = day
			if notDay != nil {
				r.at = time.Now().Add(-24 * time.Hour)
			}
			r.day = store.Day(r.at)
		default:
			return r, UnknownBoardError{fmt.Sprintf("after a board give a page up to %d, or a day such as yesterday or %s", maxPage, store.Day(r.at))}
		}
	}
	if r.day != "" && !store.BoardHasDays(r.board) {
		return r, UnknownBoardError{"the board " + r.board + " is for all time; only the dailies and the week have past days"}
	}
	return r, nil
}

// line is what asks for a page.
func (r request) line(page int) string {
	return strings.Join(strings.Fields(fmt.Sprint("top ", r.board, " ", r.day, " ", page)), " ")
}

// buttons lead from a board to more of it.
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

// ReadTop reads "BOARD [DAY] [PAGE]", or every board if that is empty. The reader may be nobody.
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

// Blocks gives a table for each board.
func (t Top) Blocks() (blocks []event.Block) {
	r := t.asked
	hasMore := false
	switch {
	case len(t.Boards) > 0:
	case r.page > 1:
		return []event.Block{event.Lines(fmt.Sprintf("That board has no page %d.", r.page))}
	case r.day != "":
		return []event.Block{event.Lines("Nobody was on that board on " + r.day + ".")}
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
		hasMore = hasMore || board.More && r.board != ""
		blocks = append(blocks, event.Heading(fmt.Sprintf("%s, %s (top %s):", board.Title, company, board.Name)), table(board))
		blocks[len(blocks)-1].Choices = r.buttons(board.Name)
	}
	if next := r.line(r.page + 1); hasMore {
		blocks = append(blocks, event.Lines("Type "+next+" for the next page.", event.Choice{Label: "Next page", Line: next}))
	}
	return blocks
}

// table has the reader's own line too, if that is not among the entries.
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
		score := strconv.Itoa(e.Score) + " " + board.Unit
		if board.TiebreakUnit != "" {
			score += ", " + strconv.Itoa(e.Tiebreak) + " " + board.TiebreakUnit
		}
		rows = append(rows, append(event.Row(strconv.Itoa(e.Rank)+".", e.Hero, score), replayButton(e.Run)))
	}
	return event.Table(rows)
}
