package quota

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestEachAddressHasItsOwnQuotaEachHour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := NewHourly(2)
		for range 2 {
			got := [...]bool{q.Allow("a"), q.Allow("a"), q.Allow("a"), q.Allow("b")}
			if want := [...]bool{true, true, false, true}; got != want {
				t.Fatalf("got %v, want %v", got, want)
			}
			time.Sleep(time.Hour)
		}
	})
}

func TestALimitOfZeroIsNone(t *testing.T) {
	if !NewHourly(0).Allow("a") {
		t.Error("refused")
	}
}
