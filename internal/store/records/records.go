// Package records tells what the store knows of heroes, in words or as JSON,
// alike in the game, over ssh HOST COMMAND and on the web.
package records

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/text"
)

const (
	boardLength    = 10
	overviewLength = 3
	historyLength  = 20
)

// Top is the leaders on one board or on all.
type Top struct {
	Boards []store.Board `json:"boards"`

	overview bool
}

// An UnknownBoardError names the boards that there are.
type UnknownBoardError struct{ name string }

func (e UnknownBoardError) Error() string {
	return fmt.Sprintf("there is no board called %s; the boards are %s", e.name, game.List(store.BoardNames(), "and"))
}

// ReadTop reads the board of that name, or all of them if it is empty.
func ReadTop(ctx context.Context, db *store.Store, name string) (Top, error) {
	if name = strings.ToLower(name); name != "" && !slices.Contains(store.BoardNames(), name) {
		return Top{}, UnknownBoardError{name}
	}
	boards, err := db.Top(ctx, time.Now(), name, boardLength)
	return Top{boards, name == ""}, err
}

func (t Top) String() string {
	if len(t.Boards) == 0 {
		return "Nobody is on the board yet. Escape a catacomb, or survive the arena, and be the first."
	}
	var parts []string
	for _, board := range t.Boards {
		var table [][]string
		for _, e := range board.Entries {
			if t.overview && e.Rank > overviewLength {
				break
			}
			if e.Guest {
				e.Hero += " (guest)"
			}
			score := strconv.Itoa(e.Score) + " " + board.Unit
			table = append(table, []string{"", strconv.Itoa(e.Rank) + ".", e.Hero, score, fmt.Sprint("run ", e.Run)})
		}
		company := "solo"
		if board.Party {
			company = "in a party"
		}
		parts = append(parts, fmt.Sprintf("%s, %s (top %s):\n%s", board.Title, company, board.Name, text.Table(table)))
	}
	return strings.Join(parts, "\n")
}

// History is a hero's latest runs, newest first.
type History struct {
	Hero string     `json:"hero"`
	Runs []game.Run `json:"runs"`
}

// ReadHistory reads a hero's.
func ReadHistory(ctx context.Context, db *store.Store, id game.HeroID, name string) (History, error) {
	runs, err := db.History(ctx, id, historyLength)
	return History{name, runs}, err
}

func (h History) String() string {
	if len(h.Runs) == 0 {
		return h.Hero + " has finished no run yet."
	}
	lines := []string{h.Hero + "'s latest runs (replay RUN shows one again):"}
	for _, run := range h.Runs {
		lines = append(lines, "  "+headline(run))
	}
	return strings.Join(lines, "\n")
}

// headline tells a run in one line.
func headline(run game.Run) string {
	ended := time.UnixMilli(int64(run.Ended)).UTC().Format("2 Jan 15:04")
	return fmt.Sprintf("Run %d, %s UTC, in %s: %s, %d gold banked", run.ID, ended, run.Spec, run.Describe(), run.Gold)
}

// Feat tells a successful run as news.
func Feat(run game.Run) string {
	switch {
	case run.Spec.Mode == game.Survival:
		return fmt.Sprintf("%s survived %s in %s", run.Name, game.Count(run.Rounds, "round", "rounds"), run.Spec)
	case run.Outcome == game.Escaped:
		return fmt.Sprintf("%s escaped with %d gold", run.Name, run.Gold)
	}
	return fmt.Sprintf("%s %s in %s", run.Name, run.Outcome, run.Spec)
}

// Score is a hero's totals.
type Score struct {
	Hero string `json:"hero"`
	store.Totals
}

// ReadScore reads a hero's.
func ReadScore(ctx context.Context, db *store.Store, id game.HeroID, name string) (Score, error) {
	totals, err := db.Totals(ctx, id)
	return Score{name, totals}, err
}

func (s Score) String() string {
	return fmt.Sprintf("Hero: %s\nBanked gold: %d\nRuns: %d, with %s and %s", s.Hero, s.Gold, s.Runs,
		game.Count(s.Escapes, "escape", "escapes"), game.Count(s.Deaths, "death", "deaths"))
}
