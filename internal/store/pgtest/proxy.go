package pgtest

import (
	"io"
	"net"
	"net/url"
	"sync/atomic"
	"time"
)

// A Proxy makes a database seem far away, and counts the round trips to it.
type Proxy struct {
	// URL reaches the database through the proxy.
	URL        string
	RoundTrips atomic.Int64

	listener net.Listener
	delay    time.Duration
}

// NewProxy starts a proxy that adds a delay to every round trip to a database.
func NewProxy(database string, delay time.Duration) (*Proxy, error) {
	address, err := url.Parse(database)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	target := address.Host
	address.Host = listener.Addr().String()
	p := &Proxy{URL: address.String(), listener: listener, delay: delay}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go p.relay(client, target)
		}
	}()
	return p, nil
}

// Close stops accepting connections. An open connection lasts until its client closes it.
func (p *Proxy) Close() { _ = p.listener.Close() }

// relay delays the first bytes that a client sends after each answer.
func (p *Proxy) relay(client net.Conn, target string) {
	defer client.Close()
	server, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	var awaitsAnswer atomic.Bool
	go func() {
		defer server.Close()
		_, _ = io.Copy(server, notifyingReader{client, func() {
			if !awaitsAnswer.Swap(true) {
				p.RoundTrips.Add(1)
				time.Sleep(p.delay)
			}
		}})
	}()
	_, _ = io.Copy(client, notifyingReader{server, func() { awaitsAnswer.Store(false) }})
}

// A notifyingReader calls onRead before it passes on the bytes that it has read.
type notifyingReader struct {
	from   io.Reader
	onRead func()
}

func (r notifyingReader) Read(p []byte) (int, error) {
	n, err := r.from.Read(p)
	if n > 0 {
		r.onRead()
	}
	return n, err
}
