package quota

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A Paced allows each address a burst of actions, and then one action in each interval. A nil Paced allows everything.
type Paced struct {
	burst    int
	interval time.Duration

	mu        sync.Mutex
	lastSweep time.Time
	buckets   map[string]*rate.Limiter
}

// NewPaced returns a quota in which every address starts with a full burst.
func NewPaced(burst int, interval time.Duration) *Paced {
	return &Paced{burst: burst, interval: interval, buckets: make(map[string]*rate.Limiter)}
}

// Allow counts one action, and reports whether it is within the limit.
func (q *Paced) Allow(address string) bool {
	if q == nil {
		return true
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	// A full bucket is the same as a new one, so full buckets are deleted to save memory.
	if time.Since(q.lastSweep) >= time.Duration(q.burst)*q.interval {
		q.lastSweep = time.Now()
		maps.DeleteFunc(q.buckets, func(_ string, b *rate.Limiter) bool { return b.Tokens() >= float64(q.burst) })
	}
	if q.buckets[address] == nil {
		q.buckets[address] = rate.NewLimiter(rate.Every(q.interval), q.burst)
	}
	return q.buckets[address].Allow()
}
