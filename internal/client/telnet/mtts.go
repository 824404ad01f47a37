package telnet

import (
	"strconv"
	"strings"
)

// MTTS is the set of abilities that a MUD client reports under the MUD Terminal
// Type Standard, by giving "MTTS n" as its last terminal name.
type MTTS uint32

// These are the abilities that change what the server shows.
const (
	ANSI         MTTS = 1
	UTF8         MTTS = 4
	Colours256   MTTS = 8
	ScreenReader MTTS = 64
)

// Has reports whether m includes all of abilities.
func (m MTTS) Has(abilities MTTS) bool { return m&abilities == abilities }

// Abilities returns what the client says it can do. The report takes several
// round trips and only MUD clients make it, so unknown does not mean unable.
func (s *Session) Abilities() (abilities MTTS, known bool) {
	return s.terminals.abilities, s.terminals.reportedAbilities
}

func parseMTTS(terminal string) (MTTS, bool) {
	word, number, _ := strings.Cut(terminal, " ")
	if !strings.EqualFold(word, "MTTS") {
		return 0, false
	}
	bits, err := strconv.ParseUint(number, 10, 32)
	if err != nil {
		return 0, false
	}
	return MTTS(bits), true
}
