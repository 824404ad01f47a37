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
	"strings"
	"sync"
	"time"

	"catacomb/internal/build"
	"catacomb/internal/cluster"
	"catacomb/internal/content/shelf"
	"catacomb/internal/login/password"
	"catacomb/internal/login/permit"
	"catacomb/internal/ops/admin"
	"catacomb/internal/ops/metrics"
	"catacomb/internal/ops/motd"
	"catacomb/internal/ops/quota"
	"catacomb/internal/ops/version"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
	"catacomb/session"
	"catacomb/world"
)

type server struct {
	config   Config
	log      *slog.Logger
	store    *store.Store
	host     *session.Host
	console  *admin.Console
	workshop *build.Workshop
	gate     *gate
	tls      *tls.Config
	message  *motd.File // of the day
	tokens   tokenKey

	awaitWorlds func() *shelf.Shelf

	worldNode   *cluster.WorldNode // nil unless this is a cluster's node with a world
	hadDatabase bool               // before this start

	// ctx ends, with a farewell as its cause, when the server starts to stop.
	ctx       context.Context
	stop      func()
	running   sync.WaitGroup // every listener and connection
	lingering chan struct{}  // a slot for each connection that is being closed gently

	endpoints   []*endpoint
	fingerprint string // of the host key
}

// Run serves until ctx ends, then tells the players and returns once they are
// gone. It prints how to join on out.
func Run(ctx context.Context, config Config, out io.Writer, log *slog.Logger) error {
	if err := config.Validate(); err != nil {
		return err
	}
	config.Origins = splitList(config.Origins...)
	s := &server{config: config, log: log, lingering: make(chan struct{}, maxLingering)}
	lifetime, end := context.WithCancelCause(context.WithoutCancel(ctx))
	s.ctx, s.stop = lifetime, func() { end(config.farewell()) }
	defer s.stop()
	defer context.AfterFunc(ctx, s.stop)()

	if err := s.readFiles(); err != nil {
		return err
	}
	defer s.awaitWorlds()          // so that nothing is logged after a start that fails
	used := hasServed(config.Data) // claiming it leaves a trace
	unlock, err := claimDataDir(config.Data)
	if err != nil {
		return err
	}
	defer unlock()
	s.store, err = s.openStore(ctx, used)
	if err != nil {
		return err
	}
	defer s.store.Close()

	// Listening comes before the world, so that a port in use disturbs nothing.
	var b backend
	err = s.prepare(ctx)
	if err == nil {
		b, err = s.startBackend(ctx)
	}
	if err != nil {
		return errors.Join(err, s.closeListeners())
	}
	s.host.World, s.console.World, s.workshop.World = b.World, b.World, b.World
	return s.serve(b, out)
}

// readFiles reads what the operator has named.
func (s *server) readFiles() (err error) {
	s.console = &admin.Console{
		Passwords: password.NewGuard(), Log: s.log, Version: version.String(), Started: time.Now(), Lifetime: s.ctx, Stop: s.stop,
	}
	s.console.Keys, err = permit.LoadKeys(s.config.AdminKeys)
	if err != nil {
		return err
	}
	s.message, err = motd.Load(s.config.MOTD, s.log)
	if err != nil {
		return err
	}
	if isOn(s.config.TelnetTLS) || isOn(s.config.HTTPS) {
		s.tls, err = loadTLS(s.config, s.log)
		if err != nil {
			return err
		}
	}
	s.awaitWorlds, err = loadWorlds(s.config.Worlds, s.log)
	return err
}

// prepare makes all that connections share, but the world, and opens the listeners.
func (s *server) prepare(ctx context.Context) (err error) {
	config := s.config
	s.tokens, err = s.store.Keep(ctx, "tokens", []byte(rand.Text()))
	if err != nil {
		return fmt.Errorf("cannot write to the database: %w", store.Explain(err))
	}
	s.console.Worlds = s.awaitWorlds()
	s.workshop = &build.Workshop{Store: s.store, Shelf: s.console.Worlds, Log: s.log, ForAll: config.Builders == "all", Hosts: config.Role != gatewayRole}
	s.console.Store = s.store
	s.console.Workshop = s.workshop
	if err := s.workshop.Refresh(ctx, ""); err != nil {
		s.log.Error("world not loaded", "problem", err)
	}
	start := strings.ToLower(config.Start)
	if start != "" && s.console.Worlds.Get(start) == nil {
		var names []string
		for _, world := range s.console.Worlds.All() {
			names = append(names, world.Name)
		}
		return fmt.Errorf("--start: no world called %s has loaded; the worlds are %s, and --worlds gives more", config.Start, text.List(names, "and"))
	}
	s.console.Start = start
	s.host = &session.Host{
		Worlds: s.console.Worlds, Store: s.store, Passwords: s.console.Passwords, Console: s.console, Workshop: s.workshop, Log: s.log,
		NewAccounts: quota.NewHourly(2 * config.MaxPerIP), InviteOnly: config.InviteOnly, Start: start,
		Name: config.Name, Message: s.message, Reports: quota.NewHourly(min(config.MaxPerIP, 20)),
		Rate: config.Rate, Stints: config.NATS == "", LoginTimeout: config.LoginTimeout, IdleTimeout: config.IdleTimeout,
	}
	if config.Rate > 0 && config.MaxPerIP > 0 {
		s.host.Shouts = quota.NewPaced(20, 2*time.Second)
		s.host.Letters = quota.NewPaced(60, 2*time.Second)
	}
	if config.MaxPerIP > 0 {
		s.host.GuestHolds = quota.NewPaced(2*config.MaxPerIP, 5*time.Second)
	}
	if isOn(config.Metrics) {
		s.host.Metrics = metrics.New()
	}
	s.gate = &gate{maxOpen: config.MaxConnections, maxPerAddress: config.MaxPerIP, maxPending: config.MaxLogins, metrics: s.host.Metrics}
	return s.listen(ctx)
}

func (s *server) startBackend(ctx context.Context) (backend, error) {
	c := s.config
	config := world.Config{Size: c.Size, Seed: c.Seed, Pace: c.Pace, Capacity: c.Capacity, Worlds: s.console.Worlds, Store: s.store, Log: s.log}
	config.ScriptFailed = s.relayScriptFaults()
	if c.NATS == "" {
		if err := s.console.ForgetCountdowns(ctx); err != nil {
			return backend{}, store.Explain(err)
		}
		return s.startAlone(ctx, config)
	}
	return s.joinCluster(ctx, config)
}

// serve keeps the world running until the last session has left it.
func (s *server) serve(b backend, out io.Writer) error {
	worldCtx, stopWorld := context.WithCancel(context.WithoutCancel(s.ctx))
	worldDone := make(chan error, 1)
	go func() {
		worldDone <- b.run(worldCtx)
		s.stop()
	}()
	for _, e := range s.endpoints {
		s.running.Go(e.serve)
	}
	s.running.Go(s.console.Herald)
	s.printWelcome(out)

	<-s.ctx.Done()
	s.log.Info("stopping")
	err := s.closeListeners()
	s.running.Wait()
	stopWorld()
	return errors.Join(err, <-worldDone)
}

func (c *Config) farewell() wire.Farewell {
	if c.NATS != "" {
		return wire.GatewayStopping
	}
	return wire.ShuttingDown
}
