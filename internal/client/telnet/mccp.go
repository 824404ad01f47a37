package telnet

import (
	"hash"
	"hash/adler32"
)

// optMCCP2, the MUD Client Compression Protocol, turns all output after an empty
// subnegotiation, commands too, into one zlib stream (RFC 1950).
const optMCCP2 = 0x56

const (
	// zlibHeader announces deflate with a 32 KiB window.
	zlibHeader = "\x78\x01"
	// finalBlock is an empty stored block that ends the stream.
	finalBlock = "\x01\x00\x00\xff\xff"
)

// zlibStream is all a Session keeps for compression. Each batch is deflated
// without reference to the last, so no history outlives a flush.
type zlibStream struct {
	// checksum covers the uncompressed bytes so far. It is nil unless a stream is open.
	checksum hash.Hash32
	// ready is how many bytes of the output buffer need no more compressing.
	ready int
}

func (s *Session) startCompression() {
	s.sendSubnegotiation(optMCCP2, nil)
	s.out = append(s.out, zlibHeader...)
	s.zlib = zlibStream{checksum: adler32.New(), ready: len(s.out)}
}

// compressPending compresses the part of the output buffer that is not ready yet.
func (s *Session) compressPending() {
	z := &s.zlib
	if z.checksum == nil || z.ready == len(s.out) {
		return
	}
	z.checksum.Write(s.out[z.ready:])
	s.out = deflateTail(s.out, z.ready)
	z.ready = len(s.out)
}

// endCompression closes the stream, if one is open. Later output is plain.
func (s *Session) endCompression() {
	if s.zlib.checksum == nil {
		return
	}
	s.compressPending()
	s.out = s.zlib.checksum.Sum(append(s.out, finalBlock...))
	s.zlib = zlibStream{}
}
