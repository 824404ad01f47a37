// Package metrics owns the figures that Prometheus reads. The server and its sessions update them.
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

// Metrics counts what a server does. AddPlayers and the count of drops do nothing on a nil Metrics.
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
	factory := promauto.With(registry)
	gauge := func(name, help string) prometheus.Gauge {
		return factory.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	m := &Metrics{
		registry: registry,
		players:  factory.NewGaugeVec(prometheus.GaugeOpts{Name: "mud_players", Help: "Heroes logged in."}, []string{"transport"}),
		drops: factory.NewCounterVec(prometheus.CounterOpts{
			Name: "mud_drops_total", Help: "Connections refused, or ended other than by choice.",
		}, []string{"cause"}),
		latency: factory.NewHistogram(prometheus.HistogramOpts{
			Name:    "mud_command_seconds",
			Help:    "From a hero's request to the world's reply.",
			Buckets: prometheus.ExponentialBuckets(25e-6, 4, 9),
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

// CountDrop counts a connection that was refused or cut off. The cause is one of wire.DropCauses.
func (m *Metrics) CountDrop(cause string) {
	if m != nil {
		m.drops.WithLabelValues(cause).Inc()
	}
}

// ObserveReply records how long the world took to answer a request. It must not be called on a nil Metrics: the caller
// checks for nil first, which saves it from reading the clock.
func (m *Metrics) ObserveReply(sent time.Time) { m.latency.Observe(time.Since(sent).Seconds()) }

// Handler serves /metrics and pprof. It calls worldHealth on each scrape, to get the world's current figures.
func (m *Metrics) Handler(worldHealth func(context.Context) (wire.Answer, error)) http.Handler {
	scrape := promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
	mux := http.NewServeMux()
	mux.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		answer, err := worldHealth(r.Context())
		// If the world does not answer, the gauges keep their last values, so that it does not look empty.
		if err == nil || answer.SaveError != "" {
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
