package telnet

import (
	"bytes"
	"runtime"
	"slices"

	// The standard library's flate takes over twice the time and memory for a batch.
	"github.com/klauspost/compress/flate"
)

const (
	// minDeflated is the shortest batch worth deflating. With no history to draw
	// on, a shorter one saves a few dozen bytes at best.
	minDeflated = 256
	// maxDeflaters bounds the memory of all compression, at about 0.5 MiB each.
	maxDeflaters = 8
	// maxIdleScratch is the most output memory a deflater keeps between batches.
	maxIdleScratch = 64 << 10

	// syncMarker is an empty stored block. Some inflaters hold output back until
	// they meet one.
	syncMarker = "\x00\x00\x00\xff\xff"
)

// deflaters is shared by every Session. One is held only while computing, never
// across a write, so a stalled peer cannot starve the others.
var deflaters = func() chan *deflater {
	pool := make(chan *deflater, min(runtime.GOMAXPROCS(0), maxDeflaters))
	for range cap(pool) {
		pool <- new(deflater)
	}
	return pool
}()

type deflater struct {
	// writer is made when it is first needed.
	writer  *flate.Writer
	scratch bytes.Buffer
}

// deflateTail replaces buf[from:] with deflate blocks (RFC 1951) that refer to
// nothing earlier, end in a sync marker and leave the stream open. Any number of
// such runs can be joined.
func deflateTail(buf []byte, from int) []byte {
	if n := len(buf) - from; n < minDeflated {
		// A stored block opens with its type, its length and that length inverted.
		buf = slices.Insert(buf, from, 0, byte(n), byte(n>>8), ^byte(n), ^byte(n>>8))
		return append(buf, syncMarker...)
	}
	d := <-deflaters
	defer d.release()
	return append(buf[:from], d.deflate(buf[from:])...)
}

// deflate returns bytes that are valid until release. It cannot fail, as the
// level is valid and the destination is memory.
func (d *deflater) deflate(batch []byte) []byte {
	if d.writer == nil {
		d.writer, _ = flate.NewWriter(nil, flate.BestSpeed)
	}
	d.writer.Reset(&d.scratch)
	_, _ = d.writer.Write(batch)
	_ = d.writer.Flush()
	return d.scratch.Bytes()
}

func (d *deflater) release() {
	d.scratch.Reset()
	if d.scratch.Cap() > maxIdleScratch {
		d.scratch = bytes.Buffer{}
	}
	deflaters <- d
}
