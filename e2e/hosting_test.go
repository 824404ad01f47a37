package e2e

import (
	"crypto/tls"
	"encoding/csv"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/coder/websocket"
)

func TestAServerHasANameAndAMessage(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "motd.txt")
	run(t, mud(t, serveArgs(t.TempDir(), "--motd", file)...), "").fails("--motd", "motd.txt")
	check(t, os.WriteFile(file, []byte("\ufeffBe kind.\x1b[2J\r\nHomework first.\r\n"), 0o600))
	s := startServer(t, "--name", "Class <4B>", "--motd", file)
	ann := s.tcp()
	ann.send("Ann")
	lacks(t, ann.expect("This is Class <4B>.", "Be kind.", "Homework first."), "\x1b[2J", "\ufeff")
	_, _, page := s.fetch("")
	contains(t, page, "<title>Class &lt;4B&gt;</title>")
	crawler := s.tcp()
	crawler.write("\xff\xfd\x46")
	crawler.expect("NAME\x02Class <4B>")

	check(t, os.WriteFile(file, []byte("Edited."), 0o600))
	s.admin("reseed", "--after", "1h").ok()
	s.admin("shutdown", "--after", "2h").ok()
	contains(t, s.admin("status").ok(), "Pending: a reseed in 1h", "Pending: a shutdown in 2h")
	late := s.tcp()
	late.send("Bob")
	late.expect("Edited.", "The shared catacomb will shift in 1h", "The server will shut down in 2h")
	s.admin("reseed", "--cancel").ok()
	s.admin("reseed", "--cancel").fails("no reseed")
	late.expect("will stay as it is")
	s.restart()
	lacks(t, s.admin("status").ok(), "Pending")
}

func TestThePageIsServedOverHTTPS(t *testing.T) {
	t.Parallel()
	certFile, keyFile := filepath.Join(t.TempDir(), "cert"), filepath.Join(t.TempDir(), "key")
	trusted := writeCertificate(t, certFile, keyFile, 1)
	run(t, mud(t, serveArgs(t.TempDir(), "--https", loopback+":0")...), "").fails("--https needs --tls-cert")
	s := startServer(t, "--https", loopback+":0", "--tls-cert", certFile, "--tls-key", keyFile)
	browser := &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted, ServerName: loopback}}}
	address := regexp.MustCompile(`https://\S+`).FindString(s.welcome.String())
	options := &websocket.DialOptions{HTTPClient: browser}
	conn, _, err := websocket.Dial(t.Context(), address+"ws", options) //nolint:bodyclose // Dial owns the body.
	check(t, err)
	defer func() { _ = conn.CloseNow() }()
	check(t, conn.Write(t.Context(), websocket.MessageText, []byte(`{"line":"Ann"}`)))
	eventually(t, "Ann is online", func() bool { return len(s.who()) == 1 })
}

func TestAnEventSurvivesAKillAndIsExported(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ann := s.tcp().login("Ann")
	s.admin("schedule", "arena", "easy", "--at", "now", "--for", "1h", "--title", "<b>Cup</b>").ok()
	s.admin("schedule", "descent", "--at", "now", "--for", "1m").fails("another event")
	ann.expect("[Server] <b>Cup</b>, in the arena (easy survival), is open until")
	ann.send("play event", "next", "retire")
	ann.expect("Type event for its board.")
	s.signal(syscall.SIGKILL)
	s.start()

	ann = s.tcp()
	ann.send("Ann", "play event")
	ann.expect("is open until", "have had your one try")
	_, header, body := s.fetch("api/event.csv?id=1")
	rows, err := csv.NewReader(strings.NewReader(body)).ReadAll()
	check(t, err)
	contains(t, header.Get("Content-Type")+strings.Join(rows[1], " "), "text/csv", "1 Ann true 1")
	contains(t, s.admin("results").ok(), body)
	_, _, body = s.fetch("api/event")
	contains(t, body, `"state":"open"`, `"hero":"Ann"`)
	lacks(t, body, "seed")
	s.admin("unschedule", "1").ok()
	ann.expect("is called off")
}

func TestABanAsksBeforeItCatchesAnAdminAndSparesTheirKey(t *testing.T) {
	t.Parallel()
	s, k := startServer(t), newKey(t)
	ann, bob := s.ssh("-i", k.private).login("Ann"), s.tcp().login("Bob")
	s.admin("grant", "Ann").ok()
	bob.send("help", "report Cy is rude")
	lacks(t, bob.expect("kept for the admins"), "For admins")
	ann.expect("A report from Bob: Cy is rude")
	ann.send("help", "reports", `mute all --reason "test in progress"`, "say hello")
	ann.expect("For admins", "unrank", "Cy is rude", "Muted everyone", "muted you")
	s.tcp().login("Cy").send("say x")
	bob.expect("Reason: test in progress")
	ann.send("unmute all", "ban "+loopback, "ban "+loopback+" --yes --reason closed")
	ann.expect("would cover 1 admin: Ann", "Banned")
	contains(t, bob.expectClosed(), "banned", "Reason: closed")
	contains(t, s.sshWithKey(k, "Ann\nsay still here\n").ok(), "You say: still here")
	s.sshWithKey(k, "", "unban", loopback).ok()
}

func TestARudeNameCanBeRenamedErasedAndBlocked(t *testing.T) {
	t.Parallel()
	s, k := startServer(t), newKey(t)
	rude, bob := s.ssh("-i", k.private).login("Rudeword"), s.tcp().login("Bob")
	rude.send("chat hello")
	bob.expect("Rudeword chats")
	contains(t, s.admin("block", "RUDE").ok(), "Rudeword")
	s.admin("rename", "rudeword", "bob").fails("taken")
	s.admin("rename", "rudeword", "Robin", "--reason", "be kind").ok()
	contains(t, rude.expectClosed(), "renamed you Robin", "be kind")
	robin := s.ssh("-i", k.private).login("Robin")
	bob.expect("Robin is back")
	bob.send("tell robin hello", "chat")
	lacks(t, bob.expect("You tell Robin", "Robin: hello"), "Rudeword")

	again := s.tcp()
	again.send("xxRu_d3xx")
	again.expect("not allowed")
	s.admin("erase", "robin").fails("--yes")
	s.admin("erase", "robin", "--yes").ok()
	contains(t, robin.expectClosed(), "erased")
	bob.send("finger robin", "chat")
	bob.expect("no hero called robin", "Nothing has been said")
}

func TestCompanyAndEventsReachAcrossACluster(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.node("world")
	left, right := c.node("gateway"), c.node("gateway")
	left.awaitWorlds(1)
	right.awaitWorlds(1)
	ann, bob := left.ssh("-i", newKey(t).private).login("Ann"), right.tcp().login("Bob")
	bob.send("follow ann", "bow ann", "chat hello", "mail ann a letter")
	ann.expect("Bob bows to you", "Bob chats: hello", "a letter from Bob")
	ann.send("mail", "play private 5")
	ann.expect("new: a letter")
	bob.expect("You follow Ann to a private", "You now follow Ann")

	left.admin("reseed", "--after", "1h").ok()
	right.admin("reseed", "--cancel").ok()
	left.admin("shutdown", "--after", "1h").ok()
	right.admin("shutdown", "--cancel").fails("no shutdown")
	left.admin("schedule", "arena", "easy", "--at", "now", "--for", "1h").ok()
	bob.expect("is open until")
	bob.send("play event", "next", "retire", "event")
	bob.expect("Type event for its board", "Bob (guest)")
}
