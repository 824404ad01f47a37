package server

import (
	"strings"
	"testing"
	"time"

	"catacomb/internal/wire"
)

var (
	signedAt  = time.Date(2030, time.January, 1, 12, 0, 0, 0, time.UTC)
	annTicket = wire.Ticket{Hero: 1 << 62, Name: "Ann", PasswordStamp: "0123456789abcdef"}
)

func TestATokenLastsAsLongAsAGuestsPlace(t *testing.T) {
	key := tokenKey("key")
	signed := key.sign(&annTicket, signedAt)
	// The link may be lost just before the next renewal.
	last := signedAt.Add(keepAlive + wire.TicketLife)
	if got := key.verify(signed, last); got == nil || *got != annTicket {
		t.Errorf("in its last second, the token gives %v", got)
	}
	if got := key.verify(signed, last.Add(time.Second)); got != nil {
		t.Errorf("a second later, it gives %v", got)
	}
}

func TestNoHeroHasNoToken(t *testing.T) {
	for _, ticket := range []*wire.Ticket{nil, {}} {
		if signed := tokenKey("key").sign(ticket, signedAt); signed != "" {
			t.Errorf("%v is signed as %q", ticket, signed)
		}
	}
}

func TestOnlyAnUntouchedTokenIsBelieved(t *testing.T) {
	key := tokenKey("key")
	signed := key.sign(&annTicket, signedAt)
	body, signature, _ := strings.Cut(signed, ".")
	bob, _, _ := strings.Cut(key.sign(&wire.Ticket{Hero: 2, Name: "Bob"}, signedAt), ".")
	forgeries := []string{
		"", ".", body, body + ".", "." + signature, signed + ".", bob + "." + signature,
		tokenKey("another key").sign(&annTicket, signedAt),
		"!." + key.signature("!"),       // not base64
		"Ym9i." + key.signature("Ym9i"), // not JSON
	}
	for i := range signed {
		changed := []byte(signed)
		changed[i] ^= 1
		forgeries = append(forgeries, string(changed), signed[:i])
	}
	for _, forged := range forgeries {
		if got := key.verify(forged, signedAt); got != nil {
			t.Errorf("%q gives %v", forged, got)
		}
	}
}
