package telnet

// optECHO (RFC 857) hides passwords. The server promises to do the echoing, and then does not.
const optECHO = 0x01

// echoState departs from RFC 1143, which holds a request back until the last is
// answered. TinTin++ never answers WONT ECHO, so its second password would show.
type echoState struct {
	// hidden means that the last thing that the server sent was WILL ECHO.
	hidden bool
	// unanswered keeps a late reply to an earlier prompt from being taken for a
	// request about the current one.
	unanswered int
}

// HideInput asks the client to stop, or resume, showing what is typed. Asking
// for the current state sends nothing. A hidden line's Enter is hidden too, so
// the caller should write a newline after it.
func (s *Session) HideInput(on bool) {
	if on != s.echo.hidden {
		s.echo.unanswered++
		s.sendEcho(on)
	}
}

// negotiateEcho handles DO and DONT. The client may turn our echo off, never on.
func (s *Session) negotiateEcho(enable bool) {
	switch {
	case s.echo.unanswered > 0:
		s.echo.unanswered--
	case enable != s.echo.hidden:
		s.sendEcho(false)
	}
}

func (s *Session) sendEcho(hidden bool) {
	s.echo.hidden = hidden
	if hidden {
		s.sendCommand(cmdWILL, optECHO)
	} else {
		s.sendCommand(cmdWONT, optECHO)
	}
}
