package telnet

import "encoding/binary"

// optNAWS (RFC 1073) has the client report its window size whenever it changes.
const optNAWS = 0x1f

type window struct {
	cols, rows uint16
	reported   bool
}

// Size returns the latest window size as the client sent it: either number may
// be huge, or zero for unknown. Before the first report, ok is false.
func (s *Session) Size() (cols, rows int, ok bool) {
	return int(s.window.cols), int(s.window.rows), s.window.reported
}

func (s *Session) receiveSize(payload []byte) {
	if len(payload) != 4 {
		return
	}
	s.window = window{
		cols:     binary.BigEndian.Uint16(payload),
		rows:     binary.BigEndian.Uint16(payload[2:]),
		reported: true,
	}
}
