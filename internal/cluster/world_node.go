package cluster

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"catacomb/internal/store"
	"catacomb/internal/wire"
	"catacomb/world"
)

// returnGrace is how long the heroes of an adopted zone have to reach it through their gateways.
const returnGrace = 15 * time.Second

// A WorldNode puts a world actor on the network. If its lease is lost, that world is
// given up, and a new one starts with no zones.
type WorldNode struct {
	network *Network
	config  world.Config
	reload  func(world string) error
	current atomic.Pointer[leasedWorld]
}

// A leasedWorld is one world under one lease.
type leasedWorld struct {
	*member
	*WorldNode
	world *world.World
	ready chan struct{}   // closed once the world runs
	ctx   context.Context // ends when it has stopped

	outgoing map[wire.NodeID][]item // belongs to the actor

	linksMu sync.Mutex
	links   map[int64]remoteLink

	cutOff  bool                      // belongs to member.run, as does orphans
	orphans map[wire.NodeID]time.Time // dead nodes that still own zones, and since when
}

type remoteLink struct {
	*wire.Link
	gateway wire.NodeID
	hold    bool // its guest can come back with a ticket
}

// NewWorldNode joins the cluster as a world node. Reload reads this machine's worlds again.
func (n *Network) NewWorldNode(ctx context.Context, config world.Config, reload func(world string) error) (*WorldNode, error) {
	h := &WorldNode{network: n, config: config, reload: reload}
	return h, h.begin(ctx)
}

func (h *WorldNode) begin(ctx context.Context) error {
	t := &leasedWorld{
		member: h.network.newMember(worldRole), WorldNode: h, ready: make(chan struct{}),
		outgoing: make(map[wire.NodeID][]item), links: make(map[int64]remoteLink),
	}
	t.receive = t.serve
	t.lost = t.detachAll
	t.surveyed = t.tend
	config := h.config
	config.Node = t.id
	config.Grace = returnGrace
	config.MaxUnsaved = 0
	config.Flushed = t.flush
	t.world = world.New(config)
	// The lease comes first: a node in the database with no lease is taken for dead.
	err := t.join(ctx)
	if err == nil {
		err = t.world.Recover(ctx, nil)
		if err != nil {
			t.leave()
		}
	}
	if err != nil {
		t.ctx = ended()
		close(t.ready)
		return err
	}
	h.current.Store(t)
	return nil
}

func ended() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

// Ask puts a query to this node's world alone.
func (h *WorldNode) Ask(ctx context.Context, query wire.Query) (wire.Answer, error) {
	return h.current.Load().world.Ask(ctx, query)
}

// Run serves until ctx ends, and then hands the zones over.
func (h *WorldNode) Run(ctx context.Context) error {
	log := h.network.config.Log
	for {
		err := h.current.Load().run(ctx)
		if ctx.Err() != nil {
			return err
		}
		log.Error("this world node has lost its zones, and starts again", "cause", err)
		for err = h.begin(ctx); err != nil; err = h.begin(ctx) {
			log.Warn("cannot rejoin yet", "error", err)
			if !sleep(ctx, renewEvery) {
				return nil
			}
		}
	}
}

func (t *leasedWorld) run(ctx context.Context) error {
	playing, stopWorld := context.WithCancel(ctx)
	defer stopWorld()
	var stopped context.CancelFunc
	t.ctx, stopped = context.WithCancel(context.Background())
	close(t.ready)

	// The lease is kept until the last save is done, or the zones could be taken without it.
	revoked := make(chan error, 1)
	go func() {
		revoked <- t.member.run(t.ctx)
		stopWorld()
	}()
	err := t.world.Run(playing)
	if err == nil {
		for _, gateway := range t.peers(gatewayRole) {
			t.pipeTo(gateway.ID).push(item{HandOver: true})
		}
		t.drain()
	}
	stopped()
	err = errors.Join(err, <-revoked)
	t.leave()
	return err
}

// serve passes a gateway's requests to the world, in order.
func (t *leasedWorld) serve(gateway wire.NodeID, f *frame) {
	<-t.ready
	if t.ctx.Err() != nil {
		return
	}
	for _, it := range f.Items {
		switch {
		case it.Request != nil:
			_ = t.world.Send(t.ctx, t.linkFor(gateway, it), *it.Request) // unanswered, it goes to the next world
		case it.Query != nil && it.Query.Op == wire.Reload:
			go t.answer(gateway, it) // reading files must hold nobody up
		case it.Query != nil:
			t.answer(gateway, it)
		}
	}
}

func (t *leasedWorld) answer(gateway wire.NodeID, it item) {
	var problems error
	if it.Query.Op == wire.Reload {
		problems = t.reload(it.Query.World)
	}
	answer, err := t.world.Ask(t.ctx, *it.Query)
	if err != nil {
		return
	}
	if problems != nil {
		answer.Refusal = problems.Error()
	}
	if it.Reload {
		for _, other := range t.peers(gatewayRole) {
			t.pipeTo(other.ID).push(item{Reload: other.ID != gateway, World: it.Query.World})
		}
	}
	t.pipeTo(gateway).push(item{Call: it.Call, Answer: &answer})
}

func (t *leasedWorld) linkFor(gateway wire.NodeID, it item) *wire.Link {
	t.linksMu.Lock()
	defer t.linksMu.Unlock()
	link, known := t.links[it.Link]
	if !known || link.gateway != gateway {
		id := it.Link
		unacknowledged := new(backlog)
		link = remoteLink{gateway: gateway, hold: it.Request.Hero != nil && it.Request.Hero.Transport == "web", Link: &wire.Link{
			ID: wire.NewID(), Hero: it.Hero,
			Forward: func(d wire.Delivery) {
				if next, isToBeSent := unacknowledged.admit(id, d); isToBeSent {
					t.outgoing[gateway] = append(t.outgoing[gateway], next)
				}
			},
			Drop: func(cause error) {
				t.outgoing[gateway] = append(t.outgoing[gateway], item{Link: id, Drop: wire.Farewell(cause.Error())})
			},
		}}
		t.links[id] = link
	}
	if it.Request.Op == wire.Detach {
		delete(t.links, it.Link)
	}
	return link.Link
}

// flush runs on the actor, after each of its own, and never waits.
func (t *leasedWorld) flush() {
	for gateway, items := range t.outgoing {
		t.pipeTo(gateway).push(items...)
	}
	clear(t.outgoing)
}

func (t *leasedWorld) detachAll(gateway wire.NodeID) {
	var gone []remoteLink
	t.linksMu.Lock()
	for id, link := range t.links {
		if link.gateway == gateway {
			gone = append(gone, link)
			delete(t.links, id)
		}
	}
	t.linksMu.Unlock()
	for _, link := range gone {
		_ = t.world.Send(t.ctx, link.Link, wire.Request{Op: wire.Detach, Hold: link.hold}) // fails only once the world has stopped
	}
}

// tend follows each look at the leases: it holds the world's clock while NATS
// is away, and takes up the zones of the dead.
func (t *leasedWorld) tend(unreachable error) {
	ctx, cancel := context.WithTimeout(t.ctx, renewEvery/2)
	defer cancel()
	query := wire.Query{Op: wire.Tend, CutOff: unreachable != nil}
	if query.CutOff != t.cutOff {
		t.cutOff = query.CutOff
		t.network.config.Log.Warn("the world's link to NATS has changed", "paused", t.cutOff, "error", unreachable)
	}
	if !t.cutOff {
		query.Adopt = t.findOrphans(ctx, t.config.Store)
	}
	if answer, err := t.world.Ask(ctx, query); err == nil {
		t.load.Store(int64(answer.Load))
	}
}

// findOrphans returns the dead nodes whose zones should come here: at once if
// this is the least loaded node, and otherwise if nobody else takes them.
func (t *leasedWorld) findOrphans(ctx context.Context, db *store.Store) (adopt []wire.NodeID) {
	owners, err := db.Nodes(ctx)
	living := t.peers(worldRole)
	owners = slices.DeleteFunc(owners, func(id wire.NodeID) bool {
		return slices.ContainsFunc(living, func(l lease) bool { return l.ID == id })
	})
	if err != nil || len(owners) == 0 {
		t.orphans = nil
		return nil
	}
	// One may have joined since the leases were read, so they are read again.
	leases, err := t.leases(ctx, owners)
	if err != nil {
		return nil
	}
	idlest := slices.MinFunc(living, func(a, b lease) int { return cmp.Or(cmp.Compare(a.Load, b.Load), cmp.Compare(a.ID, b.ID)) })
	orphans := make(map[wire.NodeID]time.Time)
	for _, id := range owners {
		if _, lives := leases[id]; lives {
			continue
		}
		orphans[id] = cmp.Or(t.orphans[id], time.Now())
		if idlest.ID == t.id || time.Since(orphans[id]) > renewEvery/2 {
			adopt = append(adopt, id)
		}
	}
	t.orphans = orphans
	return adopt
}
