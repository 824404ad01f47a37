package records

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// A Replay is a finished run, and what its hero saw.
type Replay struct {
	Run    game.Run
	Events []wire.Relayed
}

// A NoReplayError says why a replay cannot be shown.
type NoReplayError string

func (e NoReplayError) Error() string { return string(e) }

// ReadReplay reads the run whose number a player has typed.
func ReadReplay(ctx context.Context, db *store.Store, typed string) (r Replay, err error) {
	id, err := strconv.ParseInt(strings.TrimPrefix(typed, "#"), 10, 64)
	if err != nil {
		return r, NoReplayError("give the number of a run, as history and top list them")
	}
	r.Run, err = db.Run(ctx, id)
	if errors.Is(err, store.ErrNotFound) {
		return r, NoReplayError(fmt.Sprintf("there is no run %d; history and top list their numbers", id))
	}
	if err != nil {
		return r, err
	}
	r.Events, err = db.Replay(ctx, id)
	if err == nil && len(r.Events) == 0 {
		err = NoReplayError(fmt.Sprintf("run %d is too old to replay", id))
	}
	if err != nil {
		return r, err
	}
	rename, err := db.Names().RenamerSince(ctx, r.Run.Began)
	r.Run.Killer = rename(r.Run.Killer)
	for i := range r.Events {
		r.Events[i].Words = rename(r.Events[i].Words)
	}
	return r, err
}

// Title returns the line that is shown before the replay.
func (r Replay) Title() string { return "As " + r.Run.Name + " saw it. " + headline(r.Run) + "." }
