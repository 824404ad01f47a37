//go:build unix

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/crypto/ssh"
)

// startWithMemoryLimit runs a server that dies if it grows by more than 192 MiB. The limit applies only on Linux.
func startWithMemoryLimit(t *testing.T, flags ...string) *server {
	t.Helper()
	s := startServer(t, flags...)
	if runtime.GOOS != "linux" {
		return s
	}
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.cmd.Process.Pid))
	check(t, err)
	_, data, _ := strings.Cut(string(status), "VmData:")
	var kibibytes int64
	_, err = fmt.Sscan(data, &kibibytes)
	check(t, err)
	room := int64(192 << 20)
	if raceEnabled {
		// The race detector needs extra memory for every byte.
		room *= 4
	}
	run(t, externalCommand(t, "prlimit", fmt.Sprint("--pid=", s.cmd.Process.Pid), fmt.Sprint("--data=", kibibytes<<10+room)), "").ok()
	t.Cleanup(func() { s.admin("status").ok() })
	return s
}

// excessAttempts is the number of attempts that a test makes beyond a limit.
const excessAttempts = 300

// requireRefusals opens many more connections, and requires that each is closed with the given reason.
func requireRefusals(t *testing.T, connect func() *client, why string) {
	t.Helper()
	crowd := make([]*client, excessAttempts)
	for i := range crowd {
		crowd[i] = connect()
	}
	for _, c := range crowd {
		contains(t, c.expectClosed(), why)
		check(t, c.in.Close())
	}
}

func TestTheLimitsOnConnections(t *testing.T) {
	t.Parallel()
	for _, limit := range []struct{ flag, why, cause string }{
		{"--max-connections", "The server is full: its limit is 3", "server_full"},
		{"--max-per-ip", "Too many connections from your address: the limit is 3", "address_full"},
		{"--max-logins", "Too many people are logging in", "logins_full"},
	} {
		t.Run(limit.cause, func(t *testing.T) {
			t.Parallel()
			s := startWithMemoryLimit(t, limit.flag, "3", withMetrics)
			ann, within := s.tcp(), []*client{s.ssh(), s.pageSocket("").client}
			for _, c := range append(within, ann) {
				c.expect(nameQuestion)
			}
			requireRefusals(t, s.tcp, limit.why)
			contains(t, s.ssh().expectClosed(), limit.why)
			page, _ := s.dialPage(s.pageURL())
			_, goodbye, err := page.Read(t.Context())
			check(t, err)
			contains(t, string(goodbye), limit.why)
			s.awaitMetric(`mud_drops_total{cause="`+limit.cause+`"}`, excessAttempts+2)

			ann.send("Ann")
			ann.sync()
			// Ann's login has already freed a place under --max-logins.
			if limit.flag != "--max-logins" {
				ann.quit()
			}
			eventually(t, "a place is free", s.hasFreeSlot)
		})
	}
}

func TestTheLimitOnHTTPConnections(t *testing.T) {
	t.Parallel()
	s := startWithMemoryLimit(t, "--max-per-ip", "2")
	var within []*client
	for range 8 {
		within = append(within, stream(t, s.dial("http")))
	}
	requireRefusals(t, func() *client { return stream(t, s.dial("http")) }, "503 Service Unavailable")
	for _, c := range within {
		c.write("GET /healthz HTTP/1.0\r\n\r\n")
		c.expect("200 OK")
	}
	s.tcp().login("Ann")
}

func TestTheLimitOnChannels(t *testing.T) {
	t.Parallel()
	conn := startWithMemoryLimit(t).dialSSH()
	var last *ssh.Session
	for i := range 8 + excessAttempts {
		session, err := conn.NewSession()
		if i < 8 {
			check(t, err)
			last = session
		} else {
			contains(t, fmt.Sprint(err), "the limit is 8")
		}
	}
	_, err := last.Output("top")
	check(t, err)
	eventually(t, "a channel is free", func() bool {
		_, err := conn.NewSession()
		return err == nil
	})
}

func TestTheLimitOnNewAccounts(t *testing.T) {
	t.Parallel()
	s := startWithMemoryLimit(t, "--max-per-ip", "2")
	c := s.ssh("-i", newKey(t).private)
	for i := range 4 {
		c.login(fmt.Sprint("Kept", i)).send("login")
	}
	for i := range 40 {
		c.login(fmt.Sprint("Guest", i)).send("login", "yes")
	}
	occurs(t, c.out.String(), "Too many heroes have been kept", 40)
	if kept := s.selectOne(`SELECT count(*) FROM heroes`); kept != "4" {
		t.Errorf("want 4 lasting heroes, got %s", kept)
	}
}

func TestTheLimitOnAbandonedBrowserGuests(t *testing.T) {
	t.Parallel()
	s, began := startWithMemoryLimit(t, "--max-per-ip", "4", "--capacity", "2", withMetrics), time.Now()
	for i := range 40 {
		check(t, s.pageSocket("").login(fmt.Sprint("Ghost", i)).in.Close())
		s.awaitMetric(`mud_drops_total{cause="link_lost"}`, float64(i+1))
	}
	most := 8 + int(time.Since(began)/(5*time.Second))
	if zones := int(s.metric("mud_zones")); zones < 4 || zones > (most+1)/2 {
		t.Errorf("want 8 to %d guests held, two to a zone, got %d zones", most, zones)
	}
}

func TestTheLimitOnNamesTried(t *testing.T) {
	t.Parallel()
	s := startWithMemoryLimit(t)
	ann, eve := s.tcp(), s.tcp()
	for range 29 {
		for _, c := range []*client{ann, eve} {
			c.expect(nameQuestion)
			c.send("!")
		}
	}
	ann.expect(nameQuestion)
	ann.send("Ann")
	ann.expect("Welcome, Ann.")
	eve.expect(nameQuestion)
	eve.send("!")
	contains(t, eve.expectClosed(), "too many tries")
}

func TestTheLimitOnALine(t *testing.T) {
	t.Parallel()
	s := startWithMemoryLimit(t)
	words := strings.Repeat("x", 4096-len("say "))
	for i, c := range []*client{s.tcp(), s.ssh(), s.pageSocket("").client} {
		c.login(fmt.Sprint("Hero", i)).send("say "+words, "say "+words+"y", "say "+strings.Repeat("y", 60_000))
		c.expect("You say: " + words)
		rest := c.sync()
		occurs(t, rest, "the limit is 4096 bytes", 2)
		lacks(t, rest, "xy", "yy")
	}
}

func TestTheLimitsOnTalk(t *testing.T) {
	t.Parallel()
	s := startWithMemoryLimit(t, "--rate", "1000000")
	ann, bob := s.tcp().login("Ann"), s.tcp().login("Bob")
	for _, limit := range []struct {
		talker, listener *client
		line, heard, why string
		burst            int
		every            time.Duration
	}{
		{ann, bob, "say hi\n", "says: hi", "talking too fast", 500, time.Second / 2},
		{bob, ann, "shout hi\n", "shouts: hi", "shouting too often", 10, 5 * time.Second},
	} {
		began := time.Now()
		limit.talker.write(strings.Repeat(limit.line, limit.burst) + "score\n" + strings.Repeat(limit.line, excessAttempts) + "score\n")
		limit.talker.expectWithout("Banked gold", limit.why)
		limit.talker.expect(limit.why, "Banked gold")
		most := limit.burst + int(time.Since(began)/limit.every)
		limit.listener.send("who")
		if heard := strings.Count(limit.listener.expect("online"), limit.heard); heard < limit.burst || heard > most {
			t.Errorf("want %q %d to %d times, got %d", limit.heard, limit.burst, most, heard)
		}
	}
}

func TestConnectingAgainBuysNoMoreShouts(t *testing.T) {
	t.Parallel()
	s := startWithMemoryLimit(t)
	ann, began := s.tcp().login("Ann"), time.Now()
	for i := range 10 {
		eve := s.tcp().login(fmt.Sprint("Eve", i))
		eve.write(strings.Repeat("shout spam\n", 10))
		eve.quit()
	}
	most := 20 + int(time.Since(began)/(2*time.Second))
	if heard := strings.Count(ann.sync(), "shouts: spam"); heard < 20 || heard > most {
		t.Errorf("want 20 to %d shouts, got %d", most, heard)
	}
}

func TestInputOverTheRateWaitsAndDelaysNobodyElse(t *testing.T) {
	t.Parallel()
	s := startWithMemoryLimit(t, "--rate", "100")
	ann, eve := s.tcp().login("Ann"), s.tcp().login("Eve")
	// Eve sends far more than the memory limit, so the server would die if it buffered everything.
	go func() {
		looks := strings.Repeat("look\n", 1<<18)
		for range 400 {
			if _, err := io.WriteString(eve.in, looks); err != nil {
				return
			}
		}
	}()
	began := time.Now()
	ann.write(strings.Repeat("look\n", 300))
	occurs(t, ann.sync(), "Ann at 0,0", 300)
	if took := time.Since(began); took < 900*time.Millisecond {
		t.Errorf("100 lines beyond the burst took only %s", took)
	}
	s.admin("kick", "Eve").ok()
}

func TestTheLimitOnWaitingOutput(t *testing.T) {
	t.Parallel()
	s := startWithMemoryLimit(t, "--rate", "0", withMetrics)
	bob, ann := s.tcp().login("Bob"), s.dial("telnet")
	speeches := strings.Repeat("tell Ann "+strings.Repeat("x", 1000)+"\n", 1000)
	_, err := io.WriteString(ann, "Ann\n")
	check(t, err)
	bob.expect("Ann arrives")
	bob.write(strings.Repeat("tell Ann hi\n", 4000) + "who\n")
	bob.expect("2 heroes are online")

	// The kernel buffers the first few megabytes.
	for range 16 {
		bob.write(speeches)
		bob.sync()
	}
	s.awaitMetric(`mud_drops_total{cause="too_slow"}`, 1)
}

func TestAHeroHasOneZoneAtATime(t *testing.T) {
	t.Parallel()
	s := startWithMemoryLimit(t, "--rate", "0", withMetrics)
	ann := s.tcp().login("Ann")
	ann.write(strings.Repeat("play private 10\n", 100))
	occurs(t, ann.sync(), "Ann at 0,0", 100)
	if zones := s.metric("mud_zones"); zones > 2 {
		t.Errorf("want the shared catacomb and Ann's, got %v zones", zones)
	}
}

func TestIdleTimeRunsFromTheLastInput(t *testing.T) {
	t.Parallel()
	const timeout = 2 * time.Second
	s := startWithMemoryLimit(t, "--idle-timeout", timeout.String(), "--rate", "0")
	// Bob logs in first and keeps typing, while Ann only listens. If a slow machine delays Bob for the whole timeout, he
	// is correctly disconnected too, and the test tries again.
	eventually(t, "Ann is disconnected before Bob", func() bool {
		typed := time.Now()
		bob, ann := s.tcp().login("Bob"), s.tcp().login("Ann")
		for deadline, annIsGone := time.Now().Add(patience), false; !annIsGone; time.Sleep(20 * time.Millisecond) {
			_, annIsGone = ann.out.snapshot()
			now := time.Now()
			if now.After(deadline) {
				t.Fatal("Ann is still connected")
			}
			if !bob.isAnswered() {
				if silence := time.Since(typed); silence < timeout {
					t.Fatalf("Bob was disconnected %s after he typed", silence)
				}
				ann.expectClosed()
				return false
			}
			typed = now
		}
		contains(t, ann.expectClosed(), "Bob says", "idle for too long")
		return true
	})
}

// isAnswered is like sync, but it returns false if the client has been disconnected.
func (c *client) isAnswered() bool {
	c.markers++
	words := fmt.Sprintf("mark %d.", c.markers)
	// If the write fails, no answer arrives.
	_, _ = io.WriteString(c.in, "say "+words+"\n")
	return c.out.await(func(text string, _ bool) bool { return strings.Contains(text, "You say: "+words) })
}

// dialProxied connects, and sends a PROXY header that gives the client's address.
func (s *server) dialProxied(listener, from string) io.ReadWriteCloser {
	s.t.Helper()
	conn, header := s.dial(listener), "PROXY TCP4 %s 127.0.0.1 1 2\r\n"
	if strings.Contains(from, ":") {
		header = "PROXY TCP6 %s ::1 1 2\r\n"
	}
	_, err := fmt.Fprintf(conn, header, from)
	check(s.t, err)
	return conn
}

func (s *server) requireAddress(name, address string) {
	s.t.Helper()
	if heroes := s.who(); !slices.ContainsFunc(heroes, func(h onlineHero) bool { return h.Name == name && h.Address == address }) {
		s.t.Errorf("want %s at %s, got %v", name, address, heroes)
	}
}

func TestAListedProxyMustSendAHeaderAndIsBelieved(t *testing.T) {
	t.Parallel()
	s := startWithMemoryLimit(t, "--proxy-protocol", "127.0.0.0/8", "--max-per-ip", "2")
	from := func(address string) *client { return stream(t, s.dialProxied("telnet", address)) }
	from("2001:db8::1").login("Ann")
	from("2001:db8::ffff:2").login("Bob")
	requireRefusals(t, func() *client { return from("2001:db8::3") }, "Too many connections from your address")
	contains(t, stream(t, s.dialProxied("ssh", "2001:db8::4")).expectClosed(), "SSH-2.0-", "Too many connections")
	from("2001:db8:0:1::1").login("Cy")
	s.requireAddress("Bob", "2001:db8::ffff:2")

	version2 := s.tcp()
	version2.write("\r\n\r\n\x00\r\nQUIT\n\x21\x11\x00\x0c" + "\xc0\x00\x02\x07" + "\x7f\x00\x00\x01" + "\x00\x01\x00\x02")
	version2.login("Di")
	s.requireAddress("Di", "192.0.2.7")

	contains(t, s.admin("ban", "2001:db8::99").ok(), "2001:db8::/64", "Ann and Bob")
	bare := s.tcp()
	bare.send("Eve")
	lacks(t, bare.expectClosed(), nameQuestion)
}

func TestAHeaderFromAnyoneElseIsNotBelieved(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--proxy-protocol", "192.0.2.0/24")
	eve := stream(t, s.dialProxied("telnet", "192.0.2.7"))
	eve.expect("A name is")
	eve.login("Eve")
	s.requireAddress("Eve", loopback)
}

func TestForwardedAddressesAreBelievedOnlyFromListedProxies(t *testing.T) {
	t.Parallel()
	for proxies, beliefs := range map[string]map[string]string{
		"":               {"198.51.100.1": loopback},
		"203.0.113.0/24": {"198.51.100.1, 203.0.113.1": loopback},
		"127.0.0.1,203.0.113.0/24": {
			"198.51.100.1":                         "198.51.100.1",
			"192.0.2.9, 198.51.100.2":              "198.51.100.2",
			"192.0.2.9, 198.51.100.3, 203.0.113.1": "198.51.100.3",
			"192.0.2.9, rubbish":                   loopback,
		},
	} {
		s := startServer(t, "--trusted-proxies="+proxies)
		heroes := 0
		for header, want := range beliefs {
			options := &websocket.DialOptions{HTTPHeader: http.Header{"X-Forwarded-For": {header}}}
			conn, _, err := websocket.Dial(t.Context(), s.pageURL()+"ws", options) //nolint:bodyclose // Dial owns the body.
			check(t, err)
			page := &pageSocket{&client{t: t, in: lineFrames{conn}, out: newRecording()}, conn}
			go page.record()
			page.frame("{}")
			heroes++
			s.requireAddress(page.login(fmt.Sprint("Hero", heroes)).name, want)
			page.quit()
		}
	}
}

func TestSSHAuditReportsNoFailure(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	report := run(t, externalCommand(t, "ssh-audit", "--no-colors", "--port", s.port("ssh"), loopback), "").stdout
	contains(t, report, "(kex) curve25519-sha256", "(key) ssh-ed25519", "(enc) ", "(mac) ")
	lacks(t, report, "[fail]")
}
