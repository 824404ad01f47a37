package password

import (
	"context"
	"maps"
	"sync"
	"time"
)

// Failed attempts delay later attempts but never block them, so nobody can lock a player out. Failures from other
// addresses delay the player by maxHeroDelay at most.
const (
	freeFailures    = 2
	firstDelay      = 500 * time.Millisecond
	maxAddressDelay = 8 * time.Second
	maxHeroDelay    = 2 * time.Second
	failureLifetime = 15 * time.Minute
	maxRemembered   = 10_000
)

// A failureLog remembers the recent wrong passwords.
type failureLog struct {
	mu     sync.Mutex
	recent map[failureKey]streak
}

// A failureKey names either an address or a hero. Its other field is empty.
type failureKey struct{ address, hero string }

// A streak counts failures that came less than failureLifetime apart.
type streak struct {
	count int
	last  time.Time
}

func (s streak) earnsDelay() bool {
	return s.count > freeFailures && time.Since(s.last) <= failureLifetime
}

// Check reports whether a password matches a hero's hash. If there have been recent failures from the address or for
// the hero, it waits first.
func (g *Guard) Check(ctx context.Context, address, hero, hash, password string) (bool, error) {
	byAddress := failureKey{address: address}
	byHero := failureKey{hero: hero}
	delay := max(g.failures.delay(byAddress, maxAddressDelay), g.failures.delay(byHero, maxHeroDelay))
	select {
	case <-time.After(delay):
	case <-ctx.Done():
		return false, context.Cause(ctx)
	}
	isCorrect, err := g.matches(ctx, hash, password)
	if err == nil && !isCorrect {
		g.failures.add(byAddress)
		g.failures.add(byHero)
	}
	return isCorrect, err
}

// delay returns the wait before the next attempt. The wait doubles with each failure, up to limit.
func (f *failureLog) delay(key failureKey, limit time.Duration) time.Duration {
	f.mu.Lock()
	defer f.mu.Unlock()
	s := f.recent[key]
	if !s.earnsDelay() {
		return 0
	}
	return min(limit, firstDelay<<min(s.count-freeFailures-1, 8))
}

func (f *failureLog) add(key failureKey) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.recent) >= maxRemembered {
		maps.DeleteFunc(f.recent, func(_ failureKey, s streak) bool {
			return !s.earnsDelay()
		})
	}
	if f.recent == nil || len(f.recent) >= maxRemembered {
		f.recent = make(map[failureKey]streak)
	}
	s := f.recent[key]
	if time.Since(s.last) > failureLifetime {
		s.count = 0
	}
	f.recent[key] = streak{count: s.count + 1, last: time.Now()}
}
