package telnet

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/text"
)

func TestInput(t *testing.T) {
	look := line("look")
	// Any command shows that the peer speaks telnet.
	const spoke = "\xff\xf1"
	for _, c := range []struct {
		name, in string
		want     []text.Input
	}{
		{"endings", "look\nlook\r\nlook\r\x00look", []text.Input{look, look, look, look}},
		{"commands within a line", spoke + "lo\xff\xf1ok\r\xff\xfd\x19\n", []text.Input{look}},
		{"erase character", spoke + "look测\xff\xf7\n", []text.Input{look}},
		{"erase line", spoke + "oops\xff\xf8look\n", []text.Input{look}},
		{"interrupt", spoke + "oops\xff\xf4look\n", []text.Input{{Kind: text.Interrupt}, look}},
		{"end of file", spoke + "look\xff\xec", []text.Input{look, {Kind: text.End}}},
		{"0xff as data", "lo\xff\xffok\xff\nlook\n", []text.Input{{Kind: text.Garbled, Line: "look"}, look}},
		{"a raw peer's CP1251", "\xff\xec\nlo\xff\xf4ok\n", []text.Input{{Kind: text.Garbled}, {Kind: text.Garbled, Line: "look"}}},
		{"missing SE", "\xff\xfa\x1fab\xff\xf1look\n", []text.Input{look}},
	} {
		eachReadSize(t, c.name, func(_ *testing.T, p *peer) {
			p.send(c.in)
			p.Finish(p.emit)
			p.expectInputs(c.want...)
		})
	}
}

func TestAreYouThere(t *testing.T) {
	p := newPeer(t, 1)
	p.send(wire("fff6"))
	p.expect("\r\n[Yes]\r\n")
}

func TestOversizedSubnegotiationIsDropped(t *testing.T) {
	p := newPeer(t, 1000)
	p.send(wire("fffb18 fffa1800") + strings.Repeat("a", maxSubnegotiation))
	if held := cap(p.parser.payload); held != 0 {
		t.Errorf("holding %d bytes", held)
	}
	p.send(wire("fff0") + "look\n" + terminalIs("XTERM"))
	p.expectInputs(line("look"))
	if got := p.Terminals(); !slices.Equal(got, []string{"XTERM"}) {
		t.Errorf("terminals %q", got)
	}
}

func TestOutputIsEscaped(t *testing.T) {
	p := newPeer(t, 1)
	p.Write("\na\xff\n\n测")
	p.expect("\r\na\xff\xff\r\n\r\n测")
	p.sendSubnegotiation(0x63, []byte("\xff\n"))
	p.expect(wire("fffa63 ffff0a fff0"))
}

type brokenWriter struct{ writes int }

func (w *brokenWriter) Write([]byte) (int, error) {
	w.writes++
	return 0, io.ErrClosedPipe
}

func TestFlushWritesOnceAndReleasesTheBuffer(t *testing.T) {
	s, w := New(), &brokenWriter{}
	s.Write(strings.Repeat("a\n", 512))
	if err := s.Flush(w); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got error %v", err)
	}
	if err := s.Flush(w); err != nil || w.writes != 1 || s.Buffered() != 0 || cap(s.out) != 0 {
		t.Errorf("error %v, %d writes, %d bytes held", err, w.writes, cap(s.out))
	}
}
