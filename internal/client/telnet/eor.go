package telnet

// optEOR (RFC 885) lets prompts end with EOR instead of GA.
const optEOR = 0x19

// MarkPrompt tells the client that the text just written is a prompt, so it
// need not wait for the rest of the line.
func (s *Session) MarkPrompt() {
	if s.agreed(optEOR) {
		s.sendCommand(cmdEOR)
	} else {
		s.sendCommand(cmdGA)
	}
}
