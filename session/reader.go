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

// A chunk is one read from a player.
type chunk struct {
	bytes      []byte
	afterPause bool // it did not arrive together with the one before
}

// readChunks is the goroutine that waits on the socket for a session. It closes
// chunks at the end of input, and ends when the stream is closed.
func readChunks(ctx context.Context, drop context.CancelCauseFunc, from io.Reader, chunks chan<- chunk) {
	small := make([]byte, smallRead)
	buffer, began := small, time.Now()
	for {
		waitingSince := time.Since(began)
		n, err := from.Read(buffer)
		if n > 0 {
			select {
			case chunks <- chunk{bytes.Clone(buffer[:n]), time.Since(began)-waitingSince >= burstGap}:
			case <-ctx.Done():
				return
			}
		}
		switch {
		case errors.Is(err, io.EOF):
			close(chunks)
			return
		case err != nil:
			drop(err)
			return
		case n < smallRead:
			buffer = small
		case len(buffer) == smallRead:
			buffer = make([]byte, largeRead)
		}
	}
}
