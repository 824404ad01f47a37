package server

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"catacomb/internal/client/page"
	"catacomb/internal/game"
	"catacomb/internal/store/records"
	"catacomb/internal/wire"
)

const (
	contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
	requestTimeout = 10 * time.Second
	pulseTimeout   = 2 * time.Second
	maxListedWho   = 200
	// A browser opens several connections for one page.
	httpPerConnection = 4
)

func (s *server) webHandler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page.Files))
	mux.HandleFunc("GET /{$}", s.namedPage("index.html"))
	mux.HandleFunc("GET /ws", s.serveWebSocket)
	mux.HandleFunc("GET /api/who", answerJSON(s.who))
	mux.HandleFunc("GET /api/top", answerJSON(func(r *http.Request) (any, error) {
		s.gate.browsing.Lock()
		defer s.gate.browsing.Unlock()
		query := r.URL.Query()
		return records.ReadTop(r.Context(), s.store, query.Get("board")+" "+query.Get("day")+" "+query.Get("page"), 0, "")
	}))
	mux.HandleFunc("GET /healthz", answerJSON(s.health))
	s.routeBuilding(mux)
	s.routeEvents(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "no-referrer")
		w.Header().Set("Cache-Control", "no-cache")
		mux.ServeHTTP(w, r)
	})
}

// metricsHandler has /healthz too, for a node with no public port.
func (s *server) metricsHandler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", s.host.Metrics.Handler(s.ownPulse))
	mux.HandleFunc("GET /healthz", answerJSON(s.health))
	return mux
}

func (s *server) health(r *http.Request) (any, error) {
	_, err := s.pulse(r.Context())
	return map[string]string{"status": "ok"}, err
}

// An unhealthy error is safe to show to anyone. The log has the detail.
type unhealthy string

func (e unhealthy) Error() string { return string(e) }

// pulse fails if the actor does not answer, or cannot save.
func (s *server) pulse(ctx context.Context) (wire.Answer, error) {
	ctx, cancel := context.WithTimeout(ctx, pulseTimeout)
	defer cancel()
	answer, err := s.host.World.Ask(ctx, wire.Query{Op: wire.Pulse})
	switch {
	case err != nil:
		err = unhealthy("the world is not answering")
	case answer.Trouble != "":
		err = unhealthy("the database is failing")
	}
	return answer, err
}

// ownPulse counts only this node's zones and queue, so that a cluster's add up.
// Health and lag stay those of the worst world, which is what its players meet.
func (s *server) ownPulse(ctx context.Context) (wire.Answer, error) {
	answer, err := s.pulse(ctx)
	if s.config.NATS == "" {
		return answer, err
	}
	var own wire.Answer
	if s.worldNode != nil {
		ctx, cancel := context.WithTimeout(ctx, pulseTimeout)
		defer cancel()
		var silent error
		own, silent = s.worldNode.Ask(ctx, wire.Query{Op: wire.Pulse})
		if silent != nil {
			return own, silent
		}
	}
	answer.Running = own.Running
	answer.Queue = own.Queue
	return answer, err
}

func answerJSON(answer func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
		defer cancel()
		body, err := answer(r.WithContext(ctx))
		w.Header().Set("Content-Type", "application/json")
		if err != nil {
			status := http.StatusServiceUnavailable
			cause := "the server cannot answer just now"
			if _, unknown := errors.AsType[records.UnknownBoardError](err); unknown {
				status = http.StatusNotFound
				cause = err.Error()
			} else if _, shown := errors.AsType[unhealthy](err); shown {
				cause = err.Error()
			}
			w.WriteHeader(status)
			body = map[string]string{"status": "error", "error": cause}
		}
		_ = json.NewEncoder(w).Encode(body) // a client that has gone needs no answer
	}
}

// who is public, so it has no addresses or keys.
func (s *server) who(r *http.Request) (any, error) {
	type hero struct {
		Name string    `json:"name"`
		Game game.Spec `json:"game"`
	}
	answer, err := s.host.World.Ask(r.Context(), wire.Query{Op: wire.Who, Limit: maxListedWho})
	heroes := []hero{}
	for _, h := range answer.Heroes {
		heroes = append(heroes, hero{h.Name, h.Spec})
	}
	return map[string]any{"count": answer.Count, "heroes": heroes}, err
}

// clientAddress believes X-Forwarded-For only as far back as listed proxies wrote it.
func (s *server) clientAddress(r *http.Request) netip.Addr {
	address := addressOf(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		earlier, err := parseHop(strings.TrimSpace(hop))
		if err != nil || !s.config.TrustedProxies.contain(address) {
			break
		}
		address = earlier.Unmap().WithZone("")
	}
	return address
}

// parseHop takes an address with a port or in brackets too, as some balancers write it.
func parseHop(hop string) (netip.Addr, error) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), nil
	}
	return netip.ParseAddr(strings.Trim(hop, "[]"))
}

// servingHTTP makes a loop that serves a handler, within limits of its own:
// a connection counts toward the players' only once it is a WebSocket.
func (s *server) servingHTTP(handler http.Handler, writeTimeout time.Duration, secure *tls.Config) func(net.Listener) {
	return func(listener net.Listener) {
		requests := &gate{maxOpen: s.config.MaxLogins, maxPerAddress: httpPerConnection * s.config.MaxPerIP, metrics: s.host.Metrics}
		proxied := &gate{maxOpen: s.config.MaxLogins, metrics: s.host.Metrics}
		var passes sync.Map
		web := &http.Server{
			Handler: handler, MaxHeaderBytes: 16 << 10, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
			ReadTimeout: requestTimeout, WriteTimeout: writeTimeout, IdleTimeout: requestTimeout,
			ConnState: func(conn net.Conn, state http.ConnState) {
				switch state {
				case http.StateNew:
					through := requests
					address := addressOf(conn.RemoteAddr().String())
					if s.config.TrustedProxies.contain(address) {
						through = proxied
					}
					if p, refusal := through.admit(address); p != nil {
						passes.Store(conn, p)
					} else {
						if secure == nil { // a handshake would hold up the loop that accepts
							_, _ = conn.Write([]byte("HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\n\r\n" + refusal + "\n"))
						}
						_ = conn.Close()
					}
				case http.StateHijacked, http.StateClosed:
					if p, admitted := passes.LoadAndDelete(conn); admitted {
						p.(*pass).release()
					}
				}
			},
		}
		listener = (pacedListener{listener, s})
		if secure != nil {
			listener = tls.NewListener(listener, secure)
		}
		_ = web.Serve(listener) // ends when the listener is closed
		ctx, cancel := context.WithTimeout(context.Background(), lingerTime)
		defer cancel()
		if web.Shutdown(ctx) != nil {
			_ = web.Close()
		}
	}
}
