//go:build unix

package e2e

import (
	"fmt"
	"io"
	"net"
	"os/exec"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
)

const (
	nameQuestion = "What is your name, heroic adventurer?"
	wayQuestion  = "Which way do you want to go (north, south, east, west)?"
)

// A client is one player's connection. Each call of expect starts reading where the previous call stopped.
type client struct {
	t    *testing.T
	name string
	in   io.WriteCloser
	out  *recording
	// process is nil unless the client is a separate program.
	process    *process
	readOffset int
	markers    int
}

// write sends bytes exactly as given, with no line ending.
func (c *client) write(bytes string) {
	c.t.Helper()
	stuck := time.AfterFunc(patience, func() { _ = c.in.Close() })
	defer stuck.Stop()
	if _, err := io.WriteString(c.in, bytes); err != nil {
		c.t.Fatalf("%s cannot send: %v, after:\n%s", c.name, err, tail(c.out.String()))
	}
}

// send sends lines in one write.
func (c *client) send(lines ...string) {
	c.t.Helper()
	c.write(strings.Join(lines, "\n") + "\n")
}

// expect waits for each text in turn, and returns everything that it has read.
func (c *client) expect(wants ...string) string {
	c.t.Helper()
	start := c.readOffset
	for _, want := range wants {
		if !c.out.await(func(text string, _ bool) bool { return strings.Contains(text[c.readOffset:], want) }) {
			text := c.out.String()
			c.t.Fatalf("%s never saw %q. Read:\n%sUnread:\n%s", c.name, want, tail(text[:c.readOffset]), tail(text[c.readOffset:]))
		}
		c.readOffset += strings.Index(c.out.String()[c.readOffset:], want) + len(want)
	}
	return c.out.String()[start:c.readOffset]
}

// expectWithout reads up to a marker, and fails if anything unwanted comes before it.
func (c *client) expectWithout(marker string, unwanted ...string) {
	c.t.Helper()
	lacks(c.t, c.expect(marker), unwanted...)
}

// mark makes the hero say a unique phrase, and returns the echo to wait for. The echo arrives after every earlier command
// has run.
func (c *client) mark() string {
	c.t.Helper()
	c.markers++
	words := fmt.Sprintf("mark %d.", c.markers)
	c.send("say " + words)
	return "You say: " + words
}

// sync waits until every earlier command has run, and returns the output that was unread.
func (c *client) sync() string {
	c.t.Helper()
	return c.expect(c.mark())
}

// expectClosed waits for the connection to end, and returns the output that was unread.
func (c *client) expectClosed() string {
	c.t.Helper()
	if !c.out.await(func(_ string, ended bool) bool { return ended }) {
		c.t.Fatalf("%s is still connected, after:\n%s", c.name, tail(c.out.String()))
	}
	return c.out.String()[c.readOffset:]
}

// login gives a name, and waits for the hero's first turn.
func (c *client) login(name string) *client {
	c.t.Helper()
	c.name = name
	c.expect(nameQuestion)
	c.send(name)
	c.expect(name+" at 0,0", "Which way")
	return c
}

// pipe starts a program, and returns a client that uses its standard input and output.
func pipe(t *testing.T, cmd *exec.Cmd) *client {
	t.Helper()
	in, err := cmd.StdinPipe()
	check(t, err)
	out := newRecording()
	cmd.Stdout = out
	cmd.Stderr = out
	return &client{t: t, name: cmd.Args[0], in: in, out: out, process: launch(t, cmd, out)}
}

// stream returns a client that reads and writes an open connection.
func stream(t *testing.T, conn io.ReadWriteCloser) *client {
	c := &client{t: t, name: "the client", in: conn, out: newRecording()}
	t.Cleanup(func() { _ = conn.Close() })
	go func() {
		// Any error means that the connection has ended.
		_, _ = io.Copy(c.out, conn)
		c.out.end()
	}()
	return c
}

// sshCommand prepares the real ssh program, which has no key unless -i gives it one. The arguments are placed after the
// host, so options must come before any remote command.
func (s *server) sshCommand(args ...string) *exec.Cmd {
	s.t.Helper()
	all := []string{"-F", "/dev/null", "-e", "none", "-p", s.port("ssh")}
	for _, option := range []string{
		"IdentityFile=none", "IdentitiesOnly=yes", "IdentityAgent=none",
		"UserKnownHostsFile=" + s.knownHosts, "GlobalKnownHostsFile=/dev/null",
		"HostKeyAlias=catacomb", "StrictHostKeyChecking=accept-new", "LogLevel=ERROR",
	} {
		all = append(all, "-o", option)
	}
	return externalCommand(s.t, "ssh", append(append(all, "player@"+loopback), args...)...)
}

// ssh connects the real ssh through pipes. It has no terminal, unless given -tt.
func (s *server) ssh(args ...string) *client {
	s.t.Helper()
	return pipe(s.t, s.sshCommand(append([]string{"-T"}, args...)...))
}

// telnet connects the real telnet through pipes.
func (s *server) telnet() *client {
	s.t.Helper()
	return pipe(s.t, externalCommand(s.t, "telnet", "-E", loopback, s.port("telnet")))
}

// tcp connects to the telnet port, and negotiates nothing.
func (s *server) tcp() *client {
	s.t.Helper()
	return stream(s.t, s.dial("telnet"))
}

func (s *server) dial(listener string) net.Conn {
	s.t.Helper()
	conn, err := net.DialTimeout("tcp", s.address(listener), patience)
	check(s.t, err)
	s.t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// dialSSH authenticates without a key and opens no channel. Tests use it for requests that a real client cannot be made to
// send.
func (s *server) dialSSH() *ssh.Client {
	s.t.Helper()
	conn, err := s.sshHandshake()
	check(s.t, err)
	return conn
}

func (s *server) sshHandshake() (*ssh.Client, error) {
	s.t.Helper()
	tcp := s.dial("ssh")
	check(s.t, tcp.SetDeadline(time.Now().Add(3*patience)))
	conn, channels, requests, err := ssh.NewClientConn(tcp, s.address("ssh"), &ssh.ClientConfig{
		User: "player",
		Auth: []ssh.AuthMethod{ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
			if len(questions) > 0 {
				return nil, fmt.Errorf("the server asked %q", questions)
			}
			return nil, nil
		})},
		HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
			if !strings.Contains(s.welcome.String(), ssh.FingerprintSHA256(key)) {
				return fmt.Errorf("the welcome text lacks the host key %s", ssh.FingerprintSHA256(key))
			}
			return nil
		},
	})
	if err != nil {
		return nil, err
	}
	return ssh.NewClient(conn, channels, requests), nil
}

// An sshChannel is an SSH session in which the test sends each request itself.
type sshChannel struct {
	ssh.Channel
	t *testing.T
}

func (s *server) openChannel() sshChannel {
	s.t.Helper()
	c, requests, err := s.dialSSH().OpenChannel("session", nil)
	check(s.t, err)
	go ssh.DiscardRequests(requests)
	return sshChannel{c, s.t}
}

func (c sshChannel) request(kind string, payload []byte) sshChannel {
	c.t.Helper()
	if ok, err := c.SendRequest(kind, true, payload); !ok {
		c.t.Fatalf("the %s request failed: %v", kind, err)
	}
	return c
}

func windowSizePayload(cols, rows uint32) []byte {
	return ssh.Marshal(struct{ Cols, Rows, Width, Height uint32 }{Cols: cols, Rows: rows})
}

func (c sshChannel) pty(cols, rows uint32) sshChannel {
	return c.request("pty-req", ssh.Marshal(struct {
		Term                      string
		Cols, Rows, Width, Height uint32
		Modes                     string
	}{Term: "xterm", Cols: cols, Rows: rows, Modes: "\x00"}))
}

func (c sshChannel) resize(cols, rows uint32) sshChannel {
	return c.request("window-change", windowSizePayload(cols, rows))
}

func (c sshChannel) shell() sshChannel { return c.request("shell", nil) }

// A transport is one way to connect.
type transport struct {
	name    string
	connect func(*server) *client
}

var (
	viaSSH         = transport{"ssh", func(s *server) *client { return s.ssh() }}
	viaSSHTerminal = transport{"ssh-tt", func(s *server) *client { return s.ssh("-tt") }}
	viaTelnet      = transport{"telnet", (*server).telnet}
	viaTCP         = transport{"tcp", (*server).tcp}

	allTransports = []transport{viaSSH, viaSSHTerminal, viaTelnet, viaTCP}
	// exactTransports carry every byte unchanged. The telnet program is left out because it rewrites some bytes.
	exactTransports = []transport{viaSSH, viaSSHTerminal, viaTCP}
)

// forEachTransport runs a parallel subtest for each transport.
func forEachTransport(t *testing.T, transports []transport, test func(t *testing.T, via transport)) {
	for _, via := range transports {
		t.Run(via.name, func(t *testing.T) {
			t.Parallel()
			test(t, via)
		})
	}
}
