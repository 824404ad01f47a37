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

// patience is how long a reply may take before it counts as missing.
const patience = 30 * time.Second

const botName = "Bot" // and a number

// A transport is how a bot connects.
type transport string

const (
	telnet    transport = "telnet"
	plainSSH  transport = "SSH"
	screenSSH transport = "SSH, full screen"
)

// A bot is one player. It reads all that it is sent, as a person's client would.
type bot struct {
	name   string
	conn   net.Conn
	out    io.Writer
	enter  string // ends a line
	inEast bool   // which of the two rooms it is in
	turn   int
	due    time.Time // of the paced command that it is about to send

	deeds
	received atomic.Int64 // bytes
	closed   atomic.Bool

	mu      sync.Mutex
	wants   [][]byte // in order, before the reply is whole
	replied func()
	asked   string // the line that is to be answered
	latest  []byte // that it was sent, to explain a failure
	rows    rowReader
	onRow   func(row []byte) (isReply bool)
	ear
}

// quickConn acknowledges at once, without which a server that uses Nagle's algorithm looks slow.
type quickConn struct {
	net.Conn
	control func(func(fd uintptr)) error
}

func (c quickConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	_ = c.control(func(fd uintptr) { _ = unix.SetsockoptInt(int(fd), unix.IPPROTO_TCP, unix.TCP_QUICKACK, 1) })
	return n, err
}

// dial connects a bot. With a key, an SSH bot becomes a lasting hero.
func dial(name, address string, via transport, key ssh.Signer) *bot {
	tcp := must(net.Dial("tcp", address))
	conn := quickConn{tcp, must(tcp.(*net.TCPConn).SyscallConn()).Control}
	b := &bot{name: name, conn: conn, out: conn, enter: "\r\n"}
	var in io.Reader = conn
	if via != telnet {
		auth := ssh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil })
		if key != nil {
			auth = ssh.PublicKeys(key)
		}
		config := &ssh.ClientConfig{User: name, Auth: []ssh.AuthMethod{auth}, HostKeyCallback: ssh.InsecureIgnoreHostKey()}
		secure, channels, requests, err := ssh.NewClientConn(conn, address, config)
		check(err)
		session := must(ssh.NewClient(secure, channels, requests).NewSession())
		b.out, in, b.enter = must(session.StdinPipe()), must(session.StdoutPipe()), "\n"
		if via == screenSSH {
			check(session.RequestPty("xterm-256color", 24, 80, nil))
			b.enter = "\r"
		}
		check(session.Shell())
	}
	go b.read(in)
	return b
}

// overlap is the most of a phrase that can lie in an earlier read.
const overlap = 48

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
		dropped := max(0, len(seen)-overlap)
		kept = copy(buffer, seen[dropped:])
		unmatched = max(0, unmatched-dropped)
	}
}

// scan reads the rows in what is fresh, and looks for the reply in what is unmatched.
func (b *bot) scan(seen []byte, fresh, unmatched int) int {
	b.mu.Lock()
	isWhole := false
	b.latest = append(b.latest[:0], seen...)
	if b.onRow != nil {
		b.rows.feed(seen[fresh:], func(row []byte) { isWhole = b.onRow(row) || isWhole })
	}
	for len(b.wants) > 0 {
		i := bytes.Index(seen[unmatched:], b.wants[0])
		if i < 0 {
			break
		}
		unmatched = unmatched + i + len(b.wants[0])
		b.wants = b.wants[1:]
		isWhole = len(b.wants) == 0
	}
	if len(b.wants) == 0 {
		unmatched = len(seen)
	}
	var replied func()
	if isWhole {
		replied, b.replied = b.replied, nil
	}
	b.mu.Unlock()
	if replied != nil {
		replied()
	}
	return unmatched
}

// A command is a line, and the phrases by which its right reply is known. With none, a bot's onRow knows.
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

// send calls replied, on the bot's reader, once the reply is whole.
func (b *bot) send(c command, replied func()) {
	b.mu.Lock()
	b.wants = c.wants
	b.replied = replied
	b.asked = c.line
	b.mu.Unlock()
	must(io.WriteString(b.out, c.line+b.enter))
}

func (b *bot) do(c command) {
	done := make(chan struct{})
	b.send(c, func() { close(done) })
	if !arrives(done) {
		check(fmt.Errorf("%s's reply to %q was wrong or missing", b.name, c.line))
	}
}

func arrives(done <-chan struct{}) bool {
	timer := time.NewTimer(patience)
	defer timer.Stop()
	select {
	case <-done:
		return true
	case <-timer.C:
		return false
	}
}

func (b *bot) locked(do func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	do()
}

// onEachRow has read called with the bot's lock held.
func (b *bot) onEachRow(read func(row []byte) (isReply bool)) { b.locked(func() { b.onRow = read }) }
