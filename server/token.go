package server

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"strings"
	"time"

	"catacomb/internal/wire"
)

// A tokenKey signs tickets for browsers to keep. It is in the database, so a
// token outlives a restart and is good on every gateway.
type tokenKey []byte

type token struct {
	wire.Ticket
	Expires int64 `json:"expires"`
}

// sign returns nothing for a ticket with no hero.
func (k tokenKey) sign(ticket *wire.Ticket, now time.Time) string {
	if ticket == nil || ticket.Hero == 0 {
		return ""
	}
	claims, _ := json.Marshal(token{*ticket, now.Add(keepAlive + wire.TicketLife).Unix()})
	body := base64.RawURLEncoding.EncodeToString(claims)
	return body + "." + k.signature(body)
}

func (k tokenKey) signature(body string) string {
	mac := hmac.New(sha256.New, k)
	mac.Write([]byte(body))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

// verify returns nil for a token that is forged, malformed or too old.
func (k tokenKey) verify(signed string, now time.Time) *wire.Ticket {
	body, signature, _ := strings.Cut(signed, ".")
	claims, err := base64.RawURLEncoding.DecodeString(body)
	var t token
	if err != nil || !hmac.Equal([]byte(signature), []byte(k.signature(body))) || json.Unmarshal(claims, &t) != nil || now.Unix() > t.Expires {
		return nil
	}
	return &t.Ticket
}
