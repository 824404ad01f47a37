//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

const withMetrics = "--metrics=" + loopback + ":0"

var metricsInWelcome = regexp.MustCompile(`Metrics: (\S+)/metrics`)

// fetchMonitoring returns the body of a page on the --metrics port.
func (s *server) fetchMonitoring(path string) string {
	s.t.Helper()
	match := metricsInWelcome.FindStringSubmatch(s.welcome.String())
	if match == nil {
		s.t.Fatalf("no metrics port in:\n%s", s.welcome)
	}
	scraper := &http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true, DisableCompression: true}}
	response, err := scraper.Get(match[1] + path)
	check(s.t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	check(s.t, err)
	return string(body)
}

func (s *server) metric(series string) float64 {
	s.t.Helper()
	_, rest, _ := strings.Cut(s.fetchMonitoring("/metrics"), "\n"+series+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		s.t.Fatalf("there is no metric %s", series)
	}
	return value
}

// awaitMetric waits until a metric has the wanted value.
func (s *server) awaitMetric(series string, want float64) {
	s.t.Helper()
	eventually(s.t, fmt.Sprint(series, " is ", want), func() bool { return s.metric(series) == want })
}

func TestMetricsFollowThePlayers(t *testing.T) {
	t.Parallel()
	s := startServer(t, withMetrics)
	ann := s.ssh().login("Ann")
	s.tcp().login("Bob")
	s.tcp().login("Cy")
	s.pageSocket("").login("Di")
	ann.send("play private 5")
	ann.sync()
	timed := s.metric("mud_command_seconds_count")
	ann.send("look", "look")
	ann.sync()
	contains(t, s.fetchMonitoring("/metrics"), `{transport="ssh"} 1`, `{transport="telnet"} 2`, `{transport="web"} 1`,
		"\nmud_zones 2\n", "\nmud_actor_queue ", "\nmud_journal_lag_seconds ", "\nmud_healthy 1\n")
	s.awaitMetric("mud_command_seconds_count", timed+3)

	ann.quit()
	s.admin("kick", "Bob").ok()
	s.awaitMetric(`mud_drops_total{cause="kicked"}`, 1)
	contains(t, s.fetchMonitoring("/metrics"), `{transport="ssh"} 0`, `{transport="telnet"} 1`, `{cause="link_lost"} 0`)

	contains(t, s.fetchMonitoring("/debug/pprof/goroutine?debug=1"), "goroutine profile")
	for _, path := range []string{"metrics", "debug/pprof/"} {
		if status, _, _ := s.fetch(path); status != http.StatusNotFound {
			t.Errorf("the public port answers /%s with status %d", path, status)
		}
	}
}

func TestHealthFailsWhileTheDiskIsFullOrStuck(t *testing.T) {
	t.Parallel()
	for name, breakDisk := range map[string]func(*testing.T, *server) (repair func()){
		"full": func(t *testing.T, s *server) func() {
			limit := func(bytes string) {
				run(t, externalCommand(t, "prlimit", fmt.Sprint("--pid=", s.cmd.Process.Pid), "--fsize="+bytes+":"), "").ok()
			}
			limit("0")
			return func() { limit("unlimited") }
		},
		"stuck": func(t *testing.T, s *server) func() {
			db := s.openDatabase()
			db.SetMaxOpenConns(1)
			_, err := db.Exec(`BEGIN IMMEDIATE`)
			check(t, err)
			return func() { check(t, db.Close()) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := startServer(t, append(slices.Clone(treasureFlags), withMetrics)...)
			answers := func(want int) func() bool {
				return func() bool {
					status, _, _ := s.fetch("healthz")
					return status == want
				}
			}
			ann := s.ssh("-i", newKey(t).private).login("Ann")
			repair := breakDisk(t, s)
			ann.send("east")
			eventually(t, "health fails", answers(http.StatusServiceUnavailable))
			contains(t, s.fetchMonitoring("/healthz"), "the database is failing")
			if s.metric("mud_healthy") != 0 || s.metric("mud_journal_lag_seconds") == 0 {
				t.Errorf("the metrics show no trouble:\n%s", tail(s.fetchMonitoring("/metrics")))
			}
			repair()
			eventually(t, "health returns", answers(http.StatusOK))
		})
	}
}

func TestTheLogHasEachLoginLogoutAndActAndNoSecret(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--log-format", "json")
	ann, bob := s.tcp().login("Ann").savePassword("secret-kept"), s.ssh().login("Bob")
	ann.send("tell Bob secret-told", "say secret-said", "password secret-misplaced", "secret-mistyped")
	ann.quit()
	ann = s.pageSocket("").answerName("Ann")
	ann.send("secret-wrong", "secret-kept")
	ann.expect("wrong password", "Welcome back")
	bob.send("ban secret-refused")
	bob.expect(notAdmin)
	_, fresh, _ := strings.Cut(s.admin("reset-password", "Ann").ok(), "New password: ")
	s.admin("kick", "Bob").ok()
	bob.expectClosed()
	s.signal(syscall.SIGTERM)

	lacks(t, s.log.String(), "secret-", strings.TrimSpace(fresh), "argon2")
	var got []string
	for line := range strings.Lines(s.log.String()) {
		var entry struct{ Msg, Hero, Transport, Address, Via, Command string }
		check(t, json.Unmarshal([]byte(line), &entry))
		if entry.Hero != "" || entry.Command != "" {
			fields := fmt.Sprintln(entry.Msg, entry.Hero, entry.Transport, entry.Address, entry.Via, entry.Command)
			got = append(got, strings.Join(strings.Fields(fields), " "))
		}
	}
	want := []string{
		"admin refused Bob 127.0.0.1 game", "admin socket kick Bob", "admin socket reset-password Ann",
		"login Ann telnet 127.0.0.1", "login Ann web 127.0.0.1", "login Bob ssh 127.0.0.1",
		"logout Ann telnet 127.0.0.1", "logout Ann web 127.0.0.1", "logout Bob ssh 127.0.0.1",
		"wrong password Ann web 127.0.0.1",
	}
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("want %q in the log, got %q", want, got)
	}
}
