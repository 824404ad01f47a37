// Package token signs and verifies the tokens that a browser keeps, so that its player can reconnect without logging
// in again. A token is a wire.Ticket with an expiry time and a signature. The server's web routes call this package.
package token

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"strings"
	"time"

	"catacomb/internal/wire"
)

// RenewInterval is how often a connected page is sent a new token. That traffic also keeps proxies from closing an
// idle WebSocket, and lets the page notice a dead one.
const RenewInterval = 30 * time.Second

// A Key is the secret that signs tokens. The server keeps it in the database, so a token is still valid after a
// restart, and on every gateway of a cluster.
type Key []byte

type claims struct {
	wire.Ticket
	Expires int64 `json:"expires"`
}

// Sign returns the token for a ticket, or "" if the ticket has no hero.
func (k Key) Sign(ticket *wire.Ticket, now time.Time) string {
	if ticket == nil || ticket.Hero == 0 {
		return ""
	}
	expires := now.Add(RenewInterval + wire.TicketLifetime)
	data, _ := json.Marshal(claims{Ticket: *ticket, Expires: expires.Unix()})
	body := base64.RawURLEncoding.EncodeToString(data)
	return body + "." + k.signature(body)
}

// Verify returns the ticket in a token, or nil if the token is forged, malformed or expired.
func (k Key) Verify(token string, now time.Time) *wire.Ticket {
	body, signature, _ := strings.Cut(token, ".")
	data, err := base64.RawURLEncoding.DecodeString(body)
	if err != nil || !hmac.Equal([]byte(signature), []byte(k.signature(body))) {
		return nil
	}
	var c claims
	if err := json.Unmarshal(data, &c); err != nil || now.Unix() > c.Expires {
		return nil
	}
	return &c.Ticket
}

func (k Key) signature(body string) string {
	mac := hmac.New(sha256.New, k)
	mac.Write([]byte(body))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}
