package session

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"catacomb/internal/client/display"
	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// input is what the player has sent and the session has not yet acted on.
type input struct {
	chunks      chan []byte // from the reader, which closes it at the end of input
	enqueue     func(text.Input)
	queue       queue
	inputEnded  bool
	answering   bool // the next lines answer a question, so none of them is a move
	turningPage bool // the command in hand starts a game, so the next lines are for that one
	discarded   int  // moves dropped, of which the player has not been told
	justStopped bool // the stop now due has already been answered
}

const (
	smallRead = 256 // all that a typist needs
	largeRead = 16 << 10
)

// startReading starts the goroutine that waits on the socket for the session.
// It ends when the stream is closed.
func (s *session) startReading() {
	s.chunks, s.enqueue = make(chan []byte, 1), s.queue.push
	go readChunks(s.ctx, s.drop, s.Stream, s.chunks)
}

func readChunks(ctx context.Context, drop context.CancelCauseFunc, from io.Reader, chunks chan<- []byte) {
	small := make([]byte, smallRead)
	buffer := small
	for {
		n, err := from.Read(buffer)
		if n > 0 {
			select {
			case chunks <- bytes.Clone(buffer[:n]):
			case <-ctx.Done():
				return
			}
		}
		switch {
		case errors.Is(err, io.EOF):
			close(chunks)
			return
		case err != nil:
			drop(err)
			return
		case n < smallRead:
			buffer = small
		case len(buffer) == smallRead:
			buffer = make([]byte, largeRead)
		}
	}
}

// wait blocks until one thing happens, and takes it in. It is the only place
// where a session waits for its player or for the world's deliveries.
func (s *session) wait(alarm <-chan time.Time) error {
	chunks := s.chunks
	if s.inputEnded || s.queue.full() {
		chunks = nil // a sender who is this far ahead can wait; nothing is lost
	}
	var deliveries <-chan wire.Delivery
	if s.link != nil {
		deliveries = s.link.Deliveries()
	}
	select {
	case chunk, open := <-chunks:
		if open {
			s.Display.Feed(chunk, s.enqueue)
			s.noteNeeds()
		} else {
			s.Display.Finish(s.enqueue)
			s.inputEnded = true
		}
	case delivery := <-deliveries:
		s.receive(delivery)
	case size := <-s.Resizes:
		s.Display.(*display.Terminal).Resize(size)
	case <-alarm:
	case <-s.ctx.Done():
		return context.Cause(s.ctx)
	}
	return nil
}

// rest shows the player everything so far, then waits.
func (s *session) rest(alarm <-chan time.Time) error {
	if err := s.flush(); err != nil {
		return err
	}
	return s.wait(alarm)
}

// nextCommand returns the next line, having first put the hero somewhere.
func (s *session) nextCommand() (string, error) {
	for allowed := false; ; {
		// A paste may never need to wait, and the link must not fill meanwhile.
		s.catchUp()
		if s.Display.Buffered() >= flushAt {
			if err := s.flush(); err != nil {
				return "", err
			}
		}
		if err := s.settle(); err != nil {
			return "", err
		}
		var err error
		switch {
		case s.queue.len() > 0 && !allowed:
			allowed, err = true, s.throttle() // the run may end meanwhile, and the line go with it
		case s.queue.len() > 0 || s.inputEnded:
			return s.takeLine()
		default:
			err = s.rest(nil)
		}
		if err != nil {
			return "", err
		}
	}
}

// ask puts a question and returns the next line. Ctrl-C gives errCancelled.
func (s *session) ask(question string) (string, error) { return s.prompt(question, false) }

func (s *session) prompt(question string, secret bool) (string, error) {
	s.answering = true
	defer func() { s.answering = false }()
	for {
		s.question = nil
		s.Display.Ask(wire.Say(game.Question{Prompt: question}), secret)
		for s.queue.len() == 0 && !s.inputEnded {
			if err := s.rest(nil); err != nil {
				return "", err
			}
		}
		if err := s.throttle(); err != nil {
			return "", err
		}
		line, err := s.takeLine()
		if !errors.Is(err, errTooLong) {
			return line, err
		}
	}
}

var errTooLong = fmt.Errorf("line too long: %w", errCancelled)

// takeLine takes up the oldest input.
func (s *session) takeLine() (string, error) {
	if s.queue.len() == 0 {
		return "", io.EOF
	}
	s.sendQuestion()
	in := s.queue.pop()
	s.noteActivity()
	if in.Kind == text.End {
		s.inputEnded, s.queue = true, queue{}
		return "", io.EOF
	}
	s.Display.Accept(in.Line)
	switch {
	case in.Kind == text.TooLong:
		s.refuse("That line is too long, and was ignored: the limit is %d bytes.", text.MaxLine)
		return "", errTooLong
	case in.Kind == text.Interrupt && s.answering:
		return "", errCancelled
	case in.Kind == text.Interrupt:
		return "stop", nil
	}
	return in.Line, nil
}

// stopped reports whether the player has called off what waits, with Ctrl-C or
// perhaps by word, and if so clears it. The stop itself stays, to be run next.
func (s *session) stopped(byWord bool) bool {
	if s.answering || s.justStopped {
		return false
	}
	cleared, found := s.queue.cutBefore(func(in text.Input) bool {
		if in.Kind == text.Interrupt || !byWord {
			return in.Kind == text.Interrupt // a flood's whole queue is looked at on every wake
		}
		c, _ := s.resolve(in.Line)
		return c.name == "stop"
	})
	if !s.throttled {
		cleared++ // the command in hand
	}
	if s.justStopped = found && cleared > 0; s.justStopped {
		s.notify(fmt.Sprintf("You stop, and forget %s.", game.Count(cleared, "waiting command", "waiting commands")))
	}
	return s.justStopped
}

// discardMoves drops the waiting moves that were meant for a run now over. It
// stops at a command that starts a game or asks a question, since what follows
// that was typed for it.
func (s *session) discardMoves() {
	if s.answering {
		return
	}
	reached := s.turningPage
	s.discarded += s.queue.removeLines(func(line string) bool {
		c, _ := s.resolve(line)
		reached = reached || c.turnsPage
		return c.isMove && !reached
	})
}

func (s *session) reportDiscards() {
	if s.discarded > 0 {
		s.notify(fmt.Sprintf("%s discarded.", game.Count(s.discarded, "waiting move was", "waiting moves were")))
		s.discarded = 0
	}
}
