package socket

import (
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"
)

func TestThrottleDelaysAStreamAndLosesNothing(t *testing.T) {
	for _, c := range []struct {
		name         string
		isEnabled    bool
		writes, size int
		want         time.Duration
	}{
		{"a paste", true, 1, burstBytes / 2, 0},
		{"a stream", true, 1, burstBytes + 2*bytesPerSecond, 2 * time.Second},
		{"a trickle", true, (burstBytes + bytesPerSecond) / minReadCost, 1, time.Second},
		{"a stream with no limit", false, 1, 2 * bytesPerSecond, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, conn := net.Pipe()
			go func() {
				defer client.Close()
				for range c.writes {
					_, _ = client.Write(make([]byte, c.size)) // A failed write shows in the count of bytes read.
				}
			}()
			began := time.Now()
			n, err := io.Copy(io.Discard, Throttle(conn, c.isEnabled))
			if took := time.Since(began).Round(10 * time.Millisecond); err != nil || int(n) != c.writes*c.size || took != c.want {
				t.Errorf("%s: %d bytes in %s, %v; want %d in %s", c.name, n, took, err, c.writes*c.size, c.want)
			}
		})
	}
}
