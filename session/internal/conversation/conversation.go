// Package conversation owns one connection's input and output: the lines that have been typed, what the player is
// shown, the questions that they are asked, and the waiting in between. It does not know what any command means.
// Package session starts a Conversation, and every other package under session talks to the player through it.
package conversation

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"catacomb/internal/client/display"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// FarewellGrace is how long a client has to take its last output once the connection has been dropped.
const FarewellGrace = 2 * time.Second

// flushThreshold is how many bytes of output may gather while a paste is worked through.
const flushThreshold = 16 << 10

var (
	// ErrCancelled abandons the current command, and the session goes on. The player has already been told why.
	ErrCancelled = errors.New("cancelled")
	// ErrEndOfInput means that the input has ended, or that the player has answered a question with quit.
	ErrEndOfInput = errors.New("EOF")
	// ErrQuit ends the session because the player has chosen to leave.
	ErrQuit = errors.New("quit")
)

// Config describes the connection that a Conversation runs on.
type Config struct {
	Stream  io.ReadWriter
	Abort   func()
	Display display.Display
	Resizes <-chan display.Size

	// Rate is how many lines may run each second, after a burst. Zero is no limit.
	Rate int
	// RestInBacklog makes a connection that has many waiting lines pause often. It needs a Rate.
	RestInBacklog bool
	// AllowSlowWrites lets a write take any time, as a write to a local pager may.
	AllowSlowWrites bool
}

// A Conversation lasts as long as its connection, whichever hero is logged in. Only the session's goroutine uses it.
type Conversation struct {
	// Ctx ends when the connection is dropped, and its cause says why.
	Ctx     context.Context
	Display display.Display
	// Terminal is the Display if that is a terminal, and otherwise nil.
	Terminal *display.Terminal
	Needs    display.Needs
	// Words is the language of the hero's zone, and nil is English. SetWords changes it.
	Words *wording.Catalog
	// Settings belong to the current hero. Package account loads and saves them.
	Settings  store.Settings
	Typeahead Typeahead

	// LastInput is when the player last sent anything.
	LastInput time.Time
	// LastLineGarbled is true if the last line to be taken was not UTF-8.
	LastLineGarbled bool
	// HasNewTips is true if the hero has been shown a tip since logging in.
	HasNewTips bool

	// CatchUp takes one delivery from the world without waiting, and reports whether there was one.
	CatchUp func() bool
	// Mask returns a line without any password, so that the line can be echoed and remembered.
	Mask func(line string) string
	// Help shows help on a topic during a question. It is nil until a hero has logged in.
	Help func(topic string)

	drop    context.CancelCauseFunc
	stream  io.Writer
	resizes <-chan display.Size
	wakeup  wakeup
	chunks  chan chunk
	// enqueue is Typeahead.push. It is kept here so that no read has to allocate a method value.
	enqueue func(text.Input)

	// stopAnswered means that the stop at the head of the typeahead has already had its reply.
	stopAnswered bool

	pacer           pacer
	idle            idleTimer
	watchdog        watchdog
	allowSlowWrites bool

	narrator narrator
	// readerInherited means that Settings.Reader is on only because the previous hero had it on.
	readerInherited bool

	// gameQuestion is held back until the next flush, so that it comes after any notice.
	gameQuestion     *wire.Message
	lastGameQuestion *wire.Message
	// asking means that one of the session's own questions is open.
	asking bool
	// runEnded means that the hero's run has ended since the open question was asked.
	runEnded bool

	suspension atomic.Int32
	answers    answerLog
}

// Start begins to read from a connection, and starts its timers. The caller must call stop at the end.
func Start(ctx context.Context, config Config) (c *Conversation, stop func()) {
	c = &Conversation{
		Display:         config.Display,
		stream:          config.Stream,
		resizes:         config.Resizes,
		wakeup:          make(wakeup, 1),
		chunks:          make(chan chunk, 1),
		pacer:           newPacer(config),
		allowSlowWrites: config.AllowSlowWrites,
	}
	c.Ctx, c.drop = context.WithCancelCause(ctx)
	c.Terminal, _ = config.Display.(*display.Terminal)
	c.enqueue = c.Typeahead.push
	go reader{c.Ctx, c.drop, c.chunks, c.wakeup}.read(config.Stream)

	abort := config.Abort
	c.watchdog.start(func() {
		c.drop(wire.TooSlow)
		abort()
	})
	// A session that is blocked in a write cannot notice that it has been dropped, so its socket is closed for it.
	abortTimer := time.AfterFunc(FarewellGrace, abort)
	abortTimer.Stop()
	stopWatching := context.AfterFunc(c.Ctx, func() {
		abortTimer.Reset(FarewellGrace)
		c.wakeup.signal()
	})
	return c, func() {
		stopWatching()
		abortTimer.Stop()
		c.watchdog.timer.Stop()
		c.SetIdleLimit(0, "")
		if c.suspension.Load() != suspended {
			c.drop(nil)
		}
	}
}

// ForgetHero prepares for a login. The screen reader setting stays on, so that its user can hear the login questions.
func (c *Conversation) ForgetHero() {
	c.Help = nil
	c.readerInherited = c.Settings.Reader && !c.Needs.Reader
	c.Settings = store.Settings{Reader: c.Settings.Reader}
	c.HasNewTips = false
	c.narrator = narrator{}
	c.SetWords(nil)
}

// SetWords changes the language in which the session and the display speak.
func (c *Conversation) SetWords(words *wording.Catalog) {
	if words != c.Words {
		c.Words = words
		c.Display.SetWords(words)
	}
}

// NewLink returns a link through which the world can wake this conversation, or drop it.
func (c *Conversation) NewLink(hero game.HeroID) *wire.Link {
	link := wire.NewLink(hero, c.drop)
	link.Notify = c.wakeup
	return link
}

// SetIdleLimit drops the connection with a farewell once no line has come for that long. Zero is no limit.
func (c *Conversation) SetIdleLimit(limit time.Duration, farewell wire.Farewell) {
	c.idle.set(limit, c.drop, farewell)
}

// Flush sends the player everything that has been shown so far.
func (c *Conversation) Flush() error {
	c.SendGameQuestion()
	return c.write(c.Display.Flush)
}

// FlushIfFull flushes only when a lot of output has gathered.
func (c *Conversation) FlushIfFull() error {
	if c.Display.Buffered() < flushThreshold {
		return nil
	}
	return c.Flush()
}

func (c *Conversation) write(writeTo func(io.Writer) error) error {
	if !c.allowSlowWrites {
		c.watchdog.beginWrite()
	}
	err := writeTo(c.stream)
	c.watchdog.endWrite()
	if err != nil && c.Ctx.Err() != nil {
		return context.Cause(c.Ctx)
	}
	return err
}

// Close says goodbye, and restores the client's terminal.
func (c *Conversation) Close(cause error, goodbye string) error {
	c.SendGameQuestion()
	if farewell, ok := errors.AsType[wire.Farewell](cause); ok {
		c.Display.Show(wire.ForActor(wire.Announcement{Words: c.Words.Translate(string(farewell))}))
	} else if errors.Is(cause, ErrQuit) && goodbye != "" {
		c.Notify(goodbye)
	}
	return c.write(c.Display.Close)
}
