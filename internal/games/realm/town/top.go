package town

import (
	"strconv"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

const (
	// TopLength is how many heroes a board shows.
	TopLength = 10
	// overviewLength takes the place of TopLength when several boards are shown together.
	overviewLength = 3
)

// A Ranking shows some of a realm's boards.
type Ranking struct {
	Boards []RankedBoard `json:"boards"`
	// Advice says how to see the other boards.
	Advice  string         `json:"advice"`
	Choices []event.Choice `json:"choices"`
}

// A RankedBoard is one board in a Ranking.
type RankedBoard struct {
	Heading string  `json:"heading"`
	Places  []Place `json:"places,omitempty"`
	// Remark is about the board as a whole, or about a reader who is not on it.
	Remark string `json:"remark,omitempty"`
}

// A Place is one hero's line on a board.
type Place struct {
	Rank  int    `json:"rank"`
	Hero  string `json:"hero"`
	Score int    `json:"score"`
}

func (e Ranking) Text(v event.View) string { return event.Join(e.Blocks(v)) }
func (e Ranking) Size() int                { return len(e.Boards) * TopLength * event.LineSize }

func (e Ranking) Blocks(event.View) (blocks []event.Block) {
	for _, board := range e.Boards {
		blocks = append(blocks, event.Heading(board.Heading))
		var rows [][]event.Choice
		for _, place := range board.Places {
			rows = append(rows, event.Row(strconv.Itoa(place.Rank)+".", place.Hero, strconv.Itoa(place.Score)))
		}
		if rows != nil {
			blocks = append(blocks, event.Table(rows))
		}
		if board.Remark != "" {
			blocks = append(blocks, event.Lines("  "+board.Remark))
		}
	}
	return append(blocks, event.Lines(e.Advice, e.Choices...))
}

// ShowTop shows a hero the board that has an ID, or the head of every board if the ID is empty.
func ShowTop(r *actions.Realm, h *game.Hero, id string) error {
	all := &r.Catalog.Rules.Boards
	boards := all.All
	if id != "" {
		board := all.Get(text.Fold(id))
		if board == nil {
			return actions.Refuse(r, "top_unknown", "boards", r.Words.And(all.IDs()))
		}
		boards = []*ruleset.Board{board}
	}
	length := TopLength
	ranking := Ranking{Advice: r.Words.Text("top_advice")}
	for _, board := range boards {
		if len(boards) > 1 {
			length = overviewLength
			ranking.Choices = append(ranking.Choices, event.Choice{Label: board.Title, Line: "top " + board.ID})
		}
		ranking.Boards = append(ranking.Boards, rank(r, h, board, length))
	}
	ranking.Choices = append(ranking.Choices, event.Choice{Label: r.Words.Text("top_server_button"), Line: "top server"})
	r.Show(h, ranking)
	return nil
}

// rank lists the head of a board, and the reader's own place wherever it is.
func rank(r *actions.Realm, reader *game.Hero, board *ruleset.Board, length int) RankedBoard {
	ranked := RankedBoard{Heading: r.Words.Text("top_heading", "title", board.Title, "board", board.ID, "weekly", board.Weekly)}
	isListed := false
	for i, standing := range state.Top(r.State, board) {
		if i < length || standing.Hero == reader.ID {
			ranked.Places = append(ranked.Places, Place{Rank: i + 1, Hero: standing.Name, Score: standing.Score})
			isListed = isListed || standing.Hero == reader.ID
		}
	}
	if own := state.ScoreOf(r.State, reader, board); own > 0 && !isListed {
		ranked.Remark = r.Words.Text("top_unlisted", "n", own)
	} else if ranked.Places == nil {
		ranked.Remark = r.Words.Text("top_empty")
	}
	return ranked
}
