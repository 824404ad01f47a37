package cluster

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	nats "github.com/nats-io/nats-server/v2/server"
)

func TestAPublishThatFailsIsLoggedOnceWithItsCause(t *testing.T) {
	server, err := nats.NewServer(&nats.Options{Host: "127.0.0.1", Port: nats.RANDOM_PORT, JetStream: true, StoreDir: t.TempDir(), NoSigs: true})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Shutdown()
	server.Start()
	if !server.ReadyForConnections(20 * time.Second) {
		t.Fatal("NATS did not start")
	}
	var log strings.Builder
	n, err := Connect(t.Context(), Config{URL: server.ClientURL(), Log: slog.New(slog.NewTextHandler(&log, nil))})
	if err != nil {
		t.Fatal(err)
	}
	defer n.Close()
	for range 3 {
		n.publish(subjectOf(1), make([]byte, n.conn.MaxPayload()+1))
	}
	if strings.Count(log.String(), "maximum payload exceeded") != 1 {
		t.Errorf("the log is %q", log.String())
	}
}
