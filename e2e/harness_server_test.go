//go:build unix

package e2e

import (
	"cmp"
	"crypto/ed25519"
	"encoding/pem"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"catacomb/internal/store/storetest"

	"golang.org/x/crypto/ssh"
)

const (
	loopback    = "127.0.0.1"
	hostKeyFile = "ssh_host_ed25519_key"
)

// listeners maps the flag of each listener to a pattern that finds its port in the welcome text.
var listeners = map[string]*regexp.Regexp{
	"ssh":    regexp.MustCompile(`ssh -p (\d+) `),
	"telnet": regexp.MustCompile(`telnet \S+ (\d+)\s`),
	"http":   regexp.MustCompile(`http://\S+:(\d+)/`),
}

// serveArgs returns the arguments for mud serve. Each listener gets a free loopback port, unless the flags give it an
// address.
func serveArgs(data string, flags ...string) []string {
	args := []string{"serve", "--data", data}
	for name := range listeners {
		if !slices.Contains(flags, "--"+name) {
			args = append(args, "--"+name, loopback+":0")
		}
	}
	return append(args, flags...)
}

// A server is a running mud serve.
type server struct {
	*process
	t          *testing.T
	data       string
	knownHosts string
	flags      []string
	// program, if set, is run in place of the binary under test.
	program string
	// env is added to the server's environment.
	env []string
	// ports maps the name of each listener to its port.
	ports        map[string]string
	welcome, log *recording
}

// startServer runs a server until the test ends. The test fails if the server reports a race or a panic, or does not
// stop cleanly. The data directory already has a host key and a blank database, because migrating one is slow.
func startServer(t *testing.T, flags ...string) *server {
	t.Helper()
	data := storetest.NewDir(t)
	check(t, os.Rename(newKey(t).private, filepath.Join(data, hostKeyFile)))
	return startServerIn(t, data, flags)
}

// startFirstServer is like startServer, but the server has to make its own data directory and all that is in it.
func startFirstServer(t *testing.T, flags ...string) *server {
	t.Helper()
	return startServerIn(t, filepath.Join(t.TempDir(), "data"), flags)
}

func startServerIn(t *testing.T, data string, flags []string) *server {
	t.Helper()
	s := &server{t: t, data: data, knownHosts: filepath.Join(t.TempDir(), "known_hosts"), flags: flags}
	s.start()
	return s
}

func (s *server) start() {
	t := s.t
	t.Helper()
	welcome, log := newRecording(), newRecording()
	cmd := mud(t, serveArgs(s.data, s.flags...)...)
	cmd.Path = cmp.Or(s.program, cmd.Path)
	cmd.Args[0] = cmd.Path
	cmd.Env = append(cmd.Env, s.env...)
	cmd.Stdout = welcome
	cmd.Stderr = log
	p := launch(t, cmd, welcome, log)
	t.Cleanup(func() {
		select {
		case <-p.done:
		default:
			if status := p.signal(syscall.SIGTERM); status != 0 {
				t.Errorf("the server exited with status %d", status)
			}
		}
		if text := log.String(); t.Failed() || strings.Contains(text, "DATA RACE") || strings.Contains(text, "panic") {
			t.Errorf("the server's log:\n%s", text)
		}
	})
	s.process = p
	s.welcome = welcome
	s.log = log
	s.ports = map[string]string{}

	if !welcome.await(func(text string, _ bool) bool { return strings.Contains(text, "Data: ") }) {
		t.Fatalf("the server did not start:\n%s", welcome)
	}
	for name, pattern := range listeners {
		if match := pattern.FindStringSubmatch(welcome.String()); match != nil {
			s.ports[name] = match[1]
		}
	}
}

// restart stops the server, if it still runs, and starts another on the same
// directory with the same flags. The ports change.
func (s *server) restart() {
	s.t.Helper()
	s.signal(syscall.SIGTERM)
	s.start()
}

var successorPattern = regexp.MustCompile(`takes over as process (\d+)\.\nRestarted`)

// restartLive runs mud admin restart, and returns the process id of the new server.
func (s *server) restartLive() (pid int) {
	s.t.Helper()
	output := s.admin("restart").ok()
	match := successorPattern.FindStringSubmatch(output)
	if match == nil {
		s.t.Fatalf("the restart printed %q", output)
	}
	return parseNumber(match[1])
}

// killAll kills the server with every process that a restart has started. They are all in the first one's process group.
func (s *server) killAll() {
	s.t.Helper()
	check(s.t, syscall.Kill(-s.cmd.Process.Pid, syscall.SIGKILL))
	s.wait()
}

func (s *server) port(listener string) string {
	s.t.Helper()
	if s.ports[listener] == "" {
		s.t.Fatalf("no %s port in:\n%s", listener, s.welcome)
	}
	return s.ports[listener]
}

func (s *server) address(listener string) string { return loopback + ":" + s.port(listener) }

// admin runs mud admin.
func (s *server) admin(args ...string) result {
	s.t.Helper()
	return run(s.t, mud(s.t, append([]string{"admin", "--data", s.data}, args...)...), "")
}

type onlineHero struct{ Name, Transport, Address, Key string }

func (s *server) who() (heroes []onlineHero) {
	s.t.Helper()
	s.admin("who", "--json").decode(&heroes)
	return heroes
}

// A key is an SSH key pair in files.
type key struct{ private, public, fingerprint string }

func newKey(t *testing.T) key { return newLockedKey(t, "") }

func newLockedKey(t *testing.T, passphrase string) key {
	t.Helper()
	_, secret, err := ed25519.GenerateKey(nil)
	check(t, err)
	public, err := ssh.NewPublicKey(secret.Public())
	check(t, err)
	block, err := ssh.MarshalPrivateKey(secret, "")
	check(t, err)

	path := filepath.Join(t.TempDir(), "id")
	k := key{path, path + ".pub", ssh.FingerprintSHA256(public)}
	check(t, os.WriteFile(k.private, pem.EncodeToMemory(block), 0o600))
	check(t, os.WriteFile(k.public, ssh.MarshalAuthorizedKey(public), 0o600))
	if passphrase != "" {
		// Go's own key stretching takes many seconds under the race detector.
		run(t, externalCommand(t, "ssh-keygen", "-p", "-a", "1", "-P", "", "-N", passphrase, "-f", k.private), "").ok()
	}
	return k
}

// A layout is the catacomb that mud map prints for a seed.
type layout struct {
	Monsters []struct{ Row, Col int }
	Gold     []struct{ Row, Col, Amount int }
}

func (l layout) monstersAt(row, col int) (n int) {
	for _, m := range l.Monsters {
		if m.Row == row && m.Col == col {
			n++
		}
	}
	return n
}

func layoutOf(t *testing.T, seed string) (l layout) {
	t.Helper()
	run(t, mud(t, "map", "--json", "--seed", seed), "").decode(&l)
	return l
}

// layoutCache keeps the layouts that findSeed has seen, because each one takes a process to compute.
var layoutCache struct {
	sync.Mutex
	layouts []layout
}

// findSeed returns the first seed whose catacomb, at the default size, suits a test.
func findSeed(t *testing.T, suits func(layout) bool) string {
	t.Helper()
	layoutCache.Lock()
	defer layoutCache.Unlock()
	for n := range 500 {
		seed := strconv.Itoa(n + 1)
		if n == len(layoutCache.layouts) {
			layoutCache.layouts = append(layoutCache.layouts, layoutOf(t, seed))
		}
		if suits(layoutCache.layouts[n]) {
			return seed
		}
	}
	t.Fatal("no seed gives such a catacomb")
	return ""
}

// monsterTwoEast reports whether a hero who walks east finds an empty room and then exactly one monster.
func monsterTwoEast(l layout) bool { return l.monstersAt(0, 1) == 0 && l.monstersAt(0, 2) == 1 }
