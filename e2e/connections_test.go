//go:build unix

package e2e

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"
)

// admits reports whether the server has a slot for one more connection.
func (s *server) admits() bool {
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
			if s.admits() {
				t.Fatal("a third connection was admitted")
			}

			speeches := strings.Repeat("say "+strings.Repeat("x", 4000)+"\n", 20)
			for sent, online := 0, true; online; sent += len(speeches) {
				if sent > 128<<20 {
					t.Fatal("Ann was never dropped")
				}
				start := time.Now()
				bob.write(speeches + "who\n")
				online = strings.Contains(bob.sync(), "2 heroes are online")
				if took := time.Since(start); took > 5*time.Second {
					t.Fatalf("Bob was held up for %s", took)
				}
			}
			// A slot is given back only when its connection's goroutine ends.
			eventually(t, "Ann's slot is free", s.admits)
		})
	}
}

func TestASilentConnectionIsClosedAndFreesItsSlot(t *testing.T) {
	t.Parallel()
	for name, idle := range map[string]func(*server){
		"telnet":               func(s *server) { contains(s.t, s.tcp().expectClosed(), "too long to answer") },
		"ssh with no name":     func(s *server) { contains(s.t, s.ssh().expectClosed(), "too long to answer") },
		"ssh before handshake": func(s *server) { stream(s.t, s.dial("ssh")).expectClosed() },
		"ssh with no shell":    func(s *server) { stream(s.t, s.openChannel()).expectClosed() },
		"ssh with no channel":  func(s *server) { s.ssh("-N").expectClosed() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startServer(t, "--login-timeout", "1s", "--max-per-ip", "1")
			idle(s)
			eventually(t, "the slot is free", s.admits)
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
	// A rival who loses goes on to a name of its own; to the winner, that line is no command.
	for i, c := range clients {
		if own := fmt.Sprint("Hero", i); i < rivals {
			c.send("Ann", own)
		} else {
			c.send(own)
		}
	}
	winners := 0
	for _, c := range clients {
		winners += strings.Count(c.expect("Which way"), "Welcome, Ann.")
	}
	if heroes := s.who(); winners != 1 || len(heroes) != logins {
		t.Errorf("want one Ann among %d heroes, got %d among %v", logins, winners, heroes)
	}
}
