package conversation

import (
	"cmp"
	"errors"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// YesOrNo are the choices of a question that has those two answers.
var YesOrNo = event.Choices("yes", "no")

// A Question is asked by the session, and replaces the game's question until it is answered.
type Question struct {
	event.Question
	// AllowGarbled passes on an answer that is not UTF-8. The asker must then check LastLineGarbled.
	AllowGarbled bool

	// secret hides the answer. A secret answer is also passed on when it is not UTF-8.
	secret bool
	// aboutRun withdraws the question if the hero's run ends.
	aboutRun bool
}

// NewQuestion returns a question that the player can cancel.
func NewQuestion(prompt string, choices ...event.Choice) Question {
	return Question{Question: event.Question{Prompt: prompt, Choices: choices, Cancellable: true}}
}

// SecretQuestion returns a question whose answer is hidden as it is typed.
func SecretQuestion(prompt string) Question {
	q := NewQuestion(prompt)
	q.secret = true
	return q
}

// IsAsking reports whether one of the session's own questions is open.
func (c *Conversation) IsAsking() bool { return c.asking }

// NoteRunEnded withdraws any open question about the hero's run.
func (c *Conversation) NoteRunEnded() { c.runEnded = true }

// Prompt asks a question and returns the next line, whatever that line says.
// Esc and Ctrl-C return ErrCancelled, and the end of the input returns ErrEndOfInput.
func (c *Conversation) Prompt(q Question) (string, error) {
	if earlier, found := c.answers.takeEarlier(q.Prompt); found {
		c.LastLineGarbled = earlier.IsGarbled
		return earlier.Line, nil
	}
	line, err := c.prompt(q)
	if err == nil {
		c.answers.add(answer{Prompt: q.Prompt, Line: line, IsGarbled: c.LastLineGarbled})
	}
	c.answers.isOpen = errors.Is(err, ErrSuspended)
	return line, err
}

func (c *Conversation) prompt(q Question) (string, error) {
	c.asking = true
	c.runEnded = false
	defer func() { c.asking = false }()
	for {
		c.gameQuestion = nil
		c.Display.Ask(wire.ForActor(q.Question), q.secret)
		if err := c.awaitAnswer(q); err != nil {
			return "", err
		}
		in, err := c.take(0, q.secret || q.AllowGarbled)
		switch {
		case errors.Is(err, errUnreadable) && q.AllowGarbled:
			return "", err
		case errors.Is(err, errUnreadable):
			continue
		case err == nil && in.Kind != text.Line && in.Kind != text.Garbled:
			return "", ErrCancelled
		}
		return in.Line, err
	}
}

func (c *Conversation) awaitAnswer(q Question) error {
	throttled := false
	for {
		var err error
		switch {
		case q.aboutRun && c.runEnded:
			c.Display.Accept("")
			c.Inform("server_question_withdrawn")
			return ErrCancelled
		case c.Typeahead.Len() > 0 && throttled:
			return nil
		case c.Typeahead.Len() > 0:
			throttled = true
			err = c.Throttle()
		case c.Typeahead.ended:
			return ErrEndOfInput
		default:
			err = c.AwaitPlayer(nil)
		}
		if err != nil {
			return err
		}
	}
}

// HandleEscape carries out the words that work at every question, and reports whether the line was one of them.
// The word cancel returns ErrCancelled, and quit returns ErrEndOfInput. After help, the question should be asked again.
func (c *Conversation) HandleEscape(line string, secret bool) (handled bool, err error) {
	word, rest := text.CutWord(text.Fold(text.Trim(line)))
	word = cmp.Or(c.Words.Command(word), word)
	isHelp := word == "help" || word == "?"
	switch {
	case word == "cancel" && rest == "":
		return true, ErrCancelled
	case word == "quit" && rest == "":
		return true, ErrEndOfInput
	case isHelp && rest == "":
		c.Inform("server_question_help")
		return true, nil
	case isHelp && !secret && c.Help != nil:
		c.Help(rest)
		return true, nil
	}
	return false, nil
}

// Ask is Prompt with the escape words handled. It also reports whether accept, which may be nil, took the answer.
// The answer goes to accept first, because the right answer may be an escape word: a hero can be called Help.
func (c *Conversation) Ask(q Question, accept func(line string) bool) (line string, accepted bool, err error) {
	for {
		line, err = c.Prompt(q)
		if err != nil {
			return line, false, err
		}
		if accept != nil && accept(line) {
			return line, true, nil
		}
		if handled, err := c.HandleEscape(line, q.secret); !handled || err != nil {
			return line, false, err
		}
	}
}

func (c *Conversation) askUntilAccepted(q Question, accept func(answer string) bool, refusal string) error {
	for {
		_, accepted, err := c.Ask(q, func(line string) bool { return accept(text.Fold(text.Trim(line))) })
		if accepted || err != nil {
			return err
		}
		c.Refuse(refusal)
	}
}

// AskSetup asks a question that a game needs answered before it starts, unless the command already gave a good answer.
func (c *Conversation) AskSetup(q game.SetupQuestion) error {
	if q.Given != "" {
		if q.Accept(q.Given) {
			return nil
		}
		c.Refuse(q.Wrong)
	}
	return c.askUntilAccepted(NewQuestion(q.Prompt, q.Choices...), q.Accept, q.Wrong)
}

// Confirm asks a question, which is given without its closing mark.
// It returns ErrCancelled unless the player says yes.
// The question is withdrawn if the hero's run ends, because what is at stake has then changed.
func (c *Conversation) Confirm(prompt string) error {
	q := NewQuestion(c.Words.Text("server_confirm", "question", prompt), event.Choices(c.Words.Word("yes"), c.Words.Word("no"))...)
	q.aboutRun = true
	yes := false
	err := c.askUntilAccepted(q, func(answer string) bool {
		// The English answers are listed too, and no comes first, so that no realm's words can turn a no into a yes.
		answer = c.Words.Meaning(answer, "no", "yes", "n", "y")
		yes = answer == "y" || answer == "yes"
		return yes || answer == "n" || answer == "no"
	}, c.Words.Text("server_yes_or_no"))
	if err == nil && !yes {
		return ErrCancelled
	}
	return err
}
