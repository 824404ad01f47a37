package server

import (
	"net/netip"
	"testing"

	"github.com/alecthomas/kong"
)

func TestPublicWidensOnlyAnAddressThatWasNotGiven(t *testing.T) {
	for want, args := range map[[2]string][]string{
		{"localhost:2222", "localhost:2280"}: nil,
		{":2222", ":2280"}:                   {"--public"},
		{":2222", "localhost:2280"}:          {"--public", "--http", "localhost:2280"},
		{"off", ":2280"}:                     {"--public", "--ssh", "off"},
	} {
		var c Config
		if _, err := kong.Must(&c, kong.Vars{"data": "data"}).Parse(args); err != nil {
			t.Fatal(err)
		}
		if got := [2]string{c.bindAddress(c.SSH, "2222"), c.bindAddress(c.HTTP, "2280")}; got != want {
			t.Errorf("%q listens on %q, want %q", args, got, want)
		}
	}
}

func TestARangeMeansTheSameConvertedOrTyped(t *testing.T) {
	for _, written := range []string{"192.0.2.0/24", "::ffff:192.0.2.0/120"} {
		var typed AddressRange
		if err := typed.UnmarshalText([]byte(written)); err != nil {
			t.Fatal(err)
		}
		for _, r := range []ranges{{typed}, {AddressRange(netip.MustParsePrefix(written))}} {
			if !r.contains(netip.MustParseAddr("192.0.2.7")) || r.contains(netip.MustParseAddr("192.0.3.7")) {
				t.Errorf("%s holds the wrong addresses", written)
			}
		}
	}
}
