// Package relay carries a player's connection from the process that accepted it to the process that now runs the server. The keys of an
// SSH or TLS connection cannot move, so after a restart the old process goes on decrypting, and the new one does all the playing.
//
// A relay always talks to the current server. At the next restart, that server gives the session back, and the relay takes it to the
// server after. So no connection ever passes through more than one relay.
//
// Run is the relay's end, and Accept is the server's.
package relay

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"net"
)

// A frame is its kind, the length of its payload in four bytes, and the payload. The two ends may be different releases,
// so each ignores any kind that it does not know.
type frameKind byte

// The relay sends these frames.
const (
	// helloFrame comes first, and holds a hello.
	helloFrame      frameKind = 'H'
	inputFrame      frameKind = 'i'
	endOfInputFrame frameKind = 'e'
	// resizeFrame holds a display.Size.
	resizeFrame frameKind = 'r'
)

// The server sends these frames.
const (
	// acceptedFrame comes first. Until then the relay sends nothing more, so that it can try again with the same hello.
	acceptedFrame frameKind = 'A'
	// outputFrame holds one write, because each write to a browser must be one message.
	outputFrame frameKind = 'o'
	// ticketFrame holds a wire.Ticket.
	ticketFrame frameKind = 't'
	// pauseFrame asks the relay to close its writing end. The server then sends a suspendedFrame, which holds a suspension.
	pauseFrame     frameKind = 'p'
	suspendedFrame frameKind = 'S'
	// endFrame holds an ending.
	endFrame frameKind = 'E'
)

const (
	headerBytes = 5
	// maxPayloadBytes is far more than a session writes at once.
	maxPayloadBytes = 64 << 20
	readBufferBytes = 512
)

type hello struct {
	Transport   string          `json:"transport"`
	Address     string          `json:"address"`
	Key         string          `json:"key,omitempty"`
	UsesTickets bool            `json:"uses_tickets,omitempty"`
	State       json.RawMessage `json:"state"`
	Unread      []byte          `json:"unread,omitempty"`
}

// A suspension is a session that a server has given back.
type suspension struct {
	State  json.RawMessage `json:"state"`
	Output []byte          `json:"output,omitempty"`
	// Unread is the input that the relay had passed on, but that the session had not yet read.
	Unread []byte `json:"unread,omitempty"`
}

// An ending says how a session ended. It is zero if the player left by choice.
type ending struct {
	Farewell string `json:"farewell,omitempty"`
	Error    string `json:"error,omitempty"`
}

// A link is one relayed connection's Unix socket. One goroutine may read it while another writes.
type link struct {
	*net.UnixConn
	reader *bufio.Reader
}

func newLink(conn *net.UnixConn) *link {
	return &link{UnixConn: conn, reader: bufio.NewReaderSize(conn, readBufferBytes)}
}

func (l *link) send(kind frameKind, payload []byte) error {
	header := binary.BigEndian.AppendUint32([]byte{byte(kind)}, uint32(len(payload)))
	frame := net.Buffers{header, payload}
	_, err := frame.WriteTo(l.UnixConn)
	return err
}

func (l *link) sendJSON(kind frameKind, value any) error {
	payload, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return l.send(kind, payload)
}

func (l *link) receive() (frameKind, []byte, error) {
	var header [headerBytes]byte
	if _, err := io.ReadFull(l.reader, header[:]); err != nil {
		return 0, nil, err
	}
	size := binary.BigEndian.Uint32(header[1:])
	if size > maxPayloadBytes {
		return 0, nil, fmt.Errorf("a frame of %d bytes is too long", size)
	}
	payload := make([]byte, size)
	_, err := io.ReadFull(l.reader, payload)
	return frameKind(header[0]), payload, err
}
