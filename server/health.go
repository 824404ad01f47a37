package server

import (
	"context"
	"net/http"
	"time"

	"catacomb/internal/wire"
)

const healthTimeout = 2 * time.Second

// A healthError says why the server is unhealthy, in words that are safe to show to anyone. The log has the details.
type healthError string

func (e healthError) Error() string { return string(e) }

// metricsHandler serves the metrics port. It includes /healthz, because a world node may have no other HTTP port.
func (s *services) metricsHandler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", s.host.Metrics.Handler(s.nodeHealth))
	mux.HandleFunc("GET /healthz", jsonHandler(s.health))
	return mux
}

func (s *services) health(r *http.Request) (any, error) {
	_, err := s.worldHealth(r.Context())
	return map[string]string{"status": "ok"}, err
}

// worldHealth asks the world how it is doing. It fails if the world does not answer in time, or cannot save.
func (s *services) worldHealth(ctx context.Context) (wire.Answer, error) {
	ctx, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	answer, err := s.host.World.Ask(ctx, wire.Query{Op: wire.GetHealth})
	switch {
	case err != nil:
		err = healthError("the world is not answering")
	case answer.SaveError != "":
		err = healthError("the database is failing")
	}
	return answer, err
}

// nodeHealth is like worldHealth, but counts only this node's zones and queue, so that the metrics of a cluster can be summed.
// The health and the lag are still those of the worst world node, because this node's players may be playing there.
func (s *services) nodeHealth(ctx context.Context) (wire.Answer, error) {
	answer, err := s.worldHealth(ctx)
	if !s.config.isClustered() {
		return answer, err
	}
	var local wire.Answer
	if s.worldNode != nil {
		ctx, cancel := context.WithTimeout(ctx, healthTimeout)
		defer cancel()
		var localErr error
		local, localErr = s.worldNode.Ask(ctx, wire.Query{Op: wire.GetHealth})
		if localErr != nil {
			return local, localErr
		}
	}
	answer.Running = local.Running
	answer.Queue = local.Queue
	return answer, err
}
