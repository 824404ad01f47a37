package telnet

import (
	"encoding"
	"hash/adler32"

	"catacomb/internal/text"
)

// A Snapshot is all that a Session has agreed with its peer, and any command or line that it has half read. Another process can
// go on from it without a word to the peer.
type Snapshot struct {
	Negotiated bool `json:"negotiated,omitempty"`
	// Options has the state of each option by its code, and Mirrored the codes of those that the peer performs too.
	Options  map[byte]optionState `json:"options"`
	Mirrored map[byte]bool        `json:"mirrored,omitempty"`

	EchoHidden     bool `json:"echo_hidden,omitempty"`
	EchoUnanswered int  `json:"echo_unanswered,omitempty"`

	Cols          uint16   `json:"cols,omitempty"`
	Rows          uint16   `json:"rows,omitempty"`
	SizeReported  bool     `json:"size_reported,omitempty"`
	Terminals     []string `json:"terminals,omitempty"`
	TerminalsDone bool     `json:"terminals_done,omitempty"`
	AcceptedUTF8  bool     `json:"accepted_utf8,omitempty"`
	RejectedUTF8  bool     `json:"rejected_utf8,omitempty"`
	Modules       []string `json:"modules,omitempty"`
	ModulesListed bool     `json:"modules_listed,omitempty"`

	// Checksum is the state of the hash of a compressed stream. It is nil unless a stream is open.
	Checksum []byte `json:"checksum,omitempty"`

	ParseState parseState          `json:"parse_state,omitempty"`
	Verb       byte                `json:"verb,omitempty"`
	Option     byte                `json:"option,omitempty"`
	Overflow   bool                `json:"overflow,omitempty"`
	Payload    []byte              `json:"payload,omitempty"`
	Line       text.UnfinishedLine `json:"line,omitzero"`
}

// Snapshot returns the session's state. It must follow a Flush.
func (s *Session) Snapshot() Snapshot {
	snapshot := Snapshot{
		Negotiated: s.negotiated, Options: make(map[byte]optionState), Mirrored: make(map[byte]bool),
		EchoHidden: s.echo.hidden, EchoUnanswered: s.echo.unanswered,
		Cols: s.window.cols, Rows: s.window.rows, SizeReported: s.window.reported,
		Terminals: s.terminals.names, TerminalsDone: s.terminals.done,
		AcceptedUTF8: s.charset.accepted, RejectedUTF8: s.charset.rejected,
		Modules: s.modules.names, ModulesListed: s.modules.listed,
		ParseState: s.parser.state, Verb: s.parser.verb, Option: s.parser.option, Overflow: s.parser.overflow, Payload: s.parser.payload,
		Line: s.lines.Unfinished(),
	}
	for _, n := range s.negotiations {
		snapshot.Options[n.code] = n.state
		if n.mirrored {
			snapshot.Mirrored[n.code] = true
		}
	}
	if s.zlib.checksum != nil {
		snapshot.Checksum, _ = s.zlib.checksum.(encoding.BinaryMarshaler).MarshalBinary() // An Adler-32 hash always marshals.
	}
	return snapshot
}

// Restore returns a Session that goes on from a snapshot. An option that the snapshot lacks counts as refused.
func Restore(snapshot Snapshot) (*Session, error) {
	s := &Session{
		negotiated: snapshot.Negotiated,
		echo:       echoState{hidden: snapshot.EchoHidden, unanswered: snapshot.EchoUnanswered},
		window:     window{cols: snapshot.Cols, rows: snapshot.Rows, reported: snapshot.SizeReported},
		charset:    charsetState{accepted: snapshot.AcceptedUTF8, rejected: snapshot.RejectedUTF8},
		modules:    moduleSet{names: snapshot.Modules, listed: snapshot.ModulesListed},
		lines:      snapshot.Line.Splitter(),
		parser: parser{
			state: snapshot.ParseState, verb: snapshot.Verb, option: snapshot.Option,
			overflow: snapshot.Overflow, payload: snapshot.Payload,
		},
	}
	for i := range options {
		o := &options[i]
		n := negotiation{option: o, state: snapshot.Options[o.code], mirrored: snapshot.Mirrored[o.code]}
		s.negotiations = append(s.negotiations, n)
	}
	for _, name := range snapshot.Terminals {
		s.terminals.record(name)
	}
	s.terminals.done = snapshot.TerminalsDone
	if snapshot.Checksum == nil {
		return s, nil
	}
	s.zlib.checksum = adler32.New()
	return s, s.zlib.checksum.(encoding.BinaryUnmarshaler).UnmarshalBinary(snapshot.Checksum)
}
