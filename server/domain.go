package server

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"golang.org/x/crypto/acme"
	"golang.org/x/crypto/acme/autocert"
	"golang.org/x/net/idna"

	"catacomb/internal/store"
)

const (
	// certificateCheckInterval is also the delay after a failure. Let's Encrypt allows five failures in an hour.
	certificateCheckInterval = 30 * time.Minute
	// certificatePrefix starts the names of the certificates and their keys among the store's secrets.
	certificatePrefix = "acme "
	certificateAdvice = "the authority must be reachable, and the domain's port 443 must lead to --https"
)

// asciiDomain returns a domain name as a certificate spells it.
func asciiDomain(typed string) (string, error) {
	name, err := idna.Lookup.ToASCII(strings.TrimSuffix(typed, "."))
	_, addressErr := netip.ParseAddr(name)
	if err != nil || addressErr == nil || !strings.Contains(name, ".") {
		return "", fmt.Errorf("--domain: %q is not a domain name; give one such as mud.example.org, with no https:// and no port", typed)
	}
	return name, nil
}

// newDomainTLS returns settings that get a certificate for --domain when one is first needed, and renew it from then on.
func (s *server) newDomainTLS() *tls.Config {
	domain, _ := asciiDomain(s.config.Domain) // Config.Validate has checked it.
	manager := &autocert.Manager{
		Prompt:     autocert.AcceptTOS,
		HostPolicy: autocert.HostWhitelist(domain),
		Cache:      certificateCache{s},
		Client:     &acme.Client{DirectoryURL: s.config.ACME, HTTPClient: &http.Client{Transport: transportUntil{s.ctx}}},
	}
	return &tls.Config{
		MinVersion: tls.VersionTLS12,
		GetCertificate: func(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
			// Many MUD clients send no name, and there is only one certificate to give.
			named := *hello
			named.ServerName = domain
			return manager.GetCertificate(&named)
		},
	}
}

// webTLS returns the settings of the HTTPS port, on which the certificate authority checks that the domain is this server's.
func (s *server) webTLS() *tls.Config {
	if s.config.Domain == "" {
		return s.tls
	}
	settings := s.tls.Clone()
	settings.NextProtos = []string{"http/1.1", acme.ALPNProto}
	return settings
}

// watchCertificate asks for the certificate before any player does, and logs what becomes of it. The library renews it in silence,
// so a renewal that keeps failing shows only as a certificate near its end.
func watchCertificate(ctx context.Context, settings *tls.Config, log *slog.Logger) {
	modernClient := &tls.ClientHelloInfo{CipherSuites: []uint16{tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256}}
	var loggedExpiry time.Time
	for {
		certificate, err := settings.GetCertificate(modernClient)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil:
			log.Error("cannot get a certificate; "+certificateAdvice, "error", err)
		case isOverdue(certificate):
			log.Error("the certificate has not been renewed; "+certificateAdvice, "expires", certificate.Leaf.NotAfter)
		case !certificate.Leaf.NotAfter.Equal(loggedExpiry):
			loggedExpiry = certificate.Leaf.NotAfter
			log.Info("certificate", "expires", loggedExpiry)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(certificateCheckInterval):
		}
	}
}

// isOverdue reports whether a certificate is well past its renewal, which is due a third of its life, or 30 days, before its end.
func isOverdue(certificate *tls.Certificate) bool {
	leaf := certificate.Leaf
	return time.Until(leaf.NotAfter) < min(leaf.NotAfter.Sub(leaf.NotBefore)/4, 20*24*time.Hour)
}

// transportUntil makes no request once its context has ended. Nothing else can stop the renewals of a server that has handed over.
type transportUntil struct{ ctx context.Context }

func (t transportUntil) RoundTrip(request *http.Request) (*http.Response, error) {
	if err := t.ctx.Err(); err != nil {
		return nil, err
	}
	return http.DefaultTransport.RoundTrip(request)
}

// A certificateCache keeps certificates in the database, so that any gateway of a cluster can answer for the one that asked.
type certificateCache struct{ server *server }

func (c certificateCache) Get(ctx context.Context, name string) ([]byte, error) {
	data, err := c.server.store.Secret(ctx, certificatePrefix+name)
	if errors.Is(err, store.ErrNotFound) {
		return nil, autocert.ErrCacheMiss
	}
	return data, err
}

func (c certificateCache) Put(ctx context.Context, name string, data []byte) error {
	return c.server.store.SetSecret(ctx, certificatePrefix+name, data)
}

func (c certificateCache) Delete(ctx context.Context, name string) error {
	return c.server.store.DeleteSecret(ctx, certificatePrefix+name)
}
