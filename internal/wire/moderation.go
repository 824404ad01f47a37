package wire

import (
	"net/netip"
	"time"

	"catacomb/internal/event"
)

// AddressGroup is what counts as one address: an IPv6 customer is given a whole /64.
func AddressGroup(address netip.Addr) netip.Prefix {
	address = address.Unmap()
	prefix, _ := address.Prefix(min(address.BitLen(), 64)) // the zero address is counted like any other
	return prefix
}

// UntilPhrase says how long a ruling lasts, given its end in milliseconds or 0 for none.
func UntilPhrase(until int64) string {
	if until == 0 {
		return "until further notice"
	}
	return time.UnixMilli(until).UTC().Format("until 2006-01-02 15:04:05 UTC")
}

func reasonSuffix(reason string) string {
	if reason == "" {
		return ""
	}
	return " Reason: " + reason
}

// Muted is an admin taking a hero's voice, or giving it back.
type Muted struct {
	Until  int64  `json:"until_ms,omitempty"` // 0 is for good
	Lifted bool   `json:"lifted,omitempty"`
	Reason string `json:"reason,omitempty"`
}

func (e Muted) Text(event.View) string { return event.ServerMark + e.Sentence() }

// Sentence says how the hero stands.
func (e Muted) Sentence() string {
	if e.Lifted {
		return "You are no longer muted."
	}
	return "An admin has muted you " + UntilPhrase(e.Until) + "." + reasonSuffix(e.Reason)
}

// Holds reports whether the hero is still muted.
func (e Muted) Holds() bool { return !e.Lifted && (e.Until == 0 || time.Now().UnixMilli() < e.Until) }
