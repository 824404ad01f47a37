package server

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"
)

// A certificate follows its files, so that a renewal needs no restart.
type certificate struct {
	certFile, keyFile string
	log               *slog.Logger

	mu      sync.Mutex
	loaded  *tls.Certificate
	changed time.Time
}

func loadTLS(config Config, log *slog.Logger) (*tls.Config, error) {
	c := &certificate{certFile: config.TLSCert, keyFile: config.TLSKey, log: log}
	if err := c.refresh(); err != nil {
		return nil, fmt.Errorf("cannot use the TLS certificate: %w; give --tls-cert and --tls-key a matching pair of PEM files", err)
	}
	return &tls.Config{MinVersion: tls.VersionTLS12, GetCertificate: c.get}, nil
}

func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.refresh(); err != nil {
		c.log.Warn("keeping the old TLS certificate", "error", err)
	}
	return c.loaded, nil
}

func (c *certificate) refresh() error {
	file, err := os.Stat(c.certFile)
	if err != nil || c.loaded != nil && file.ModTime().Equal(c.changed) {
		return err
	}
	pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	if err == nil {
		c.loaded, c.changed = &pair, file.ModTime()
	}
	return err
}
