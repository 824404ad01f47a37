package e2e

import (
	"strings"
	"testing"
)

func TestABanOfAnyKindStopsPushAndPull(t *testing.T) {
	t.Parallel()
	s, k := startServer(t), newKey(t)
	ann := s.builder("Ann", k)
	ann.send("build new mill")
	ann.expect("Made the realm")
	file := s.sshWithKey(k, "", "pull", "mill/mill").ok()
	changed := strings.Replace(file, "The first room", "Vandalised", 1)
	for _, subject := range []string{"ann", k.fingerprint, loopback, "all"} {
		s.admin("ban", subject).ok()
		s.sshWithKey(k, changed, "push", "mill/mill").fails("banned")
		s.sshWithKey(k, "", "pull", "mill/mill").fails("banned")
		s.admin("unban", subject).ok()
	}
	if now := s.sshWithKey(k, "", "pull", "mill/mill").ok(); now != file {
		t.Errorf("the area has become:\n%s", now)
	}
	contains(t, s.sshWithKey(k, changed, "push", "mill/mill").ok(), "Pushed")
}
