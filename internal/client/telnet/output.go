package telnet

import (
	"io"
	"strings"

	"catacomb/internal/client/scratch"
)

// Write buffers str for the peer, turning each LF into CR LF and doubling IAC. Valid UTF-8 never holds an IAC.
func (s *Session) Write(str string) {
	if strings.IndexByte(str, iac) >= 0 {
		str = strings.ReplaceAll(str, "\xff", "\xff\xff")
	}
	out := scratch.OrBorrow(s.out)
	for end := strings.IndexByte(str, '\n'); end >= 0; end = strings.IndexByte(str, '\n') {
		out = append(append(out, str[:end]...), '\r', '\n')
		str = str[end+1:]
	}
	s.out = append(out, str...)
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
	scratch.Return(s.out)
	s.out = nil
	s.zlib.ready = 0
	return err
}

// Close is the last Flush. It ends a compressed stream, which the client would
// otherwise take for corrupt. It does not close w.
func (s *Session) Close(w io.Writer) error {
	s.endCompression()
	return s.Flush(w)
}

func (s *Session) sendCommand(command ...byte) {
	s.out = append(append(scratch.OrBorrow(s.out), iac), command...)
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
