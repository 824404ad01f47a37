package telnet

import "testing"

func TestReport(t *testing.T) {
	eachReadSize(t, "clean, and sent once", func(_ *testing.T, p *peer) {
		p.Report = func() [][2]string {
			return [][2]string{{"NAME", "Cata\xff\xf0\x01\x02\x00comb"}, {"\x02", "x"}, {"PLAY\x01ERS", "3"}}
		}
		p.expect("")
		p.send(wire("fffd46"))
		p.expect(wire("fffa46") + "\x01NAME\x02Catacomb\x01PLAYERS\x023" + wire("fff0"))
		p.send(wire("fffe46 fffd46"))
		p.expect(wire("fffc46 fffb46"))
	})
	eachReadSize(t, "nothing to report", func(_ *testing.T, p *peer) {
		p.send(wire("fffd46"))
		p.expect("")
	})
}
