package telnet

import "testing"

func TestASCIIOnly(t *testing.T) {
	do, accepted, rejected := wire("fffd2a"), charset("\x02utf-8"), charset("\x03")
	for _, c := range []struct {
		name, in string
		want     bool
	}{
		{"silent", "", false},
		{"no CHARSET", wire("fffe2a"), false},
		{"unanswered", do + charset(""), false},
		{"accepted", do + accepted, false},
		{"rejected", do + rejected, true},
		{"MTTS with UTF-8", terminalsEndingIn("MTTS 5"), false},
		{"MTTS without", terminalsEndingIn("MTTS 1"), true},
		{"MTTS without, but accepted", do + accepted + terminalsEndingIn("MTTS 1"), false},
		{"MTTS without, accepted another", do + charset("\x02KOI8-R") + terminalsEndingIn("MTTS 1"), true},
		{"rejected ours for its own", do + charset("\x01;UTF-8") + rejected, false},
	} {
		eachReadSize(t, c.name, func(t *testing.T, p *peer) {
			p.send(c.in)
			if got := p.ASCIIOnly(); got != c.want {
				t.Errorf("ASCII only is %v", got)
			}
		})
	}
}

func TestClientProposesCharsets(t *testing.T) {
	for _, c := range []struct{ name, proposal, answer string }{
		{"among others", ";ISO-8859-1;UTF-8;US-ASCII", "\x02UTF-8"},
		{"its own separator and spelling", " ascii utf8", "\x02utf8"},
		{"with a table", "[TTABLE]\x01,UTF-8", "\x02UTF-8"},
		{"no UTF-8", ";UTF-16;KOI8-R", "\x03"},
		{"empty", "", "\x03"},
		{"only a table", "[TTABLE]\x01", "\x03"},
	} {
		eachReadSize(t, c.name, func(_ *testing.T, p *peer) {
			p.send(wire("fffe2a fffb2a") + charset("\x01"+c.proposal))
			p.expect(wire("fffd2a") + charset(c.answer))
		})
	}
}
