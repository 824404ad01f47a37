package session

import (
	"strings"

	"catacomb/internal/ops/admin"
)

// administer runs an admin's command, as the console would from anywhere else.
func (s *session) administer(line string) error {
	if s.Console == nil {
		s.refuse("That is an admin command, and this game has no server.")
		return nil
	}
	var out strings.Builder
	caller := admin.Caller{Via: "game", Name: s.hero.Name, Hero: s.hero.ID, Key: s.Key}
	err := s.Console.Run(s.ctx, caller, admin.Split(line), &out)
	s.catchUp()
	if err != nil {
		s.refuse("%s.", capitalize(err.Error()))
		return nil
	}
	s.notify(strings.TrimRight(out.String(), "\n"))
	return nil
}
