// Package records presents boards, events, histories and replays from the store, as text or as JSON. The game, the "ssh
// HOST COMMAND" interface and the web pages all call it, so that they show the same thing.
package records

import (
	"context"
	"fmt"
	"strings"
	"time"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/text"
)

const historyLength = 20

func replayButton(run int64) event.Choice {
	return event.Choice{Label: fmt.Sprint("run ", run), Line: fmt.Sprint("replay ", run)}
}

// History is a hero's latest runs, newest first.
type History struct {
	Hero string     `json:"hero"`
	Runs []game.Run `json:"runs"`
}

// ReadHistory reads a hero's latest runs.
func ReadHistory(ctx context.Context, db *store.Store, id game.HeroID, name string) (History, error) {
	runs, err := db.History(ctx, id, historyLength)
	return History{name, runs}, err
}

func (h History) String() string { return event.Join(h.Blocks()) }

// Blocks returns a table of the runs. Its plain text has one sentence for each run.
func (h History) Blocks() []event.Block {
	if len(h.Runs) == 0 {
		return []event.Block{event.Lines(h.Hero + " has finished no run yet.")}
	}
	table := event.Block{Kind: event.TableBlock}
	var lines []string
	for _, run := range h.Runs {
		lines = append(lines, "  "+headline(run))
		cells := event.Row(text.Capitalize(run.Spec.String())+": "+run.Describe(), fmt.Sprint(run.Gold, " gold"))
		table.Rows = append(table.Rows, append([]event.Choice{replayButton(run.ID)}, cells...))
	}
	table.Text = strings.Join(lines, "\n")
	return []event.Block{event.Heading(h.Hero + "'s latest runs (replay RUN shows one again):"), table}
}

// headline describes a run in one line.
func headline(run game.Run) string {
	ended := time.UnixMilli(int64(run.Ended)).UTC().Format("2 Jan 15:04")
	return fmt.Sprintf("Run %d, %s UTC, in %s: %s, %d gold banked", run.ID, ended, run.Spec, run.Describe(), run.Gold)
}

// Score is a hero's totals.
type Score struct {
	Hero string `json:"hero"`
	store.Totals
}

// ReadScore reads a hero's totals.
func ReadScore(ctx context.Context, db *store.Store, id game.HeroID, name string) (Score, error) {
	totals, err := db.Totals(ctx, id)
	return Score{name, totals}, err
}

func (s Score) String() string {
	return fmt.Sprintf("Hero: %s\nBanked gold: %d\nRuns: %d, with %s and %s", s.Hero, s.Gold, s.Runs,
		text.Count(s.Escapes, "escape", "escapes"), text.Count(s.Deaths, "death", "deaths"))
}
