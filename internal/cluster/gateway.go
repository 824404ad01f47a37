package cluster

import (
	"context"
	"errors"
	"sync"
	"time"

	"catacomb/internal/wire"
)

// A Gateway is the world as one machine's sessions see it. It keeps each hero
// attached to whichever node has their zone, and moves them when that node goes.
type Gateway struct {
	network *Network
	reload  func(world string) error
	ctx     context.Context // ends when the gateway has stopped
	stop    context.CancelFunc
	busy    sync.WaitGroup // routes that are steering or closing

	// mu also makes the gateway the only one that posts to a link.
	mu       sync.Mutex
	member   *member
	routes   map[int64]*route
	calls    map[int64]*call
	orderly  map[wire.NodeID]bool // worlds that said they were handing over
	settled  time.Time            // by when the zones of the last world to go will have been adopted
	trouble  string               // why nothing can be asked
	troubled time.Time
	told     bool // of the trouble
}

const (
	adoptionTime = 1500 * time.Millisecond
	// tellTroubleAfter keeps quiet about a gap as short as a node's restart.
	tellTroubleAfter = 500 * time.Millisecond
)

// NewGateway joins the cluster. Reload reads this machine's files again.
func (n *Network) NewGateway(ctx context.Context, reload func(world string) error) (*Gateway, error) {
	g := &Gateway{
		network: n, reload: reload,
		routes: make(map[int64]*route), calls: make(map[int64]*call), orderly: make(map[wire.NodeID]bool),
	}
	g.ctx, g.stop = context.WithCancel(context.Background())
	return g, g.begin(ctx)
}

func (g *Gateway) begin(ctx context.Context) error {
	m := g.network.newMember(gatewayRole)
	m.receive, m.lost, m.surveyed = g.receive, g.lose, func(err error) { g.assess(m, err) }
	if err := m.join(ctx); err != nil {
		return err
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.member = m
	return nil
}

func (g *Gateway) current() *member {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.member
}

// Run keeps the gateway in the cluster until ctx ends, by when its sessions must have.
func (g *Gateway) Run(ctx context.Context) {
	defer g.stop()
	go g.network.sweep(g.ctx)
	for {
		m := g.current()
		err := m.run(ctx)
		if err == nil {
			defer time.AfterFunc(2*callTimeout, g.stop).Stop()
			g.busy.Wait()
			m.drain()
			m.leave()
			return
		}
		g.network.config.Log.Error("this gateway starts again", "cause", err)
		m.leave()
		g.lose(everyNode)
		for g.begin(ctx) != nil {
			g.assess(m, err)
			if !sleep(ctx, renewEvery) {
				return
			}
		}
	}
}

// assess tells the players when the world goes out of reach, and when it is back.
func (g *Gateway) assess(m *member, err error) {
	trouble := ""
	if err != nil {
		trouble = "NATS cannot be reached"
	} else if len(m.peers(worldRole)) == 0 {
		trouble = "no world node is running"
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if trouble != g.trouble {
		g.network.config.Log.Warn("the gateway's view of the cluster has changed", "trouble", trouble, "error", err)
	}
	if g.trouble == "" {
		g.troubled = time.Now()
	}
	g.trouble = trouble
	if tell := trouble != "" && time.Since(g.troubled) >= tellTroubleAfter; tell != g.told {
		g.told = tell
		for _, r := range g.routes {
			r.tellPaused(tell)
		}
	}
}

// Send implements wire.World.
func (g *Gateway) Send(_ context.Context, link *wire.Link, request wire.Request) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	r := g.routes[link.ID]
	if r == nil && request.Op == wire.Attach {
		r = &route{link: link}
		g.routes[link.ID] = r
		r.tellPaused(g.told)
	}
	switch {
	case r == nil:
		return errors.New("no hero is attached to this link")
	case request.Op == wire.Detach:
		g.closeRoute(r, request)
		return nil
	case request.Hero != nil:
		r.hero = *request.Hero
	}
	r.pending = &request
	if r.steering || r.node == 0 || request.Op == wire.Enter || request.Op == wire.Return {
		g.startSteering(r)
	} else {
		g.forward(r, r.node, request)
	}
	return nil
}

func (g *Gateway) forward(r *route, node wire.NodeID, request wire.Request) {
	g.member.pipeTo(node).push(item{Link: r.link.ID, Hero: r.link.Hero, Request: &request})
}

func (g *Gateway) receive(from wire.NodeID, f *frame) {
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, it := range f.Items {
		switch r := g.routes[it.Link]; {
		case it.Answer != nil:
			g.calls[it.Call].hear(from, it.Answer)
		case it.HandOver:
			g.orderly[from] = true
		case it.Reload:
			go func() {
				if err := g.reload(it.World); err != nil {
					g.network.config.Log.Error("reload failed", "error", err)
				}
			}()
		case r == nil:
		case it.Delivery != nil:
			r.deliver(from, *it.Delivery)
		case it.Drop != "":
			r.link.Drop(it.Drop)
		}
	}
}

// everyNode stands for all, when it is the gateway that has been given up for dead.
const everyNode wire.NodeID = -1

// lose finds a new node for the heroes of one that has gone.
func (g *Gateway) lose(node wire.NodeID) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.settled = time.Now().Add(adoptionTime)
	for _, c := range g.calls {
		c.lose(node)
	}
	for _, r := range g.routes {
		if r.node != 0 && (r.node == node || node == everyNode) {
			r.node, r.shaken = 0, r.shaken || r.attached && !g.orderly[node]
			if r.intercept != nil {
				close(r.intercept)
				r.intercept = nil
			}
			g.startSteering(r)
		}
	}
	delete(g.orderly, node)
}
