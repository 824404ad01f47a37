package server

import (
	"crypto/tls"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"
)

// A certificateLoader reads the certificate again whenever its file changes, so that a renewal needs no restart.
type certificateLoader struct {
	certFile, keyFile string
	log               *slog.Logger

	mu      sync.Mutex
	loaded  *tls.Certificate
	modTime time.Time
}

func loadTLS(config Config, log *slog.Logger) (*tls.Config, error) {
	c := &certificateLoader{certFile: config.TLSCert, keyFile: config.TLSKey, log: log}
	if err := c.reloadIfChanged(); err != nil {
		return nil, fmt.Errorf("cannot use the TLS certificate: %w; give --tls-cert and --tls-key a matching pair of PEM files", err)
	}
	return &tls.Config{MinVersion: tls.VersionTLS12, GetCertificate: c.get}, nil
}

func (c *certificateLoader) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.reloadIfChanged(); err != nil {
		c.log.Warn("keeping the old TLS certificate", "error", err)
	}
	return c.loaded, nil
}

func (c *certificateLoader) reloadIfChanged() error {
	file, err := os.Stat(c.certFile)
	if err != nil {
		return err
	}
	if c.loaded != nil && file.ModTime().Equal(c.modTime) {
		return nil
	}
	pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	if err != nil {
		return err
	}
	c.loaded = &pair
	c.modTime = file.ModTime()
	return nil
}
