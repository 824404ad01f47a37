package event

func init() {
	Register[Question](Type{Name: "question", Tone: Quiet, Reach: Present, Official: true})
	Register[Refused](Type{Name: "refused", Tone: Harm, BuilderText: true})
}

// A Question asks the player for a line of input.
type Question struct {
	Prompt string `json:"prompt"`
	// Choices are the possible answers, if there are only a few.
	Choices []Choice `json:"choices,omitempty"`
	// Routine marks the prompt that ends every turn. Any command answers it.
	Routine bool `json:"routine,omitempty"`
	// Cancellable is true if the word cancel or the Esc key leaves the question.
	Cancellable bool `json:"cancellable,omitempty"`
	// Built marks a prompt that a realm's own rules have worded. It is treated as a builder's text, and not as the server's.
	Built bool `json:"built,omitempty"`
}

func (e Question) Text(View) string { return e.Prompt }

func (e Question) Size() int { return len(e.Prompt) }

// IsBuilt reports whether a builder's words can start one of an event's lines.
func IsBuilt(e Event) bool {
	question, isQuestion := e.(Question)
	return isQuestion && question.Built || TypeOf(e).BuilderText
}

// Refused says why a command did nothing.
type Refused struct {
	Reason string `json:"reason"`
}

func (e Refused) Text(View) string { return e.Reason }

func (e Refused) Size() int { return len(e.Reason) }
