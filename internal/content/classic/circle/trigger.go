package circle

import "catacomb/internal/content/classic/diku"

func readTrigger(s *diku.Scanner, record diku.Record) {
	trigger := diku.Trigger{Record: record, Name: s.Phrase(s.String())}
	s.SkipComments()
	line := s.Line()
	words := s.LineWords()
	if len(words) < 2 || !diku.IsNumber(words[0]) || diku.Number(words[0]) < 0 || diku.Number(words[0]) > int(diku.RoomOwner) {
		s.Fail("line %d should be the trigger's owner (0, 1 or 2), events and number", line)
		return
	}
	trigger.Owner = diku.Owner(diku.Number(words[0]))
	trigger.Events = diku.CircleFlags(words[1])
	if len(words) > 2 {
		trigger.Number = diku.Number(words[2])
	}
	trigger.Argument = s.Script(s.String())
	trigger.Script = s.Script(s.String())
	if !s.Failed() {
		s.Triggers = append(s.Triggers, trigger)
	}
}
