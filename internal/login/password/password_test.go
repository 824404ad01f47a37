package password

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// cheapHash is of "right", at a cost that suits tests of many attempts.
func cheapHash(t *testing.T, g *Guard) string {
	hash, err := g.derive(t.Context(), "right", []byte("some salt"), cost{8, 1})
	if err != nil {
		t.Fatal(err)
	}
	return hash
}

func TestAHashIsSaltedArgon2idAndMatchesOnlyItsPassword(t *testing.T) {
	g := NewGuard()
	hash, _ := g.Hash(t.Context(), "caf\u00e9 noir")
	if again, _ := g.Hash(t.Context(), "caf\u00e9 noir"); again == hash || !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Errorf("got %s and %s", hash, again)
	}
	for typed, want := range map[string]bool{"cafe\u0301 noir": true, "cafe noir": false} {
		if got, err := g.matches(t.Context(), hash, typed); got != want || err != nil {
			t.Errorf("%q: got %v, %v", typed, got, err)
		}
	}
}

func TestAMalformedOrRuinousHashIsNotComputed(t *testing.T) {
	for _, hash := range []string{"", "plain", "$argon2id$v=19$m=8,t=0,p=1$c2FsdA$AA", "$argon2id$v=19$m=4000000,t=2,p=1$c2FsdA$AA", "$argon2id$v=19$m=8,t=1,p=1$!$AA"} {
		if right, err := NewGuard().matches(t.Context(), hash, ""); right || !errors.Is(err, ErrMalformed) {
			t.Errorf("%q: got %v, %v", hash, right, err)
		}
	}
}

func TestHashingWaitsForASlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewGuard()
		for range cap(g.slots) {
			g.slots <- struct{}{}
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		if _, err := g.Hash(ctx, "right"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, want a wait until the deadline", err)
		}
	})
}

func TestFailuresEarnABoundedDelayThatLapses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewGuard()
		hash := cheapHash(t, g)
		attempt := func(address, hero, typed string, want time.Duration) {
			t.Helper()
			began := time.Now()
			right, err := g.Check(t.Context(), address, hero, hash, typed)
			if took := time.Since(began); err != nil || right != (typed == "right") || took != want {
				t.Fatalf("got %v, %v after %v, want a delay of %v", right, err, took, want)
			}
		}
		for _, ms := range []int{0, 0, 0, 500, 1000, 2000, 4000, 8000, 8000} {
			attempt("stranger", "Ann", "wrong", time.Duration(ms)*time.Millisecond)
		}
		attempt("stranger", "Bob", "right", maxAddressDelay)
		attempt("home", "Ann", "right", maxHeroDelay)
		attempt("home", "Bob", "right", 0)
		time.Sleep(failureLifetime)
		attempt("stranger", "Ann", "wrong", 0)
		attempt("stranger", "Ann", "wrong", 0)
	})
}

func TestManyOneOffFailuresDoNotClearAStreakOrFillMemory(t *testing.T) {
	var f failureLog
	guesser := failureKey{address: "guesser"}
	for range 10 {
		f.add(guesser)
	}
	for i := range 3 * maxRemembered {
		f.add(failureKey{address: fmt.Sprint(i)})
	}
	if len(f.recent) > maxRemembered || f.delay(guesser, maxAddressDelay) != maxAddressDelay {
		t.Errorf("%d are remembered, and the guesser waits %v", len(f.recent), f.delay(guesser, maxAddressDelay))
	}
}
