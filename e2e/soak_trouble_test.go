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
type visitor struct {
	key      ssh.Signer
	terminal bool
	token    string
}

// connect opens a connection that closes with a TCP reset, like that of a client that has crashed.
func (k *soak) connect(via int, v visitor) (link *soakLink, err error) {
	address := loopback + ":" + k.ports[[]string{"ssh", "telnet", "http"}[via]]
	conn, err := net.DialTimeout("tcp", address, patience)
	if err != nil {
		return nil, err
	}
	_ = conn.(*net.TCPConn).SetLinger(0)
	link = &soakLink{in: conn, out: conn, close: func() { _ = conn.Close() }}
	defer time.AfterFunc(patience, link.close).Stop()
	switch via {
	case overSSH:
		err = link.speakSSH(conn, v.key, v.terminal)
	case overWeb:
		err = link.speakWeb(conn, v.token)
	}
	if err != nil {
		link.close()
		return nil, err
	}
	link.lines = bufio.NewScanner(link.out)
	link.lines.Split(linesAndQuestions)
	return link, nil
}

// linesAndQuestions is a bufio.SplitFunc that splits after each line and each question. Telnet sends a question with no
// line ending.
func linesAndQuestions(data []byte, _ bool) (advance int, line []byte, err error) {
	if end := bytes.IndexAny(data, "\n?"); end >= 0 {
		return end + 1, data[:end], nil
	}
	return 0, nil, nil
}

func (l *soakLink) speakSSH(conn net.Conn, key ssh.Signer, terminal bool) error {
	auth := ssh.KeyboardInteractive(func(_, _ string, _ []string, _ []bool) ([]string, error) { return nil, nil })
	if key != nil {
		auth = ssh.PublicKeys(key)
	}
	secure, channels, requests, err := ssh.NewClientConn(conn, "", &ssh.ClientConfig{Auth: []ssh.AuthMethod{auth}, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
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

func (l *soakLink) speakWeb(conn net.Conn, token string) error {
	transport := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }}
	socket, _, err := websocket.Dial(context.Background(), "ws://"+conn.RemoteAddr().String()+"/ws", //nolint:bodyclose // Dial owns the body.
		&websocket.DialOptions{HTTPClient: &http.Client{Transport: transport}})
	if err != nil {
		return err
	}
	socket.SetReadLimit(-1)
	l.in = lineFrames{socket}
	l.out = &frameTexts{socket: socket, token: &l.token}
	return socket.Write(context.Background(), websocket.MessageText, fmt.Appendf(nil, `{"token": %q}`, token))
}

// A frameReader turns the text of each WebSocket message into a line.
type frameTexts struct {
	socket *websocket.Conn
	unread []byte
	token  *string
}

func (f *frameTexts) Read(p []byte) (int, error) {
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
type troublemaker struct {
	*soakLink
	soak    *soak
	ctx     context.Context
	dice    *rand.Rand
	name    string
	key     ssh.Signer
	pastime pastime
}

// abuses lists the ways to behave badly. Each run function reports whether it managed to carry out its abuse.
var troubles = [...]struct {
	name string
	// transports is how many transports the abuse uses, counting from overSSH.
	transports    int
	terminal, key bool
	make          func(*troublemaker) bool
}{
	{name: "stall", transports: 3, make: (*troublemaker).stall},
	{name: "flood", transports: 3, make: (*troublemaker).flood},
	{name: "resize", transports: 1, terminal: true, make: (*troublemaker).resizeOften},
	{name: "vanish mid-fight", transports: 3, make: (*troublemaker).vanish},
	{name: "log in twice", transports: 1, key: true, make: (*troublemaker).logInTwice},
}

func (k *soak) makeTrouble(ctx context.Context, kind, via, n int) bool {
	defer rest(ctx, k.stint/100)
	// The timeout leaves a slow machine time to log in. Abuses that never finish are stopped by closeAfterAbuseLength.
	ctx, cancel := context.WithTimeout(ctx, k.stint+patience)
	defer cancel()
	trouble := troubles[kind]
	m := &troublemaker{soak: k, ctx: ctx, dice: rand.New(rand.NewPCG(uint64(kind*3+via), uint64(n))), name: fmt.Sprintf("Bad%d-%d-%d", kind, via, n)}
	m.pastime = mix[(kind+via+n)%len(mix)]
	var err error
	if trouble.key {
		// This hero stays in the catacomb, because the server would hold a registered hero's other runs in memory.
		m.name = "Twin"
		m.key, err = ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)))
	}
	if err == nil {
		m.soakLink, err = k.connect(via, visitor{key: m.key, terminal: trouble.terminal})
	}
	if err != nil {
		k.t.Errorf("%s cannot connect: %v", m.name, err)
		return false
	}
	defer m.close()
	defer context.AfterFunc(ctx, m.close)()
	return m.send(m.name) && m.await("Welcome") && (trouble.key || m.enter(m.pastime)) && trouble.make(m)
}

func (m *troublemaker) endAfterStint() (stop func() bool) {
	return time.AfterFunc(m.soak.stint, m.close).Stop
}

func (m *troublemaker) drain() { _, _ = io.Copy(io.Discard, m.out) }

// stall asks for megabytes, and reads none of them.
func (m *troublemaker) stall() bool {
	defer m.endAfterStint()()
	line := "tell " + m.name + " " + strings.Repeat("x", 4000)
	sent := 0
	for m.send(line) {
		sent++
	}
	return sent > 0
}

// flood sends commands, talk and lines that are too long, as fast as they are taken.
func (m *troublemaker) flood() bool {
	defer m.endAfterStint()()
	go m.drain()
	lines := []string{"look", "who", "top", "score", "map", "say " + strings.Repeat("spam ", 100), "shout spam", strings.Repeat("y", 50_000), "\x1b[2J\x00"}
	sent := 0
	for m.send(lines[m.dice.IntN(len(lines))]) {
		sent++
	}
	return sent > 0
}

func (m *troublemaker) resizeOften() bool {
	defer m.endAfterStint()()
	go m.drain()
	resized := 0
	for m.resize(m.dice.IntN(300), m.dice.IntN(100)) == nil && rest(m.ctx, 5*time.Millisecond) {
		resized++
	}
	return resized > 0
}

// vanish disconnects in the middle of a fight. The server holds a browser's hero for longer than the soak lasts, so that
// client reconnects and quits.
func (m *troublemaker) vanish() bool {
	fighting := m.findFight()
	m.close()
	if m.token != "" && rest(m.ctx, m.soak.stint/100) {
		if back, err := m.soak.connect(overWeb, visitor{token: m.token}); err == nil {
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
func (m *troublemaker) findFight() bool {
	moves, sign := slices.Concat(southEast(m.dice, 6), []string{"north", "west", "north", "west"}, southEast(m.dice, 6)), m.pastime.signs["fights"]
	switch m.pastime.game {
	case adventure.Game:
		return false
	case arena.Game:
		moves = []string{"next"}
		sign = "Round 1: "
	case realm.Game:
		// The gull is left for the honest bots.
		moves = []string{"east", "kill man"}
	}
	for _, move := range moves {
		m.send(move, "say done")
		for m.lines.Scan() && !strings.Contains(m.lines.Text(), "You say: done") {
			if strings.Contains(m.lines.Text(), sign) {
				return true
			}
		}
	}
	return false
}

func (m *troublemaker) logInTwice() bool {
	second, err := m.soak.connect(overSSH, visitor{key: m.key})
	if err != nil {
		return false
	}
	defer second.close()
	defer context.AfterFunc(m.ctx, second.close)()
	return second.send(m.name) && second.await("Welcome back") && m.await("logged in from somewhere else")
}
