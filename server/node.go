package server

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"

	"catacomb/internal/cluster"
	"catacomb/internal/ops/version"
	"catacomb/internal/store"
	"catacomb/internal/wire"
	"catacomb/world"
)

// maxUnsaved is how many steps a lone server plays on while its disk fails.
const maxUnsaved = 100_000

// A backend is what the sessions play in. It must run for as long as they do.
type backend struct {
	wire.World
	run func(context.Context) error
}

func (s *server) openStore(ctx context.Context, used bool) (*store.Store, error) {
	if s.config.NATS != "" {
		return store.Connect(ctx, s.config.Database)
	}
	s.hadDatabase = exists(s.config.Data, store.File)
	if used {
		return store.Reopen(ctx, s.config.Data)
	}
	return store.Open(ctx, s.config.Data)
}

// startAlone takes up whatever the last server on this directory left.
func (s *server) startAlone(ctx context.Context, config world.Config) (backend, error) {
	config.Node = wire.NodeID(wire.NewID())
	config.MaxUnsaved = maxUnsaved
	w := world.New(config)
	earlier, err := s.store.Nodes(ctx)
	if err == nil {
		err = w.Recover(ctx, earlier)
	}
	if err != nil {
		return backend{}, fmt.Errorf("cannot write to the database: %w", store.Explain(err))
	}
	return backend{w, w.Run}, nil
}

// joinCluster makes every node a gateway, if only for its admin commands.
func (s *server) joinCluster(ctx context.Context, config world.Config) (backend, error) {
	database, err := s.store.Keep(ctx, "cluster", []byte(rand.Text()))
	if err != nil {
		return backend{}, err
	}
	network, err := cluster.Connect(ctx, cluster.Config{
		Wrap: quiet,
		URL:  s.config.NATS, Credentials: s.config.NATSCreds, CA: s.config.NATSCA, Cert: s.config.NATSCert, Key: s.config.NATSKey,
		Database: string(database), Version: version.String(), Log: s.log,
	})
	if err != nil {
		return backend{}, err
	}
	var host *cluster.WorldNode
	if s.config.Role != gatewayRole {
		host, err = network.NewWorldNode(ctx, config, s.console.Reload)
	}
	var gateway *cluster.Gateway
	if err == nil {
		gateway, err = network.NewGateway(ctx, s.console.Reload)
	}
	if err != nil {
		network.Close()
		return backend{}, fmt.Errorf("cannot join the cluster: %w", err)
	}
	s.worldNode = host
	return backend{gateway, func(ctx context.Context) error {
		defer network.Close()
		if host == nil {
			gateway.Run(ctx)
			return nil
		}
		// The gateway stops first, so that the world hears its heroes leave.
		hosting, stopHost := context.WithCancel(context.WithoutCancel(ctx))
		go func() {
			defer stopHost()
			gateway.Run(ctx)
		}()
		return host.Run(hosting)
	}}, nil
}

// Migrate copies a stopped server's data directory, whole, into an empty
// PostgreSQL database. It returns how many rows that was.
func Migrate(ctx context.Context, dataDir, databaseURL string) (rows int64, err error) {
	from, err := store.Browse(ctx, dataDir)
	if err != nil {
		return 0, err
	}
	defer from.Close()
	unlock, err := claimDataDir(dataDir)
	if err != nil {
		return 0, err
	}
	defer unlock()
	warnOfLostHostKey(dataDir, slog.Default())
	key, err := localHostKey(dataDir)
	if err != nil {
		return 0, err
	}
	to, err := store.Connect(ctx, databaseURL)
	if err != nil {
		return 0, err
	}
	rows, err = to.CopyFrom(ctx, from, map[string][]byte{hostKeySecret: key})
	if err != nil {
		err = fmt.Errorf("nothing was copied: %w", err)
	}
	return rows, errors.Join(err, to.Close())
}
