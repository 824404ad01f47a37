// Package connlimit counts open connections, and refuses those that would pass a limit.
// Package server asks it for a slot before it serves a connection.
package connlimit

import (
	"fmt"
	"net/netip"
	"sync"

	"catacomb/internal/ops/metrics"
	"catacomb/internal/wire"
)

// A Limiter gives out slots for connections. A limit of 0 means no limit. It is safe for use by many goroutines.
type Limiter struct {
	MaxOpen       int
	MaxPerAddress int
	MaxLoggingIn  int
	// Metrics counts the refusals. It may be nil.
	Metrics *metrics.Metrics

	mu        sync.Mutex
	open      int
	loggingIn int
	byAddress map[netip.Prefix]int
}

// A Slot is one connection's place within the limits.
type Slot struct {
	Address netip.Addr

	limiter *Limiter
	// isLoggingIn is guarded by the limiter's mutex.
	isLoggingIn bool
}

// Acquire returns a slot, which the caller must release. If a limit has been reached, it returns nil and a sentence
// to show to the client.
func (l *Limiter) Acquire(address netip.Addr) (slot *Slot, refusal string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	group := wire.AddressGroup(address)
	switch {
	case isFull(l.byAddress[group], l.MaxPerAddress):
		l.Metrics.CountDrop("address_full")
		return nil, fmt.Sprintf("Too many connections from your address: the limit is %d. Close one and try again.", l.MaxPerAddress)
	case isFull(l.open, l.MaxOpen):
		l.Metrics.CountDrop("server_full")
		return nil, fmt.Sprintf("The server is full: its limit is %d connections. Try again later.", l.MaxOpen)
	case isFull(l.loggingIn, l.MaxLoggingIn):
		l.Metrics.CountDrop("logins_full")
		return nil, "Too many people are logging in at once. Try again in a moment."
	}
	return l.newSlot(address), ""
}

// AcquireOverLimit returns a slot for a connection that an earlier server has admitted, whatever the limits are now.
func (l *Limiter) AcquireOverLimit(address netip.Addr) *Slot {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.newSlot(address)
}

func (l *Limiter) newSlot(address netip.Addr) *Slot {
	if l.byAddress == nil {
		l.byAddress = make(map[netip.Prefix]int)
	}
	l.byAddress[wire.AddressGroup(address)]++
	l.open++
	l.loggingIn++
	return &Slot{Address: address, limiter: l, isLoggingIn: true}
}

func isFull(count, limit int) bool { return limit > 0 && count >= limit }

// MarkLoggedIn stops the connection from counting toward MaxLoggingIn. It may be called more than once.
func (s *Slot) MarkLoggedIn() {
	s.limiter.mu.Lock()
	defer s.limiter.mu.Unlock()
	if s.isLoggingIn {
		s.isLoggingIn = false
		s.limiter.loggingIn--
	}
}

// Release frees the slot when its connection has ended.
func (s *Slot) Release() {
	s.MarkLoggedIn()
	l := s.limiter
	group := wire.AddressGroup(s.Address)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.open--
	l.byAddress[group]--
	if l.byAddress[group] == 0 {
		delete(l.byAddress, group)
	}
}
