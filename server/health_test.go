package server

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"

	"catacomb/internal/ops/metrics"
	"catacomb/internal/wire"
	"catacomb/session"
)

type fakeWorld struct {
	wire.World
	stuck bool
}

func (w *fakeWorld) Ask(ctx context.Context, _ wire.Query) (wire.Answer, error) {
	if w.stuck {
		<-ctx.Done()
		return wire.Answer{}, ctx.Err()
	}
	return wire.Answer{Running: 3}, nil
}

func TestHealthFailsWhileTheActorIsStuck(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		world := new(fakeWorld)
		s := &services{host: &session.Host{World: world, Metrics: metrics.New()}}
		answers := func(handler http.Handler, path string, status int, want string) {
			t.Helper()
			w := httptest.NewRecorder()
			handler.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
			if w.Code != status || !strings.Contains(w.Body.String(), want) {
				t.Errorf("%s: want %d and %q, got %d and:\n%s", path, status, want, w.Code, w.Body)
			}
		}
		answers(webServer{s}.handler(), "/healthz", http.StatusOK, "ok")
		answers(s.metricsHandler(), "/metrics", http.StatusOK, "mud_healthy 1")
		world.stuck = true
		answers(webServer{s}.handler(), "/healthz", http.StatusServiceUnavailable, "the world is not answering")
		answers(s.metricsHandler(), "/metrics", http.StatusOK, "mud_healthy 0")
		answers(s.metricsHandler(), "/metrics", http.StatusOK, "mud_zones 3")
	})
}
