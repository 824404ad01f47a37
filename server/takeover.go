package server

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"catacomb/internal/ops/version"
	"catacomb/internal/store"
	"catacomb/internal/wire"
	"catacomb/server/internal/handover"
	"catacomb/server/internal/relay"
)

const (
	// resumeGrace is how long a hero stays in play for a session that is late to resume, such as one whose client had stopped reading.
	resumeGrace = 40 * time.Second
	// rollCallPatience is how long the resumed sessions wait for the others, once no more are coming back.
	rollCallPatience = time.Second
)

// A takeover is the new server's side of a handover. It is zero for a server that has been started in the usual way.
type takeover struct {
	isAfterRestart bool
	// predecessor is nil if the server takes over from one in its own process.
	predecessor *handover.Predecessor
	// sockets has those that were offered, and have been neither taken nor closed.
	sockets []handover.Socket
	// isRehearsing is true while the old server still plays, and isDone once it is no longer needed.
	isRehearsing, isDone bool
	// sessions is the number that the old server has suspended.
	sessions int
	rollCall *rollCall
}

func takeoverFrom(predecessor *handover.Predecessor) takeover {
	if predecessor == nil {
		return takeover{}
	}
	return takeover{isAfterRestart: true, predecessor: predecessor, sockets: predecessor.Sockets, isRehearsing: true}
}

// takeSocket returns the old server's socket for a flag, or nil if it had none at that address. The caller must close the file.
func (t *takeover) takeSocket(flag, address string) *os.File {
	i := slices.IndexFunc(t.sockets, func(s handover.Socket) bool { return s.Flag == flag && s.Address == address })
	if i < 0 {
		return nil
	}
	file := t.sockets[i].File
	t.sockets = slices.Delete(t.sockets, i, i+1)
	return file
}

// willFreePortOf reports whether the old server holds an address's port under another address, as it does when --public is turned on.
func (t *takeover) willFreePortOf(address string) bool {
	_, port, _ := net.SplitHostPort(address) // A malformed address has no port, and matches no socket.
	return t.isRehearsing && slices.ContainsFunc(t.sockets, func(s handover.Socket) bool { return strconv.Itoa(s.Port) == port })
}

func (t *takeover) finish() {
	t.isDone = true
	if t.predecessor != nil {
		t.predecessor.Serving()
	}
}

// rehearseAndAwaitTurn does all that it can of the start while the old server plays on. That finds any fault, and shortens the pause.
func (s *server) rehearseAndAwaitTurn(ctx context.Context) (err error) {
	t := &s.takeover
	dataDir, _ := filepath.Abs(s.config.Data) // If this fails, the directory is found to differ.
	if dataDir != t.predecessor.DataDir || s.config.isClustered() != t.predecessor.IsClustered {
		return errors.New("a restart cannot change --data, nor join or leave a cluster; shut the server down and start it again")
	}
	if err := s.rehearseServices(ctx); err != nil {
		return err
	}
	if err := s.rehearseCluster(ctx); err != nil {
		return err
	}
	if err := s.listen(); err != nil {
		return err
	}

	readiness := handover.Readiness{Version: version.String()}
	for _, e := range s.endpoints {
		if !slices.ContainsFunc(t.sockets, func(unused handover.Socket) bool { return unused.Flag == e.flag }) {
			readiness.Kept = append(readiness.Kept, e.flag)
		}
	}
	closeSockets(t.sockets)
	t.sockets = nil
	t.isRehearsing = false
	t.sessions, err = t.predecessor.AwaitTurn(ctx, readiness)
	return err
}

// rehearseServices leaves the store open, unless it needs a migration. That must wait until the old server has finished with it.
func (s *server) rehearseServices(ctx context.Context) error {
	if s.config.isClustered() {
		needsMigration, err := store.TryPostgresMigration(ctx, s.config.Database)
		if err != nil {
			return err
		}
		if needsMigration {
			return s.checkWorlds()
		}
		return s.openServices(ctx, true)
	}
	trial, discard, err := store.OpenMigratedCopy(ctx, s.config.Data)
	if err != nil {
		return err
	}
	if trial == nil {
		return s.openServices(ctx, true)
	}
	defer discard()
	s.store = trial
	err = s.createServices(ctx)
	s.store = nil
	return err
}

// resumeSessions serves the relays. The world's timers, the players' commands and new connections all wait until the old server's
// sessions are back, so that nobody misses anything and no guest's name can be taken.
func (s *server) resumeSessions() {
	roll := newRollCall(s.takeover.sessions)
	s.takeover.rollCall = roll
	s.listeners.Go(s.endpoint(relayFlag).serve)
	roll.wait()
	if s.takeover.sessions > 0 && !s.config.isClustered() {
		// This starts the timers. It fails only if the server is already stopping.
		_, _ = s.host.World.Ask(s.ctx, wire.Query{Op: wire.Heartbeat})
	}
	close(roll.over)
}

// serveRelayed resumes a session whose connection an earlier process holds.
func (s *server) serveRelayed(socket net.Conn) {
	_ = s.withServices(func() error {
		relayed, err := relay.Accept(socket.(*net.UnixConn))
		if err != nil {
			return err
		}
		slot := s.limiter.AcquireOverLimit(relayed.Address())
		defer slot.Release()
		conn := newSessionConn(relayed.Transport(), slot)
		state := relayed.Connect(&conn)

		answer := s.takeover.rollCall.arrive()
		defer answer()
		awaitOthers := func() {
			answer()
			<-s.takeover.rollCall.over
		}
		relayed.Finish(s.host.Resume(s.connCtx, conn, state, awaitOthers))
		return nil
	}) // A relay that has not been answered calls again.
}

// A rollCall counts the sessions that are back after a restart.
type rollCall struct {
	expected int
	// news has true for each session that is back in its place, and false for each that has only arrived.
	news chan bool
	// over is closed when the others need wait no longer.
	over chan struct{}
}

func newRollCall(expected int) *rollCall {
	return &rollCall{expected: expected, news: make(chan bool), over: make(chan struct{})}
}

// arrive notes that a session has come. It must call answer once it is in its place or has failed, and may do so more than once.
func (r *rollCall) arrive() (answer func()) {
	r.report(false)
	return sync.OnceFunc(func() { r.report(true) })
}

func (r *rollCall) report(isBack bool) {
	select {
	case r.news <- isBack:
	case <-r.over:
	}
}

func (r *rollCall) wait() {
	for back := 0; back < r.expected; {
		select {
		case isBack := <-r.news:
			if isBack {
				back++
			}
		case <-time.After(rollCallPatience):
			return
		}
	}
}
