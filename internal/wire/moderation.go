package wire

import (
	"net/netip"
	"time"

	"catacomb/internal/content/wording"
	"catacomb/internal/event"
)

// AddressGroup returns the range that counts as one address. For IPv6 that is a /64, since each customer is given one.
func AddressGroup(address netip.Addr) netip.Prefix {
	address = address.Unmap()
	// The error is ignored, so that the zero address is counted like any other.
	prefix, _ := address.Prefix(min(address.BitLen(), 64))
	return prefix
}

const timeLayout = "2006-01-02 15:04:05 UTC"

// UntilPhrase says how long a ban or a mute lasts. It takes the end in Unix milliseconds, or 0 if there is no end.
func UntilPhrase(until int64) string {
	if until == 0 {
		return "until further notice"
	}
	return "until " + time.UnixMilli(until).UTC().Format(timeLayout)
}

func reasonSuffix(reason string) string {
	if reason == "" {
		return ""
	}
	return " Reason: " + reason
}

// Muted tells a hero that an admin has muted them, or has lifted the mute.
type Muted struct {
	// Until is 0 for a mute that has no end.
	Until  int64  `json:"until_ms,omitempty"`
	Lifted bool   `json:"lifted,omitempty"`
	Reason string `json:"reason,omitempty"`

	words *wording.Catalog
}

func (e Muted) In(words *wording.Catalog) event.Event {
	e.words = words
	return e
}

func (e Muted) Text(event.View) string { return event.ServerMark + e.Sentence() }

// Sentence returns the text without the server's mark.
func (e Muted) Sentence() string {
	if e.Lifted {
		return e.words.Text("server_unmuted")
	}
	until := ""
	if e.Until != 0 {
		until = time.UnixMilli(e.Until).UTC().Format(timeLayout)
	}
	return e.words.Text("server_muted", "until", until, "reason", e.Reason)
}

// IsActive reports whether the hero is still muted.
func (e Muted) IsActive() bool {
	return !e.Lifted && (e.Until == 0 || time.Now().UnixMilli() < e.Until)
}
