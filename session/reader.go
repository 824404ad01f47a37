package session

import (
	"bytes"
	"context"
	"errors"
	"io"
	"time"
)

const (
	smallRead = 256 // all that a typist needs
	largeRead = 16 << 10
	// burstGap is longer than a paste or a pipe leaves between its pieces, and shorter than a double tap.
	burstGap = 40 * time.Millisecond
)

// A chunk is one read from a player. The zero one is the end of input.
type chunk struct {
	bytes      []byte
	afterPause bool // it did not arrive together with the one before
}

// A reader is the goroutine that waits on the socket for a session.
type reader struct {
	ctx    context.Context
	drop   context.CancelCauseFunc
	chunks chan<- chunk
	bell   bell
}

// pass waits for room, and reports whether the session is still there.
func (r reader) pass(c chunk) bool {
	select {
	case r.chunks <- c: // nearly always, and far cheaper than the select below
	default:
		select {
		case r.chunks <- c:
		case <-r.ctx.Done():
			return false
		}
	}
	r.bell.ring()
	return true
}

// read ends with the input, or when the stream is closed.
func (r reader) read(from io.Reader) {
	small := make([]byte, smallRead)
	buffer := small
	began := time.Now()
	for {
		waitingSince := time.Since(began)
		n, err := from.Read(buffer)
		if n > 0 && !r.pass(chunk{bytes.Clone(buffer[:n]), time.Since(began)-waitingSince >= burstGap}) {
			return
		}
		switch {
		case errors.Is(err, io.EOF):
			r.pass(chunk{})
			return
		case err != nil:
			r.drop(err)
			return
		case n < smallRead:
			buffer = small
		case len(buffer) == smallRead:
			buffer = make([]byte, largeRead)
		}
	}
}
