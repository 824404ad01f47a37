package token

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
	key := Key("key")
	signed := key.Sign(&annTicket, signedAt)
	// The link may be lost just before the next renewal.
	last := signedAt.Add(RenewInterval + wire.TicketLifetime)
	if got := key.Verify(signed, last); got == nil || *got != annTicket {
		t.Errorf("in its last second, the token gives %v", got)
	}
	if got := key.Verify(signed, last.Add(time.Second)); got != nil {
		t.Errorf("a second later, it gives %v", got)
	}
}

func TestNoHeroHasNoToken(t *testing.T) {
	for _, ticket := range []*wire.Ticket{nil, {}} {
		if signed := Key("key").Sign(ticket, signedAt); signed != "" {
			t.Errorf("%v is signed as %q", ticket, signed)
		}
	}
}

func TestOnlyAnUntouchedTokenIsBelieved(t *testing.T) {
	key := Key("key")
	signed := key.Sign(&annTicket, signedAt)
	body, signature, _ := strings.Cut(signed, ".")
	bob, _, _ := strings.Cut(key.Sign(&wire.Ticket{Hero: 2, Name: "Bob"}, signedAt), ".")
	forgeries := []string{
		"", ".", body, body + ".", "." + signature, signed + ".", bob + "." + signature,
		Key("another key").Sign(&annTicket, signedAt),
		"!." + key.signature("!"),       // This body is not base64.
		"Ym9i." + key.signature("Ym9i"), // This body is not JSON.
	}
	for i := range signed {
		changed := []byte(signed)
		changed[i] ^= 1
		forgeries = append(forgeries, string(changed), signed[:i])
	}
	for _, forged := range forgeries {
		if got := key.Verify(forged, signedAt); got != nil {
			t.Errorf("%q gives %v", forged, got)
		}
	}
}
