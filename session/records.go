package session

import (
	"errors"
	"fmt"

	"catacomb/internal/store/records"
)

// report shows what was read from the store, or why it was not.
func (s *session) report(report fmt.Stringer, err error) error {
	if unknown, ok := errors.AsType[records.UnknownBoardError](err); ok {
		return s.reject("%s.", capitalize(unknown.Error()))
	} else if err != nil {
		return s.storeFailed("That cannot be read", err)
	}
	s.notify(report.String())
	return nil
}

func (s *session) top(board string) error { return s.report(records.ReadTop(s.ctx, s.Store, board)) }

func (s *session) history(string) error {
	return s.report(records.ReadHistory(s.ctx, s.Store, s.hero.ID, s.hero.Name))
}

func (s *session) score(string) (err error) {
	score := records.Score{Hero: s.hero.Name}
	if s.Store != nil {
		score, err = records.ReadScore(s.ctx, s.Store, s.hero.ID, s.hero.Name)
	}
	if err = s.report(score, err); err != nil {
		return err
	}
	s.notify(fmt.Sprintf("Carried gold: %d, in %s", s.place.Gold, s.place.Spec))
	if !s.hero.Lasting && s.Store != nil {
		s.hint("You are a guest. Type password to keep this hero.")
	}
	return nil
}
