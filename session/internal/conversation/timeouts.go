package conversation

import (
	"context"
	"sync/atomic"
	"time"

	"catacomb/internal/wire"
)

// StallTimeout is how long one write may wait for a client that has stopped reading.
const StallTimeout = 30 * time.Second

// A watchdog notices a write that stalls. Its timer is left running between writes, because setting and stopping a
// timer for every write is expensive with thousands of players.
type watchdog struct {
	timer   *time.Timer
	started time.Time
	// deadline is the current write's, as a duration since started. It is zero between writes.
	deadline atomic.Int64
	armed    atomic.Bool
}

func (w *watchdog) start(onStall func()) {
	w.started = time.Now()
	w.timer = time.AfterFunc(StallTimeout, func() {
		w.armed.Store(false)
		deadline := time.Duration(w.deadline.Load())
		if deadline == 0 {
			return
		}
		if left := deadline - time.Since(w.started); left > 0 {
			w.arm(left)
			return
		}
		onStall()
	})
	w.timer.Stop()
}

func (w *watchdog) arm(after time.Duration) {
	if !w.armed.Swap(true) {
		w.timer.Reset(after)
	}
}

func (w *watchdog) beginWrite() {
	w.deadline.Store(int64(time.Since(w.started) + StallTimeout))
	w.arm(StallTimeout)
}

func (w *watchdog) endWrite() { w.deadline.Store(0) }

// An idleTimer drops a player who sends no line for too long.
type idleTimer struct {
	// timer is nil when there is no limit.
	timer *time.Timer
	limit time.Duration
}

func (t *idleTimer) set(limit time.Duration, drop context.CancelCauseFunc, farewell wire.Farewell) {
	if t.timer != nil {
		t.timer.Stop()
	}
	t.timer = nil
	t.limit = limit
	if limit > 0 {
		t.timer = time.AfterFunc(limit, func() { drop(farewell) })
	}
}

func (t *idleTimer) restart() {
	if t.timer != nil {
		t.timer.Reset(t.limit)
	}
}
