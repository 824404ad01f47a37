//go:build unix

package e2e

import (
	"bufio"
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/crypto/ssh"

	"catacomb/internal/games/adventure"
	"catacomb/internal/games/arena"
	"catacomb/internal/games/realm"
)

// These are the transports that a soak uses.
const (
	overSSH = iota
	overTelnet
	overWeb
)

// connectOptions are the credentials and the terminal with which a client connects.
type connectOptions struct {
	key      ssh.Signer
	terminal bool
	token    string
}

// connect opens a connection that closes with a TCP reset, like that of a client that has crashed.
func (k *soak) connect(via int, v connectOptions) (sc *soakConn, err error) {
	address := loopback + ":" + k.ports[[]string{"ssh", "telnet", "http"}[via]]
	conn, err := net.DialTimeout("tcp", address, patience)
	if err != nil {
		return nil, err
	}
	_ = conn.(*net.TCPConn).SetLinger(0)
	sc = &soakConn{in: conn, out: conn, close: func() { _ = conn.Close() }}
	defer time.AfterFunc(patience, sc.close).Stop()
	switch via {
	case overSSH:
		err = sc.startSSH(conn, v.key, v.terminal)
	case overWeb:
		err = sc.startWebSocket(conn, v.token)
	}
	if err != nil {
		sc.close()
		return nil, err
	}
	sc.lines = bufio.NewScanner(sc.out)
	sc.lines.Split(linesAndQuestions)
	return sc, nil
}

// linesAndQuestions is a bufio.SplitFunc that splits after each line and each question. Telnet sends a question with no
// line ending.
func linesAndQuestions(data []byte, _ bool) (advance int, line []byte, err error) {
	if end := bytes.IndexAny(data, "\n?"); end >= 0 {
		return end + 1, data[:end], nil
	}
	return 0, nil, nil
}

func (l *soakConn) startSSH(conn net.Conn, key ssh.Signer, terminal bool) error {
	auth := ssh.KeyboardInteractive(func(_, _ string, _ []string, _ []bool) ([]string, error) { return nil, nil })
	if key != nil {
		auth = ssh.PublicKeys(key)
	}
	config := &ssh.ClientConfig{Auth: []ssh.AuthMethod{auth}, HostKeyCallback: ssh.InsecureIgnoreHostKey()}
	secure, channels, requests, err := ssh.NewClientConn(conn, "", config)
	if err != nil {
		return err
	}
	session, err := ssh.NewClient(secure, channels, requests).NewSession()
	if err == nil && terminal {
		err = session.RequestPty("xterm", 24, 80, nil)
	}
	if err != nil {
		return err
	}
	// These two calls cannot fail before the shell has started.
	l.in, _ = session.StdinPipe()
	l.out, _ = session.StdoutPipe()
	l.resize = func(cols, rows int) error { return session.WindowChange(rows, cols) }
	return session.Shell()
}

func (l *soakConn) startWebSocket(conn net.Conn, token string) error {
	transport := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }}
	address := "ws://" + conn.RemoteAddr().String() + "/ws"
	socket, _, err := websocket.Dial(context.Background(), address, //nolint:bodyclose // Dial owns the body.
		&websocket.DialOptions{HTTPClient: &http.Client{Transport: transport}})
	if err != nil {
		return err
	}
	socket.SetReadLimit(-1)
	l.in = lineFrames{socket}
	l.out = &frameReader{socket: socket, token: &l.token}
	return socket.Write(context.Background(), websocket.MessageText, fmt.Appendf(nil, `{"token": %q}`, token))
}

// A frameReader turns the text of each WebSocket message into a line.
type frameReader struct {
	socket *websocket.Conn
	unread []byte
	token  *string
}

func (f *frameReader) Read(p []byte) (int, error) {
	for len(f.unread) == 0 {
		var messages []struct{ Type, Text string }
		_, data, err := f.socket.Read(context.Background())
		if err == nil {
			err = json.Unmarshal(data, &messages)
		}
		if err != nil {
			return 0, err
		}
		for _, m := range messages {
			if m.Type == "token" {
				*f.token = m.Text
			}
			f.unread = append(append(f.unread, m.Text...), '\n')
		}
	}
	n := copy(p, f.unread)
	f.unread = f.unread[n:]
	return n, nil
}

// An abuser is one connection of a client that behaves badly. The connection is closed when ctx ends.
type abuser struct {
	*soakConn
	soak *soak
	ctx  context.Context
	dice *rand.Rand
	name string
	key  ssh.Signer
	plan gamePlan
}

// abuses lists the ways to behave badly. Each run function reports whether it managed to carry out its abuse.
var abuses = [...]struct {
	name string
	// transports is how many transports the abuse uses, counting from overSSH.
	transports    int
	terminal, key bool
	make          func(*abuser) bool
}{
	{name: "stall", transports: 3, make: (*abuser).stall},
	{name: "flood", transports: 3, make: (*abuser).flood},
	{name: "resize", transports: 1, terminal: true, make: (*abuser).resizeOften},
	{name: "vanish mid-fight", transports: 3, make: (*abuser).vanish},
	{name: "log in twice", transports: 1, key: true, make: (*abuser).logInTwice},
}

func (k *soak) runAbuse(ctx context.Context, kind, via, n int) bool {
	defer sleep(ctx, k.abuseLength/100)
	// The timeout leaves a slow machine time to log in. Abuses that never finish are stopped by closeAfterAbuseLength.
	ctx, cancel := context.WithTimeout(ctx, k.abuseLength+patience)
	defer cancel()
	abuse := abuses[kind]
	dice := rand.New(rand.NewPCG(uint64(kind*3+via), uint64(n)))
	m := &abuser{soak: k, ctx: ctx, dice: dice, name: fmt.Sprintf("Bad%d-%d-%d", kind, via, n)}
	m.plan = gamePlans[(kind+via+n)%builtInPlans]
	var err error
	if abuse.key {
		// This hero stays in the catacomb, because the server would hold a registered hero's other runs.
		m.name = "Twin"
		m.key, err = ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	}
	if err == nil {
		m.soakConn, err = k.connect(via, connectOptions{key: m.key, terminal: abuse.terminal})
	}
	if err != nil {
		k.t.Errorf("%s cannot connect: %v", m.name, err)
		return false
	}
	defer m.close()
	defer context.AfterFunc(ctx, m.close)()
	return m.send(m.name) && m.await("Welcome") && (abuse.key || m.enter(m.plan)) && abuse.make(m)
}

func (m *abuser) closeAfterAbuseLength() (stop func() bool) {
	return time.AfterFunc(m.soak.abuseLength, m.close).Stop
}

func (m *abuser) drain() { _, _ = io.Copy(io.Discard, m.out) }

// stall asks for megabytes, and reads none of them.
func (m *abuser) stall() bool {
	defer m.closeAfterAbuseLength()()
	line := "tell " + m.name + " " + strings.Repeat("x", 4000)
	sent := 0
	for m.send(line) {
		sent++
	}
	return sent > 0
}

// flood sends commands, talk and lines that are too long, as fast as they are taken.
func (m *abuser) flood() bool {
	defer m.closeAfterAbuseLength()()
	go m.drain()
	lines := []string{
		"look", "who", "top", "score", "map",
		"say " + strings.Repeat("spam ", 100), "shout spam", strings.Repeat("y", 50_000), "\x1b[2J\x00",
	}
	sent := 0
	for m.send(lines[m.dice.IntN(len(lines))]) {
		sent++
	}
	return sent > 0
}

func (m *abuser) resizeOften() bool {
	defer m.closeAfterAbuseLength()()
	go m.drain()
	resized := 0
	for m.resize(m.dice.IntN(300), m.dice.IntN(100)) == nil && sleep(m.ctx, 5*time.Millisecond) {
		resized++
	}
	return resized > 0
}

// vanish disconnects in the middle of a fight. The server holds a browser's hero for longer than the soak lasts, so that
// client reconnects and quits.
func (m *abuser) vanish() bool {
	fighting := m.findFight()
	m.close()
	if m.token != "" && sleep(m.ctx, m.soak.abuseLength/100) {
		if back, err := m.soak.connect(overWeb, connectOptions{token: m.token}); err == nil {
			defer back.close()
			defer context.AfterFunc(m.ctx, back.close)()
			// The server asks for the name if the hero has died meanwhile.
			back.send(m.name, "quit")
			back.await("Farewell")
		}
	}
	return fighting
}

// findFight reports whether it found a fight. The belfry has no monsters, and the realm's monsters take a minute to
// respawn.
func (m *abuser) findFight() bool {
	moves := slices.Concat(southEast(m.dice, 6), []string{"north", "west", "north", "west"}, southEast(m.dice, 6))
	phrase := m.plan.phrases["fights"]
	switch m.plan.game {
	case adventure.Game:
		return false
	case arena.Game:
		moves = []string{"next"}
		phrase = "Round 1: "
	case realm.Game:
		// The gull is left for the honest bots.
		moves = []string{"east", "kill man"}
	}
	for _, move := range moves {
		m.send(move, "say done")
		for m.lines.Scan() && !strings.Contains(m.lines.Text(), "You say: done") {
			if strings.Contains(m.lines.Text(), phrase) {
				return true
			}
		}
	}
	return false
}

func (m *abuser) logInTwice() bool {
	second, err := m.soak.connect(overSSH, connectOptions{key: m.key})
	if err != nil {
		return false
	}
	defer second.close()
	defer context.AfterFunc(m.ctx, second.close)()
	return second.send(m.name) && second.await("Welcome back") && m.await("logged in from somewhere else")
}
