package session

import (
	"errors"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// A question is one that the session puts, in place of the turn's.
type question struct {
	event.Question
	secret       bool // the answer is hidden
	takesGarbled bool // as a secret does: the asker refuses a line that is not UTF-8
	aboutRun     bool // it is withdrawn if the hero's run ends
}

func openQuestion(prompt string, choices ...event.Choice) question {
	return question{Question: event.Question{Prompt: prompt, Choices: choices, Cancellable: true}}
}

func secretQuestion(prompt string) question {
	q := openQuestion(prompt)
	q.secret = true
	return q
}

// prompt puts a question and returns the next line, whatever it says. Esc and
// Ctrl-C give errCancelled, and the end of input errNoMore.
func (c *conversation) prompt(q question) (string, error) {
	c.asking = true
	c.withdrawn = false
	defer func() { c.asking = false }()
	for {
		c.question = nil
		c.display.Ask(wire.ForActor(q.Question), q.secret)
		if err := c.awaitAnswer(q); err != nil {
			return "", err
		}
		switch in, err := c.takeUp(0, q.secret || q.takesGarbled); {
		case errors.Is(err, errUnreadable) && q.takesGarbled:
			return "", err
		case errors.Is(err, errUnreadable):
		case err == nil && in.Kind != text.Line && in.Kind != text.Garbled:
			return "", errCancelled
		default:
			return in.Line, err
		}
	}
}

func (c *conversation) awaitAnswer(q question) error {
	for allowed := false; ; {
		var err error
		switch {
		case q.aboutRun && c.withdrawn:
			c.display.Accept("")
			c.notify("That run is over, so there is no need to answer.")
			return errCancelled
		case c.typed.len() > 0 && allowed:
			return nil
		case c.typed.len() > 0:
			allowed = true
			err = c.throttle()
		case c.typed.ended:
			return errNoMore
		default:
			err = c.rest(nil)
		}
		if err != nil {
			return err
		}
	}
}

// escape carries out the words that every question lets through. After help the
// question stands; cancel gives errCancelled, and quit errNoMore.
func (c *conversation) escape(line string, secret bool) (escaped bool, err error) {
	switch word, rest := text.CutWord(text.Fold(text.Trim(line))); {
	case word == "cancel" && rest == "":
		return true, errCancelled
	case word == "quit" && rest == "":
		return true, errNoMore
	case (word == "help" || word == "?") && (rest == "" || !secret && c.help != nil):
		if rest == "" {
			c.notify("This is a question. Answer it, or type cancel to go back, or quit to leave.")
		} else {
			c.help(rest)
		}
		return true, nil
	}
	return false, nil
}

// ask puts a question until it gets an answer that accept takes, or any that is
// no escape. Accept comes first, since a hero may be called Help.
func (c *conversation) ask(q question, accept func(line string) bool) (line string, accepted bool, err error) {
	for {
		line, err = c.prompt(q)
		if err != nil || accept != nil && accept(line) {
			return line, err == nil, err
		}
		if escaped, err := c.escape(line, q.secret); !escaped || err != nil {
			return line, false, err
		}
	}
}

// insist is ask, until an answer is accepted.
func (c *conversation) insist(q question, accept func(answer string) bool, wrong string) error {
	for {
		_, accepted, err := c.ask(q, func(line string) bool { return accept(text.Fold(text.Trim(line))) })
		if accepted || err != nil {
			return err
		}
		c.refuse(wrong)
	}
}

// query puts a game's question.
func (c *conversation) query(q game.SetupQuestion) error {
	if q.Given != "" {
		if q.Accept(q.Given) {
			return nil
		}
		c.refuse(q.Wrong)
	}
	return c.insist(openQuestion(q.Prompt, q.Choices...), q.Accept, q.Wrong)
}

var yesOrNo = event.Choices("yes", "no")

// confirm gives errCancelled unless the player says yes. What is at stake changes
// when a run ends, so that withdraws the question.
func (c *conversation) confirm(prompt string) error {
	q, yes := openQuestion(prompt+" (yes, no)?", yesOrNo...), false
	q.aboutRun = true
	err := c.insist(q, func(answer string) bool {
		yes = answer == "y" || answer == "yes"
		return yes || answer == "n" || answer == "no"
	}, "Please answer yes or no.")
	if err == nil && !yes {
		return errCancelled
	}
	return err
}
