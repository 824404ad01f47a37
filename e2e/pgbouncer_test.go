//go:build unix

package e2e

import (
	"errors"
	"fmt"
	"os"
	"testing"

	"catacomb/internal/store/pgtest"
)

func TestAClusterWorksThroughPgBouncerOrIsRefused(t *testing.T) {
	t.Parallel()
	c := newCluster(t)
	through := func(mode string) []string {
		url, stop, err := c.postgres.StartBouncer(c.database, mode)
		if errors.Is(err, pgtest.ErrNoBouncer) && os.Getenv("CI") == "" {
			t.Skip(err)
		}
		check(t, err)
		t.Cleanup(stop)
		return []string{"--database", url}
	}
	c.runRefusedNode(through("statement")...).fails("statement pooling mode")

	for _, mode := range []string{"transaction", "session"} {
		var err error
		// Each mode gets a new database, so the tables are also created through PgBouncer.
		c.database, err = c.postgres.NewDatabase()
		check(t, err)
		s := c.node("all", append(through(mode), treasureFlags...)...)
		s.awaitWorlds(1)
		s.tcp().login(mode).savePassword("hunter22").bank46Gold().quit()
		var crowd []*client
		for i := range 12 {
			crowd = append(crowd, s.tcp())
			crowd[i].send(fmt.Sprint(mode, i), "top", "say done")
		}
		for _, hero := range crowd {
			contains(t, hero.expect("You say: done"), "Gold banked this week")
		}
		ann := s.tcp().loginWithPassword(mode, "hunter22")
		ann.send("score")
		ann.expect("Banked gold: 46")
		lacks(t, s.log.String(), "ERROR")
		s.admin("shutdown").ok()
		s.wait()
	}
}
