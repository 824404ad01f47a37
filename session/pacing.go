package session

import (
	"context"
	"time"

	"golang.org/x/time/rate"

	"catacomb/internal/wire"
)

const (
	lineBurst = 200
	// A backlog of lines is worked through in short spells, with longer rests between.
	// Go looks for other players' input only when a processor is free.
	backlogLines                    = 5
	workSpell, restFactor, mostRest = 500 * time.Microsecond, 8, 20 * time.Millisecond
	// farewellGrace is how long a client has to take its last words.
	farewellGrace = 2 * time.Second
)

// A pacer keeps one connection's lines from costing more than their share.
type pacer struct {
	lines          *rate.Limiter // nil for no limit
	restsInBacklog bool
	spellBegan     time.Time // zero while there is no backlog
}

func newPacer(h *Host) pacer {
	if h.Rate == 0 {
		return pacer{}
	}
	return pacer{lines: rate.NewLimiter(rate.Limit(h.Rate), lineBurst), restsInBacklog: h.Stints}
}

// delay returns how long the next of so many waiting lines must be held.
func (p *pacer) delay(waiting int) time.Duration {
	if p.lines == nil {
		return 0
	}
	now := time.Now()
	rest := time.Duration(0)
	switch worked := now.Sub(p.spellBegan); {
	case !p.restsInBacklog || waiting < backlogLines:
		p.spellBegan = time.Time{}
	case p.spellBegan.IsZero():
		p.spellBegan = now
	case worked >= workSpell:
		rest = min(restFactor*worked, mostRest)
	}
	return max(p.lines.ReserveN(now, 1).DelayFrom(now), rest)
}

func (p *pacer) rested() { p.spellBegan = time.Now() }

// An idleTimer drops a player who sends no line.
type idleTimer struct {
	timer *time.Timer // nil if it never does
	limit time.Duration
}

// set takes a limit of 0 for none.
func (t *idleTimer) set(limit time.Duration, drop context.CancelCauseFunc, why wire.Farewell) {
	if t.timer != nil {
		t.timer.Stop()
	}
	t.timer = nil
	t.limit = limit
	if limit > 0 {
		t.timer = time.AfterFunc(limit, func() { drop(why) })
	}
}

func (t *idleTimer) noteActivity() {
	if t.timer != nil {
		t.timer.Reset(t.limit)
	}
}
