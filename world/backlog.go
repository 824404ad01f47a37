package world

import (
	"runtime"
	"runtime/metrics"

	"catacomb/internal/game"
)

// backlogPerProcessor is about two milliseconds of sessions' work.
const backlogPerProcessor = 64

// A backlog counts the goroutines that are waiting for a processor. A reply
// would wait behind them all.
type backlog struct {
	most    int
	count   func() int
	waiting int
	asOf    game.Tick
}

func newBacklog() backlog {
	sample := []metrics.Sample{{Name: "/sched/goroutines/runnable:goroutines"}}
	return backlog{most: backlogPerProcessor * runtime.GOMAXPROCS(0), count: func() int {
		metrics.Read(sample)
		return int(sample[0].Value.Uint64())
	}}
}

// strained reports whether the sessions have more to do than the processors can take.
func (b *backlog) strained(now game.Tick, online int) bool {
	if online <= b.most {
		return false
	}
	if b.asOf != now {
		b.asOf, b.waiting = now, b.count()
	}
	return b.waiting > b.most
}
