// Package quota counts how often each address does something.
package quota

import (
	"sync"
	"time"
)

// maxCounted bounds the memory that one hour's addresses can take.
const maxCounted = 100_000

// An Hourly allows each address a number of acts an hour. A nil one allows all.
type Hourly struct {
	limit int

	mu    sync.Mutex
	began time.Time
	used  map[string]int
}

// NewHourly returns a quota, or nil if the limit is 0.
func NewHourly(limit int) *Hourly {
	if limit == 0 {
		return nil
	}
	return &Hourly{limit: limit}
}

// Allow counts one act, and reports whether it is within the limit.
func (q *Hourly) Allow(address string) bool {
	if q == nil {
		return true
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if time.Since(q.began) >= time.Hour || len(q.used) >= maxCounted {
		q.began = time.Now()
		q.used = make(map[string]int)
	}
	q.used[address]++
	return q.used[address] <= q.limit
}
