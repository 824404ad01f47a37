package event

func init() {
	Register[Question](Type{Name: "question", Tone: Quiet, Reach: Present, Official: true})
	Register[Refused](Type{Name: "refused", Tone: Harm, Built: true})
}

// A Question is what the server waits to be told.
type Question struct {
	Prompt      string   `json:"prompt"`
	Choices     []Choice `json:"choices,omitempty"`     // the answers, if they are few
	Routine     bool     `json:"routine,omitempty"`     // it ends every turn, and any command answers it
	Cancellable bool     `json:"cancellable,omitempty"` // by the word cancel, or by Esc
}

func (e Question) Text(View) string { return e.Prompt }

// Refused says why a command did nothing.
type Refused struct {
	Reason string `json:"reason"`
}

func (e Refused) Text(View) string { return e.Reason }

func (e Refused) Size() int { return len(e.Reason) }
