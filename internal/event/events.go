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
}

func (e Question) Text(View) string { return e.Prompt }

// Refused says why a command did nothing.
type Refused struct {
	Reason string `json:"reason"`
}

func (e Refused) Text(View) string { return e.Reason }

func (e Refused) Size() int { return len(e.Reason) }
