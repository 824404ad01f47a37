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

// A WorldNode puts a world actor on the network. If it loses its lease, it abandons that world and starts a new one
// with no zones.
type WorldNode struct {
	network *Network
	config  world.Config
	reload  func(world string) error
	current atomic.Pointer[leasedWorld]
}

// A leasedWorld is a world actor together with the member that holds its lease. Neither outlives the other.
type leasedWorld struct {
	*member
	*WorldNode
	world *world.World
	// ready is closed once ctx has been set.
	ready chan struct{}
	// ctx ends when the world has stopped.
	ctx context.Context

	// outgoing collects the items for each gateway until the next flush. Only the world's actor uses it.
	outgoing map[wire.NodeID][]item

	linksMu sync.Mutex
	links   map[int64]remoteLink

	// isCutOff is true while NATS cannot be reached. Only the goroutine of member.run uses isCutOff and orphanedSince.
	isCutOff bool
	// orphanedSince says when each dead node was first seen to still own zones.
	orphanedSince map[wire.NodeID]time.Time
}

// A remoteLink is the world's end of a connection that a gateway holds.
type remoteLink struct {
	*wire.Link
	gateway wire.NodeID
	// holdGuest keeps a guest's place if the gateway dies. It is set for a browser, which can return with its ticket.
	holdGuest bool
}

// NewWorldNode joins the cluster as a world node. The node calls reload when a gateway asks it to read its worlds
// again.
func (n *Network) NewWorldNode(ctx context.Context, config world.Config, reload func(world string) error) (*WorldNode, error) {
	node := &WorldNode{network: n, config: config, reload: reload}
	return node, node.startNewWorld(ctx)
}

// startNewWorld creates a world with no zones, and takes a new lease for it.
func (node *WorldNode) startNewWorld(ctx context.Context) error {
	w := &leasedWorld{
		member:    node.network.newMember(worldRole),
		WorldNode: node,
		ready:     make(chan struct{}),
		outgoing:  make(map[wire.NodeID][]item),
		links:     make(map[int64]remoteLink),
	}
	w.onFrame = w.serve
	w.onPeerLost = w.detachAll
	w.onLeaseCheck = w.afterLeaseCheck
	config := node.config
	config.Node = w.id
	config.Grace = returnGrace
	config.MaxUnsaved = 0
	config.Flushed = w.flush
	w.world = world.New(config)
	// The lease is taken first, because a node that is in the database and has no lease is taken for dead.
	err := w.join(ctx)
	if err == nil {
		err = w.world.Recover(ctx, nil)
		if err != nil {
			w.leave()
		}
	}
	if err != nil {
		// A frame may already be waiting in serve, which must be released and must see that the world has stopped.
		w.ctx = canceledContext()
		close(w.ready)
		return err
	}
	node.current.Store(w)
	return nil
}

func canceledContext() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}

// Ask sends a query to this node's world only.
func (node *WorldNode) Ask(ctx context.Context, query wire.Query) (wire.Answer, error) {
	return node.current.Load().world.Ask(ctx, query)
}

// Run serves until ctx ends, and then saves the zones for other nodes to adopt.
func (node *WorldNode) Run(ctx context.Context) error {
	log := node.network.config.Log
	for {
		err := node.current.Load().run(ctx)
		if ctx.Err() != nil {
			return err
		}
		log.Error("this world node has lost its zones, and starts again", "cause", err)
		for {
			err := node.startNewWorld(ctx)
			if err == nil {
				break
			}
			log.Warn("cannot rejoin yet", "error", err)
			if !sleep(ctx, renewEvery) {
				return nil
			}
		}
	}
}

func (w *leasedWorld) run(ctx context.Context) error {
	worldCtx, stopWorld := context.WithCancel(ctx)
	defer stopWorld()
	var markStopped context.CancelFunc
	w.ctx, markStopped = context.WithCancel(context.Background())
	close(w.ready)

	// The lease is kept until the last save is done. Otherwise another node could adopt the zones without that save.
	revoked := make(chan error, 1)
	go func() {
		revoked <- w.member.run(w.ctx)
		stopWorld()
	}()
	err := w.world.Run(worldCtx)
	if err == nil {
		for _, gateway := range w.peers(gatewayRole) {
			w.pipeTo(gateway.ID).push(item{HandOver: true})
		}
		w.drain()
	}
	markStopped()
	err = errors.Join(err, <-revoked)
	w.leave()
	return err
}

// serve passes a gateway's requests to the world, in order.
func (w *leasedWorld) serve(gateway wire.NodeID, f *frame) {
	<-w.ready
	if w.ctx.Err() != nil {
		return
	}
	for _, it := range f.Items {
		switch {
		case it.Request != nil:
			// Send fails only if the world has stopped, and the gateway then sends the request to the next world.
			_ = w.world.Send(w.ctx, w.linkFor(gateway, it), *it.Request)
		case it.Query != nil && (it.Query.Op == wire.Reload || it.Query.Op.WaitsForDisk()):
			// These queries wait for files or the database, which must not delay the requests behind it.
			go w.answer(gateway, it)
		case it.Query != nil:
			w.answer(gateway, it)
		}
	}
}

func (w *leasedWorld) answer(gateway wire.NodeID, it item) {
	var problems error
	if it.Query.Op == wire.Reload {
		problems = w.reload(it.Query.World)
	}
	answer, err := w.world.Ask(w.ctx, *it.Query)
	if err != nil {
		return
	}
	if problems != nil {
		answer.Refusal = problems.Error()
	}
	if it.Reload {
		for _, other := range w.peers(gatewayRole) {
			w.pipeTo(other.ID).push(item{Reload: other.ID != gateway, World: it.Query.World})
		}
	}
	w.pipeTo(gateway).push(item{Call: it.Call, Answer: &answer})
}

// linkFor returns the link of the connection that an item is about, and makes one if the connection is new.
func (w *leasedWorld) linkFor(gateway wire.NodeID, it item) *wire.Link {
	w.linksMu.Lock()
	defer w.linksMu.Unlock()
	link, known := w.links[it.Link]
	if !known || link.gateway != gateway {
		link = w.newRemoteLink(gateway, it)
		w.links[it.Link] = link
	}
	if it.Request.Op == wire.Detach {
		delete(w.links, it.Link)
	}
	return link.Link
}

// newRemoteLink makes the link for a connection, from the first item that its gateway has sent about it.
func (w *leasedWorld) newRemoteLink(gateway wire.NodeID, first item) remoteLink {
	id := first.Link
	unacknowledged := new(backlog)
	link := &wire.Link{
		ID:   wire.NewID(),
		Hero: first.Hero,
		Forward: func(d wire.Delivery) {
			if next, isToBeSent := unacknowledged.admit(id, d); isToBeSent {
				w.outgoing[gateway] = append(w.outgoing[gateway], next)
			}
		},
		Drop: func(cause error) {
			w.outgoing[gateway] = append(w.outgoing[gateway], item{Link: id, Drop: wire.Farewell(cause.Error())})
		},
	}
	hero := first.Request.Hero
	return remoteLink{Link: link, gateway: gateway, holdGuest: hero != nil && hero.Transport == "web"}
}

// flush sends the collected items to the gateways. The world's actor calls it after it has posted its deliveries, so it
// must never block.
func (w *leasedWorld) flush() {
	for gateway, items := range w.outgoing {
		w.pipeTo(gateway).push(items...)
	}
	clear(w.outgoing)
}

// detachAll detaches every hero whose gateway has gone.
func (w *leasedWorld) detachAll(gateway wire.NodeID) {
	var gone []remoteLink
	w.linksMu.Lock()
	for id, link := range w.links {
		if link.gateway == gateway {
			gone = append(gone, link)
			delete(w.links, id)
		}
	}
	w.linksMu.Unlock()
	for _, link := range gone {
		// Send fails only if the world has stopped.
		_ = w.world.Send(w.ctx, link.Link, wire.Request{Op: wire.Detach, HoldPlace: link.holdGuest})
	}
}

// afterLeaseCheck pauses the world's clock while NATS cannot be reached, and adopts the zones of dead nodes. It also
// fetches the load that the next lease will publish.
func (w *leasedWorld) afterLeaseCheck(natsErr error) {
	ctx, cancel := context.WithTimeout(w.ctx, renewEvery/2)
	defer cancel()
	query := wire.Query{Op: wire.Heartbeat, CutOff: natsErr != nil}
	if query.CutOff != w.isCutOff {
		w.isCutOff = query.CutOff
		w.network.config.Log.Warn("the world's link to NATS has changed", "paused", w.isCutOff, "error", natsErr)
	}
	if !w.isCutOff {
		query.AdoptZonesOf = w.nodesToAdopt(ctx, w.config.Store)
	}
	if answer, err := w.world.Ask(ctx, query); err == nil {
		w.load.Store(int64(answer.Load))
	}
}

// nodesToAdopt returns the dead nodes whose zones this node should take. The least loaded node takes them at once. Any
// other node takes them only if they are still there after a short wait.
func (w *leasedWorld) nodesToAdopt(ctx context.Context, db *store.Store) (adopt []wire.NodeID) {
	owners, err := db.Nodes(ctx)
	living := w.peers(worldRole)
	owners = slices.DeleteFunc(owners, func(id wire.NodeID) bool {
		return slices.ContainsFunc(living, func(l lease) bool { return l.ID == id })
	})
	if err != nil || len(owners) == 0 {
		w.orphanedSince = nil
		return nil
	}
	// An owner may have joined since the leases were last read, so they are read again.
	leases, err := w.readLeases(ctx, owners)
	if err != nil {
		return nil
	}
	leastLoaded := slices.MinFunc(living, func(a, b lease) int { return cmp.Or(cmp.Compare(a.Load, b.Load), cmp.Compare(a.ID, b.ID)) })
	orphans := make(map[wire.NodeID]time.Time)
	for _, id := range owners {
		if _, isAlive := leases[id]; isAlive {
			continue
		}
		orphans[id] = cmp.Or(w.orphanedSince[id], time.Now())
		if leastLoaded.ID == w.id || time.Since(orphans[id]) > renewEvery/2 {
			adopt = append(adopt, id)
		}
	}
	w.orphanedSince = orphans
	return adopt
}
