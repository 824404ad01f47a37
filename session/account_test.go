package session

import (
	"testing"
	"time"

	"catacomb/internal/client/display"
	"catacomb/internal/ops/quota"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/login"
)

func onXterm(c *Conn) {
	c.Display = display.NewTerminal(display.Size{Cols: 120, Rows: 24}, func(name string) string { return map[string]string{"TERM": "xterm"}[name] })
}

func TestAGuestWhoTypesPasswordKeepsAllTheyHave(t *testing.T) {
	onServer(t, func(r *testServer) {
		// Bob keeps the catacomb from being replaced.
		r.arrive("Bob")
		ann := r.arrive("Ann").escapes().types("again\neast")
		ann.types("password\nsecret1\nsecret2").reads("Those differ")
		ann.types("password\nabc\nabc").reads("at least 6 characters")
		ann.keptWith("secret1").quits()
		r.connect().types("ann\nsecret1\nscore").reads("Password for Ann:", "Welcome back, Ann", "Ann at 0,1", "Banked gold: 46\n")
	})
}

func TestAGuestWhoLeavesIsGone(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.arrive("Ann").escapes().quits()
		r.arrive("Ann").types("score").reads("Banked gold: 0\n")
	})
}

func TestAKeyOwnsItsHeroesAndNoOthers(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").types("east\nlogin\nBob").reads("Welcome, Bob").quits()
		r.connect(withKey("Ann")).reads("Press Enter to play as Bob").types("Ann").reads("Ann at 0,1").quits()
		r.connect(withKey("Ann")).types("").reads("Welcome back, Ann").quits()
		r.connect(withKey("Eve")).types("Ann").reads("That name is taken.", login.NameQuestion).misses("Ann at")
		r.connect().types("\u0410nn").reads("looks too much like Ann")
	})
}

func TestALinkedKeyNeedsNoPasswordUntilItIsRemoved(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.arrive("Ann").keptWith("secret1").quits()
		r.keyed("Ann").types("secret1").reads("Link this SSH key").types("yes").reads("now linked").quits()
		ann := r.keyed("Ann").misses("Password").types("keys").reads("1. SHA256:Ann (this one)")
		ann.types("keys remove 2").reads("no such key").types("keys remove 1").reads("Removed SHA256:Ann").quits()
		r.keyed("Ann").reads("Password for Ann")
	})
}

func TestTheOnlyWayInCannotBeRemoved(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").types("keys remove 1").reads("your only way in").quits()
		r.keyed("Ann").reads("Welcome back")
	})
}

func TestAMoveTypedAheadIsNoAnswerToTheOfferOfAKey(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.arrive("Ann").keptWith("secret1").types("south").quits()
		r.connect(withKey("Ann"), onXterm).types("Ann\nsecret1\nn").reads("The key is not linked", "98 health", "96 health")
	})
}

func TestASecondLoginTakesTheHeroOverInMidFight(t *testing.T) {
	onServer(t, func(r *testServer) {
		first := r.keyed("Ann").types(toFight).reads("versus")
		second := r.keyed("Ann").reads(wire.TookOver)
		first.reads(string(wire.TakenOver)).isConnected(false)
		second.waits(time.Hour).reads("defeated!", "Ann at 2,1").types("north").reads("Ann at 1,1")
		if online := r.ask(wire.Query{Op: wire.GetHealth}).Count; online != 1 {
			r.Errorf("%d heroes are online, want 1", online)
		}
	})
}

func TestWrongPasswordsAreSlowedAndLockNobodyOut(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.arrive("Ann").keptWith("secret1").quits()
		eve := r.connect(func(c *Conn) { c.Household = "198.51.100.7" })
		eve.types("Ann\na\nb\nc").reads("wrong password", "wrong password", "wrong password", login.NameQuestion).types("Ann")
		for _, delay := range []time.Duration{500 * time.Millisecond, time.Second, 2 * time.Second} {
			eve.types("guess").waits(delay - 2*commitTime).misses("wrong password").waits(commitTime + conversation.BurstGap).reads("wrong password")
		}
		r.connect().types("Ann\nsecret1").waits(2 * time.Second).reads("Welcome back, Ann")
	})
}

func TestAnOpenPasswordQuestionDoesNotOutliveThePassword(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.arrive("Ann").keptWith("secret1")
		eve := r.connect().types("Ann").reads("Password for Ann")
		ann.keptWith("secret2")
		eve.types("secret1").reads("wrong password")
		ann.types("delete\nAnn").reads("Ann has been deleted")
		eve.types("secret2").reads("deleted", login.NameQuestion).misses("Ann at")
	})
}

func TestDeletingAHeroFreesTheNameAndClearsTheBoards(t *testing.T) {
	onServer(t, func(r *testServer) {
		// Bob keeps the catacomb from being replaced.
		r.arrive("Bob")
		r.keyed("Ann").escapes().types("again\neast\ndelete\nBob").reads("nothing is erased").types("delete\nann").reads("Ann has been deleted")
		r.arrive("Ann").types("score\ntop\nreplay 1").reads("Banked gold: 0\n", "Nobody is on the board", "There is no run 1")
	})
}

func TestOneAddressCanKeepOnlySoManyHeroesAnHour(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.host.NewAccounts = quota.NewHourly(1)
		r.keyed("Ann").misses("guest")
		r.keyed("Bob").reads("Bob is a guest for now", "Bob at 0,0").waits(time.Hour).keptWith("secret1")
	})
}
