package session

import (
	"sync/atomic"
	"time"
)

// stallTimeout is how long one write may wait on a client that has stopped reading.
const stallTimeout = 30 * time.Second

// A watchdog barks at a write that stalls. Its timer is left running between
// writes, since setting and clearing one for each is dear among thousands.
type watchdog struct {
	timer *time.Timer
	epoch time.Time
	due   atomic.Int64 // since the epoch; 0 between writes
	armed atomic.Bool
}

func (w *watchdog) start(bark func()) {
	w.epoch = time.Now()
	w.timer = time.AfterFunc(stallTimeout, func() {
		w.armed.Store(false)
		due := time.Duration(w.due.Load())
		switch left := due - time.Since(w.epoch); {
		case due == 0:
		case left > 0:
			w.arm(left)
		default:
			bark()
		}
	})
	w.timer.Stop()
}

func (w *watchdog) arm(after time.Duration) {
	if !w.armed.Swap(true) {
		w.timer.Reset(after)
	}
}

func (w *watchdog) begin() {
	w.due.Store(int64(time.Since(w.epoch) + stallTimeout))
	w.arm(stallTimeout)
}

func (w *watchdog) end() { w.due.Store(0) }
