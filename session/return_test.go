package session

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"catacomb/internal/client/display"
	"catacomb/internal/store"
	"catacomb/internal/store/storetest"
	"catacomb/internal/wire"
	"catacomb/session/internal/login"
)

func TestAGuestKeepsTheirSettingsOverAReloadButNotOverALogin(t *testing.T) {
	onServer(t, func(r *testServer) {
		tab, bob := new(page), r.keyed("Bob")
		r.keyed("Cy").keptWith("sesame42").quits()
		r.connect(tab.opens).types("Ann\nsettings reader on\nignore Bob").losesLink()
		ann := r.connect(tab.opens).waits(commitTime).reads(`"reader":true`, "Welcome back")
		bob.types("tell Ann psst")
		ann.misses("psst").types("login\nyes").reads(`"reader":true`, login.NameQuestion)
		ann.types("Cy\nsesame42").reads(`"reader":false`, "Welcome back, Cy")
		bob.types("tell Cy psst")
		ann.reads("psst")
	})
}

func TestAPagesGuestPlaysOnAfterACrash(t *testing.T) {
	for lines, sight := range map[string]string{toGold: "Ann at 2,3", "play descent warden\nlook": `"kind":"descent"`} {
		t.Run(sight, func(t *testing.T) {
			onServer(t, func(r *testServer) {
				tab := new(page)
				r.connect(tab.opens).types("Ann\n" + lines).waits(time.Second).reads(sight)
				r.connect().types("Bob").waits(time.Second)
				r.crash()
				r.start()
				r.connect().types("Bob").reads("Welcome, Bob")
				r.connect(tab.opens).waits(commitTime).misses("came to an end").reads("Welcome back", sight)
			})
		})
	}
}

func TestALastingHeroComesBackToTheCampForAWhile(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").escapes().losesLink()
		r.restart()
		r.keyed("Ann").misses("Ann at").reads("You rest at the camp").losesLink().waits(16 * time.Minute)
		r.keyed("Ann").reads("Ann at 0,0")
	})
}

func TestFriendsWhoBothTypeAgainShareTheNextGame(t *testing.T) {
	onStage(t, func(s *stage) {
		ann, bob := s.arrive("Ann"), s.arrive("Bob")
		ann.types("play arena easy\ninvite Bob")
		bob.types("join Ann")
		for range 2 {
			ann.types("retire").reads("You rest at the camp")
			bob.types("retire").reads("You rest at the camp").types("again").skips()
			ann.types("again").reads("Ready for round 1")
			bob.reads("Also here: Ann")
		}
		// Ann must not go back into the game that she has left.
		ann.types("again").skips().types("look").misses("Bob")
		bob.types("again").reads("Also here: Ann")
		ann.types("play arena easy").skips()
		bob.types("again").skips().types("look").misses("Ann has")
	})
}

func TestWatchingIsLabelledAndOutlastsAReload(t *testing.T) {
	onServer(t, func(r *testServer) {
		tab := new(page)
		ann := r.connect(tab.opens).types("Ann\nplay belfry").keptWith("sesame42")
		bob := r.connect(new(page).opens).types("Bob\nwatch Ann").reads(`"where":"Watching Ann"`, `{"label":"Stop","line":"stop"}`)
		ann.losesLink().waits(time.Second)
		ann = r.connect(tab.opens).waits(commitTime).types("west")
		bob.misses("no longer watching").reads("Ann | You are at")
		ann.losesLink()
		bob.types("stop").reads("no longer watching", `"where":"The camp"`)
		r.zonesInMemory(1)
	})
}

func TestThePageHasBankedGoldAtTheCampAndAReplayInTime(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.connect(new(page).opens).types("Ann").escapes().reads(`{"label":"Banked","value":"46"`)
		ann.types("replay 1").misses("replay is over").waits(time.Minute).reads("replay is over")
	})
}

func TestTheDailysCardCanBeSeenAgain(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.keyed("Ann").types("card").reads("You have no card")
		ann.playsDaily("Ann", rankedTry)
		ann.skips().types("card").reads("Catacomb daily 2000-01-01: ", " health, ")
	})
}

// The bubble's clock starts at midnight UTC on Saturday 1 January 2000.
func TestTheDayAndTheWeekTurnAtMidnightUTC(t *testing.T) {
	onServer(t, func(r *testServer) {
		until := func(day, hour, minute int) {
			r.passes(time.Until(time.Date(2000, time.January, day, hour, minute, 0, 0, time.UTC)))
		}
		until(2, 23, 50)
		ann, bob := r.keyed("Ann").escapes(), r.keyed("Bob")
		ann.playsDaily("Ann", rankedTry)
		bob.types("play daily").reads("daily for 2000-01-02")
		until(2, 23, 59)
		ann.types("top daily\ntop week\nplay daily").reads("Today's daily", "Ann", "this week", "Ann", practiceTry)
		until(3, 0, 0)
		ann.types("top daily\ntop week").reads("Nobody is on the board", "Nobody is on the board")
		// A daily keeps the date on which it began.
		bob.types(acrossDaily).waits(time.Minute).reads("Catacomb daily 2000-01-02")
		ann.types("top daily\nplay daily").reads("Nobody is on the board", "daily for 2000-01-03, and your one ranked try")
	})
}

func TestARunIsHeldForThirtyDaysAndNoLonger(t *testing.T) {
	onServer(t, func(r *testServer) {
		for _, name := range []string{"Ann", "Bob"} {
			r.keyed(name).types("play belfry\nwest").quits()
		}
		r.passes(30*oneDay - time.Minute)
		r.keyed("Ann").misses("Run over").reads("You are at Room")
		r.passes(2 * time.Minute)
		r.keyed("Bob").waits(time.Second).reads("Run over: left", "Bob at 0,0")
	})
}

// A heldDisplay keeps its session from running top until it is let go.
type heldDisplay struct {
	display.Plain
	letGo chan struct{}
}

func (d *heldDisplay) Accept(line string) {
	if line == "top" {
		<-d.letGo
	}
}

func TestATakeoverDuringAReadIsNoFailureOfTheDatabase(t *testing.T) {
	onServer(t, func(r *testServer) {
		held := &heldDisplay{letGo: make(chan struct{})}
		old := r.connect(withKey("Ann"), func(c *Conn) { c.Display = held }).types("Ann").types("top").skips()
		r.keyed("Ann").reads("Welcome back")
		close(held.letGo)
		old.waits(time.Second).misses("database").reads(string(wire.TakenOver)).isConnected(false)
	})
}

func TestAConnectionThatComesDuringARestartBeginsInTheNextServer(t *testing.T) {
	closed, err := store.Open(t.Context(), storetest.NewDir(t))
	if err != nil || closed.Close() != nil {
		t.Fatal("cannot make a closed store", err)
	}
	onStage(t, func(s *stage) {
		s.host.Suspend(func() {})
		s.host.Store = closed
		var out bytes.Buffer
		conn := &Conn{Abort: func() {}, Display: new(display.Plain), Key: "a key"}
		conn.Stream = struct {
			io.Reader
			io.Writer
		}{strings.NewReader(""), &out}
		suspended, isSuspended := errors.AsType[*Suspended](s.host.Serve(s.ctx, conn))
		if !isSuspended {
			t.Fatalf("the session was not suspended, and wrote %q", &out)
		}
		defer suspended.Input.Close()
		told := out.String() + string(suspended.Output)
		if strings.Contains(told, "database") || !bytes.Contains(suspended.State, []byte("is_new")) {
			t.Errorf("the session had begun: %q, %s", told, suspended.State)
		}
	})
}
