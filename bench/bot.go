//go:build linux

package main

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/sys/unix"
)

// replyTimeout is how long a reply may take before it counts as missing.
const replyTimeout = 30 * time.Second

// botName is followed by a number in each bot's name.
const botName = "Bot"

// A transport is how a bot connects.
type transport string

const (
	telnet    transport = "telnet"
	plainSSH  transport = "SSH"
	screenSSH transport = "SSH, full screen"
)

// A bot is one player. It reads all that it is sent, as a person's client would.
type bot struct {
	name       string
	conn       net.Conn
	out        io.Writer
	lineEnding string
	// inEast says which room of its pair the bot is in.
	inEast bool
	turn   int
	// due is the time for which the bot's current paced command was scheduled.
	due time.Time

	sendTimes
	// received counts bytes.
	received atomic.Int64
	closed   atomic.Bool

	// mu guards the fields below it.
	mu sync.Mutex
	// wants holds the phrases that must still arrive, in order, before the reply is complete.
	wants   [][]byte
	replied func()
	// lastCommand and lastRead are kept to explain a failure.
	lastCommand string
	lastRead    []byte
	rows        rowReader
	onRow       func(row []byte) (isReply bool)
	overheardLog
}

// quickAckConn acknowledges each read at once. Without that, a server that uses Nagle's algorithm would look slow.
type quickAckConn struct {
	net.Conn
	control func(func(fd uintptr)) error
}

func (c quickAckConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	_ = c.control(func(fd uintptr) { _ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_QUICKACK, 1) })
	return n, err
}

// dial connects a bot. An SSH bot that has a key becomes a registered hero.
func dial(name, address string, via transport, key ssh.Signer) *bot {
	tcp := must(net.Dial("tcp", address))
	conn := quickAckConn{tcp, must(tcp.(*net.TCPConn).SyscallConn()).Control}
	b := &bot{name: name, conn: conn, out: conn, lineEnding: "\r\n"}
	var in io.Reader = conn
	if via != telnet {
		in = b.startSSH(address, via, key)
	}
	go b.read(in)
	return b
}

// startSSH opens a shell over the bot's connection, and returns the shell's output.
func (b *bot) startSSH(address string, via transport, key ssh.Signer) io.Reader {
	auth := ssh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil })
	if key != nil {
		auth = ssh.PublicKeys(key)
	}
	config := &ssh.ClientConfig{User: b.name, Auth: []ssh.AuthMethod{auth}, HostKeyCallback: ssh.InsecureIgnoreHostKey()}
	secure, channels, requests, err := ssh.NewClientConn(b.conn, address, config)
	check(err)
	session := must(ssh.NewClient(secure, channels, requests).NewSession())
	b.out = must(session.StdinPipe())
	in := must(session.StdoutPipe())
	b.lineEnding = "\n"
	if via == screenSSH {
		check(session.RequestPty("xterm-256color", 24, 80, nil))
		b.lineEnding = "\r"
	}
	check(session.Shell())
	return in
}

// maxOverlap is how many bytes are kept from one read for the next, so that a phrase split between two reads is still
// found.
const maxOverlap = 48

func (b *bot) read(in io.Reader) {
	buffer := make([]byte, 4096)
	kept := 0
	unmatched := 0
	for {
		n, err := in.Read(buffer[kept:])
		if err != nil {
			if !b.closed.Load() {
				check(fmt.Errorf("%s was dropped after %q: %w", b.name, buffer[:kept], err))
			}
			return
		}
		b.received.Add(int64(n))
		seen := buffer[:kept+n]
		unmatched = b.scan(seen, kept, unmatched)
		dropped := max(0, len(seen)-maxOverlap)
		kept = copy(buffer, seen[dropped:])
		unmatched = max(0, unmatched-dropped)
	}
}

// scan passes the rows in seen[fresh:] to onRow, and looks for the wanted phrases in seen[unmatched:]. It returns the
// index at which the next search should start.
func (b *bot) scan(seen []byte, fresh, unmatched int) int {
	b.mu.Lock()
	isWhole := false
	b.lastRead = append(b.lastRead[:0], seen...)
	if b.onRow != nil {
		b.rows.feed(seen[fresh:], func(row []byte) { isWhole = b.onRow(row) || isWhole })
	}
	for len(b.wants) > 0 {
		i := bytes.Index(seen[unmatched:], b.wants[0])
		if i < 0 {
			break
		}
		unmatched += i + len(b.wants[0])
		b.wants = b.wants[1:]
		isWhole = len(b.wants) == 0
	}
	if len(b.wants) == 0 {
		unmatched = len(seen)
	}
	var replied func()
	if isWhole {
		replied = b.replied
		b.replied = nil
	}
	b.mu.Unlock()
	if replied != nil {
		replied()
	}
	return unmatched
}

// A command is a line to type, and the phrases that a correct reply contains. If it has no phrases, the bot's onRow
// decides when the reply is complete.
type command struct {
	line  string
	wants [][]byte
}

func expecting(line string, phrases ...string) command {
	c := command{line: line}
	for _, phrase := range phrases {
		c.wants = append(c.wants, []byte(phrase))
	}
	return c
}

// send types a command. The bot's reading goroutine calls replied once the reply is complete.
func (b *bot) send(c command, replied func()) {
	b.mu.Lock()
	b.wants = c.wants
	b.replied = replied
	b.lastCommand = c.line
	b.mu.Unlock()
	must(io.WriteString(b.out, c.line+b.lineEnding))
}

// do types a command, and waits for the reply.
func (b *bot) do(c command) {
	done := make(chan struct{})
	b.send(c, func() { close(done) })
	if !waitFor(done) {
		check(fmt.Errorf("%s's reply to %q was wrong or missing", b.name, c.line))
	}
}

// waitFor reports whether a channel yields before replyTimeout has passed.
func waitFor(done <-chan struct{}) bool {
	timer := time.NewTimer(replyTimeout)
	defer timer.Stop()
	select {
	case <-done:
		return true
	case <-timer.C:
		return false
	}
}

func (b *bot) withLock(do func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	do()
}

// onEachRow sets the function that is given each row. It is called with the bot's lock held.
func (b *bot) onEachRow(read func(row []byte) (isReply bool)) { b.withLock(func() { b.onRow = read }) }
