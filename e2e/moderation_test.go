//go:build unix

package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// forEachAdminRoute runs a test for each way in which an admin can give a command. The test's order function gives one
// command, and requires its answer to contain the wanted text.
func forEachAdminRoute(t *testing.T, test func(t *testing.T, s *server, via string, order func(line, want string))) {
	for _, via := range []string{"socket", "ssh", "game"} {
		t.Run(via, func(t *testing.T) {
			t.Parallel()
			k := newKey(t)
			s := startServer(t, "--admin-keys", k.public)
			var root *client
			if via == "game" {
				root = s.ssh("-i", k.private).login("Root")
			}
			test(t, s, via, func(line, want string) {
				t.Helper()
				switch via {
				case "socket":
					contains(t, s.admin(strings.Fields(line)...).ok(), want)
				case "ssh":
					contains(t, run(t, s.sshCommand("-i", k.private, line), "").ok(), want)
				default:
					root.send(line)
					root.expect(want)
				}
			})
		})
	}
}

type auditEntry struct{ Caller, Command string }

// requireAuditLog requires that the audit log has exactly these commands, and that they all came by the given route.
func (s *server) requireAuditLog(via string, commands ...string) {
	s.t.Helper()
	var acts []auditEntry
	s.admin("audit", "--json").decode(&acts)
	if !slices.EqualFunc(acts, commands, func(a auditEntry, command string) bool {
		return a.Command == command && strings.HasPrefix(a.Caller, via)
	}) {
		s.t.Errorf("want %q by %s in the audit log, got %q", commands, via, acts)
	}
}

func (c *client) answerName(name string) *client {
	c.t.Helper()
	c.expect(nameQuestion)
	c.send(name)
	return c
}

const (
	banned = "You are banned from this server"
	muted  = "An admin has muted you"
)

func TestModerationWorksAlikeFromAnywhereAndOutlivesACrash(t *testing.T) {
	t.Parallel()
	forEachAdminRoute(t, func(t *testing.T, s *server, via string, order func(line, want string)) {
		var given []string
		act := func(line, want string) {
			t.Helper()
			order(line, want)
			given = append(given, line)
		}
		ann, bob := s.tcp().login("Ann"), s.pageSocket("").login("Bob")
		act("announce Back in five", "Announced.")
		ann.expect("[Server] Back in five")

		act("mute bob", "until further notice")
		bob.send("say psst", "emote psst", "shout psst", "tell Ann psst")
		bob.expect(slices.Repeat([]string{muted}, 5)...)
		act("unmute Bob", "no longer muted")
		bob.expect("You are no longer muted.")
		bob.send("say sorry")
		ann.expectWithout("Bob says: sorry", "psst")

		act("kick Bob", "Kicked Bob.")
		contains(t, bob.expectClosed(), "kicked by an admin", "[goodbye]")
		bob = s.tcp().login("Bob")
		act("ban Bob", "Banned Bob")
		contains(t, bob.expectClosed(), banned)
		act("unban Bob", "no longer banned")
		s.tcp().login("Bob")

		act("ban Eve --for 7d", "Banned Eve until 2")
		act("mute Ann --for 1h", "Muted Ann until 2")
		order("bans --json", `{"kind":"ban","subject":"Eve","until_ms":`)

		s.signal(os.Kill)
		s.start()
		contains(t, s.tcp().answerName("\u0415VE").expectClosed(), banned+" until 2")
		ann = s.tcp().login("Ann")
		ann.send("say psst")
		ann.expect(muted)
		s.requireAuditLog(via, given...)
	})
}

func TestShutdownCountsDownAndCanBeCalledOff(t *testing.T) {
	t.Parallel()
	forEachAdminRoute(t, func(t *testing.T, s *server, via string, order func(line, want string)) {
		ann := s.tcp().login("Ann")
		s.admin("shutdown", "--cancel").fails("no shutdown")
		order("shutdown --after 1h", "due in 1h")
		order("shutdown --cancel", "called off")
		order("shutdown --after 300ms", "due in 300ms")
		ann.expect("will shut down in 1h", "will stay up", "will shut down in 300ms", "is shutting down")
		if status := s.wait(); status != 0 {
			t.Errorf("the server exited with status %d", status)
		}
		s.start()
		s.requireAuditLog(via, "shutdown --after 1h", "shutdown --cancel", "shutdown --after 300ms")
	})
}

func TestAnAdminWhoStopsTheServerGetsAnAnswer(t *testing.T) {
	t.Parallel()
	forEachAdminRoute(t, func(t *testing.T, s *server, via string, order func(line, want string)) {
		order("shutdown", "Shutting down.")
		s.wait()
		s.start()
		s.requireAuditLog(via, "shutdown")
	})
}

func TestAPlayerCannotModerate(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	ann, eve := s.tcp().login("Ann"), s.tcp().login("Eve")
	for _, line := range []string{"announce hi", "kick Ann", "mute Ann", "ban Ann", "bans", "allow Eve", "audit", "grant Eve", "shutdown"} {
		eve.send(line)
		eve.expect(notAdmin)
	}
	run(t, s.sshCommand("ban Ann"), "").fails(notAdmin)
	lacks(t, ann.sync(), "[Server]", muted)
	s.requireAuditLog("")
}

func TestAnActThatCutsOffItsAdminOrHalfFailsIsAudited(t *testing.T) {
	t.Parallel()
	k := newKey(t)
	s := startServer(t, "--admin-keys", k.public)
	root := s.ssh("-i", k.private).login("Root")
	root.send("announce -5 degrees, --for now")
	root.expect("[Server] -5 degrees, --for now")
	check(t, os.WriteFile(k.public, []byte("rubbish"), 0o600))
	root.send("reload", "kick Root")
	contains(t, root.expectClosed(), "not an SSH public key", "kicked")
	s.requireAuditLog("game Root", "announce -5 degrees, --for now", "reload", "kick Root")
}

func TestAnAdminKeyIsNotTrustedBeyondItsOptions(t *testing.T) {
	t.Parallel()
	k := newKey(t)
	line, err := os.ReadFile(k.public)
	check(t, err)
	check(t, os.WriteFile(k.public, fmt.Appendf(nil, "no-pty %sfrom=\"192.0.2.1\" %s", line, line), 0o600))
	run(t, mud(t, serveArgs(t.TempDir(), "--admin-keys", k.public)...), "").fails(k.public+":2:", "from")
}

func TestABanCoversAKeyOrARangeUntilItEnds(t *testing.T) {
	t.Parallel()
	s, k := startServer(t), newKey(t)
	ann, bob := s.ssh("-i", k.private).login("Ann"), s.tcp().login("Bob")
	s.admin("ban", k.fingerprint).ok()
	contains(t, ann.expectClosed(), banned)
	contains(t, s.ssh("-i", k.private).expectClosed(), banned)
	run(t, s.sshCommand("-i", k.private, "top"), "").fails(banned)
	bob.sync()

	loggingIn := s.tcp()
	loggingIn.expect(nameQuestion)
	contains(t, s.admin("ban", "::ffff:127.0.0.9/104").ok(), "Banned 127.0.0.0/8")
	loggingIn.send("Cy")
	for _, c := range []*client{bob, loggingIn, s.tcp(), s.ssh(), s.pageSocket("").client} {
		contains(t, c.expectClosed(), banned)
	}
	s.admin("ban", "127.0.0.0/8", "--for", "200ms").ok()
	eventually(t, "the ban ends", s.hasFreeSlot)
	lacks(t, s.admin("bans").ok(), "127.0.0.0")
	s.admin("ban", "300.1.1.1").fails("is not a name")
}

func TestLiftingOneMuteLeavesAnother(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	bob := s.tcp().login("Bob")
	s.admin("mute", loopback).ok()
	s.admin("mute", "Bob", "--for", "1h").ok()
	s.admin("unmute", "Bob").ok()
	bob.send("say psst", "who")
	bob.expectWithout("online", "psst", "no longer", "until 2")
}

func TestInviteOnlyAdmitsTheKnownAndTheAllowed(t *testing.T) {
	t.Parallel()
	const closed = "by invitation only"
	root, ann, cy := newKey(t), newKey(t), newKey(t)
	s := startServer(t, "--admin-keys", root.public)
	s.ssh("-i", ann.private).login("Ann").quit()
	s.flags = append(s.flags, "--invite-only")
	s.restart()

	for _, stranger := range []*client{s.tcp(), s.ssh("-i", cy.private), s.pageSocket("").client} {
		stranger.answerName("Bob").expect(closed)
	}
	s.ssh("-i", ann.private).answerName("Ann").expect("Welcome back, Ann.")
	s.ssh("-i", root.private).login("Root")
	s.admin("allow", "Bob").ok()
	s.admin("allow", cy.fingerprint).ok()
	s.tcp().login("Bob").quit()
	s.ssh("-i", cy.private).login("Cy")
	s.admin("disallow", "Bob").ok()
	s.tcp().answerName("Bob").expect(closed)
}

func TestAPlayerCanDeleteTheirHero(t *testing.T) {
	t.Parallel()
	s, k := startServer(t, treasureFlags...), newKey(t)
	ann := s.ssh("-i", k.private).login("Ann").bank46Gold()
	s.admin("grant", "Ann").ok()
	ann.send("delete", "yes", "delete", "ann")
	contains(t, ann.expectClosed(), "nothing is erased", "Ann has been deleted.")

	s.restart()
	lacks(t, run(t, s.sshCommand("top"), "").ok(), "Ann")
	run(t, s.sshCommand("-i", k.private, "status"), "").fails(notAdmin)
	newAnn := s.tcp().login("Ann")
	newAnn.send("score", "bans")
	newAnn.expect("Banked gold: 0", notAdmin)
}

func TestANameThatLooksLikeALastingHerosIsRefused(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	s.ssh("-i", newKey(t).private).login("Coco").quit()
	s.restart()
	eve := s.tcp()
	for _, name := range []string{"C\u03bfco", "\u0421\u043e\u0441\u043e", "\uff23oco", "Co\u200bco", "Coco\u3164", "Coco\ufe0f", "COCO"} {
		eve.answerName(name)
	}
	eve.login("Cocoa")
	occurs(t, eve.out.String(), "looks too much like Coco", 3)
	occurs(t, eve.out.String(), "Welcome", 1)
}
