package telnet

import "bytes"

// optCHARSET (RFC 2066) settles the encoding. Either party may propose some; we
// only ever propose or accept UTF-8.
const optCHARSET = 0x2a

const (
	charsetRequest  = 0x01
	charsetAccepted = 0x02
	charsetRejected = 0x03
)

// charsetState is what the client has said of UTF-8, if anything.
type charsetState struct{ accepted, rejected bool }

// ASCIIOnly reports whether the client has said that it lacks UTF-8, by
// rejecting it or leaving it out of its MTTS, and has never agreed to it.
// Silence is not a refusal: most clients that say nothing show UTF-8 well.
func (s *Session) ASCIIOnly() bool {
	abilities, known := s.Abilities()
	omitsUTF8 := known && !abilities.Has(UTF8)
	return !s.charset.accepted && (s.charset.rejected || omitsUTF8)
}

// AgreedUTF8 reports whether the client has said that it has UTF-8.
func (s *Session) AgreedUTF8() bool { return s.charset.accepted }

func (s *Session) proposeCharset() {
	s.sendSubnegotiation(optCHARSET, append([]byte{charsetRequest}, ";UTF-8"...))
}

func (s *Session) receiveCharset(payload []byte) {
	if len(payload) == 0 {
		return
	}
	verb := payload[0]
	rest := payload[1:]
	switch {
	case verb == charsetRequest:
		s.answerCharset(rest)
	case verb == charsetAccepted && isUTF8(rest):
		s.charset.accepted = true
	case verb == charsetRejected:
		s.charset.rejected = true
	}
}

// answerCharset replies to the client's own proposal. The RFC has the server
// reject one that crosses its own, but both can only end in UTF-8, and ours may
// never be answered.
func (s *Session) answerCharset(proposal []byte) {
	name := findUTF8(proposal)
	if name == nil {
		s.sendSubnegotiation(optCHARSET, []byte{charsetRejected})
		return
	}
	s.charset.accepted = true
	s.sendSubnegotiation(optCHARSET, append([]byte{charsetAccepted}, name...))
}

// findUTF8 returns UTF-8 as a proposal spells it, or nil. A proposal is a list
// whose first byte is its separator, perhaps after "[TTABLE]" and a version.
func findUTF8(proposal []byte) []byte {
	if rest, ok := bytes.CutPrefix(proposal, []byte("[TTABLE]")); ok && len(rest) > 0 {
		proposal = rest[1:]
	}
	if len(proposal) == 0 {
		return nil
	}
	for name := range bytes.SplitSeq(proposal[1:], proposal[:1]) {
		if isUTF8(name) {
			return name
		}
	}
	return nil
}

func isUTF8(name []byte) bool {
	return bytes.EqualFold(name, []byte("UTF-8")) || bytes.EqualFold(name, []byte("UTF8"))
}
