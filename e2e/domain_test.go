//go:build unix

package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"path/filepath"
	"regexp"
	"testing"
)

const testDomain = "mud.example.test"

// An authority is Pebble, which is Let's Encrypt's ACME server for tests, with a name server that leads every name to loopback.
type authority struct {
	// flags make a server get its certificate here, and env makes it trust Pebble's own.
	flags, env []string
	// httpsAddress is where Pebble looks for the domain.
	httpsAddress string
	roots        *x509.CertPool
}

func startAuthority(t *testing.T, validSeconds int) authority {
	t.Helper()
	dir := t.TempDir()
	certFile, keyFile, config := filepath.Join(dir, "cert"), filepath.Join(dir, "key"), filepath.Join(dir, "pebble.json")
	ownRoot := writeCertificate(t, certFile, keyFile, 1)
	directory, management, dns, https := spareAddress(t), spareAddress(t), spareAddress(t), spareAddress(t)
	_, httpsPort, _ := net.SplitHostPort(https)
	writeFile(t, config, fmt.Sprintf(`{"pebble": {"listenAddress": %q, "managementListenAddress": %q, "certificate": %q, "privateKey": %q,
		"tlsPort": %s, "httpPort": %[5]s, "certificateValidityPeriod": %d}}`, directory, management, certFile, keyFile, httpsPort, validSeconds))

	launch(t, externalCommand(t, "pebble-challtestsrv", "-dns01", dns, "-defaultIPv6", "", "-management", spareAddress(t),
		"-http01", "", "-https01", "", "-tlsalpn01", ""))
	pebble := externalCommand(t, "pebble", "-config", config, "-dnsserver", dns)
	pebble.Env = append(pebble.Env, "PEBBLE_VA_NOSLEEP=1", "PEBBLE_WFE_NONCEREJECT=0", "PEBBLE_AUTHZREUSE=0")
	launch(t, pebble)

	a := authority{
		flags: []string{"--domain", testDomain, "--acme", "https://" + directory + "/dir"}, env: []string{"SSL_CERT_FILE=" + certFile},
		httpsAddress: https, roots: x509.NewCertPool(),
	}
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: ownRoot}}}
	eventually(t, "Pebble gives its root", func() bool {
		response, err := client.Get("https://" + management + "/roots/0")
		if err != nil {
			return false
		}
		defer response.Body.Close()
		root, err := io.ReadAll(response.Body)
		return err == nil && a.roots.AppendCertsFromPEM(root)
	})
	return a
}

func (a authority) startServer(t *testing.T, flags ...string) *server {
	t.Helper()
	s := &server{t: t, data: filepath.Join(t.TempDir(), "data"), flags: append(flags, a.flags...), env: a.env}
	s.start()
	return s
}

// serial returns the serial number of the certificate at an address, or "" unless that is one that the authority has given the domain.
func (a authority) serial(address string) string {
	conn, err := tls.Dial("tcp", address, &tls.Config{RootCAs: a.roots, ServerName: testDomain})
	if err != nil {
		return ""
	}
	defer conn.Close()
	return conn.ConnectionState().PeerCertificates[0].SerialNumber.String()
}

func TestADomainGetsACertificateAndRenewsIt(t *testing.T) {
	t.Parallel()
	const validSeconds = 12
	a := startAuthority(t, validSeconds)
	s := a.startServer(t, "--https", a.httpsAddress, "--telnet-tls", loopback+":0")
	contains(t, s.welcome.String(), "https://"+testDomain+":")
	eventually(t, "the server has a certificate", func() bool { return a.serial(a.httpsAddress) != "" })
	first := a.serial(a.httpsAddress)

	// A MUD client may send no name, which Go's client does only if it is given an address to check.
	s.ports["tls"] = regexp.MustCompile(`-connect \S+:(\d+)`).FindStringSubmatch(s.welcome.String())[1]
	nameless := tls.Client(s.dial("tls"), &tls.Config{InsecureSkipVerify: true})
	stream(t, nameless).login("Ann")
	check(t, nameless.ConnectionState().PeerCertificates[0].VerifyHostname(testDomain))

	eventually(t, "the certificate is renewed", func() bool {
		serial := a.serial(a.httpsAddress)
		return serial != "" && serial != first
	})
}

func TestAClustersGatewaysShareACertificate(t *testing.T) {
	t.Parallel()
	a, c := startAuthority(t, 3600), newCluster(t)
	// The authority checks the domain at the first gateway, which must keep that certificate over a restart.
	first := a.startServer(t, c.nodeFlags("--https", a.httpsAddress)...)
	eventually(t, "the first gateway has a certificate", func() bool { return a.serial(a.httpsAddress) != "" })
	serial := a.serial(a.httpsAddress)
	first.restartLive()
	elsewhere := spareAddress(t)
	a.startServer(t, c.nodeFlags("--https", elsewhere, "--role", "gateway")...)
	for _, address := range []string{a.httpsAddress, elsewhere} {
		if got := a.serial(address); got != serial {
			t.Errorf("the certificate at %s is %q, want %q", address, got, serial)
		}
	}
}

func TestADomainThatCannotWorkIsRefused(t *testing.T) {
	t.Parallel()
	for want, flags := range map[string][]string{
		"no https://":          {"--domain", "https://" + testDomain},
		"not a domain name":    {"--domain", "192.0.2.1"},
		"leave out --tls-cert": {"--domain", testDomain, "--tls-cert", "cert.pem"},
		"needs --https":        {"--domain", testDomain, "--https", "off"},
	} {
		run(t, mud(t, serveArgs(t.TempDir(), flags...)...), "").fails(want)
	}
}
