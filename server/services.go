package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"runtime/debug"
	"sync"

	"catacomb/internal/build"
	"catacomb/internal/cluster"
	"catacomb/internal/ops/admin"
	"catacomb/internal/ops/control"
	"catacomb/internal/store"
	"catacomb/server/internal/connlimit"
	"catacomb/server/internal/relay"
	"catacomb/server/internal/token"
	"catacomb/session"
)

var errHandedOver = errors.New("the server has just restarted; connect again")

// services are what the connections of one process share, whichever way they have come.
type services struct {
	config Config
	log    *slog.Logger
	store  *store.Store

	// connCtx ends when the connections must close. After a restart they outlive the rest of the server, as relays.
	// When connCtx ends, context.Cause returns the wire.Farewell that the players are shown.
	connCtx     context.Context
	connections sync.WaitGroup
	limiter     *connlimit.Limiter
	tokenKey    token.Key
	restart     restart

	// recordsMu lets only one anonymous request at a time read the boards and histories. A flood of such requests
	// then leaves the other database connections free for the players.
	recordsMu sync.Mutex

	// servicesMu is held for reading by every session and admin command. After a handover, the four fields below it are set to nil,
	// so that a relay does not keep a whole world in memory.
	servicesMu sync.RWMutex
	// host runs a session for each player's connection.
	host *session.Host
	// console runs the admin commands.
	console *admin.Console
	// buildService keeps the realms that are built in the game.
	buildService *build.Service
	// worldNode is nil unless this server holds zones for a cluster.
	worldNode *cluster.WorldNode
}

// release frees the world's memory, once every session has left it.
func (s *services) release() {
	s.servicesMu.Lock()
	s.host = nil
	s.console = nil
	s.buildService = nil
	s.worldNode = nil
	s.servicesMu.Unlock()
	debug.FreeOSMemory()
}

// withServices runs f, unless the server has handed over.
func (s *services) withServices(f func() error) error {
	s.servicesMu.RLock()
	defer s.servicesMu.RUnlock()
	if s.host == nil {
		return errHandedOver
	}
	return f()
}

// serveSession runs a player's session until it ends, in this process and then in those that follow it.
// Like Host.Serve, it keeps its frame small for the sake of idle players' stacks.
func (s *services) serveSession(ctx context.Context, conn *session.Conn) error {
	s.servicesMu.RLock()
	err := errHandedOver
	if s.host != nil {
		err = s.host.Serve(ctx, conn)
	}
	s.servicesMu.RUnlock()
	return s.relayIfSuspended(ctx, conn, err)
}

func (s *services) relayIfSuspended(ctx context.Context, conn *session.Conn, result error) error {
	suspended, isSuspended := errors.AsType[*session.Suspended](result)
	if errors.Is(result, errHandedOver) {
		suspended = session.SuspendNew(conn)
	} else if !isSuspended {
		return result
	}
	// The display belongs to the next process now, and holds on to the words of this one's worlds.
	conn.Display = nil
	stopWatching := context.AfterFunc(s.connCtx, conn.Abort)
	defer stopWatching()
	dial := func() (*net.UnixConn, error) { return control.Dial(s.connCtx, s.config.Data, control.RelaySocket) }
	return relay.Run(ctx, dial, conn, suspended)
}
