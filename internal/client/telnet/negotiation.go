package telnet

// optionState is the RFC 1143 state of an option. We offer each option once and
// never withdraw it, so WANTNO and the queued reversal cannot arise.
type optionState uint8

const (
	no optionState = iota
	wantYes
	yes
)

// A negotiation is the state of one option in one Session.
type negotiation struct {
	*option
	state optionState
	// mirrored is whether the other side performs a mutual option.
	mirrored bool
}

func (s *Session) offerOptions() {
	s.negotiations = make([]negotiation, len(options))
	for i := range options {
		o := &options[i]
		s.negotiations[i] = negotiation{option: o, state: wantYes}
		s.sendCommand(o.side.agree, o.code)
	}
}

// negotiate handles the peer's WILL, WONT, DO or DONT. Acknowledgements and
// requests for the current state get no answer, which is what prevents loops.
func (s *Session) negotiate(verb, code byte) {
	enable := verb == cmdWILL || verb == cmdDO
	side := client
	if verb == cmdDO || verb == cmdDONT {
		side = server
	}

	n := s.negotiationOf(code)
	switch {
	case code == optECHO && side == server:
		s.negotiateEcho(enable)
	case n != nil && n.side != side && n.mutual:
		s.mirror(n, side, enable)
	case n == nil || n.side != side:
		if enable {
			s.sendCommand(side.refuse, code)
		}
	case enable:
		s.enable(n)
	default:
		s.disable(n)
	}
}

func (s *Session) enable(n *negotiation) {
	if n.state == yes {
		return
	}
	if n.state == no {
		s.sendCommand(n.side.agree, n.code)
	}
	n.state = yes
	if n.onEnable != nil {
		n.onEnable(s)
	}
}

func (s *Session) disable(n *negotiation) {
	if n.state == yes {
		if n.onDisable != nil {
			n.onDisable(s)
		}
		s.sendCommand(n.side.refuse, n.code)
	}
	n.state = no
}

// mirror follows the peer's wishes on the side of a mutual option that we did
// not offer.
func (s *Session) mirror(n *negotiation, side side, enable bool) {
	switch {
	case enable && !n.mirrored:
		s.sendCommand(side.agree, n.code)
	case !enable && n.mirrored:
		s.sendCommand(side.refuse, n.code)
	}
	n.mirrored = enable
}

// subnegotiate delivers a payload unless its option was refused. A client that
// answers an offer with the payload alone is still understood.
func (s *Session) subnegotiate(code byte, payload []byte) {
	n := s.negotiationOf(code)
	if n == nil || n.onPayload == nil {
		return
	}
	if n.state != no || n.mirrored {
		n.onPayload(s, payload)
	}
}

// agreed reports whether one of the offered options is in force.
func (s *Session) agreed(code byte) bool { return s.negotiationOf(code).state == yes }

// negotiationOf returns nil for an option we do not offer.
func (s *Session) negotiationOf(code byte) *negotiation {
	for i := range s.negotiations {
		if n := &s.negotiations[i]; n.code == code {
			return n
		}
	}
	return nil
}
