//go:build unix

package e2e

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
)

// hasFreeSlot reports whether the server has a slot for one more connection.
func (s *server) hasFreeSlot() bool {
	c := s.tcp()
	defer c.in.Close()
	return c.out.await(func(text string, _ bool) bool { return strings.Contains(text, nameQuestion) })
}

func TestAClientThatStopsReadingIsDroppedAndDelaysNobody(t *testing.T) {
	t.Parallel()
	for name, connect := range map[string]func(*server) io.Writer{
		"telnet":       func(s *server) io.Writer { return s.dial("telnet") },
		"ssh":          func(s *server) io.Writer { return s.openChannel().shell() },
		"ssh terminal": func(s *server) io.Writer { return s.openChannel().pty(80, 24).shell() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startServer(t, "--rate", "0", "--max-per-ip", "2")
			bob := s.tcp().login("Bob")
			_, err := io.WriteString(connect(s), "Ann\n")
			check(t, err)
			bob.expect("Ann arrives")
			if s.hasFreeSlot() {
				t.Fatal("a third connection was admitted")
			}

			// At most 4096 messages may wait for a client. Bob sends three times as many: to fill the kernel's buffer, the
			// stalled write and the queue. If the server waited for Ann, it could not answer Bob in time.
			speeches := strings.Repeat("say "+strings.Repeat("x", 4000)+"\n", 32)
			annIsGone := func() bool {
				bob.send("who")
				return !strings.Contains(bob.sync(), "2 heroes are online")
			}
			for sent := 0; sent < 3*4096 && !annIsGone(); sent += 32 {
				bob.write(speeches)
			}
			// Ann stays online until the time allowed for her goodbye message has passed, however much Bob sends.
			eventually(t, "Ann is dropped", annIsGone)
			eventually(t, "the log says why", func() bool { return strings.Contains(s.log.String(), "fallen too far behind") })
			// A slot is given back only when its connection's goroutine ends.
			eventually(t, "Ann's slot is free", s.hasFreeSlot)
		})
	}
}

func TestASilentConnectionIsClosedAndFreesItsSlot(t *testing.T) {
	t.Parallel()
	const tooLong = "too long to answer"
	for name, idle := range map[string]func(*server){
		"telnet":               func(s *server) { contains(s.t, s.tcp().expectClosed(), tooLong) },
		"ssh before handshake": func(s *server) { stream(s.t, s.dial("ssh")).expectClosed() },
		// The same timeout covers the handshake, so a slow one is tried again.
		"ssh with no name": func(s *server) {
			eventually(s.t, "ssh is told why", func() bool { return strings.Contains(s.ssh().expectClosed(), tooLong) })
		},
		"ssh with no shell": func(s *server) {
			var session ssh.Channel
			eventually(s.t, "a channel opens", func() bool {
				conn, err := s.sshHandshake()
				if err == nil {
					session, _, err = conn.OpenChannel("session", nil)
				}
				return err == nil
			})
			stream(s.t, session).expectClosed()
		},
		"ssh with no channel": func(s *server) { s.ssh("-N").expectClosed() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startServer(t, "--login-timeout", "1s", "--max-per-ip", "1")
			idle(s)
			eventually(t, "the slot is free", s.hasFreeSlot)
		})
	}
}

func TestSimultaneousLoginsGiveANameToOneOnly(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	const logins, rivals = 16, 8
	var clients []*client
	for i := range logins {
		clients = append(clients, allTransports[i%len(allTransports)].connect(s))
	}
	for _, c := range clients {
		c.expect(nameQuestion)
	}
	for i, c := range clients {
		if i < rivals {
			c.send("Ann")
		} else {
			c.send(fmt.Sprint("Hero", i))
		}
	}
	winners := 0
	for i, c := range clients {
		c.out.await(func(text string, _ bool) bool {
			return strings.Contains(text, "Welcome") || strings.Contains(text, "is taken")
		})
		if strings.Contains(c.out.String(), "is taken") {
			c.expect(nameQuestion)
			c.send(fmt.Sprint("Hero", i))
		}
		winners += strings.Count(c.expect("Which way"), "Welcome, Ann.")
	}
	if heroes := s.who(); winners != 1 || len(heroes) != logins {
		t.Errorf("want one Ann among %d heroes, got %d among %v", logins, winners, heroes)
	}
}
