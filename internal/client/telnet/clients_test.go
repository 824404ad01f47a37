package telnet

import (
	"slices"
	"strings"
	"testing"
)

// The replies were recorded from real clients.
func TestRecordedClients(t *testing.T) {
	for _, c := range []struct {
		name, reply, answer string
		terminals           []string
		requests            int
		cols, rows          int
		enter, promptMark   string
		charsetReply        string
		abilities           MTTS
	}{
		{
			name:         "tt++",
			reply:        "fffb18 fffb1f fffa1f00500018fff0 fffd19 fffd2a fffd56 fffec9",
			answer:       "fffa1801fff0 fffa2a013b5554462d38fff0 fffa56fff0",
			charsetReply: "fffa2a025554462d38fff0", abilities: 271,
			terminals: []string{"TINTIN++", "xterm-256color", "MTTS 271"}, requests: 3,
			cols: 80, rows: 24, enter: "0d0a", promptMark: "ffef",
		},
		{
			name:      "tf5",
			reply:     "fffb1f fffb18 fffa1f004f0014fff0 fffd19 fffe2a fffe46 fffd56 fffec9",
			answer:    "fffa1801fff0 fffa56fff0",
			terminals: []string{"TINYFUGUE", "ANSI-ATTR", "ANSI"}, requests: 3,
			cols: 79, rows: 20, enter: "0d0a", promptMark: "ffef",
		},
		{
			name:      "telnet",
			reply:     "fffb18 fffb1f fffa1f00500018fff0 fffe19 fffe2a fffe46 fffe56 fffec9",
			answer:    "fffa1801fff0",
			terminals: []string{"XTERM-256COLOR"}, requests: 2,
			cols: 80, rows: 24, enter: "0d0a", promptMark: "fff9",
		},
		{
			name: "plink",
			reply: "fffb1f fffb20 fffb18 fffb27 fffd01 fffb03 fffd03" +
				"fffa1f00500018fff0 fffe19 fffe2a fffe46 fffe56 fffec9 fffb24",
			answer:    "fffe20 fffa1801fff0 fffe27 fffc01 fffe03 fffc03 fffe24",
			terminals: []string{"XTERM"}, requests: 2,
			cols: 80, rows: 24, enter: "0a", promptMark: "fff9",
		},
		{name: "nc", enter: "0a", promptMark: "fff9"},
	} {
		eachReadSize(t, c.name, func(t *testing.T, p *peer) {
			p.send(wire(c.reply))
			p.expect(wire(c.answer))

			// A client repeats its last name once it has run out.
			for i := range c.requests {
				p.send(terminalIs(c.terminals[min(i, len(c.terminals)-1)]))
			}
			p.expect(strings.Repeat(wire("fffa1801fff0"), max(0, c.requests-1)))
			if got := p.Terminals(); !slices.Equal(got, c.terminals) {
				t.Errorf("terminals %q", got)
			}

			p.send(wire(c.charsetReply))
			if got, known := p.Abilities(); got != c.abilities || known != (c.abilities != 0) {
				t.Errorf("abilities %d, known %v", got, known)
			}
			if p.ASCIIOnly() || p.SpeaksGMCP() {
				t.Errorf("ASCII only %v, GMCP %v", p.ASCIIOnly(), p.SpeaksGMCP())
			}

			p.MarkPrompt()
			p.expect(wire(c.promptMark))
			p.send("look" + wire(c.enter))
			p.expectInputs(line("look"))

			speaksTelnet := c.reply != ""
			if cols, rows, ok := p.Size(); cols != c.cols || rows != c.rows || ok != speaksTelnet {
				t.Errorf("size %dx%d, ok %v", cols, rows, ok)
			}
			if p.Negotiated() != speaksTelnet {
				t.Errorf("negotiated is %v", p.Negotiated())
			}
		})
	}
}
