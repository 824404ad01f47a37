package term

// An EditorSnapshot is what a player would miss if their Editor were replaced by a new one in another process.
type EditorSnapshot struct {
	Line      string   `json:"line,omitempty"`
	Cursor    int      `json:"cursor,omitempty"`
	TooLong   bool     `json:"too_long,omitempty"`
	Concealed bool     `json:"concealed,omitempty"`
	Secret    bool     `json:"secret,omitempty"`
	Killed    string   `json:"killed,omitempty"`
	History   []string `json:"history,omitempty"`

	DecodeState decodeState `json:"decode_state,omitempty"`
	PartialKey  []byte      `json:"partial_key,omitempty"`
	AfterCR     bool        `json:"after_cr,omitempty"`
	Pasting     bool        `json:"pasting,omitempty"`
	LoneEscape  bool        `json:"lone_escape,omitempty"`
}

// Snapshot returns the editor's state.
func (e *Editor) Snapshot() EditorSnapshot {
	return EditorSnapshot{
		Line: string(e.line.text), Cursor: e.line.cursor, TooLong: e.line.tooLong, Concealed: e.line.concealed,
		Secret: e.secret, Killed: e.killed, History: e.history.lines,
		DecodeState: e.state, PartialKey: e.partial[:e.partialLen], AfterCR: e.afterCR, Pasting: e.pasting, LoneEscape: e.loneEscape,
	}
}

// Restore gives a new editor the state of an earlier one.
func (e *Editor) Restore(s EditorSnapshot) {
	e.line = line{text: []byte(s.Line), cursor: s.Cursor, tooLong: s.TooLong, concealed: s.Concealed}
	e.secret = s.Secret
	e.killed = s.Killed
	for _, earlier := range s.History {
		e.history.add(earlier)
	}
	e.decoder = decoder{state: s.DecodeState, afterCR: s.AfterCR, pasting: s.Pasting, loneEscape: s.LoneEscape}
	e.partialLen = uint8(copy(e.partial[:], s.PartialKey))
}
