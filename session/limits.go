package session

import (
	"context"
	"io"
	"time"

	"golang.org/x/time/rate"

	"catacomb/internal/wire"
)

const (
	lineBurst = 200
	// Talk beyond these is refused. A shout reaches every player, and so costs the most.
	talkBurst, talkEvery   = 500, 500 * time.Millisecond
	shoutBurst, shoutEvery = 10, 5 * time.Second
	// farewellGrace is how long a client has to take its last words.
	farewellGrace = 2 * time.Second
)

// limits keeps one connection from costing more than its share.
type limits struct {
	lines, talk, shouts *rate.Limiter // nil for no limit
	stall               watchdog
	idle                *time.Timer
	silence             time.Duration // what idle is set for
}

// startLimits arms the session's timers, and returns what disarms them.
func (s *session) startLimits() (stop func()) {
	if s.Rate > 0 {
		s.lines = rate.NewLimiter(rate.Limit(s.Rate), lineBurst)
		s.talk = rate.NewLimiter(rate.Every(talkEvery), talkBurst)
		s.shouts = rate.NewLimiter(rate.Every(shoutEvery), shoutBurst)
	}
	s.stall.start(func() {
		s.drop(wire.TooSlow)
		s.Abort()
	})
	// A session that is dropped in mid-write cannot notice; the socket must go.
	abort := time.AfterFunc(farewellGrace, s.Abort)
	abort.Stop()
	unwatch := context.AfterFunc(s.ctx, func() { abort.Reset(farewellGrace) })

	return func() {
		unwatch()
		abort.Stop()
		s.stall.timer.Stop()
		s.limitSilence(0, "")
	}
}

// limitSilence drops the player if they send no line for so long; 0 never does.
func (s *session) limitSilence(limit time.Duration, why wire.Farewell) {
	if s.idle != nil {
		s.idle.Stop()
	}
	s.idle, s.silence = nil, limit
	if limit > 0 {
		s.idle = time.AfterFunc(limit, func() { s.drop(why) })
	}
}

func (s *session) noteActivity() {
	if s.idle != nil {
		s.idle.Reset(s.silence)
	}
}

func (s *session) watchWrite(write func(io.Writer) error) error {
	if s.Solo == nil { // a pager may stop reading for as long as it likes
		s.stall.begin()
	}
	err := write(s.Stream)
	s.stall.end()
	if err != nil && s.ctx.Err() != nil {
		return context.Cause(s.ctx)
	}
	return err
}

// throttle delays the line in hand until the rate allows it.
func (s *session) throttle() error {
	if s.lines == nil {
		return nil
	}
	delay := s.lines.Reserve().Delay()
	if delay == 0 {
		return nil
	}
	return s.pause(delay)
}

// pause lets time pass while the player still sees all that happens, and can press Ctrl-C.
func (s *session) pause(delay time.Duration) error {
	end := time.Now().Add(delay)
	timer := time.NewTimer(delay)
	defer timer.Stop()
	for time.Now().Before(end) {
		if s.stopped(false) {
			return errCancelled
		}
		if err := s.rest(timer.C); err != nil {
			return err
		}
	}
	return nil
}
