// Package cluster lets sessions on one machine play in a world on another. It is the only package that knows of NATS.
// Package server calls it when --nats is set.
//
// These are its parts:
//
//	Gateway    implements wire.World for one machine's sessions, and routes each request to the right world
//	WorldNode  puts one world actor on the network
//	member     is what both have in common: a lease, and a pipe to each peer
//	lease      is a member's entry in JetStream, which it renews to show that it is alive
//	pipe       delivers items to one peer, each once and in order
//
// PostgreSQL decides which node owns a zone. If a living node is wrongly taken for dead, play pauses, but no data is lost.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/time/rate"
)

// protocol is the version of everything that members send to each other. Raise it only for a change that the previous
// release could not ignore.
const protocol = 2

// Config says how to reach NATS.
type Config struct {
	// URL may list several servers, separated by commas.
	URL string
	// Credentials, CA, Cert and Key are the names of files.
	Credentials, CA, Cert, Key string
	// DatabaseID identifies the cluster's database. Nodes with different IDs refuse to work together.
	DatabaseID string
	// Version is the release that this node runs.
	Version string
	Log     *slog.Logger
	// WrapConn, if it is set, is applied to each TCP connection to NATS.
	WrapConn func(net.Conn) net.Conn
}

// A Network is one process's connection to NATS.
type Network struct {
	config Config
	conn   *nats.Conn
	js     jetstream.JetStream
	// members holds the lease of each member, and heroes holds the lease of each online hero.
	members, heroes jetstream.KeyValue
	// streams is the older JetStream API. Unlike js, it can send a read to the leader of a stream.
	streams nats.JetStreamManager
	// revokedIDs is the set of wire.NodeIDs whose leases have been deleted, and so need not be read again.
	revokedIDs sync.Map
	// publishErrorLog limits how often a failure to publish is logged.
	publishErrorLog rate.Sometimes
}

const callTimeout = 2 * time.Second

// Connect connects to NATS. The Network reconnects by itself until it is closed.
func Connect(ctx context.Context, config Config) (*Network, error) {
	conn, err := nats.Connect(config.URL, natsOptions(config)...)
	if _, isMalformed := errors.AsType[*url.Error](err); isMalformed {
		// The original error is left out, because it would quote any password in the URL.
		return nil, errors.New("--nats is not a URL; write it like nats://USER:PASSWORD@HOST:4222")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot connect to NATS at %s: %w; check --nats and its credentials", withoutCredentials(config.URL), err)
	}
	if err := checkServer(conn.ConnectedServerVersion(), conn.MaxPayload()); err != nil {
		conn.Close()
		return nil, fmt.Errorf("cannot use NATS at %s: %w", withoutCredentials(config.URL), err)
	}
	n := &Network{config: config, conn: conn, publishErrorLog: rate.Sometimes{Interval: 10 * time.Second}}
	n.js, err = jetstream.New(conn)
	if err == nil {
		n.streams, err = conn.JetStream()
	}
	if err == nil {
		n.members, n.heroes, err = n.makeBuckets(ctx)
	}
	if err != nil {
		defer conn.Close()
		return nil, fmt.Errorf("cannot use JetStream at %s: %w", withoutCredentials(config.URL), n.explainError(err))
	}
	return n, nil
}

func natsOptions(config Config) []nats.Option {
	options := []nats.Option{
		nats.Name("catacomb " + config.Version),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(250 * time.Millisecond),
		nats.ReconnectBufSize(-1), // The client need not buffer during an outage, because pipes keep what is unsent.
		nats.IgnoreAuthErrorAbort(),
		nats.PingInterval(5 * time.Second),
		nats.FlusherTimeout(callTimeout),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { config.Log.Warn("NATS error", "error", err) }),
	}
	if config.WrapConn != nil {
		options = append(options, nats.SetCustomDialer(wrappingDialer(config.WrapConn)))
	}
	if config.Credentials != "" {
		options = append(options, nats.UserCredentials(config.Credentials))
	}
	if config.CA != "" {
		options = append(options, nats.RootCAs(config.CA))
	}
	if config.Cert != "" {
		options = append(options, nats.ClientCert(config.Cert, config.Key))
	}
	return options
}

type wrappingDialer func(net.Conn) net.Conn

func (wrap wrappingDialer) Dial(network, address string) (net.Conn, error) {
	conn, err := net.DialTimeout(network, address, nats.DefaultTimeout)
	if err != nil {
		return nil, err
	}
	return wrap(conn), nil
}

// withoutCredentials removes the user names and passwords from a list of URLs, so that it can be shown.
func withoutCredentials(urls string) string {
	all := strings.Split(urls, ",")
	for i, u := range all {
		all[i] = u[strings.LastIndex(u, "@")+1:]
	}
	return strings.Join(all, ",")
}

// publish only logs a failure, because a pipe sends a lost packet again.
func (n *Network) publish(subject string, data []byte) {
	// A failure during an outage is not logged here, because the outage is logged elsewhere.
	if err := n.conn.Publish(subject, data); err != nil && n.conn.IsConnected() {
		n.publishErrorLog.Do(func() { n.config.Log.Error("cannot publish to NATS", "subject", subject, "error", err) })
	}
}

// Close sends what is waiting, and disconnects.
func (n *Network) Close() {
	if n.conn.IsConnected() {
		// If the flush fails, the peers still learn that this node has gone when its leases expire.
		_ = n.conn.FlushTimeout(callTimeout)
	}
	n.conn.Close()
}

// sleep waits for d, and returns false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
