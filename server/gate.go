package server

import (
	"fmt"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"

	"catacomb/internal/ops/metrics"
	"catacomb/internal/wire"
	"catacomb/session"
)

// A gate counts connections, and turns away those over a limit. 0 is no limit.
type gate struct {
	maxOpen, maxPerAddress, maxPending int
	metrics                            *metrics.Metrics

	// browsing lets strangers read the records one at a time, so that a flood
	// of them leaves the database's other readers to the players.
	browsing sync.Mutex

	mu            sync.Mutex
	open, pending int
	byAddress     map[netip.Prefix]int
}

// A pass is one connection's place within the limits.
type pass struct {
	gate    *gate
	address netip.Addr
	pending bool // has not logged in; guarded by the gate
}

func addressOf(hostPort string) netip.Addr {
	address, _ := netip.ParseAddrPort(hostPort) // the zero address is counted like any other
	return address.Addr().Unmap().WithZone("")
}

func (g *gate) admit(address netip.Addr) (p *pass, refusal string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	home := wire.AddressGroup(address)
	full := func(n, limit int) bool { return limit > 0 && n >= limit }
	switch {
	case full(g.byAddress[home], g.maxPerAddress):
		g.metrics.Drop("address_full")
		return nil, fmt.Sprintf("Too many connections from your address: the limit is %d. Close one and try again.", g.maxPerAddress)
	case full(g.open, g.maxOpen):
		g.metrics.Drop("server_full")
		return nil, fmt.Sprintf("The server is full: its limit is %d connections. Try again later.", g.maxOpen)
	case full(g.pending, g.maxPending):
		g.metrics.Drop("logins_full")
		return nil, "Too many people are logging in at once. Try again in a moment."
	}
	if g.byAddress == nil {
		g.byAddress = make(map[netip.Prefix]int)
	}
	g.byAddress[home]++
	g.open++
	g.pending++
	return &pass{gate: g, address: address, pending: true}, ""
}

func (p *pass) loggedIn() {
	p.gate.mu.Lock()
	defer p.gate.mu.Unlock()
	if p.pending {
		p.pending = false
		p.gate.pending--
	}
}

func (p *pass) release() {
	p.loggedIn()
	g := p.gate
	home := wire.AddressGroup(p.address)
	g.mu.Lock()
	defer g.mu.Unlock()
	g.open--
	g.byAddress[home]--
	if g.byAddress[home] == 0 {
		delete(g.byAddress, home)
	}
}

// conn starts the description of a connection that has this pass.
func (p *pass) conn(transport string) session.Conn {
	return session.Conn{Transport: transport, Address: p.address.String(), Household: wire.AddressGroup(p.address).String(), LoggedIn: p.loggedIn}
}

const (
	lingerTime   = time.Second
	maxLingering = 256
)

type halfCloser interface{ CloseWrite() error }

// linger lets a client read our last words. Closing a socket with input unread
// resets it, and the reset can overtake them.
func (s *server) linger(conn net.Conn) {
	half, ok := conn.(halfCloser)
	if !ok {
		return
	}
	select {
	case s.lingering <- struct{}{}:
		defer func() { <-s.lingering }()
	default:
		return
	}
	if conn.SetDeadline(time.Now().Add(lingerTime)) == nil && half.CloseWrite() == nil {
		_, _ = io.Copy(io.Discard, conn)
	}
}
