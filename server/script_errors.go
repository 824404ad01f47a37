package server

import "catacomb/internal/game"

const maxQueuedScriptErrors = 64

type scriptErrorReport struct {
	realm string
	err   game.ScriptError
}

// startScriptErrorReporter starts a goroutine that logs the errors of realms' scripts and passes them to the builders.
// It returns the function that queues an error. That function never blocks, so the world's actor may call it.
func (s *server) startScriptErrorReporter() func(realm string, err game.ScriptError) {
	queue := make(chan scriptErrorReport, maxQueuedScriptErrors)
	s.tasks.Go(func() {
		for {
			select {
			case <-s.ctx.Done():
				return
			case report := <-queue:
				s.reportScriptError(report)
			}
		}
	})
	return func(realm string, err game.ScriptError) {
		select {
		case queue <- scriptErrorReport{realm: realm, err: err}:
		default:
			// The queue is full, so this error is dropped. A script that keeps failing will be reported again.
		}
	}
}

func (s *server) reportScriptError(report scriptErrorReport) {
	s.log.Warn("script failed", "world", report.realm, "problem", report.err.String())
	err := s.buildService.ReportScriptError(s.ctx, report.realm, report.err.Thing, report.err.String())
	if err != nil && s.ctx.Err() == nil {
		s.log.Error("script's error not kept", "world", report.realm, "error", err)
	}
}
