package telnet

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"testing"

	"catacomb/internal/text"
)

const room = "The Drowned Nave\n" +
	"Black water laps at the pews, and something has scratched a tally into the nearest pillar.\n" +
	"You smell damp stone. Ann and a skeleton are here.\nExits: north, east, down.\n"

// compressed returns a Session whose stream is open and whose buffer is empty.
func compressed() *Session {
	s := New()
	s.Feed([]byte(wire("fffd56")), func(text.Input) {})
	_ = s.Flush(io.Discard)
	return s
}

func TestAVisitIsOneStream(t *testing.T) {
	eachReadSize(t, "login, talk, GMCP and quit", func(t *testing.T, p *peer) {
		// Without the marker, an inflater on a live socket may sit on the prompt.
		prompt := func(want string) {
			t.Helper()
			p.MarkPrompt()
			p.expect(want + wire("fff9"))
			if !bytes.HasSuffix(p.received.Bytes(), []byte(syncMarker)) {
				t.Errorf("no sync marker after %q", want)
			}
		}
		p.Write("Welcome\n")
		p.send(wire("fffd56 fffdc9"))
		p.HideInput(true)
		p.Write("Password: ")
		prompt("Welcome\r\n" + startMarker + wire("fffb01") + "Password: ")

		speech := strings.Repeat("Ann says hello. ", 50)
		p.Write(speech)
		p.SendGMCP("Char.Vitals", []byte(`{"hp":9}`))
		prompt(speech + gmcp(`Char.Vitals {"hp":9}`))

		p.Write("Farewell")
		plain := p.hangUp()
		if !strings.HasSuffix(plain, "Farewell") || strings.Count(plain, startMarker) != 1 {
			t.Errorf("server sent %q", plain)
		}
		if p.received.Len() > len(plain)/2 {
			t.Errorf("%d bytes took %d", len(plain), p.received.Len())
		}
		if p.hangUp() != plain {
			t.Error("closing twice sent more")
		}
	})
}

func TestCompressionStopsAndRestarts(t *testing.T) {
	eachReadSize(t, "within one batch", func(_ *testing.T, p *peer) {
		p.send(wire("fffd56 fffd56"))
		p.Write("one")
		p.send(wire("fffe56 fffe56"))
		p.Write("two")
		p.send(wire("fffd56"))
		p.Write("three")
		p.expect(startMarker + "one" + wire("fffc56") + "two" + wire("fffb56") + startMarker + "three")
		p.hangUp()
	})
}

// Sessions share deflaters, so this is where one's words could reach another.
func TestConcurrentStreamsStayApart(t *testing.T) {
	var sessions sync.WaitGroup
	for seed := range uint64(4 * maxDeflaters) {
		sessions.Go(func() {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, 0))
				p := newPeer(t, 1)
				p.send(wire("fffd56"))
				p.expect(startMarker)
				for _, size := range []int{0, 1, minDeflated - 1, minDeflated, 5000, 5000, 1 << 17, 9} {
					batch := make([]byte, size)
					for i := range batch {
						batch[i] = ' ' + byte(random.Uint64N(1+6*seed))
					}
					p.Write(string(batch))
					p.expect(string(batch))
				}
				p.hangUp()
			})
		})
	}
	sessions.Wait()
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestCompressedFlushWritesOnceHoldingNoDeflater(t *testing.T) {
	writes := 0
	w := writerFunc(func(p []byte) (int, error) {
		writes++
		if len(deflaters) != cap(deflaters) {
			t.Error("a stalled write would keep a deflater")
		}
		return len(p), nil
	})
	s := compressed()
	s.Write(strings.Repeat(room, 1000))
	for range 2 {
		if err := s.Flush(w); err != nil || writes != 1 {
			t.Errorf("error %v, %d writes", err, writes)
		}
	}
}

func TestIdleCompressionIsNearlyFree(t *testing.T) {
	heapEach := func(open func() *Session) int64 {
		var before, after runtime.MemStats
		sessions := make([]*Session, 1000)
		runtime.GC()
		runtime.ReadMemStats(&before)
		for i := range sessions {
			sessions[i] = open()
			sessions[i].Write(strings.Repeat(room, 4))
			_ = sessions[i].Flush(io.Discard)
		}
		runtime.GC()
		runtime.ReadMemStats(&after)
		runtime.KeepAlive(sessions)
		return (int64(after.HeapAlloc) - int64(before.HeapAlloc)) / int64(len(sessions))
	}
	// The first call only fills the pool.
	heapEach(compressed)
	with, without := heapEach(compressed), heapEach(New)
	t.Logf("an idle session holds %d bytes with compression, %d without", with, without)
	if with-without > 100 {
		t.Fail()
	}
}

func BenchmarkFlush(b *testing.B) {
	move := room + `Char.Vitals {"hp":9,"maxhp":20,"gold":31}` +
		`Room.Info {"num":12,"name":"The Drowned Nave","area":"The Drowned Abbey","exits":{"n":13,"e":14,"d":40}}`
	var board strings.Builder
	for i := range 80 {
		fmt.Fprintf(&board, "%3d  Hero%-10d %6d gold  The Drowned Abbey\n", i, i*7919%1000, i*i*31)
	}
	for _, batch := range []struct{ name, text string }{
		{"chat", "Ann says, \"Mind the skeleton.\"\n"}, {"move", move}, {"board", board.String()},
	} {
		for _, mode := range []struct {
			name string
			open func() *Session
		}{{"plain", New}, {"mccp2", compressed}} {
			b.Run(batch.name+"/"+mode.name, func(b *testing.B) {
				s := mode.open()
				var sent bytes.Buffer
				b.ReportAllocs()
				for b.Loop() {
					sent.Reset()
					s.Write(batch.text)
					_ = s.Flush(&sent)
				}
				b.ReportMetric(float64(sent.Len()), "wire-B/op")
			})
		}
	}
}
