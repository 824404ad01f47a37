package session

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// privateGames each leave a hero some way into a run that is held for 30 days.
var privateGames = map[string]string{
	"private":   "play private 10\neast",
	"daily":     "play daily\neast",
	"arena":     "play arena survival easy\nnext",
	"adventure": "play belfry\nwest\ntake lantern",
}

func TestAPlaceInTheSharedCatacombIsHeldFor15Minutes(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").types(toGold).losesLink().waits(15*time.Minute - time.Second)
		ann := r.keyed("Ann").reads("Ann at 2,3 with 90 health")
		ann.waits(time.Hour).types("score").reads("Carried gold: 16").quits()

		r.passes(15*time.Minute + time.Second)
		r.zonesInMemory(0)
		r.keyed("Ann").reads("While you were away", "You lose the 16 gold", "Ann at 0,0 with 100 health").quits()
		r.keyed("Ann").misses("While you were away")
	})
}

func TestAParkedRunLeavesMemoryAndIsHeldFor30Days(t *testing.T) {
	for name, moves := range privateGames {
		t.Run(name, func(t *testing.T) {
			onServer(t, func(r *testServer) {
				ann := r.keyed("Ann").types(moves).waits(time.Minute)
				before := ann.sight()
				ann.losesLink()
				r.zonesInMemory(0)

				r.stop()
				r.passes(30*oneDay - time.Hour)
				r.start()
				r.zonesInMemory(0)
				r.keyed("Ann").reads("Welcome back", before).quits()

				r.stop()
				r.passes(30*oneDay - time.Hour)
				r.start()
				r.passes(3 * time.Hour)
				r.keyed("Ann").reads("While you were away, your run", "Run over: left", "Ann at 0,0")
			})
		})
	}
}

func TestACrashKeepsEveryKindOfRunUpToASecondAgo(t *testing.T) {
	for name, moves := range privateGames {
		t.Run(name, func(t *testing.T) {
			onServer(t, func(r *testServer) {
				bob := r.keyed("Bob")
				before := r.keyed("Ann").types(moves).waits(time.Minute).sight()
				bob.types(toGold).waits(time.Second - commitTime)
				r.crash()
				r.start()
				r.zonesInMemory(1)
				r.keyed("Ann").reads(before)
				r.keyed("Bob").reads("Bob at 2,3 with 90 health").types(goldToExit).waits(10 * pace).reads("You bank 46 gold")
			})
		})
	}
}

func TestAFightGoesOnAfterACrashAndIsBankedOnce(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").types(toGold + "\n" + goldToExit).waits(2 * pace).reads("versus")
		for range 2 {
			r.crash()
			r.start()
			r.passes(10 * pace)
		}
		ann := r.keyed("Ann").reads("You bank 46 gold").types("score").reads("Banked gold: 46\nRuns: 1,")
		ann.types("replay 1").reads("Ann at 0,0", "You find 16 gold", "versus", "defeated!").misses("defeated!").reads("You have escaped")
	})
}

func TestALongRunIsReplayedWholeAcrossSnapshotsAndACrash(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.keyed("Ann").types("play belfry")
		for range 600 {
			ann.types("west\neast")
		}
		ann.waits(time.Second)
		r.crash()
		r.start()
		ann = r.keyed("Ann").types("play catacomb").reads("left after 1200 moves").types("replay 1")
		for range 600 {
			ann.reads("> west", "> east")
		}
		ann.misses("> west")
	})
}

func TestAReturningHeroGetsARecapOnce(t *testing.T) {
	onServer(t, func(r *testServer) {
		bob := r.arrive("Bob")
		r.keyed("Ann").types(toFight).losesLink().waits(10 * pace)
		bob.types("say not for the record").escapes()
		ann := r.keyed("Ann").misses("for the record")
		ann.reads("While you were away:", "| Monster 3 has been defeated!", "| Bob has escaped the catacomb", "\nAnn at 2,1").quits()
		r.keyed("Ann").misses("While you were away")
	})
}

func TestARunThatEndsAsItsHeroReturnsIsSummedUpOnce(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.keyed("Ann").types(toGold)
		r.keyed("Bob").types("play private 5").quits()
		ann.losesLink().waits(15*time.Minute - 10*time.Millisecond)
		// Bob's login makes a commit, so the next, which ends Ann's run, is still to go when she logs in.
		_, _ = io.WriteString(r.connect(withKey("Bob")).keys, "Bob\n")
		r.passes(15 * time.Millisecond)
		r.keyed("Ann").reads("You lose the 16 gold").misses("You lose")
	})
}

func TestAnAdventurerIsParkedWhileAFriendPlaysOn(t *testing.T) {
	onServer(t, func(r *testServer) {
		bob := r.keyed("Bob").types("play belfry")
		r.keyed("Ann").types(privateGames["adventure"] + "\neast").quits()
		r.zonesInMemory(1)
		bob.skips().types("look").misses("Ann").waits(oneDay)

		ann := r.keyed("Ann").reads("Also here: Bob").types("inventory").reads("lantern").types("say back")
		bob.reads("Ann says: back")
		r.zonesInMemory(1)

		ann.waits(time.Second)
		r.crash()
		r.start()
		r.zonesInMemory(0)
		r.keyed("Ann").types("inventory").reads("lantern").types("play catacomb\nyes\nreplay 1").reads("> take lantern", "> east")
	})
}

func TestAPartyIsParkedTogetherAndReturnsOneByOne(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann, bob := r.keyed("Ann").types("play private 10"), r.keyed("Bob")
		ann.types("invite Bob")
		bob.types("join Ann").quits()
		ann.quits()
		r.zonesInMemory(0)
		bob = r.keyed("Bob").reads("Also here: Ann (away)")
		r.keyed("Ann").types("say hello")
		bob.reads("Ann says: hello")
	})
}

func TestAReseedAndTheEndOfAHoldLeaveNothingOfAnAbandonedFight(t *testing.T) {
	onServer(t, func(r *testServer) {
		bob := r.arrive("Bob")
		r.keyed("Ann").types(toGold + "\n" + goldToExit).reads("versus").losesLink()
		r.ask(wire.Query{Op: wire.Reseed, Seed: new(int64(1))})
		bob.reads("The catacomb shifts", "Ann (away)").waits(16 * time.Minute).misses("Monster").reads("Ann leaves")
		bob.types("east").reads("Bob at 0,1")
		r.keyed("Ann").reads("You bank 16 gold", "Ann at 0,0 with 100 health").types("score").reads("Banked gold: 16\nRuns: 1,")
	})
}

func TestUnderOtherRulesARunResumesFromItsSnapshot(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").types(toGold)
		r.stop()
		r.tamper(`UPDATE zones SET rules = rules - 1`)
		r.start()
		r.keyed("Ann").reads("Ann at 2,3 with 90 health")
	})
}

func TestStepsUnderOtherRulesAreDroppedAndNothingIsBankedTwice(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann, bob := r.keyed("Ann"), r.keyed("Bob")
		// A reseed takes a snapshot.
		r.ask(wire.Query{Op: wire.Reseed, Seed: new(int64(1))})
		ann.waits(time.Second).escapes()
		r.keyed("Cy")
		bob.types("east").waits(time.Second)
		r.crash()
		r.tamper(`UPDATE zones SET rules = rules - 1`)
		r.start()

		r.keyed("Bob").misses("Ann (away)").reads("Bob at 0,0 with 100 health")
		r.keyed("Cy").reads("Your saved run cannot be resumed", "Cy at 0,0")
		r.keyed("Ann").types("score").reads("Banked gold: 46\nRuns: 1,")
	})
}

// startsFrom restarts the server on a stored database, a minute after that was written.
func (r *testServer) startsFrom(fixture string) {
	r.stop()
	r.dir = r.TempDir()
	r.must(os.CopyFS(r.dir, os.DirFS("../internal/store/testdata")))
	r.must(os.Rename(filepath.Join(r.dir, fixture), filepath.Join(r.dir, store.File)))
	db, err := store.OpenReadOnly(r.Context(), r.dir)
	r.must(err)
	run, err := db.Run(r.Context(), 1)
	r.must(errors.Join(err, db.Close()))
	r.passes(time.Until(time.UnixMilli(int64(run.Ended)).Add(time.Minute)))
	r.start()
}

func TestWhatEachFormatSavedIsResumed(t *testing.T) {
	for _, fixture := range []string{"format1.db", "format2.db", "format3.db", "format4.db", "format5.db"} {
		t.Run(fixture, func(t *testing.T) {
			onServer(t, func(r *testServer) {
				r.writeHollow()
				r.startsFrom(fixture)
				logIn := func(name string) *client { return r.connect().types(name + "\nfixture").reads("Welcome back") }
				logIn("Ann").reads("Ann at 0,1").types("score\nreplay 1").reads("Banked gold: 46\n", "private 10x10", "| You have escaped")
				logIn("Bob").types("retire").reads("Rounds survived: 1", "You bank 1 gold")
				cy := logIn("Cy").types("inventory").reads("lantern")
				logIn("Di").reads("Di at 2,3 with 90 health").types(goldToExit).waits(10 * pace).reads("You bank 46 gold")
				r.connect().types("Eve").reads("You are banned")
				if fixture == "format1.db" {
					cy.visits().killsRat()
					return
				}
				logIn("Gus").reads("Gus at 0,1")
				logIn("Flo").waits(commitTime).reads("The forge").types("inventory\nlook in sack\nquests\nwalk green").
					reads("9 coins", "Iron key", "rat tail", "Vermin", "1 of 2", "The green", "funeral bread", "southeast, down\n")
				if fixture >= "format3.db" {
					cy.does("play mill\nnorth").reads("The Loft\n  There is a rope")
					logIn("Hal").waits(commitTime).reads("Not yet published.").does("builders\nundo").reads("Flo", "Undid revision 5")
				}
				if fixture >= "format4.db" {
					logIn("Flo").does("mail\nchat\nevent").reads("From Hal", "A letter.", "Hal: Kept.", "The Cup")
					logIn("Hal").does("hi").reads("You say: Hello.")
				}
			})
		})
	}
}

func TestADamagedRunIsReportedAndCostsNothingElse(t *testing.T) {
	for name, moves := range map[string]string{"parked": "play private 5", "running": "again"} {
		t.Run(name, func(t *testing.T) {
			onServer(t, func(r *testServer) {
				r.keyed("Ann").escapes().types(moves)
				r.stop()
				r.tamper(`UPDATE zones SET snapshot = 'rubbish'`)
				r.start()
				r.keyed("Ann").reads("Your saved run cannot be resumed", "Ann at 0,0").types("score").reads("Banked gold: 46\n")
			})
		})
	}
}
