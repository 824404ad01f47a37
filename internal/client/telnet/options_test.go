package telnet

import (
	"slices"
	"strings"
	"testing"
)

func TestOpeningOffers(t *testing.T) {
	p := peer{Session: New(), t: t}
	p.expect(wire("fffd18 fffd1f fffb19 fffb2a fffb46 fffb56 fffbc9"))
}

func TestNegotiation(t *testing.T) {
	for _, c := range []struct{ name, in, want string }{
		{"repeated agreement", "fffd19 fffd19", ""},
		{"repeated refusal", "fffe19 fffe19 fffc63 fffe01", ""},
		{"withdrawn", "fffd19 fffe19 fffe19", "fffc19"},
		{"refused, then wanted", "fffe19 fffd19", "fffb19"},
		{"wrong side", "fffd1f fffb19 fffb01", "fffc1f fffe19 fffe01"},
		{"mutual", "fffc2a fffb2a fffb2a fffc2a fffc2a", "fffd2a fffe2a"},
		{"Ctrl-C twice", "fff4 fffd06 fff4 fffd06", "fffc06 fffc06"},
	} {
		eachReadSize(t, c.name, func(_ *testing.T, p *peer) {
			p.send(wire(c.in))
			p.expect(wire(c.want))
		})
	}
}

func TestEveryPasswordPromptHidesInput(t *testing.T) {
	for _, c := range []struct{ name, toWill, toWont string }{
		{"answers both", "fffd01", "fffe01"},
		{"ignores WONT", "fffd01", ""},
		{"refuses", "fffe01", ""},
		{"silent", "", ""},
	} {
		eachReadSize(t, c.name, func(_ *testing.T, p *peer) {
			for range 3 {
				p.HideInput(true)
				p.send(wire(c.toWill))
				p.expect(wire("fffb01"))
				p.HideInput(false)
				p.HideInput(false)
				p.send(wire(c.toWont))
				p.expect(wire("fffc01"))
			}
		})
	}
}

func TestLateEchoRepliesKeepInputHidden(t *testing.T) {
	p := newPeer(t, 1)
	p.HideInput(true)
	p.HideInput(false)
	p.HideInput(true)
	p.send(wire("fffd01 fffe01 fffd01"))
	p.expect(wire("fffb01 fffc01 fffb01"))
}

func TestSize(t *testing.T) {
	for _, c := range []struct {
		name, payload string
		cols, rows    int
	}{
		{"doubled IAC", "00ffff0018", 255, 24},
		{"undoubled IAC", "00ff0032", 255, 50},
		{"zero", "00000000", 0, 0},
		{"largest", "ffffffffffffffff", 65535, 65535},
		{"too short", "0001", 80, 24},
	} {
		eachReadSize(t, c.name, func(t *testing.T, p *peer) {
			p.send(wire("fffb1f fffa1f00500018fff0 fffa1f" + c.payload + "fff0"))
			if cols, rows, _ := p.Size(); cols != c.cols || rows != c.rows {
				t.Errorf("size %dx%d", cols, rows)
			}
		})
	}
}

func TestWindowsTelnetIsAskedOnce(t *testing.T) {
	p := newPeer(t, 1)
	p.send(wire("fffb18") + terminalIs("ANSI") + terminalIs("VT100"))
	p.expect(wire("fffa1801fff0"))
	if got := p.Terminals(); !slices.Equal(got, []string{"ANSI"}) {
		t.Errorf("terminals %q", got)
	}
	p.send(wire("fffc18 fffb18"))
	p.expect(wire("fffe18 fffd18"))
	if _, known := p.Abilities(); known || p.ASCIIOnly() {
		t.Errorf("abilities known %v, ASCII only %v", known, p.ASCIIOnly())
	}
}

func TestTerminalNamesAreCleanAndShort(t *testing.T) {
	p := newPeer(t, 1)
	p.send(wire("fffb18") + terminalIs("x\x1b[2Jterm") + terminalIs(strings.Repeat("a", 999)))
	if got := p.Terminals(); !slices.Equal(got, []string{"xterm", strings.Repeat("a", maxTerminalName)}) {
		t.Errorf("terminals %q", got)
	}
}
