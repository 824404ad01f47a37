package telnet

import (
	"bytes"

	"catacomb/internal/text"
)

// maxSubnegotiation is the longest payload accepted, in bytes. A longer one is
// dropped whole.
const maxSubnegotiation = 8 << 10

type parseState uint8

const (
	inData parseState = iota
	afterIAC
	afterVerb
	afterSB
	inPayload
	afterPayloadIAC
)

// parser remembers an unfinished command, as a read can end at any byte.
type parser struct {
	state parseState
	// verb is the WILL, WONT, DO or DONT whose option has not been read yet.
	verb byte
	// option is the subject of the subnegotiation that is being read.
	option   byte
	overflow bool
	payload  []byte
}

// Feed consumes bytes from the peer and calls emit for each Input they
// complete. It may buffer replies, so follow it with a Flush. Emit may call any
// method but Feed and Finish.
func (s *Session) Feed(p []byte, emit func(text.Input)) {
	for len(p) > 0 {
		if s.parser.state != inData {
			s.step(p[0], emit)
			p = p[1:]
			continue
		}
		data, rest, foundIAC := bytes.Cut(p, []byte{iac})
		s.lines.Feed(data, emit)
		if foundIAC {
			s.parser.state = afterIAC
		}
		p = rest
	}
}

// Finish emits the last line of a stream that ended without a line ending.
func (s *Session) Finish(emit func(text.Input)) { s.lines.Finish(emit) }

// step consumes one byte of a command.
func (s *Session) step(b byte, emit func(text.Input)) {
	p := &s.parser
	switch p.state {
	case afterIAC:
		s.beginCommand(b, emit)
	case afterVerb:
		p.state = inData
		s.negotiate(p.verb, b)
	case afterSB:
		p.state = inPayload
		p.option = b
	case inPayload:
		if b == iac {
			p.state = afterPayloadIAC
		} else {
			p.collect(b)
		}
	case afterPayloadIAC:
		s.payloadEscape(b, emit)
	}
}

// beginCommand consumes the byte after an IAC.
func (s *Session) beginCommand(b byte, emit func(text.Input)) {
	p := &s.parser
	p.state = inData
	if b == iac {
		s.lines.Feed([]byte{iac}, emit)
		return
	}
	// A raw client does not double 0xff, which is a letter in many encodings.
	// It may still send a command between lines, for example to keep its connection alive.
	mayBeRaw := !s.negotiated && !isNegotiation(b)
	isRawText := mayBeRaw && (b == cmdEOF || !s.lines.Empty())
	if !isCommand(b) || isRawText {
		s.lines.Feed([]byte{iac, b}, emit)
		return
	}
	s.negotiated = true
	switch b {
	case cmdWILL, cmdWONT, cmdDO, cmdDONT:
		p.state = afterVerb
		p.verb = b
	case cmdSB:
		p.state = afterSB
	default:
		s.runCommand(b, emit)
	}
}

// payloadEscape consumes the byte after an IAC within a subnegotiation.
func (s *Session) payloadEscape(b byte, emit func(text.Input)) {
	p := &s.parser
	switch {
	case b == cmdSE:
		if !p.overflow {
			s.subnegotiate(p.option, p.payload)
		}
		*p = parser{}
	case isCommand(b):
		// The SE is missing; waiting for it would swallow all later input.
		*p = parser{}
		s.beginCommand(b, emit)
	default:
		p.state = inPayload
		p.collect(iac)
		// Any byte but a second IAC means that the client forgot to double the first.
		if b != iac {
			p.collect(b)
		}
	}
}

func (p *parser) collect(b byte) {
	if p.overflow || len(p.payload) == maxSubnegotiation {
		p.payload = nil
		p.overflow = true
		return
	}
	p.payload = append(p.payload, b)
}
