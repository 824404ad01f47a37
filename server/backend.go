package server

import (
	"context"
	"crypto/rand"
	"fmt"

	"catacomb/internal/cluster"
	"catacomb/internal/ops/version"
	"catacomb/internal/store"
	"catacomb/internal/wire"
	"catacomb/server/internal/datadir"
	"catacomb/server/internal/socket"
	"catacomb/world"
)

// maxUnsavedSteps is how many steps a standalone server goes on playing while it cannot write to its disk.
const maxUnsavedSteps = 100_000

// A backend is the world as the sessions see it. It is either a world in this process or a gateway to a cluster.
type backend struct {
	wire.World
	// run serves the sessions until its context ends, which must not happen before the last session has ended or stopped.
	run func(context.Context) error
}

// openStore opens PostgreSQL for a node of a cluster, and SQLite for a standalone server.
func (s *server) openStore(ctx context.Context, dataDirWasUsed bool) (*store.Store, error) {
	if s.config.isClustered() {
		return store.OpenPostgres(ctx, s.config.Database)
	}
	s.hadDatabase = datadir.HasDatabase(s.config.Data)
	if dataDirWasUsed {
		return store.OpenExisting(ctx, s.config.Data)
	}
	return store.Open(ctx, s.config.Data)
}

func (s *server) startBackend(ctx context.Context) (backend, error) {
	config := world.Config{
		Size:         s.config.Size,
		Seed:         s.config.Seed,
		Pace:         s.config.Pace,
		Capacity:     s.config.Capacity,
		Worlds:       s.console.Worlds,
		Store:        s.store,
		Log:          s.log,
		ScriptFailed: s.startScriptErrorReporter(),
	}
	if s.config.isClustered() {
		return s.joinCluster(ctx, config)
	}
	return s.startStandalone(ctx, config)
}

// startStandalone creates a world in this process, and recovers the zones that earlier servers left in the database.
func (s *server) startStandalone(ctx context.Context, config world.Config) (backend, error) {
	if err := s.console.ForgetCountdowns(ctx); err != nil {
		return backend{}, store.Explain(err)
	}
	config.Node = wire.NodeID(wire.NewID())
	config.MaxUnsaved = maxUnsavedSteps
	if s.takeover.sessions > 0 {
		config.Grace = resumeGrace
		config.StartsCutOff = true
	}
	w := world.New(config)
	earlierNodes, err := s.store.Nodes(ctx)
	if err == nil {
		err = w.Recover(ctx, earlierNodes)
	}
	if err != nil {
		return backend{}, fmt.Errorf("cannot write to the database: %w", store.Explain(err))
	}
	return backend{World: w, run: w.Run}, nil
}

// joinCluster connects this server to the other nodes. Even a node with the world role gets a gateway, because its
// admin commands must reach every world.
func (s *server) joinCluster(ctx context.Context, config world.Config) (backend, error) {
	network, err := s.connectToCluster(ctx)
	if err != nil {
		return backend{}, err
	}
	var worldNode *cluster.WorldNode
	if s.config.Role != gatewayRole {
		worldNode, err = network.NewWorldNode(ctx, config, s.console.Reload)
	}
	var gateway *cluster.Gateway
	if err == nil {
		gateway, err = network.NewGateway(ctx, s.console.Reload)
	}
	if err != nil {
		network.Close()
		return backend{}, fmt.Errorf("cannot join the cluster: %w", err)
	}
	s.worldNode = worldNode
	run := func(ctx context.Context) error {
		defer network.Close()
		return runClusterNode(ctx, gateway, worldNode)
	}
	return backend{World: gateway, run: run}, nil
}

func (s *server) connectToCluster(ctx context.Context) (*cluster.Network, error) {
	databaseID, err := s.store.EnsureSecret(ctx, "cluster", []byte(rand.Text()))
	if err != nil {
		return nil, err
	}
	return cluster.Connect(ctx, cluster.Config{
		URL:         s.config.NATS,
		Credentials: s.config.NATSCreds,
		CA:          s.config.NATSCA,
		Cert:        s.config.NATSCert,
		Key:         s.config.NATSKey,
		DatabaseID:  string(databaseID),
		Version:     version.String(),
		Log:         s.log,
		WrapConn:    socket.Direct,
	})
}

// rehearseCluster checks that this node will be able to join its cluster. It cannot while the database awaits a migration.
func (s *server) rehearseCluster(ctx context.Context) error {
	if !s.config.isClustered() || s.store == nil {
		return nil
	}
	network, err := s.connectToCluster(ctx)
	if err != nil {
		return err
	}
	defer network.Close()
	return network.CheckMembers(ctx)
}

// runClusterNode runs a gateway, and a world node if there is one, until ctx ends.
func runClusterNode(ctx context.Context, gateway *cluster.Gateway, worldNode *cluster.WorldNode) error {
	if worldNode == nil {
		gateway.Run(ctx)
		return nil
	}
	// The gateway stops first, so that the world is still running when the gateway's heroes leave it.
	worldCtx, stopWorld := context.WithCancel(context.WithoutCancel(ctx))
	go func() {
		defer stopWorld()
		gateway.Run(ctx)
	}()
	return worldNode.Run(worldCtx)
}
