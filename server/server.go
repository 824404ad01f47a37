// Package server runs a Catacomb: it opens the data directory and the
// listeners, and gives each connection that passes its limits to a session.
package server

import (
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"
	"time"

	"catacomb/internal/admin"
	"catacomb/internal/metrics"
	"catacomb/internal/password"
	"catacomb/internal/quota"
	"catacomb/internal/store"
	"catacomb/internal/version"
	"catacomb/internal/wire"
	"catacomb/session"
	"catacomb/world"
)

// maxUnsaved is how many steps are played on while the disk fails.
const maxUnsaved = 100_000

type server struct {
	config    Config
	log       *slog.Logger
	store     *store.Store
	host      *session.Host
	console   *admin.Console
	gate      *gate
	tls       *tls.Config
	tokens    tokenKey
	lingering chan struct{} // a slot for each connection that is being closed gently

	// ctx ends, with a farewell as its cause, when the server starts to stop.
	ctx     context.Context
	stop    context.CancelCauseFunc
	running sync.WaitGroup // every listener and connection

	endpoints []*endpoint
	hostKey   string // its fingerprint
}

// Run serves until ctx ends, then tells the players and returns once they are
// gone. It prints how to join on out.
func Run(ctx context.Context, config Config, out io.Writer, log *slog.Logger) error {
	if err := config.Validate(); err != nil {
		return err
	}
	keys, err := admin.LoadKeys(config.AdminKeys)
	if err != nil {
		return err
	}
	shelf, err := loadWorlds(config.Worlds, log)
	if err != nil {
		return err
	}
	unlock, err := claimDataDir(config.Data)
	if err != nil {
		return err
	}
	defer unlock()

	s := &server{config: config, log: log, lingering: make(chan struct{}, maxLingering)}
	if isOn(config.TelnetTLS) {
		if s.tls, err = loadTLS(config, log); err != nil {
			return err
		}
	}
	s.ctx, s.stop = context.WithCancelCause(context.WithoutCancel(ctx))
	defer s.stop(wire.ShuttingDown)
	defer context.AfterFunc(ctx, func() { s.stop(wire.ShuttingDown) })()

	if s.store, err = store.Open(ctx, config.Data); err != nil {
		return err
	}
	defer s.store.Close()
	w := world.New(world.Config{
		Size: config.Size, Seed: config.Seed, Pace: config.Pace, Capacity: config.Capacity, Worlds: shelf, Log: log,
		Store: s.store, Node: wire.NodeID(wire.NewID()), MaxUnsaved: maxUnsaved,
	})
	earlier, err := s.store.Nodes(ctx)
	if err == nil {
		err = w.Recover(ctx, earlier)
	}
	if err == nil {
		s.tokens, err = s.store.Keep(ctx, "tokens", []byte(rand.Text()))
	}
	if err != nil {
		return fmt.Errorf("cannot write to the database: %w; check that its disk has space", err)
	}
	passwords := password.NewGuard()
	s.console = &admin.Console{
		World: w, Worlds: shelf, Store: s.store, Passwords: passwords, Keys: keys, Log: log,
		Version: version.String(), Started: time.Now(), Lifetime: s.ctx, Stop: func() { s.stop(wire.ShuttingDown) },
	}
	s.host = &session.Host{
		World: w, Worlds: shelf, Store: s.store, Passwords: passwords, Console: s.console, Log: log,
		NewAccounts: quota.NewHourly(2 * config.MaxPerIP), InviteOnly: config.InviteOnly,
		Rate: config.Rate, LoginTimeout: config.LoginTimeout, IdleTimeout: config.IdleTimeout,
	}
	if isOn(config.Metrics) {
		s.host.Metrics = metrics.New()
	}
	s.gate = &gate{maxOpen: config.MaxConnections, maxPerAddress: config.MaxPerIP, maxPending: config.MaxLogins, metrics: s.host.Metrics}
	if err := s.listen(); err != nil {
		return errors.Join(err, s.closeListeners())
	}
	return s.serve(w, out)
}

// serve keeps the world running until the last session has left it.
func (s *server) serve(w *world.World, out io.Writer) error {
	worldCtx, stopWorld := context.WithCancel(context.WithoutCancel(s.ctx))
	worldDone := make(chan error, 1)
	go func() {
		worldDone <- w.Run(worldCtx)
		s.stop(wire.ShuttingDown)
	}()
	for _, e := range s.endpoints {
		s.running.Go(e.serve)
	}
	s.printWelcome(out)

	<-s.ctx.Done()
	s.log.Info("stopping")
	err := s.closeListeners()
	s.running.Wait()
	stopWorld()
	return errors.Join(err, <-worldDone)
}
