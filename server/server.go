// Package server runs a Catacomb server. It opens the data directory, the database and the listeners, starts the world,
// and gives each connection to a session. The mud command calls it, and so may any other program: see [Run].
//
// To follow a connection through the source, read these files in order:
//
//	server.go    starts and stops everything
//	config.go    declares the settings
//	services.go  holds what all connections share
//	backend.go   starts the world in this process, or joins a cluster
//	listen.go    opens the ports, and accepts connections within the limits
//	telnet.go    gives a connection to package session, as ssh.go and websocket.go also do
//
// A restart is in restart.go for the old process and in takeover.go for the new one.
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
	"catacomb/internal/content/shelf"
	"catacomb/internal/login/password"
	"catacomb/internal/login/permit"
	"catacomb/internal/ops/admin"
	"catacomb/internal/ops/control"
	"catacomb/internal/ops/metrics"
	"catacomb/internal/ops/motd"
	"catacomb/internal/ops/quota"
	"catacomb/internal/ops/version"
	"catacomb/internal/store"
	"catacomb/server/internal/connlimit"
	"catacomb/server/internal/datadir"
	"catacomb/server/internal/handover"
	"catacomb/server/internal/socket"
	"catacomb/session"
)

// A server starts and stops all the parts of one process.
type server struct {
	*services
	out io.Writer

	// ctx ends when the server starts to stop, or has handed over.
	ctx  context.Context
	stop func()
	// tasks counts the goroutines that end with ctx, and listeners those that end when their listener is closed.
	tasks, listeners sync.WaitGroup
	dropConnections  func()

	// process is nil if the server cannot restart.
	process  *handover.Process
	takeover takeover
	// unlockData is nil unless the server holds the lock on its data directory.
	unlockData func()
	// hadDatabase is true if the SQLite database existed before this start.
	hadDatabase bool

	adminKeys *permit.Keys
	motd      *motd.File
	tls       *tls.Config
	// awaitWorlds returns the worlds, once they have loaded in the background.
	awaitWorlds func() (worlds *shelf.Shelf, problems []error)

	endpoints          []*endpoint
	lingerer           socket.Lingerer
	serveSSH           serveFunc
	hostKeyFingerprint string
}

// Run serves until ctx ends or an admin shuts the server down. It then tells the players, and returns once they have
// gone. When the listeners are open, it prints how to join on out.
func Run(ctx context.Context, config Config, out io.Writer, log *slog.Logger) error {
	if err := config.Validate(); err != nil {
		return err
	}
	config.Origins = splitList(config.Origins...)
	s := newServer(config, out, log)
	if !config.Restartable {
		return s.run(ctx)
	}

	process, predecessor, err := handover.ThisProcess()
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	process.OnStop(stop)
	s.process = process
	s.takeover = takeoverFrom(predecessor)
	err = s.run(ctx)
	if predecessor != nil && !s.takeover.isDone {
		// The old server is still the current one, so this process has no result to report to the first.
		return err
	}
	return process.Finish(err)
}

func newServer(config Config, out io.Writer, log *slog.Logger) *server {
	s := &server{services: &services{config: config, log: log, restart: newRestart()}, out: out, lingerer: socket.NewLingerer()}
	s.ctx, s.stop = context.WithCancel(context.Background())
	connCtx, cancel := context.WithCancelCause(context.Background())
	s.connCtx = connCtx
	s.dropConnections = func() { cancel(config.farewell()) }
	return s
}

// run starts the server, and serves until it stops. If it hands over instead, run returns when it has no more connections to relay.
func (s *server) run(ctx context.Context) error {
	defer s.dropConnections()
	defer s.stop()
	stopWatching := context.AfterFunc(ctx, s.stop)
	defer stopWatching()

	world, err := s.start(ctx)
	if err != nil {
		return errors.Join(err, s.closeListeners(), s.closeData())
	}
	stopWorld := s.serve(world)
	select {
	case <-s.ctx.Done():
		return s.shutDown(stopWorld)
	case next := <-s.restart.begun:
		return s.handOver(ctx, next, stopWorld)
	}
}

// start does all that can fail before the server serves.
func (s *server) start(ctx context.Context) (backend, error) {
	if err := s.readFiles(); err != nil {
		return backend{}, err
	}
	// If the start fails, the worlds may still be loading, and that must not go on after Run has returned.
	defer func() { _, _ = s.awaitWorlds() }()
	if s.takeover.predecessor != nil {
		if err := s.rehearseAndAwaitTurn(ctx); err != nil {
			return backend{}, err
		}
	}

	wasUsed := datadir.WasUsed(s.config.Data)
	unlock, err := datadir.Lock(s.config.Data)
	if err != nil {
		return backend{}, err
	}
	s.unlockData = unlock
	if s.store == nil {
		err = s.openServices(ctx, wasUsed)
	} else {
		// A realm may have been published since the rehearsal opened the store.
		err = s.loadBuiltRealms(ctx)
	}
	if err != nil {
		return backend{}, err
	}
	// The ports are opened before the world starts, so that a port in use stops the server before it touches any zone.
	if err := s.listen(); err != nil {
		return backend{}, err
	}
	world, err := s.startBackend(ctx)
	s.host.World = world.World
	s.console.World = world.World
	s.buildService.World = world.World
	return world, err
}

func (s *server) openServices(ctx context.Context, dataDirWasUsed bool) (err error) {
	s.store, err = s.openStore(ctx, dataDirWasUsed)
	if err != nil {
		return err
	}
	return s.createServices(ctx)
}

// closeData closes the store and unlocks the data directory, if the server has got as far as either.
func (s *server) closeData() (err error) {
	if s.store != nil {
		err = s.store.Close()
	}
	if s.unlockData != nil {
		s.unlockData()
	}
	return err
}

// readFiles reads the files that the configuration names. The worlds go on loading after it returns.
func (s *server) readFiles() (err error) {
	s.adminKeys, err = permit.LoadKeys(s.config.AdminKeys)
	if err != nil {
		return err
	}
	s.motd, err = motd.Load(s.config.MOTD, s.log)
	if err != nil {
		return err
	}
	if s.config.Domain != "" {
		s.tls = s.newDomainTLS()
	} else if isOn(s.config.TelnetTLS) || isOn(s.config.httpsAddress()) {
		s.tls, err = loadTLS(s.config, s.log)
		if err != nil {
			return err
		}
	}
	s.awaitWorlds, err = loadWorlds(s.config.Worlds)
	return err
}

// createServices creates everything that the connections share, except the running world.
func (s *server) createServices(ctx context.Context) (err error) {
	s.tokenKey, err = s.store.EnsureSecret(ctx, "tokens", []byte(rand.Text()))
	if err != nil {
		return fmt.Errorf("cannot write to the database: %w", store.Explain(err))
	}

	worlds, _ := s.awaitWorlds()
	s.buildService = &build.Service{
		Store:          s.store,
		Shelf:          worlds,
		Log:            s.log,
		AnyoneMayBuild: s.config.Builders == "all",
		HostsZones:     s.config.Role != gatewayRole,
	}
	if err := s.loadBuiltRealms(ctx); err != nil {
		return err
	}
	if err := s.checkWorlds(); err != nil {
		return err
	}
	logSupersededWorlds(worlds, s.log)
	offer, err := parseOffer(s.config.Games, worlds)
	if err != nil {
		return err
	}
	if err := checkStartWorld(s.config.Start, worlds, offer); err != nil {
		return err
	}
	startWorld := strings.ToLower(s.config.Start)

	s.console = &admin.Console{
		Worlds:         worlds,
		StartWorld:     startWorld,
		BuildService:   s.buildService,
		Store:          s.store,
		Passwords:      password.NewGuard(),
		AdminKeys:      s.adminKeys,
		Log:            s.log,
		Version:        version.String(),
		Started:        time.Now(),
		Lifetime:       s.ctx,
		Stop:           s.stop,
		PrepareRestart: s.prepareRestart,
	}
	s.host = s.newSessionHost(worlds, startWorld)
	s.host.Offer = offer
	s.limiter = &connlimit.Limiter{
		MaxOpen:       s.config.MaxConnections,
		MaxPerAddress: s.config.MaxPerIP,
		MaxLoggingIn:  s.config.MaxLogins,
		Metrics:       s.host.Metrics,
	}
	s.serveSSH, err = s.newSSHServer(ctx)
	return err
}

// loadBuiltRealms adds the realms that were built in the game to the worlds. One that does not load is left out,
// unless that would take it from players who are online.
func (s *server) loadBuiltRealms(ctx context.Context) error {
	err := s.buildService.Refresh(ctx, "")
	if err != nil && s.takeover.isRehearsing {
		return fmt.Errorf("a realm that was built in the game does not load; mend or withdraw it: %w", err)
	}
	if err != nil {
		s.log.Error("world not loaded", "problem", err)
	}
	return nil
}

func (s *server) newSessionHost(worlds *shelf.Shelf, startWorld string) *session.Host {
	config := s.config
	host := &session.Host{
		Worlds:        worlds,
		Store:         s.store,
		Passwords:     s.console.Passwords,
		Console:       s.console,
		BuildService:  s.buildService,
		Log:           s.log,
		Name:          config.Name,
		Message:       s.motd,
		Start:         startWorld,
		InviteOnly:    config.InviteOnly,
		NewAccounts:   quota.NewHourly(2 * config.MaxPerIP),
		Reports:       quota.NewHourly(min(config.MaxPerIP, 20)),
		Rate:          config.Rate,
		RestInBacklog: !config.isClustered(),
		LoginTimeout:  config.LoginTimeout,
		IdleTimeout:   config.IdleTimeout,
	}
	if config.Rate > 0 && config.MaxPerIP > 0 {
		host.Shouts = quota.NewPaced(20, 2*time.Second)
		host.Letters = quota.NewPaced(60, 2*time.Second)
	}
	if config.MaxPerIP > 0 {
		host.GuestHolds = quota.NewPaced(2*config.MaxPerIP, 5*time.Second)
	}
	if isOn(config.Metrics) {
		host.Metrics = metrics.New()
	}
	return host
}

// serve starts the world and the listeners. It returns the function that saves and stops the world.
func (s *server) serve(world backend) (stopWorld func() error) {
	worldCtx, cancel := context.WithCancel(context.Background())
	worldDone := make(chan error, 1)
	go func() {
		worldDone <- world.run(worldCtx)
		s.stop()
	}()
	s.resumeSessions()
	for _, e := range s.endpoints {
		if e.flag != relayFlag {
			s.listeners.Go(e.serve)
		}
	}
	s.tasks.Go(s.console.AnnounceEvents)
	s.tasks.Go(func() { keepDailyBackups(s.ctx, s.store, s.config, s.log) })
	if s.config.Domain != "" && s.endpoint("https") != nil {
		// This is not one of the tasks, because nothing can interrupt a request for a certificate.
		go watchCertificate(s.ctx, s.tls, s.log)
	}
	s.printWelcome(s.out)
	s.takeover.finish()
	return func() error {
		cancel()
		return <-worldDone
	}
}

// shutDown stops the world last, because each session must still take its hero out of the world.
func (s *server) shutDown(stopWorld func() error) error {
	s.log.Info("stopping")
	s.dropConnections()
	err := s.closeListeners()
	s.listeners.Wait()
	s.connections.Wait()
	s.tasks.Wait()
	err = errors.Join(err, stopWorld())
	_ = control.Remove(s.config.Data) // If this fails, the next server removes the sockets.
	return errors.Join(err, s.closeData())
}
