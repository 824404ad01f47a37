package quota

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A Paced allows each address a burst of acts, and then one at intervals. Unlike
// a session's limits, it is not renewed by connecting again. A nil one allows all.
type Paced struct {
	burst int
	every time.Duration

	mu      sync.Mutex
	swept   time.Time
	buckets map[string]*rate.Limiter
}

// NewPaced returns a quota that no address has used.
func NewPaced(burst int, every time.Duration) *Paced {
	return &Paced{burst: burst, every: every, buckets: make(map[string]*rate.Limiter)}
}

// Allow counts one act, and reports whether it is within the limit.
func (q *Paced) Allow(address string) bool {
	if q == nil {
		return true
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if time.Since(q.swept) >= time.Duration(q.burst)*q.every {
		q.swept = time.Now()
		maps.DeleteFunc(q.buckets, func(_ string, b *rate.Limiter) bool { return b.Tokens() >= float64(q.burst) })
	}
	if q.buckets[address] == nil {
		q.buckets[address] = rate.NewLimiter(rate.Every(q.every), q.burst)
	}
	return q.buckets[address].Allow()
}
