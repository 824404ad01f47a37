// Package metrics is what Prometheus is told.
package metrics

import (
	"context"
	"net/http"
	"net/http/pprof"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"catacomb/internal/wire"
)

// Metrics counts what a server does. A nil one counts nothing.
type Metrics struct {
	registry *prometheus.Registry
	players  *prometheus.GaugeVec
	drops    *prometheus.CounterVec
	latency  prometheus.Histogram

	zones, queue, lag, healthy prometheus.Gauge
}

// New returns metrics that are all zero.
func New() *Metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(registry)
	gauge := func(name, help string) prometheus.Gauge {
		return with.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	m := &Metrics{
		registry: registry,
		players:  with.NewGaugeVec(prometheus.GaugeOpts{Name: "mud_players", Help: "Heroes logged in."}, []string{"transport"}),
		drops: with.NewCounterVec(prometheus.CounterOpts{
			Name: "mud_drops_total", Help: "Connections refused, or ended other than by choice.",
		}, []string{"cause"}),
		latency: with.NewHistogram(prometheus.HistogramOpts{
			Name: "mud_command_seconds", Help: "From a hero's request to the world's reply.", Buckets: prometheus.ExponentialBuckets(25e-6, 4, 9),
		}),
		zones:   gauge("mud_zones", "Zones in this node's memory."),
		queue:   gauge("mud_actor_queue", "Requests waiting for the world actor."),
		lag:     gauge("mud_journal_lag_seconds", "Age of the oldest play that is not on disk."),
		healthy: gauge("mud_healthy", "1 while /healthz passes."),
	}
	for _, transport := range []string{"ssh", "telnet", "web"} {
		m.AddPlayers(transport, 0)
	}
	for _, cause := range wire.DropCauses {
		m.drops.WithLabelValues(cause)
	}
	return m
}

// AddPlayers counts logins and, with a negative number, logouts.
func (m *Metrics) AddPlayers(transport string, n float64) {
	if m != nil {
		m.players.WithLabelValues(transport).Add(n)
	}
}

// Drop counts a connection's end by one of wire.DropCauses.
func (m *Metrics) Drop(cause string) {
	if m != nil {
		m.drops.WithLabelValues(cause).Inc()
	}
}

// Replied times a request. Its caller need not read the clock for a nil Metrics.
func (m *Metrics) Replied(sent time.Time) { m.latency.Observe(time.Since(sent).Seconds()) }

// Handler serves /metrics, taking the world's pulse for each scrape, and pprof.
func (m *Metrics) Handler(pulse func(context.Context) (wire.Answer, error)) http.Handler {
	scrape := promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		answer, err := pulse(r.Context())
		if err == nil || answer.Trouble != "" { // a world that does not answer is not an empty one
			m.zones.Set(float64(answer.Running))
			m.queue.Set(float64(answer.Queue))
			m.lag.Set(answer.Lag.Seconds())
		}
		if err == nil {
			m.healthy.Set(1)
		} else {
			m.healthy.Set(0)
		}
		scrape.ServeHTTP(w, r)
	})
	mux.HandleFunc("/debug/pprof/", pprof.Index)
	mux.HandleFunc("/debug/pprof/profile", pprof.Profile)
	mux.HandleFunc("/debug/pprof/trace", pprof.Trace)
	return mux
}
