package server

import (
	"fmt"
	"io"
	"net"
	"net/netip"
	"sync"
	"time"
)

// A gate counts connections, and turns away those over a limit.
type gate struct {
	perAddress int

	mu   sync.Mutex
	open map[netip.Prefix]int

	lingering chan struct{} // a slot for each connection that is being closed gently
}

// A pass is one connection's place within the limits.
type pass struct {
	gate    *gate
	address netip.Addr
}

const (
	lingerTime   = time.Second
	maxLingering = 256
)

func newGate(config Config) *gate {
	return &gate{perAddress: config.MaxPerIP, open: make(map[netip.Prefix]int), lingering: make(chan struct{}, maxLingering)}
}

func addressOf(hostPort string) netip.Addr {
	address, _ := netip.ParseAddrPort(hostPort) // the zero address is counted like any other
	return address.Addr().Unmap().WithZone("")
}

// household is what counts as one address: an IPv6 customer is given a whole /64.
func household(address netip.Addr) netip.Prefix {
	prefix, _ := address.Prefix(min(address.BitLen(), 64))
	return prefix
}

func (g *gate) admit(address netip.Addr) (p *pass, refusal string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	home := household(address)
	if g.perAddress > 0 && g.open[home] >= g.perAddress {
		return nil, fmt.Sprintf("Too many connections from your address: the limit is %d. Close one and try again.", g.perAddress)
	}
	g.open[home]++
	return &pass{gate: g, address: address}, ""
}

func (p *pass) release() {
	g, home := p.gate, household(p.address)
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.open[home]--; g.open[home] == 0 {
		delete(g.open, home)
	}
}

// linger lets a client read our last words. Closing a socket with input unread
// resets it, and the reset can overtake them.
func (g *gate) linger(conn net.Conn) {
	half, ok := conn.(interface{ CloseWrite() error })
	if !ok {
		return
	}
	select {
	case g.lingering <- struct{}{}:
		defer func() { <-g.lingering }()
	default:
		return
	}
	if conn.SetDeadline(time.Now().Add(lingerTime)) == nil && half.CloseWrite() == nil {
		_, _ = io.Copy(io.Discard, conn)
	}
}
