package server

import "catacomb/internal/game"

// relayScriptFaults returns a function by which the world's actor, without waiting, has a fault logged and its builders told.
func (s *server) relayScriptFaults() func(realm string, fault game.ScriptError) {
	type report struct {
		realm string
		fault game.ScriptError
	}
	const backlog = 64
	reports := make(chan report, backlog)
	s.running.Go(func() {
		for {
			select {
			case <-s.ctx.Done():
				return
			case r := <-reports:
				s.log.Warn("script failed", "world", r.realm, "problem", r.fault.String())
				if err := s.workshop.ReportFault(s.ctx, r.realm, r.fault.Thing, r.fault.String()); err != nil && s.ctx.Err() == nil {
					s.log.Error("script's error not kept", "world", r.realm, "error", err)
				}
			}
		}
	})
	return func(realm string, fault game.ScriptError) {
		select {
		case reports <- report{realm, fault}:
		default: // a script that goes on failing is reported again
		}
	}
}
