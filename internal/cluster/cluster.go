// Package cluster lets sessions on one machine play in a world on another.
// It is the only package that knows of NATS.
//
// A Gateway stands in for the world before its sessions, and a WorldNode puts one
// world actor on the network. Each is a member: it holds a lease in JetStream,
// and has a pipe to each member of the other sort. PostgreSQL has the last word
// on who owns a zone, so a lease that is misjudged costs a pause, never data.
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

// protocol is the version of everything that members say to each other. Raise
// it only for a change that the previous release could not ignore.
const protocol = 2

// Config says how to reach NATS.
type Config struct {
	URL               string // several may be parted by commas
	Credentials       string // file
	CA, Cert, Key     string // files
	Database, Version string // what identifies the cluster's database, and this release
	Log               *slog.Logger
	Wrap              func(net.Conn) net.Conn // if set, is given each connection that is made
}

// A Network is one process's connection to NATS.
type Network struct {
	config Config
	conn   *nats.Conn
	js     jetstream.JetStream
	// members has each member's lease, and heroes each online hero's.
	members, heroes jetstream.KeyValue
	streams         nats.JetStreamManager // can ask a stream's leader, which js cannot
	revoked         sync.Map              // the IDs of deleted leases, which need not be read again
	complain        rate.Sometimes
}

const callTimeout = 2 * time.Second

// Connect reaches NATS, and keeps reconnecting for as long as it is open.
func Connect(ctx context.Context, config Config) (*Network, error) {
	options := []nats.Option{
		nats.Name("catacomb " + config.Version), nats.MaxReconnects(-1), nats.ReconnectWait(250 * time.Millisecond),
		nats.ReconnectBufSize(-1), // pipes keep what is unsent
		nats.IgnoreAuthErrorAbort(), nats.PingInterval(5 * time.Second), nats.FlusherTimeout(callTimeout),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { config.Log.Warn("NATS error", "error", err) }),
	}
	if config.Wrap != nil {
		options = append(options, nats.SetCustomDialer(wrappingDialer(config.Wrap)))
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
	conn, err := nats.Connect(config.URL, options...)
	if _, malformed := errors.AsType[*url.Error](err); malformed {
		return nil, errors.New("--nats is not a URL; write it like nats://USER:PASSWORD@HOST:4222") // its error would quote a password
	} else if err != nil {
		return nil, fmt.Errorf("cannot connect to NATS at %s: %w; check --nats and its credentials", hosts(config.URL), err)
	}
	if err := checkServer(conn.ConnectedServerVersion(), conn.MaxPayload()); err != nil {
		conn.Close()
		return nil, fmt.Errorf("cannot use NATS at %s: %w", hosts(config.URL), err)
	}
	n := &Network{config: config, conn: conn, complain: rate.Sometimes{Interval: 10 * time.Second}}
	n.js, err = jetstream.New(conn)
	if err == nil {
		n.streams, err = conn.JetStream()
	}
	if err == nil {
		n.members, n.heroes, err = n.makeBuckets(ctx)
	}
	if err != nil {
		defer conn.Close()
		return nil, fmt.Errorf("cannot use JetStream at %s: %w", hosts(config.URL), n.explain(err))
	}
	return n, nil
}

type wrappingDialer func(net.Conn) net.Conn

func (wrap wrappingDialer) Dial(network, address string) (net.Conn, error) {
	conn, err := net.DialTimeout(network, address, nats.DefaultTimeout)
	if err != nil {
		return nil, err
	}
	return wrap(conn), nil
}

// hosts leaves the secrets out of a list of URLs.
func hosts(urls string) string {
	all := strings.Split(urls, ",")
	for i, u := range all {
		all[i] = u[strings.LastIndex(u, "@")+1:]
	}
	return strings.Join(all, ",")
}

// publish logs a failure and goes on, since a pipe sends again what is lost.
func (n *Network) publish(subject string, data []byte) {
	if err := n.conn.Publish(subject, data); err != nil && n.conn.IsConnected() { // an outage is reported as such
		n.complain.Do(func() { n.config.Log.Error("cannot publish to NATS", "subject", subject, "error", err) })
	}
}

// Close sends what is waiting, and disconnects.
func (n *Network) Close() {
	if n.conn.IsConnected() {
		_ = n.conn.FlushTimeout(callTimeout) // peers find out by the leases if it fails
	}
	n.conn.Close()
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
