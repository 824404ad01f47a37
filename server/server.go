// Package server runs a Catacomb: it opens the data directory and the
// listeners, and gives each connection that passes its limits to a session.
package server

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"sync"
	"time"

	"catacomb/internal/admin"
	"catacomb/internal/version"
	"catacomb/internal/wire"
	"catacomb/session"
	"catacomb/world"
)

const shuttingDown wire.Farewell = "The server is shutting down. Come back soon."

type server struct {
	config  Config
	log     *slog.Logger
	host    *session.Host
	console *admin.Console
	gate    *gate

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

	s := &server{config: config, log: log, gate: newGate(config)}
	s.ctx, s.stop = context.WithCancelCause(context.WithoutCancel(ctx))
	defer s.stop(shuttingDown)
	defer context.AfterFunc(ctx, func() { s.stop(shuttingDown) })()

	w := world.New(world.Config{Size: config.Size, Seed: config.Seed, Pace: config.Pace, Capacity: config.Capacity, Worlds: shelf, Log: log})
	s.console = &admin.Console{World: w, Worlds: shelf, Keys: keys, Log: log, Version: version.String(), Started: time.Now(), Lifetime: s.ctx}
	s.host = &session.Host{
		World: w, Worlds: shelf, Console: s.console, Log: log,
		Rate: config.Rate, LoginTimeout: config.LoginTimeout, IdleTimeout: config.IdleTimeout,
	}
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
		s.stop(shuttingDown)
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
