package conversation

import (
	"bytes"
	"context"
	"errors"
	"io"
	"time"

	"catacomb/internal/client/display"
	"catacomb/internal/store"
)

// ErrSuspended stops a session without ending it, so that it can go on in another process.
var ErrSuspended = errors.New("suspended")

// These are the values of Conversation.suspension, in the order in which it takes them.
const (
	// shouldSuspend lets the running command finish, or reach a question.
	shouldSuspend int32 = iota + 1
	// mustSuspend ends any wait, because the world is about to stop.
	mustSuspend
	suspended
)

// AskToSuspend has the session stop as soon as it waits for its player. Any goroutine may call it.
func (c *Conversation) AskToSuspend() {
	c.suspension.CompareAndSwap(0, shouldSuspend)
	c.wakeup.signal()
}

// ForceToSuspend has the session stop as soon as it waits for anything. It must follow AskToSuspend. Any goroutine may call it.
func (c *Conversation) ForceToSuspend() {
	c.suspension.CompareAndSwap(shouldSuspend, mustSuspend)
	c.wakeup.signal()
}

// ShouldSuspend reports whether the session has been asked to stop.
func (c *Conversation) ShouldSuspend() bool { return c.suspension.Load() != 0 }

// IsStalled reports whether a write to the client has been blocked for longer than patience. Any goroutine may call it.
func (c *Conversation) IsStalled(patience time.Duration) bool {
	deadline := time.Duration(c.watchdog.deadline.Load())
	return deadline != 0 && time.Since(c.watchdog.started) > deadline-StallTimeout+patience
}

// A Snapshot is the state of a suspended conversation.
type Snapshot struct {
	Display    display.Snapshot `json:"display"`
	Settings   store.Settings   `json:"settings"`
	HasNewTips bool             `json:"has_new_tips,omitempty"`
	LastInput  time.Time        `json:"last_input,omitzero"`
	Typeahead  []Input          `json:"typeahead,omitempty"`
	Burst      uint32           `json:"burst,omitempty"`
	Answers    []answer         `json:"answers,omitempty"`
}

// Suspend ends the conversation, but leaves its connection open. It returns the output that has not been sent,
// and the input that has not been read. The caller must close the input when the connection ends.
func (c *Conversation) Suspend() (snapshot Snapshot, output []byte, input io.ReadCloser) {
	c.suspension.Store(suspended)
	c.SendGameQuestion()
	var unsent bytes.Buffer
	snapshot = Snapshot{
		Settings: c.Settings, HasNewTips: c.HasNewTips, LastInput: c.LastInput, Typeahead: c.Typeahead.All(), Burst: c.Typeahead.burst,
	}
	snapshot.Display, _ = c.Display.Suspend(&unsent) // A buffer takes every write.
	if c.answers.isOpen {
		snapshot.Answers = c.answers.given
	}
	return snapshot, unsent.Bytes(), &remainingInput{ctx: c.Ctx, drop: c.drop, chunks: c.chunks, hasEnded: c.Typeahead.ended}
}

// Restore gives a new conversation the state of a suspended one. Its Display must come from the same snapshot.
func (c *Conversation) Restore(snapshot Snapshot) {
	c.Settings = snapshot.Settings
	c.HasNewTips = snapshot.HasNewTips
	c.LastInput = snapshot.LastInput
	c.Typeahead.burst = snapshot.Burst
	for i, in := range snapshot.Typeahead {
		c.Typeahead.Insert(i, in)
	}
	c.answers.earlier = snapshot.Answers
	c.ApplySettings()
}

// remainingInput is the input of a suspended conversation. It comes through the reader goroutine, because nothing can interrupt
// that goroutine's read of an SSH channel.
type remainingInput struct {
	ctx      context.Context
	drop     context.CancelCauseFunc
	chunks   <-chan chunk
	unread   []byte
	hasEnded bool
}

func (r *remainingInput) Read(p []byte) (int, error) {
	for len(r.unread) == 0 {
		if r.hasEnded {
			return 0, io.EOF
		}
		select {
		case next := <-r.chunks:
			r.unread = next.bytes
			r.hasEnded = next.bytes == nil
		case <-r.ctx.Done():
			// The reader may have left a last chunk before it dropped the connection.
			if len(r.chunks) == 0 {
				return 0, context.Cause(r.ctx)
			}
		}
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (r *remainingInput) Close() error {
	r.drop(nil)
	return nil
}
