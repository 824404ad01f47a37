package telnet

import "catacomb/internal/text"

// These are the commands of RFCs 854, 885 and 1184, from the lowest to the highest. Each follows an IAC.
const (
	cmdEOF  = 0xec // End of file.
	cmdEOR  = 0xef // End of record.
	cmdSE   = 0xf0 // Subnegotiation ends.
	cmdIP   = 0xf4 // Interrupt process.
	cmdAYT  = 0xf6 // Are you there?
	cmdEC   = 0xf7 // Erase character.
	cmdEL   = 0xf8 // Erase line.
	cmdGA   = 0xf9 // Go ahead.
	cmdSB   = 0xfa // Subnegotiation begins.
	cmdWILL = 0xfb
	cmdWONT = 0xfc
	cmdDO   = 0xfd
	cmdDONT = 0xfe

	iac = 0xff // Interpret as command. Doubled, it is the data byte 0xff.
)

func isCommand(b byte) bool { return cmdEOF <= b && b < iac }

func isNegotiation(b byte) bool { return cmdSB <= b && b < iac }

// runCommand carries out a command that takes no argument, ignoring those that mean
// nothing to a line-based server.
func (s *Session) runCommand(command byte, emit func(text.Input)) {
	switch command {
	case cmdIP:
		s.lines.Clear()
		emit(text.Input{Kind: text.Interrupt})
	case cmdEOF:
		s.lines.Finish(emit)
		emit(text.Input{Kind: text.End})
	case cmdEC:
		s.lines.Erase()
	case cmdEL:
		s.lines.Clear()
	case cmdAYT:
		s.Write("\n[Yes]\n")
	}
}
