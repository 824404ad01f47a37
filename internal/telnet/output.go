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

// Buffered returns the number of bytes awaiting Flush, before compression.
func (s *Session) Buffered() int { return len(s.out) }

// Flush sends everything buffered in one write, or none if there is nothing to
// send. The buffer is emptied even if the write fails.
func (s *Session) Flush(w io.Writer) error {
	if len(s.out) == 0 {
		return nil
	}
	s.compressPending()
	_, err := w.Write(s.out)
	s.out, s.zlib.ready = s.out[:0], 0
	if cap(s.out) > maxIdleBuffer {
		s.out = nil
	}
	return err
}

// Close is the last Flush. It ends a compressed stream, which the client would
// otherwise take for corrupt. It does not close w.
func (s *Session) Close(w io.Writer) error {
	s.endCompression()
	return s.Flush(w)
}

func (s *Session) sendCommand(command ...byte) {
	s.out = append(append(s.out, iac), command...)
}

func (s *Session) sendSubnegotiation(code byte, payload []byte) {
	s.sendCommand(cmdSB, code)
	s.sendPayload(payload)
	s.sendCommand(cmdSE)
}

// sendPayload buffers part of a subnegotiation, doubling IAC.
func (s *Session) sendPayload(payload []byte) {
	for _, b := range payload {
		if b == iac {
			s.out = append(s.out, iac)
		}
		s.out = append(s.out, b)
	}
}
