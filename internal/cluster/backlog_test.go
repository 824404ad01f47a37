package cluster

import (
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// A testGateway is the far end of a world node's pipe, across a NATS with the smallest payload limit that a node accepts.
type testGateway struct {
	world      *leasedWorld
	pipe       *pipe
	isAbsent   atomic.Bool
	deliveries map[int64]int
	drops      map[int64][]wire.Farewell
}

const testGatewayID wire.NodeID = 2

func newTestGateway(t *testing.T) *testGateway {
	g := &testGateway{deliveries: make(map[int64]int), drops: make(map[int64][]wire.Farewell)}
	var worldEnd, gatewayEnd *pipe
	towards := func(end **pipe) func([]byte) {
		return func(data []byte) {
			if g.isAbsent.Load() || len(data) > maxPacket+1<<10 {
				return
			}
			packet, _ := parsePacket(data)
			if err := (*end).receive(packet, g.receive); err != nil {
				t.Error(err)
			}
		}
	}
	worldEnd = openPipe(1, towards(&gatewayEnd))
	gatewayEnd = openPipe(testGatewayID, towards(&worldEnd))
	t.Cleanup(worldEnd.close)
	t.Cleanup(gatewayEnd.close)
	g.pipe = worldEnd
	g.world = &leasedWorld{
		member:   &member{pipes: map[wire.NodeID]*pipe{testGatewayID: worldEnd}},
		outgoing: make(map[wire.NodeID][]item), links: make(map[int64]remoteLink),
	}
	return g
}

func (g *testGateway) receive(f *frame) {
	for _, it := range f.Items {
		if it.Delivery != nil {
			g.deliveries[it.Link]++
		} else {
			g.drops[it.Link] = append(g.drops[it.Link], it.Drop)
		}
	}
}

// A bulkyEvent counts for more bytes than it has, because megabytes of real JSON take a minute under the race detector.
type bulkyEvent struct {
	Words string
	Bytes int
}

func init() { event.Register[bulkyEvent](event.Type{Name: "bulky"}) }

func (e bulkyEvent) Text(event.View) string { return "" }

func (e bulkyEvent) Size() int { return e.Bytes }

// post has the world send an event to a connection, and lets a second pass.
func (g *testGateway) post(link int64, e event.Event) {
	message := wire.ForBystander(e)
	g.world.linkFor(testGatewayID, item{Link: link, Request: &wire.Request{}}).Post(wire.Delivery{Messages: []*wire.Message{message}})
	g.world.flush()
	time.Sleep(time.Second)
	synctest.Wait()
}

func TestOutputForAnAbsentGatewayIsBoundedForEachConnection(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const flooded, quiet = 1, 2
		line := game.Listing{Lines: []string{strings.Repeat("x", 100)}}
		g := newTestGateway(t)
		g.isAbsent.Store(true)
		for range 10 {
			g.post(flooded, bulkyEvent{Bytes: wire.MaxWaitingBytes / 4})
			g.post(quiet, line)
		}
		g.isAbsent.Store(false)
		g.post(quiet, line)
		g.post(flooded, line)
		if drops := g.drops[flooded]; g.deliveries[flooded] != 3 || len(drops) != 1 || drops[0] != wire.TooSlow {
			t.Errorf("the flooded connection got %d deliveries and the drops %q, want 3 and one drop", g.deliveries[flooded], drops)
		}
		if g.deliveries[quiet] != 11 || g.drops[quiet] != nil {
			t.Errorf("the quiet connection got %d deliveries and the drops %q, want 11 and none", g.deliveries[quiet], g.drops[quiet])
		}
	})
}

func TestAGatewayThatKeepsUpGetsMessagesLargerThanNATSAllows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const link, posts = 1, 5
		g := newTestGateway(t)
		for range posts {
			g.post(link, bulkyEvent{Words: strings.Repeat("x", maxPacket*3/2), Bytes: wire.MaxWaitingBytes / 2})
		}
		if g.deliveries[link] != posts || g.drops[link] != nil || !g.pipe.idle() {
			t.Errorf("%d of %d deliveries came, with the drops %q; idle is %v", g.deliveries[link], posts, g.drops[link], g.pipe.idle())
		}
	})
}
