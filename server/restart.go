package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"path/filepath"
	"slices"
	"sync/atomic"
	"syscall"
	"time"

	"catacomb/internal/ops/admin"
	"catacomb/internal/text"
	"catacomb/server/internal/handover"
)

// relayGrace is how long a relay goes on after it is asked to stop. A signal often reaches every process at once,
// and the relay must still pass the server's farewell on.
const relayGrace = 5 * time.Second

var errShuttingDown = errors.New("the server is shutting down instead")

// A restart is the old server's side of a handover. Each server has at most one that gets past its checks.
type restart struct {
	isUnderWay atomic.Bool
	begun      chan *successor
	// done is closed once report or err has been set.
	done   chan struct{}
	report string
	err    error
}

// A successor is the next server, with the sockets that it has been offered.
type successor struct {
	*handover.Successor
	sockets []handover.Socket
}

func newRestart() restart {
	return restart{begun: make(chan *successor), done: make(chan struct{})}
}

func (r *restart) finish(report string, err error) {
	r.report = report
	r.err = err
	close(r.done)
}

func (r *restart) awaitOutcome(out io.Writer) error {
	<-r.done
	_, _ = io.WriteString(out, r.report)
	return r.err
}

// prepareRestart starts the next server, and waits until it has passed its checks. Play goes on meanwhile.
func (s *server) prepareRestart(ctx context.Context) (admin.Restart, error) {
	if s.process == nil {
		return admin.Restart{}, errors.New("the program that runs this server does not allow it")
	}
	if s.restart.isUnderWay.Swap(true) {
		return admin.Restart{}, errors.New("another restart is under way")
	}
	next, err := s.startSuccessor(ctx)
	if err != nil {
		s.restart.isUnderWay.Store(false)
		return admin.Restart{}, err
	}
	begin := func() {
		select {
		case s.restart.begun <- next:
		case <-s.ctx.Done():
			next.Kill()
			closeSockets(next.sockets)
			s.restart.finish("", errShuttingDown)
		}
	}
	return admin.Restart{Version: next.Version, PID: next.PID(), Begin: begin}, nil
}

func (s *server) startSuccessor(ctx context.Context) (*successor, error) {
	// A world that cannot save would lose all that it holds. A gateway holds nothing.
	if _, err := s.worldHealth(ctx); err != nil && s.config.Role != gatewayRole {
		return nil, err
	}
	sockets, err := s.duplicateSockets()
	if err != nil {
		return nil, err
	}
	dataDir, err := filepath.Abs(s.config.Data)
	if err != nil {
		closeSockets(sockets)
		return nil, err
	}
	next, err := s.process.StartSuccessor(ctx, handover.Offer{DataDir: dataDir, IsClustered: s.config.isClustered(), Sockets: sockets})
	if err != nil {
		closeSockets(sockets)
		return nil, err
	}
	// The sockets that the successor has kept stay open here too, in case this process must serve again.
	sockets = slices.DeleteFunc(sockets, func(socket handover.Socket) bool {
		isKept := slices.Contains(next.Kept, socket.Flag)
		if !isKept {
			_ = socket.File.Close()
		}
		return !isKept
	})
	return &successor{Successor: next, sockets: sockets}, nil
}

func (s *server) duplicateSockets() (sockets []handover.Socket, err error) {
	for _, e := range s.endpoints {
		socket := handover.Socket{Flag: e.flag, Address: e.address}
		if address, isTCP := e.Addr().(*net.TCPAddr); isTCP {
			socket.Port = address.Port
		}
		socket.File, err = handover.Duplicate(e.Listener.(syscall.Conn))
		if err != nil {
			closeSockets(sockets)
			return nil, err
		}
		sockets = append(sockets, socket)
	}
	return sockets, nil
}

func closeSockets(sockets []handover.Socket) {
	for _, socket := range sockets {
		_ = socket.File.Close()
	}
}

// handOver gives the world and the sessions to the next server, and then relays this process's connections until they end.
// If the next server fails to start, this process starts another server of its own, and relays to that.
func (s *server) handOver(ctx context.Context, next *successor, stopWorld func() error) error {
	s.log.Info("handing over", "version", next.Version, "pid", next.PID())
	// Players go on playing while the HTTP requests finish. New connections wait in the sockets' queues for the next server.
	closeErr := s.closeListeners()
	s.listeners.Wait()

	began := time.Now()
	var saveErr error
	var wasAskedToStop bool
	sessions := s.host.Suspend(func() {
		wasAskedToStop = s.ctx.Err() != nil
		s.stop()
		s.tasks.Wait()
		saveErr = stopWorld()
	})
	saveErr = errors.Join(closeErr, saveErr, s.closeData())
	if saveErr != nil {
		s.log.Error("the handover is not clean", "error", saveErr)
	}
	stopWatching := context.AfterFunc(ctx, func() { time.AfterFunc(relayGrace, s.dropConnections) })
	defer stopWatching()
	defer s.connections.Wait()

	err := next.Proceed(ctx, sessions)
	s.awaitWorlds = nil
	go s.release()
	if err != nil && wasAskedToStop {
		s.restart.finish("", errShuttingDown)
		s.dropConnections()
		closeSockets(next.sockets)
		return saveErr
	}
	if err != nil {
		s.log.Error("the restart has failed, so this process serves again")
		s.restart.finish("", fmt.Errorf("%w. The old server starts again", err))
		return s.serveAgain(ctx, next.sockets, sessions)
	}
	pause := time.Since(began).Round(time.Millisecond)
	closeSockets(next.sockets)
	s.log.Info("handed over", "sessions", sessions, "pause", pause)
	if wasAskedToStop || ctx.Err() != nil {
		// The request came too late to call the restart off, and only the next server can now log the heroes out.
		next.Stop()
		s.restart.finish("", errShuttingDown)
		return nil
	}
	s.restart.finish(fmt.Sprintf("Restarted, with %s and a pause of %s.\n", text.Count(sessions, "session", "sessions"), pause), saveErr)
	return nil
}

func (s *server) serveAgain(ctx context.Context, sockets []handover.Socket, sessions int) error {
	again := newServer(s.config, s.out, s.log)
	again.process = s.process
	again.takeover = takeover{sockets: sockets, sessions: sessions, isAfterRestart: true}
	err := again.run(ctx)
	if err != nil {
		s.dropConnections()
	}
	return err
}
