package event

import "slices"

// A Tone is what a colour means. Each client has its own colours for them.
type Tone uint8

// The tones. Tones is how many there are.
const (
	Plain Tone = iota
	Strong
	Quiet
	Harm
	Danger
	Gain
	Triumph
	Treasure
	Speech
	Omen
	Alert
	Tones
)

var toneNames = [Tones]string{"", "strong", "quiet", "harm", "danger", "gain", "triumph", "treasure", "speech", "omen", "alert"}

// MarshalText implements encoding.TextMarshaler.
func (t Tone) MarshalText() ([]byte, error) { return []byte(toneNames[t]), nil }

// UnmarshalText takes a tone that this version lacks for Plain.
func (t *Tone) UnmarshalText(name []byte) error {
	*t = Tone(max(0, slices.Index(toneNames[:], string(name))))
	return nil
}
