// Package quota limits how often each address may do something. Unlike the limits of a session, a quota is not reset by
// connecting again. The server creates the quotas, and sessions use them.
package quota

import (
	"sync"
	"time"
)

// maxAddresses limits the memory that an Hourly can use. The counts start again when there are this many.
const maxAddresses = 100_000

// An Hourly allows each address a number of actions in each hour. A nil Hourly allows everything.
type Hourly struct {
	limit int

	mu        sync.Mutex
	hourStart time.Time
	used      map[string]int
}

// NewHourly returns a quota, or nil if the limit is 0.
func NewHourly(limit int) *Hourly {
	if limit == 0 {
		return nil
	}
	return &Hourly{limit: limit}
}

// Allow counts one action, and reports whether it is within the limit.
func (q *Hourly) Allow(address string) bool {
	if q == nil {
		return true
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if time.Since(q.hourStart) >= time.Hour || len(q.used) >= maxAddresses {
		q.hourStart = time.Now()
		q.used = make(map[string]int)
	}
	q.used[address]++
	return q.used[address] <= q.limit
}
