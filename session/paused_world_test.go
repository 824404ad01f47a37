package session

import (
	"strings"
	"testing"
	"time"

	"catacomb/internal/wire"
)

// pauseWorld plays more steps than a failing disk allows.
func (p *client) pauseWorld() *client {
	p.Helper()
	p.types("east").waits(time.Second).reads("nothing is being saved")
	return p.types(strings.Repeat("west\neast\n", mostUnsaved/2) + "west\nsay done").reads("The world is paused")
}

func TestAFailingDiskIsNeverReportedAsASave(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann, bob := r.keyed("Ann"), r.arrive("Bob")
		r.keyed("Cy").types("play private 5").quits()
		mend := r.breakDisk()

		ann.escapes().reads("This run is not saved yet").misses("You bank")
		ann.types("score\nplay daily").reads("Banked gold: 0\n", "The daily cannot start")
		for _, p := range []*client{ann, bob} {
			p.types("password\nsecret1\nsecret1").misses("Password saved").reads("database has failed")
		}
		cy := r.keyed("Cy").reads("cannot come in just now")
		if trouble := r.ask(wire.Query{Op: wire.GetHealth}).SaveError; !strings.Contains(trouble, "the disk is full") {
			r.Errorf("the trouble is %q", trouble)
		}

		mend()
		ann.reads("The database is back", "You bank 46 gold").misses("You bank")
		ann.types("score\nplay daily").reads("Banked gold: 46\nRuns: 1,", "your one ranked try")
		cy.types("Cy\nscore").reads("in a private 5x5 catacomb")
	})
}

func TestTheWorldPausesAtTheCapAndLosesNoCommand(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann, bob := r.keyed("Ann"), r.arrive("Bob")
		mend := r.breakDisk()
		ann.pauseWorld().waits(time.Minute).misses("You say: done")
		bob.types("look\nsay hello").reads("The world is paused", "Bob at 0,0", "You say: hello")

		mend()
		ann.reads("The database is back", "Ann at 0,0 with 56 health", "You say: done").waits(time.Second)
		r.crash()
		r.start()
		r.keyed("Ann").reads("Ann at 0,0 with 56 health")
	})
}

func TestAHeroCanQuitAndReturnWhileTheWorldIsPaused(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann, bob := r.keyed("Ann"), r.keyed("Bob").types(toGold).waits(time.Second)
		mend := r.breakDisk()
		ann.pauseWorld()
		bob.quits()
		bob = r.keyed("Bob").types("stop").reads("Bob at 2,3")
		mend()
		bob.waits(time.Hour).types("score").reads("Carried gold: 16")
	})
}
