package telnet

import "testing"

func TestAbilities(t *testing.T) {
	for _, c := range []struct {
		terminal string
		want     MTTS
		known    bool
	}{
		{"MTTS 269", ANSI | UTF8 | Colours256 | 256, true},
		{"mtts 64", ScreenReader, true},
		{"MTTS 0", 0, true},
		{"MTTS", 0, false},
		{"MTTS -1", 0, false},
		{"MTTS 99999999999", 0, false},
		{"VT 100", 0, false},
	} {
		eachReadSize(t, c.terminal, func(t *testing.T, p *peer) {
			p.send(terminalsEndingIn(c.terminal))
			if got, known := p.Abilities(); got != c.want || known != c.known {
				t.Errorf("abilities %d, known %v", got, known)
			}
		})
	}
}
