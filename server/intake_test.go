package server

import (
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"
)

func TestIntakeDelaysAStreamAndLosesNothing(t *testing.T) {
	for _, c := range []struct {
		name               string
		rate, writes, size int
		want               time.Duration
	}{
		{"a paste", 20, 1, intakeBurst / 2, 0},
		{"a stream", 20, 1, intakeBurst + 2*intakePerSecond, 2 * time.Second},
		{"a trickle", 20, (intakeBurst + intakePerSecond) / leastIntake, 1, time.Second},
		{"a stream with no limit", 0, 1, 2 * intakePerSecond, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, conn := net.Pipe()
			go func() {
				defer client.Close()
				for range c.writes {
					_, _ = client.Write(make([]byte, c.size)) // the count below shows a failure
				}
			}()
			began := time.Now()
			n, err := io.Copy(io.Discard, (&server{config: Config{Rate: c.rate}}).paced(conn))
			if took := time.Since(began).Round(10 * time.Millisecond); err != nil || int(n) != c.writes*c.size || took != c.want {
				t.Errorf("%s: %d bytes in %s, %v; want %d in %s", c.name, n, took, err, c.writes*c.size, c.want)
			}
		})
	}
}
