package telnet

import (
	"bytes"
	"compress/zlib"
	"encoding/hex"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/text"
)

// peer plays the client against a Session whose opening offers are already sent.
type peer struct {
	*Session
	t        *testing.T
	readSize int
	inputs   []text.Input
	// received holds the bytes as they were on the wire.
	received bytes.Buffer
	// read counts the inflated bytes that output has returned.
	read int
}

func newPeer(t *testing.T, readSize int) *peer {
	p := &peer{Session: New(), t: t, readSize: readSize}
	p.output()
	return p
}

// eachReadSize runs test with whole reads, then with one byte a read.
func eachReadSize(t *testing.T, name string, test func(*testing.T, *peer)) {
	t.Run(name+"/whole", func(t *testing.T) { test(t, newPeer(t, 1<<20)) })
	t.Run(name+"/bytewise", func(t *testing.T) { test(t, newPeer(t, 1)) })
}

func (p *peer) emit(in text.Input) { p.inputs = append(p.inputs, in) }

func (p *peer) send(stream string) {
	for read := range slices.Chunk([]byte(stream), p.readSize) {
		p.Feed(read, p.emit)
	}
}

// output flushes, and returns what the client can newly read, inflated.
func (p *peer) output() string {
	p.t.Helper()
	if err := p.Flush(&p.received); err != nil {
		p.t.Fatal(err)
	}
	plain, _ := inflate(p.t, p.received.Bytes())
	fresh := plain[p.read:]
	p.read = len(plain)
	return fresh
}

// hangUp closes the Session, and returns all it ever sent, inflated.
func (p *peer) hangUp() string {
	p.t.Helper()
	if err := p.Close(&p.received); err != nil {
		p.t.Fatal(err)
	}
	plain, open := inflate(p.t, p.received.Bytes())
	if open {
		p.t.Error("the zlib stream was left open")
	}
	return plain
}

var startMarker = wire("fffa56fff0")

// inflate decodes a server's output with the standard library, which verifies
// checksums. It keeps the start markers, and reports whether a stream is open.
func inflate(t *testing.T, received []byte) (plain string, open bool) {
	t.Helper()
	var out strings.Builder
	for in := bytes.NewBuffer(received); ; {
		i := bytes.Index(in.Bytes(), []byte(startMarker))
		if i < 0 {
			return out.String() + in.String(), false
		}
		out.Write(in.Next(i + len(startMarker)))
		stream, err := zlib.NewReader(in)
		if err == nil {
			_, err = io.Copy(&out, stream)
		}
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return out.String(), true
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func (p *peer) expect(want string) {
	p.t.Helper()
	if got := p.output(); got != want {
		p.t.Errorf("server sent %x, want %x", got, want)
	}
}

func (p *peer) expectInputs(want ...text.Input) {
	p.t.Helper()
	if !slices.Equal(p.inputs, want) {
		p.t.Errorf("got inputs %v, want %v", p.inputs, want)
	}
}

// wire decodes hex, ignoring spaces.
func wire(s string) string {
	b, err := hex.DecodeString(strings.ReplaceAll(s, " ", ""))
	if err != nil {
		panic(err)
	}
	return string(b)
}

func line(s string) text.Input { return text.Input{Kind: text.Line, Line: s} }

func terminalIs(name string) string { return wire("fffa1800") + name + wire("fff0") }
func charset(payload string) string { return wire("fffa2a") + payload + wire("fff0") }
func gmcp(message string) string    { return wire("fffac9") + message + wire("fff0") }

// terminalsEndingIn answers a whole terminal survey as a MUD client does.
func terminalsEndingIn(last string) string {
	return wire("fffb18") + terminalIs("CLIENT") + terminalIs("XTERM") + terminalIs(last)
}
