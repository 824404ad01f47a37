package display

import (
	"errors"
	"io"

	"catacomb/internal/client/telnet"
	"catacomb/internal/client/term"
	"catacomb/internal/text"
)

// A Snapshot is what a Display knows about its client, with any line that the player has half typed. Exactly one field is set.
// What a session can tell the display again, such as the status and the preferences, is left out.
type Snapshot struct {
	Terminal *terminalSnapshot    `json:"terminal,omitempty"`
	Telnet   *telnetSnapshot      `json:"telnet,omitempty"`
	Browser  *browserSnapshot     `json:"browser,omitempty"`
	Plain    *text.UnfinishedLine `json:"plain,omitempty"`
}

type terminalSnapshot struct {
	Cols        int                 `json:"cols"`
	Rows        int                 `json:"rows"`
	Environment map[string]string   `json:"environment"`
	ArrowsWalk  bool                `json:"arrows_walk,omitempty"`
	Editor      term.EditorSnapshot `json:"editor"`
}

type telnetSnapshot struct {
	Peer           telnet.Snapshot `json:"peer"`
	SendsCharacter bool            `json:"sends_character,omitempty"`
}

type browserSnapshot struct {
	Line        text.UnfinishedLine `json:"line,omitzero"`
	Secret      bool                `json:"secret,omitempty"`
	HasOwnWords bool                `json:"has_own_words,omitempty"`
}

// Suspend erases the panel and the input line, so that the next display need not know how they were drawn.
func (d *Terminal) Suspend(w io.Writer) (Snapshot, error) {
	cols, rows := d.screen.Size()
	snapshot := &terminalSnapshot{
		Cols: cols, Rows: rows, Environment: d.environment(), ArrowsWalk: d.arrowsWalk, Editor: d.editor.Snapshot(),
	}
	return Snapshot{Terminal: snapshot}, d.Close(w)
}

// environment returns variables from which NewTerminal would make a display with the same abilities.
func (d *Terminal) environment() map[string]string {
	variables := map[string]string{"TERM": d.name}
	if d.ascii {
		variables["LANG"] = "C"
	}
	if d.colours == nil {
		variables["NO_COLOR"] = "1"
	}
	return variables
}

// Suspend leaves a compressed stream open.
func (d *Telnet) Suspend(w io.Writer) (Snapshot, error) {
	d.leavePrompt()
	err := d.peer.Flush(w)
	return Snapshot{Telnet: &telnetSnapshot{Peer: d.peer.Snapshot(), SendsCharacter: d.gmcp.sendsCharacter}}, err
}

func (d *Browser) Suspend(w io.Writer) (Snapshot, error) {
	return Snapshot{Browser: &browserSnapshot{Line: d.Unfinished(), Secret: d.secret, HasOwnWords: d.hasOwnWords}}, d.Flush(w)
}

func (d *Plain) Suspend(w io.Writer) (Snapshot, error) {
	return Snapshot{Plain: new(d.Unfinished())}, d.Flush(w)
}

// Resume returns a display that goes on where a suspended one stopped.
func Resume(s Snapshot) (Display, error) {
	switch {
	case s.Terminal != nil:
		return s.Terminal.resume(), nil
	case s.Telnet != nil:
		return s.Telnet.resume()
	case s.Browser != nil:
		return &Browser{Splitter: s.Browser.Line.Splitter(), secret: s.Browser.Secret, hasOwnWords: s.Browser.HasOwnWords}, nil
	case s.Plain != nil:
		return &Plain{Splitter: s.Plain.Splitter()}, nil
	}
	return nil, errors.New("the kind of client is unknown")
}

func (s *terminalSnapshot) resume() *Terminal {
	d := NewTerminal(Size{Cols: s.Cols, Rows: s.Rows}, func(name string) string { return s.Environment[name] })
	d.editor.Restore(s.Editor)
	d.secret = s.Editor.Secret
	d.arrowsWalk = s.ArrowsWalk
	return d
}

func (s *telnetSnapshot) resume() (Display, error) {
	peer, err := telnet.Restore(s.Peer)
	if err != nil {
		return nil, err
	}
	return &Telnet{peer: peer, gmcp: gmcp{sendsCharacter: s.SendsCharacter}, promptDue: true}, nil
}
