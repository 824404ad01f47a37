package telnet

import (
	"bytes"
	"encoding/hex"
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

func (p *peer) output() string {
	var out bytes.Buffer
	if err := p.Flush(&out); err != nil {
		p.t.Fatal(err)
	}
	return out.String()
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
