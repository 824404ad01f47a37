package session

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"catacomb/internal/client/display"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// flushAt is how much output may gather while a paste is worked through.
const flushAt = 16 << 10

// A conversation is one connection, whoever is logged in on it: what has been
// typed, what is shown, and the waiting between.
type conversation struct {
	screen
	ctx  context.Context
	drop context.CancelCauseFunc

	stream  io.Writer
	resizes <-chan display.Size
	bell    bell
	chunks  chan chunk
	typed   typeahead
	enqueue func(text.Input)         // typed.push, made once
	mask    func(line string) string // what to echo and remember of one
	garbled bool                     // the last line taken up was not UTF-8
	stopped bool                     // the stop now due has already been answered

	lastInput time.Time

	pacer   pacer
	idle    idleTimer
	stall   watchdog
	patient bool // writes may take as long as they like, as to a pager

	// These are the session's, and change with the hero.
	catchUp   func() bool // takes in what the world has sent, if anything, without waiting
	help      func(topic string)
	withdrawn bool // the run has ended since the open question was put
}

// start begins to read, and arms the timers. It returns what disarms them.
func (c *conversation) start(ctx context.Context, h *Host, conn *Conn) (stop func()) {
	c.ctx, c.drop = context.WithCancelCause(ctx)
	c.display = conn.Display
	c.stream = conn.Stream
	c.resizes = conn.Resizes
	c.terminal, _ = conn.Display.(*display.Terminal)
	c.pacer = newPacer(h)
	c.patient = h.Solo != nil
	c.bell = make(bell, 1)
	c.chunks = make(chan chunk, 1)
	c.enqueue = c.typed.push
	go reader{c.ctx, c.drop, c.chunks, c.bell}.read(conn.Stream)

	hangUp := conn.Abort
	c.stall.start(func() {
		c.drop(wire.TooSlow)
		hangUp()
	})
	// A session that is dropped in mid-write cannot notice; the socket must go.
	abort := time.AfterFunc(farewellGrace, hangUp)
	abort.Stop()
	unwatch := context.AfterFunc(c.ctx, func() {
		abort.Reset(farewellGrace)
		c.bell.ring()
	})
	return func() {
		unwatch()
		abort.Stop()
		c.stall.timer.Stop()
		c.idle.set(0, nil, "")
		c.drop(nil)
	}
}

func (c *conversation) flush() error {
	c.sendQuestion()
	return c.write(c.display.Flush)
}

func (c *conversation) write(write func(io.Writer) error) error {
	if !c.patient {
		c.stall.begin()
	}
	err := write(c.stream)
	c.stall.end()
	if err != nil && c.ctx.Err() != nil {
		return context.Cause(c.ctx)
	}
	return err
}

// throttle delays the next line until the rate allows it.
func (c *conversation) throttle() error {
	delay := c.pacer.delay(c.typed.len())
	if delay == 0 {
		return nil
	}
	defer c.pacer.rested()
	return c.pause(delay, 0)
}

// pause lets time pass while the player still sees all that happens, and can
// press Ctrl-C. That forgets what waits, and so many commands that are in hand.
func (c *conversation) pause(delay time.Duration, inHand int) error {
	end := time.Now().Add(delay)
	timer := time.NewTimer(delay)
	defer timer.Stop()
	for time.Now().Before(end) {
		if c.stopAt(func(in typed) bool { return in.Kind == text.Interrupt }, inHand) {
			return errCancelled
		}
		if err := c.rest(timer.C); err != nil {
			return err
		}
	}
	return nil
}

// stopAt clears what waits ahead of a stop, if there is one. The stop itself stays, to be run next.
func (c *conversation) stopAt(isStop func(typed) bool, inHand int) bool {
	if c.asking || c.stopped {
		return false
	}
	cleared, found := c.typed.cutBefore(isStop)
	c.stopped = found && cleared+inHand > 0
	if c.stopped {
		c.notify("You stop, and forget " + text.Count(cleared+inHand, "waiting command", "waiting commands") + ".")
	}
	return c.stopped
}

// errNoMore is the end of input, or quit in answer to a question.
var errNoMore = errors.New("EOF")

const notUTF8 = "That line is not UTF-8, and was ignored. Set your client's encoding to UTF-8, or use plain letters."

var errUnreadable = fmt.Errorf("the line cannot be read: %w", errCancelled)

// takeUp removes an input from those that wait, and echoes it. Only a caller
// that takesGarbled is given a line that is not UTF-8.
func (c *conversation) takeUp(i int, takesGarbled bool) (typed, error) {
	c.sendQuestion()
	in := c.typed.take(i)
	c.idle.noteActivity()
	if in.Kind == text.End {
		c.typed = typeahead{ended: true}
		return in, errNoMore
	}
	if !in.echoed {
		c.display.Accept(c.mask(in.Line))
		in.echoed = true
	}
	c.garbled = in.Kind == text.Garbled
	switch {
	case c.garbled && !takesGarbled:
		c.refuse(notUTF8)
		return in, errUnreadable
	case in.Kind == text.TooLong:
		c.refuse(fmt.Sprintf("That line is too long, and was ignored: the limit is %d bytes.", text.MaxLine))
		return in, errUnreadable
	}
	return in, nil
}

// forgetTypedAhead drops what was sent before the player could see a refusal,
// since it answers a question that was never put, and may be a password.
func (c *conversation) forgetTypedAhead() {
	end := time.Now().Add(burstGap) // first, or the timer could fire before it and the wait never end
	rest := time.NewTimer(burstGap) // of a login that a client sends in pieces
	defer rest.Stop()
	for time.Now().Before(end) && c.wait(rest.C) == nil {
		continue
	}
	if c.typed.remove(func(in typed) bool { return in.Kind != text.End }) > 0 {
		c.hint("What you sent after that was ignored, in case it held a password.")
	}
}

// close says goodbye, and leaves the client as it was found.
func (c *conversation) close(why error, goodbye string) error {
	c.sendQuestion()
	if farewell, said := errors.AsType[wire.Farewell](why); said {
		c.display.Show(wire.ForActor(wire.Announcement{Words: string(farewell)}))
	} else if errors.Is(why, errQuit) && goodbye != "" {
		c.notify(goodbye)
	}
	return c.write(c.display.Close)
}
