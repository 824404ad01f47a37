//go:build unix

package e2e

import (
	"crypto/ed25519"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"
)

func TestEverySSHClientGetsThePanel(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]func(*server) *exec.Cmd{
		"ssh": func(s *server) *exec.Cmd { return s.sshCommand() },
		"plink": func(s *server) *exec.Cmd {
			hostKey := regexp.MustCompile(`SHA256:\S+`).FindString(s.welcome.String())
			return externalCommand(s.t, "plink", "-ssh", "-t", "-no-antispoof", "-noagent",
				"-hostkey", hostKey, "-P", s.port("ssh"), "player@"+loopback)
		},
		"dbclient": func(s *server) *exec.Cmd {
			return externalCommand(s.t, "dbclient", "-y", "-p", s.port("ssh"), "player@"+loopback)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ann := onTerminal(t, prepare(startServer(t, fightFlags...)), 80, 24).login("Ann")
			ann.panelShows("100/100")
			ann.write(shiftRight + shiftRight)
			ann.panelShows("86/100", "Gold 30", "□ 1 @")
			ann.write("quit\r")
			ann.isRestored("Farewell, Ann.")
		})
	}
}

// tintin prepares TinTin++. Debian installs it in /usr/games, which may not be on the PATH.
func tintin(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	program := "tt++"
	if _, err := exec.LookPath(program); err != nil {
		program = "/usr/games/tt++"
	}
	return externalCommand(t, program, append([]string{"-G"}, args...)...)
}

func TestEveryTelnetClientPlaysAndHidesAPassword(t *testing.T) {
	t.Parallel()
	for name, prepare := range map[string]func(t *testing.T, port string) *exec.Cmd{
		"telnet": func(t *testing.T, port string) *exec.Cmd { return externalCommand(t, "telnet", loopback, port) },
		"plink": func(t *testing.T, port string) *exec.Cmd {
			return externalCommand(t, "plink", "-telnet", "-P", port, loopback)
		},
		"tf5": func(t *testing.T, port string) *exec.Cmd { return externalCommand(t, "tf5", "-v", loopback, port) },
		"tt++": func(t *testing.T, port string) *exec.Cmd {
			return tintin(t, "-e", "#session catacomb "+loopback+" "+port)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ann := onTerminal(t, prepare(t, startServer(t, fightFlags...).port("telnet")), 80, 50).login("Ann")
			ann.write("east\reast\r")
			ann.shows("Ann at 0,2 with 86 health")
			ann.write("password\r")
			ann.shows("New password:")
			ann.write(screenPassword + "\r")
			ann.shows("The same password again:")
			ann.write(screenPassword + "\r")
			ann.shows("Password saved")
			lacks(t, ann.out.String(), "lantern", "Char.Vitals", "\xff")
			ann.write("quit\r")
			ann.shows("Farewell, Ann.")
		})
	}
}

func TestTheTinTinScriptShowsVitals(t *testing.T) {
	t.Parallel()
	s := startServer(t, fightFlags...)
	ann := onTerminal(t, tintin(t, "../clients/catacomb.tin"), 80, 24)
	// The status bar is drawn, and is still empty.
	ann.shows("──────────")
	ann.write("#session catacomb " + loopback + " " + s.port("telnet") + "\r")
	ann.login("Ann").shows("Health 100/100  Gold 0  Room 0,0")
	ann.write("east\reast\r")
	ann.shows("Health 86/100  Gold 30  Room 0,2")
	occurs(t, ann.text(), "Health ", 1)
}

// writeCertificate writes a self-signed certificate for loopback, and returns a pool that trusts only that certificate.
func writeCertificate(t *testing.T, certFile, keyFile string, serial int64) *x509.CertPool {
	t.Helper()
	public, secret, err := ed25519.GenerateKey(nil)
	check(t, err)
	template := &x509.Certificate{
		SerialNumber: big.NewInt(serial), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.ParseIP(loopback)},
	}
	cert, err := x509.CreateCertificate(nil, template, template, public, secret)
	check(t, err)
	key, err := x509.MarshalPKCS8PrivateKey(secret)
	check(t, err)
	certPEM := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert})
	writeFile(t, certFile, string(certPEM))
	writeFile(t, keyFile, string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	// The time is set explicitly, because two writes can fall within one tick of the file system's clock.
	written := time.Unix(serial, 0)
	check(t, os.Chtimes(certFile, written, written))

	pool := x509.NewCertPool()
	pool.AppendCertsFromPEM(certPEM)
	return pool
}

func TestTelnetOverTLSTakesARenewedCertificate(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	certFile, keyFile, newKeyFile := filepath.Join(dir, "cert"), filepath.Join(dir, "key"), filepath.Join(dir, "new-key")
	first := writeCertificate(t, certFile, keyFile, 1)
	s := startServer(t, "--telnet-tls", loopback+":0", "--tls-cert", certFile, "--tls-key", keyFile)
	s.ports["tls"] = regexp.MustCompile(`-connect \S+:(\d+)`).FindStringSubmatch(s.welcome.String())[1]
	connect := func(trusted *x509.CertPool) *client {
		conn := tls.Client(s.dial("tls"), &tls.Config{RootCAs: trusted, ServerName: loopback})
		check(t, conn.SetDeadline(time.Now().Add(3*patience)))
		check(t, conn.Handshake())
		return stream(t, conn)
	}
	ann := connect(first).login("Ann")

	unencrypted := stream(t, s.dial("tls"))
	unencrypted.send("Mallory")
	lacks(t, unencrypted.expectClosed(), "name")

	second := writeCertificate(t, certFile, newKeyFile, 2)
	// The server keeps the first certificate, because the new one does not match the old key.
	connect(first).login("Bob")
	check(t, os.Rename(newKeyFile, keyFile))
	connect(second).login("Cy").send("say renewed")
	ann.expect("Cy says: renewed")
	ann.quit()
}

func TestAnUnusableCertificateStopsTheStart(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	missing := filepath.Join(dir, "missing")
	run(t, mud(t, serveArgs(dir, "--telnet-tls", loopback+":0", "--tls-cert", missing, "--tls-key", missing)...), "").fails("--tls-cert")
}
