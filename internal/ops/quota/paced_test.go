package quota

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestEachAddressIsPacedAndThenForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := NewPaced(2, time.Second)
		if got := [...]bool{q.Allow("a"), q.Allow("a"), q.Allow("a"), q.Allow("b")}; got != [...]bool{true, true, false, true} {
			t.Errorf("want a burst of two for each address, got %v", got)
		}
		time.Sleep(time.Second)
		if !q.Allow("a") || q.Allow("a") {
			t.Error("want one more after a second")
		}
		time.Sleep(time.Minute)
		if !q.Allow("c") || len(q.buckets) != 1 {
			t.Errorf("want only the latest address remembered, got %v", q.buckets)
		}
	})
}
