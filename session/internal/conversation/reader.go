package conversation

import (
	"bytes"
	"context"
	"errors"
	"io"
	"time"
)

const (
	// smallBuffer is enough for a person who types. The reader takes a large buffer only during a paste.
	smallBuffer = 256
	largeBuffer = 16 << 10

	// BurstGap is longer than a paste or a pipe leaves between its pieces, and shorter than a double tap on a key.
	BurstGap = 40 * time.Millisecond
)

// A chunk is the result of one read. The zero chunk is the end of the input.
type chunk struct {
	bytes       []byte
	startsBurst bool
}

// A reader is the goroutine that waits on the socket for a session.
type reader struct {
	ctx    context.Context
	drop   context.CancelCauseFunc
	chunks chan<- chunk
	wakeup wakeup
}

// read runs until the input ends or the stream is closed.
func (r reader) read(from io.Reader) {
	small := make([]byte, smallBuffer)
	buffer := small
	began := time.Now()
	for {
		waitingSince := time.Since(began)
		n, err := from.Read(buffer)
		if n > 0 {
			waited := time.Since(began) - waitingSince
			if !r.send(chunk{bytes: bytes.Clone(buffer[:n]), startsBurst: waited >= BurstGap}) {
				return
			}
		}
		switch {
		case errors.Is(err, io.EOF):
			r.send(chunk{})
			return
		case err != nil:
			r.drop(err)
			return
		case n < smallBuffer:
			buffer = small
		case len(buffer) == smallBuffer:
			buffer = make([]byte, largeBuffer)
		}
	}
}

// send waits until the session has room for a chunk. It returns false if the session has ended.
func (r reader) send(c chunk) bool {
	// There is nearly always room, and a select with a default is far cheaper than one that can block.
	select {
	case r.chunks <- c:
	default:
		select {
		case r.chunks <- c:
		case <-r.ctx.Done():
			return false
		}
	}
	r.wakeup.signal()
	return true
}
