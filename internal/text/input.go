package text

// MaxLine is the length in bytes of the longest line a player may send.
const MaxLine = 4096

// InputKind says what a player did. Its numbers pass from one release to the next in a restart, so they must not change.
type InputKind uint8

const (
	// Line is a finished line, which may be empty.
	Line InputKind = iota
	// TooLong stands in for a line of more than MaxLine bytes.
	TooLong
	// Interrupt is Ctrl-C. The unfinished line has been discarded.
	Interrupt
	// End is Ctrl-D: the player has no more to send.
	End
	// Cancel is Esc, which leaves a question and otherwise means nothing.
	Cancel
	// Garbled is a line that is not UTF-8. It must never be run as a command.
	Garbled
)

// Input is one thing a player did, whatever the transport.
type Input struct {
	Kind InputKind `json:"kind,omitempty"`
	// Line has passed through Clean. It is empty unless Kind is Line or Garbled.
	Line string `json:"line,omitempty"`
}
