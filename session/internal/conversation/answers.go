package conversation

import "slices"

// maxAnswerBytes bounds an answerLog. It has room for the longest text that a builder can edit, both as it was and as they retype it.
const maxAnswerBytes = 1 << 20

type answer struct {
	Prompt    string `json:"prompt"`
	Line      string `json:"line"`
	IsGarbled bool   `json:"garbled,omitempty"`
}

// An answerLog has the answers that the running command has been given. A command that is suspended at a question is run again in
// the next process, and these answers bring it back to that question.
type answerLog struct {
	given []answer
	bytes int
	// earlier has the answers from the previous process that the command has not yet asked for again.
	earlier []answer
	// isOpen means that the session was suspended at a question.
	isOpen bool
}

func (l *answerLog) add(a answer) {
	l.bytes += len(a.Prompt) + len(a.Line)
	if l.bytes <= maxAnswerBytes {
		l.given = append(l.given, a)
	}
}

// takeEarlier returns the next earlier answer to a question. The prompt must be the same word for word, so a yes can never agree to
// more than it did. A question that has no such answer must be asked, and the remaining answers are then out of date.
func (l *answerLog) takeEarlier(prompt string) (a answer, found bool) {
	i := slices.IndexFunc(l.earlier, func(a answer) bool { return a.Prompt == prompt })
	if i < 0 {
		l.earlier = nil
		return answer{}, false
	}
	a = l.earlier[i]
	l.earlier = l.earlier[i+1:]
	l.add(a)
	return a, true
}

// Pin returns a value on which the running command's questions depend. When the command is run again after a restart, it returns
// the value that the command had the first time.
func (c *Conversation) Pin(name, value string) string {
	if earlier, found := c.answers.takeEarlier(name); found {
		return earlier.Line
	}
	c.answers.add(answer{Prompt: name, Line: value})
	return value
}

// ForgetAnswers is called when a command, or a step of the login, is over.
func (c *Conversation) ForgetAnswers() { c.answers = answerLog{} }

// WasAsking reports whether the session was suspended at one of its own questions.
func (c *Conversation) WasAsking() bool { return c.answers.isOpen }
