package password

import (
	"context"
	"maps"
	"sync"
	"time"
)

// Failures delay later attempts, and never refuse them, so nobody can lock a
// hero's owner out. Those from elsewhere cost the owner maxHeroDelay at most.
const (
	freeFailures    = 2
	firstDelay      = 500 * time.Millisecond
	maxAddressDelay = 8 * time.Second
	maxHeroDelay    = 2 * time.Second
	memory          = 15 * time.Minute
	maxRemembered   = 10_000
)

type failures struct {
	mu     sync.Mutex
	recent map[suspect]streak
}

// A suspect is an address or a hero.
type suspect struct{ address, hero string }

type streak struct {
	count int
	last  time.Time
}

// Check reports whether a password is a hero's, after the delay that earlier
// failures from that address, or on that hero, have earned.
func (g *Guard) Check(ctx context.Context, address, hero, hash, password string) (bool, error) {
	byAddress := suspect{address: address}
	byHero := suspect{hero: hero}
	select {
	case <-time.After(max(g.failures.delay(byAddress, maxAddressDelay), g.failures.delay(byHero, maxHeroDelay))):
	case <-ctx.Done():
		return false, context.Cause(ctx)
	}
	right, err := g.matches(ctx, hash, password)
	if err == nil && !right {
		g.failures.add(byAddress)
		g.failures.add(byHero)
	}
	return right, err
}

func (f *failures) delay(who suspect, most time.Duration) time.Duration {
	f.mu.Lock()
	defer f.mu.Unlock()
	s := f.recent[who]
	if s.count <= freeFailures || time.Since(s.last) > memory {
		return 0
	}
	return min(most, firstDelay<<min(s.count-freeFailures-1, 8))
}

func (f *failures) add(who suspect) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.recent) >= maxRemembered {
		maps.DeleteFunc(f.recent, func(_ suspect, s streak) bool { return s.count <= freeFailures || time.Since(s.last) > memory })
	}
	if f.recent == nil || len(f.recent) >= maxRemembered {
		f.recent = make(map[suspect]streak)
	}
	s := f.recent[who]
	if time.Since(s.last) > memory {
		s.count = 0
	}
	f.recent[who] = streak{s.count + 1, time.Now()}
}
