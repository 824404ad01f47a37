//go:build unix

package e2e

import (
	"strings"
	"testing"
)

func TestAnOwnerWorksAsStaffInACluster(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	c.flags = []string{"--worlds", hollowWorlds(t)}
	first := c.node("all")
	second := c.node("all")
	first.awaitWorlds(2)
	second.awaitWorlds(2)
	ann := first.tcp().login("Ann").savePassword("secret word")
	bob := second.tcp().login("Bob")
	bob.send("play hollow")
	bob.expect("The green")
	ann.send("play hollow", "load pie to Bob")
	ann.expect("except to the staff")

	first.admin("adopt", "hollow", "--owner", "Ann")
	ann.send("load pie to Bob", "unseen")
	bob.expect("Ann changes your character: given a pie", "Ann leaves")
	bob.send("who")
	bob.expect("1 hero is online")
	if log := second.admin("audit").stdout; !strings.Contains(log, "in hollow: load pie to Bob") {
		t.Errorf("the audit log is:\n%s", log)
	}
}
