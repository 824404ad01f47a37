package cluster

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"catacomb/internal/game/social"
	"catacomb/internal/wire"
)

func TestAPipeRepairsLossAndDuplication(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var mu sync.Mutex
		var got []int64
		var ends [2]*pipe
		dice := rand.New(rand.NewPCG(1, 2))
		// A third of the packets are lost, and a third come twice.
		towards := func(end int) func([]byte) {
			return func(data []byte) {
				mu.Lock()
				defer mu.Unlock()
				packet, _ := parsePacket(data)
				for range dice.IntN(3) {
					if err := ends[end].receive(packet, func(f *frame) {
						for _, it := range f.Items {
							got = append(got, it.Call)
						}
					}); err != nil {
						t.Error(err)
					}
				}
			}
		}
		ends[0], ends[1] = openPipe(1, towards(1)), openPipe(2, towards(0))
		defer ends[0].close()
		defer ends[1].close()

		const items = 300
		for n := range int64(items) {
			it := item{Call: n}
			if n%100 == 50 {
				it.Drop = wire.Farewell(strings.Repeat("x", 3*maxPacket))
			}
			ends[0].push(it)
			synctest.Wait()
		}
		time.Sleep(5 * time.Minute)
		synctest.Wait()
		if len(got) != items || !ends[0].idle() {
			t.Fatalf("%d of %d items arrived; idle is %v", len(got), items, ends[0].idle())
		}
		for i, n := range got {
			if n != int64(i) {
				t.Fatalf("item %d arrived in place %d", n, i)
			}
		}
	})
}

func TestAnEventCrossesOnceForAllItsListeners(t *testing.T) {
	said := wire.ForBystander(social.Said{Talker: "Ann", Words: "hello"})
	var items []item
	for link := range int64(30) {
		items = append(items, item{Link: link + 1, Delivery: &wire.Delivery{Messages: []*wire.Message{said}}})
	}
	data := encodeFrame(items)
	if n := bytes.Count(data, []byte("Ann says: hello")); n != 1 {
		t.Errorf("the event is in the frame %d times", n)
	}
	f, err := decodeFrame(data)
	if err != nil || len(f.Items) != len(items) {
		t.Fatal(f, err)
	}
	for _, it := range f.Items {
		if m := it.Delivery.Messages; len(m) != 1 || m[0] != f.Messages[0] || m[0].Event != said.Event {
			t.Fatalf("link %d got %+v", it.Link, m)
		}
	}
}
