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
	// A backlog of lines is worked through in stints, with longer rests between.
	// Go looks for other players' input only when a processor is free.
	backlogLines                = 5
	stint, restFactor, mostRest = 500 * time.Microsecond, 8, 20 * time.Millisecond
	// farewellGrace is how long a client has to take its last words.
	farewellGrace = 2 * time.Second
)

// limits keeps one connection from costing more than its share.
type limits struct {
	lines, talk, shouts *rate.Limiter // nil for no limit
	stintBegan          time.Time     // zero while there is no backlog
	throttled           bool          // the next line is being delayed, and none is in hand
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

// throttle delays the next line until the rate allows it.
func (s *session) throttle() error {
	if s.lines == nil {
		return nil
	}
	now := time.Now()
	delay := max(s.lines.ReserveN(now, 1).DelayFrom(now), s.restDue(now))
	if delay == 0 {
		return nil
	}
	s.throttled = true
	err := s.pause(delay)
	s.throttled, s.stintBegan = false, time.Now()
	return err
}

func (s *session) restDue(now time.Time) time.Duration {
	switch worked := now.Sub(s.stintBegan); {
	case !s.Stints || s.queue.len() < backlogLines:
		s.stintBegan = time.Time{}
	case s.stintBegan.IsZero():
		s.stintBegan = now
	case worked >= stint:
		return min(restFactor*worked, mostRest)
	}
	return 0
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
