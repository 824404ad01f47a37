//go:build linux

package main

// rowReader cuts what a bot is sent into rows of text, without colours or cursor moves.
// A telnet prompt is a row too.
type rowReader struct {
	row      []byte
	inEscape bool
}

func (r *rowReader) feed(received []byte, take func(row []byte)) {
	const escape, telnetCommand = 0x1b, 0xff
	for _, c := range received {
		switch {
		case r.inEscape:
			r.inEscape = c == '[' || c < '@'
		case c == escape:
			r.inEscape = true
		case c == '\r', c == '\n', c == telnetCommand:
			if len(r.row) > 0 {
				take(r.row)
			}
			r.row = r.row[:0]
		// Bytes from 0xf0 up are parts of telnet commands, and are skipped.
		case c < 0xf0:
			r.row = append(r.row, c)
		}
	}
}
