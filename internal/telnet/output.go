package telnet

import (
	"io"
	"slices"
)

// maxIdleBuffer is the most output memory a Session keeps between flushes.
const maxIdleBuffer = 512

// Write buffers str for the peer, turning each LF into CR LF and doubling IAC.
func (s *Session) Write(str string) {
	out := slices.Grow(s.out, len(str))
	start := 0
	for i := range len(str) {
		switch str[i] {
		case '\n':
			out = append(append(out, str[start:i]...), '\r')
			start = i
		case iac:
			out = append(append(out, str[start:i]...), iac)
			start = i
		}
	}
	s.out = append(out, str[start:]...)
}

// Buffered returns the number of bytes awaiting Flush.
func (s *Session) Buffered() int { return len(s.out) }

// Flush sends everything buffered in one write, or none if there is nothing to
// send. The buffer is emptied even if the write fails.
func (s *Session) Flush(w io.Writer) error {
	if len(s.out) == 0 {
		return nil
	}
	_, err := w.Write(s.out)
	s.out = s.out[:0]
	if cap(s.out) > maxIdleBuffer {
		s.out = nil
	}
	return err
}

func (s *Session) sendCommand(command ...byte) {
	s.out = append(append(s.out, iac), command...)
}

func (s *Session) sendSubnegotiation(code byte, payload []byte) {
	s.sendCommand(cmdSB, code)
	for _, b := range payload {
		if b == iac {
			s.out = append(s.out, iac)
		}
		s.out = append(s.out, b)
	}
	s.sendCommand(cmdSE)
}
