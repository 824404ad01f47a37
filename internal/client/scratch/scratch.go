// Package scratch lends output buffers to the packages display, telnet and term, so that an idle connection holds none and a busy one
// makes no garbage.
package scratch

import "sync"

const size = 4 << 10

var pool = sync.Pool{New: func() any { return new([size]byte) }}

// OrBorrow returns the buffer, or a borrowed one if it is nil.
func OrBorrow(buffer []byte) []byte {
	if buffer == nil {
		return pool.Get().(*[size]byte)[:0]
	}
	return buffer
}

// Return gives a buffer back, after which nothing may read it. A buffer that has grown is left to the garbage collector.
func Return(buffer []byte) {
	if cap(buffer) == size {
		pool.Put((*[size]byte)(buffer[:size]))
	}
}
