package event

import "slices"

// A Tone is the meaning of a colour. Each client chooses its own colour for each tone.
type Tone uint8

// These are the values of Tone. The last constant, Tones, is their number.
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

// UnmarshalText reads an unknown tone as Plain.
func (t *Tone) UnmarshalText(name []byte) error {
	*t = Tone(max(0, slices.Index(toneNames[:], string(name))))
	return nil
}
