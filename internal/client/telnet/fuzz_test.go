package telnet

import (
	"slices"
	"strings"
	"testing"

	"catacomb/internal/text"
)

// maxAmplification bounds the bytes a peer can provoke for each one it sends.
// The worst case is AYT, each answer flushed alone into a compressed stream.
const maxAmplification = 10

// FuzzSession checks that no input, however it is split, corrupts the output,
// provokes a flood, or leaves unclean or unbounded text behind.
func FuzzSession(f *testing.F) {
	f.Add(wire("fffb18 fffb1f fffa1f00ffff0018fff0 fffd19 fff4 fffd06") + terminalIs("XTERM") + "look\r\n")
	f.Add(terminalsEndingIn("MTTS 271") + wire("fffd2a fffb2a") + charset("\x03") + charset("\x01[TTABLE]\x01;UTF-8"))
	f.Add(wire("fffdc9") + gmcp(`Core.Hello {"client":"Mudlet"}`) + gmcp(`Core.Supports.Set ["Char 1"]`) +
		gmcp(`Core.Supports.Add ["Room 1"]`) + gmcp(`Core.Supports.Remove ["char"]`))
	for _, provocation := range []string{
		wire("fff6"), gmcp("Core.Ping"), charset("\x01"),
		wire("fffd46 fffe46"), wire("fffe56 fffd56"), wire("fffd2a fffe2a"), wire("fffb18 fffc18"),
	} {
		f.Add(wire("fffd56 fffdc9") + strings.Repeat(provocation, 40))
	}

	f.Fuzz(func(t *testing.T, stream string) {
		whole, bytewise := provoke(t, stream, len(stream)+1), provoke(t, stream, 1)
		if got, want := bytewise.hangUp(), whole.hangUp(); got != want {
			t.Errorf("sent %x to single bytes, %x to the whole", got, want)
		}
		bytewise.expectInputs(whole.inputs...)

		shown := whole.Terminals()
		for _, in := range whole.inputs {
			shown = append(shown, in.Line)
		}
		for _, s := range shown {
			if text.Clean(s) != s {
				t.Errorf("unclean text %q", s)
			}
		}
		if len(whole.modules.names) > maxModules || len(whole.parser.payload) > maxSubnegotiation {
			t.Error("holding too much")
		}
	})
}

// provoke feeds a new Session, flushing after each read as a server does, and
// checks the size of the replies.
func provoke(t *testing.T, stream string, readSize int) *peer {
	p := newPeer(t, readSize)
	allowed := p.received.Len() + maxAmplification*len(stream)
	p.Report = func() [][2]string {
		p.Report = func() [][2]string { panic("reported twice") }
		allowed += len(room)
		return [][2]string{{"NAME", room}}
	}
	for read := range slices.Chunk([]byte(stream), readSize) {
		p.Feed(read, p.emit)
		_ = p.Flush(&p.received)
	}
	if p.received.Len() > allowed {
		t.Errorf("%d bytes provoked %d", len(stream), p.received.Len())
	}
	return p
}
