package conversation

import (
	"time"

	"golang.org/x/time/rate"
)

// LineBurst is how many lines may run at once before the rate limit applies.
const LineBurst = 200

// A backlog of lines is worked through in short spells, with longer rests between them.
// The rests are needed because Go looks for other players' input only when a processor is free.
const (
	backlogLines = 5
	workSpell    = 500 * time.Microsecond
	restFactor   = 8
	maxRest      = 20 * time.Millisecond
)

// A pacer keeps one connection's lines from costing more than their share of the server.
type pacer struct {
	// limiter is nil when there is no limit.
	limiter       *rate.Limiter
	restInBacklog bool
	// workingSince is zero while there is no backlog.
	workingSince time.Time
}

func newPacer(config Config) pacer {
	if config.Rate == 0 {
		return pacer{}
	}
	return pacer{limiter: rate.NewLimiter(rate.Limit(config.Rate), LineBurst), restInBacklog: config.RestInBacklog}
}

// delay returns how long the next line must be held, given how many lines are waiting.
func (p *pacer) delay(waiting int) time.Duration {
	if p.limiter == nil {
		return 0
	}
	now := time.Now()
	worked := now.Sub(p.workingSince)
	var rest time.Duration
	switch {
	case !p.restInBacklog || waiting < backlogLines:
		p.workingSince = time.Time{}
	case p.workingSince.IsZero():
		p.workingSince = now
	case worked >= workSpell:
		rest = min(restFactor*worked, maxRest)
	}
	return max(p.limiter.ReserveN(now, 1).DelayFrom(now), rest)
}

func (p *pacer) resumeWork() { p.workingSince = time.Now() }
