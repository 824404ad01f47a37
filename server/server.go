// Package server runs a Catacomb server. It opens the data directory, the database and the listeners, starts the world,
// and gives each connection to a session. The mud command calls it, and so may any other program: see [Run].
//
// To follow a connection through the source, read these files in order:
//
//	server.go    starts and stops everything
//	config.go    declares the settings
//	backend.go   starts the world in this process, or joins a cluster
//	listen.go    opens the ports, and accepts connections within the limits
//	telnet.go    gives a connection to package session, as ssh.go and websocket.go also do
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
	"catacomb/server/internal/connlimit"
	"catacomb/server/internal/datadir"
	"catacomb/server/internal/socket"
	"catacomb/server/internal/token"
	"catacomb/session"
)

// A server holds everything that the connections of one call to Run share.
type server struct {
	config Config
	log    *slog.Logger

	// ctx ends when the server starts to stop. Its cause is the wire.Farewell that the players are shown.
	ctx context.Context
	// stop ends ctx.
	stop func()
	// running counts the goroutines that must end before the world stops, such as listeners and connections.
	running sync.WaitGroup

	adminKeys *permit.Keys
	motd      *motd.File
	tls       *tls.Config
	// awaitWorlds returns the worlds, once they have loaded in the background.
	awaitWorlds func() *shelf.Shelf

	store *store.Store
	// hadDatabase is true if the SQLite database existed before this start.
	hadDatabase bool
	// recordsMu lets only one anonymous request at a time read the boards and histories. A flood of such requests
	// then leaves the other database connections free for the players.
	recordsMu sync.Mutex

	// host runs a session for each player's connection.
	host *session.Host
	// console runs the admin commands.
	console *admin.Console
	// buildService keeps the realms that are built in the game.
	buildService *build.Service
	// worldNode is nil unless this server holds zones for a cluster.
	worldNode *cluster.WorldNode

	endpoints          []*endpoint
	limiter            *connlimit.Limiter
	lingerer           socket.Lingerer
	tokenKey           token.Key
	hostKeyFingerprint string
}

// Run serves until ctx ends or an admin shuts the server down. It then tells the players, and returns once they have
// gone. When the listeners are open, it prints how to join on out.
func Run(ctx context.Context, config Config, out io.Writer, log *slog.Logger) error {
	if err := config.Validate(); err != nil {
		return err
	}
	config.Origins = splitList(config.Origins...)
	started := time.Now()

	// The server has a context of its own, so that the cause of its end is always a farewell for the players.
	serverCtx, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	s := &server{
		config:   config,
		log:      log,
		ctx:      serverCtx,
		stop:     func() { cancel(config.farewell()) },
		lingerer: socket.NewLingerer(),
	}
	defer s.stop()
	stopWatching := context.AfterFunc(ctx, s.stop)
	defer stopWatching()

	if err := s.readFiles(); err != nil {
		return err
	}
	// If the start fails, the worlds may still be loading, and they must not log anything after Run has returned.
	defer s.awaitWorlds()

	wasUsed := datadir.WasUsed(config.Data)
	unlock, err := datadir.Lock(config.Data)
	if err != nil {
		return err
	}
	defer unlock()

	s.store, err = s.openStore(ctx, wasUsed)
	if err != nil {
		return err
	}
	defer s.store.Close()

	if err := s.createServices(ctx, started); err != nil {
		return err
	}
	// The ports are opened before the world starts, so that a port in use stops the server before it touches any zone.
	if err := s.listen(ctx); err != nil {
		return errors.Join(err, s.closeListeners())
	}
	world, err := s.startBackend(ctx)
	if err != nil {
		return errors.Join(err, s.closeListeners())
	}
	s.host.World = world.World
	s.console.World = world.World
	s.buildService.World = world.World
	return s.serve(world, out)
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
	if isOn(s.config.TelnetTLS) || isOn(s.config.HTTPS) {
		s.tls, err = loadTLS(s.config, s.log)
		if err != nil {
			return err
		}
	}
	s.awaitWorlds, err = loadWorlds(s.config.Worlds, s.log)
	return err
}

// createServices creates everything that the connections share, except the running world.
func (s *server) createServices(ctx context.Context, started time.Time) (err error) {
	s.tokenKey, err = s.store.EnsureSecret(ctx, "tokens", []byte(rand.Text()))
	if err != nil {
		return fmt.Errorf("cannot write to the database: %w", store.Explain(err))
	}

	worlds := s.awaitWorlds()
	s.buildService = &build.Service{
		Store:          s.store,
		Shelf:          worlds,
		Log:            s.log,
		AnyoneMayBuild: s.config.Builders == "all",
		HostsZones:     s.config.Role != gatewayRole,
	}
	// Refresh adds the realms that were built in the game, and --start may name one of them.
	if err := s.buildService.Refresh(ctx, ""); err != nil {
		s.log.Error("world not loaded", "problem", err)
	}
	if err := checkStartWorld(s.config.Start, worlds); err != nil {
		return err
	}
	startWorld := strings.ToLower(s.config.Start)

	s.console = &admin.Console{
		Worlds:       worlds,
		StartWorld:   startWorld,
		BuildService: s.buildService,
		Store:        s.store,
		Passwords:    password.NewGuard(),
		AdminKeys:    s.adminKeys,
		Log:          s.log,
		Version:      version.String(),
		Started:      started,
		Lifetime:     s.ctx,
		Stop:         s.stop,
	}
	s.host = s.newSessionHost(worlds, startWorld)
	s.limiter = &connlimit.Limiter{
		MaxOpen:       s.config.MaxConnections,
		MaxPerAddress: s.config.MaxPerIP,
		MaxLoggingIn:  s.config.MaxLogins,
		Metrics:       s.host.Metrics,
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

// serve runs the world and the listeners until the server stops. The world stops last, because each session must
// still take its hero out of the world.
func (s *server) serve(world backend, out io.Writer) error {
	worldCtx, stopWorld := context.WithCancel(context.WithoutCancel(s.ctx))
	worldDone := make(chan error, 1)
	go func() {
		worldDone <- world.run(worldCtx)
		s.stop()
	}()
	for _, e := range s.endpoints {
		s.running.Go(e.serve)
	}
	s.running.Go(s.console.AnnounceEvents)
	s.running.Go(func() { keepDailyBackups(s.ctx, s.store, s.config, s.log) })
	s.printWelcome(out)

	<-s.ctx.Done()
	s.log.Info("stopping")
	err := s.closeListeners()
	s.running.Wait()
	stopWorld()
	return errors.Join(err, <-worldDone)
}
