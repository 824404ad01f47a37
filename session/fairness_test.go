package session

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
)

func TestACatacombsGoldCountsOnceForAHero(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.arrive("Window")
		r.arrive("Ann").escapes().quits()
		ann := r.arrive("ANN").does(toGold+"\n"+goldToExit).waits(20*pace).reads("You bank", "the week's board counts 0 of it")
		if board := ann.skips().does("top week").unread(); strings.Count(board, " gold") != 1 || !strings.Contains(board, "46 gold") {
			r.Errorf("the board is:\n%s", board)
		}
	})
}

func TestAnAbandonedBonusRollCostsAQuarterOfTheNextScore(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.arrive("Ann").does("play arena bonus\nagain").reads("takes a quarter off").quits()
		ann := r.arrive("Ann").does("play arena bonus\nauto").waits(time.Hour)
		fought := regexp.MustCompile(`Run over: \w+ after (\d+) round`).FindStringSubmatch(ann.unread())
		if fought == nil {
			r.Fatalf("the run is not over:\n%s", ann.unread())
		}
		rounds, _ := strconv.Atoi(fought[1])
		if want := rounds * 3 / 4 * 3 / 4; want == 0 {
			ann.does("top bonus").reads("Nobody is on the board")
		} else {
			ann.does("top bonus").reads("1.", "Ann", fmt.Sprintf(" %d rounds", want))
		}
	})
}

func TestRemakingAHeroGivesNoSecondRankedDaily(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.arrive("Ann").keptWith("a long password").does("play daily\ndelete\nAnn").reads("your one ranked try", "has been deleted")
		r.arrive("ann").keptWith("a long password").does("play daily").reads("This is practice")
	})
}

func TestAVisitToARealmShowsNoDailyToOneWhoseTryIsHeld(t *testing.T) {
	inHollow(t, func(r *testServer) {
		r.keyed("Ann").does("play daily\n" + acrossDaily).waits(time.Hour).reads("Type replay 1")
		r.keyed("Bob").does("play daily").visits().does("replay 1").reads("stays hidden")
	})
}

func TestYesterdaysDailyCanBeRead(t *testing.T) {
	onServer(t, func(r *testServer) {
		day := store.Day(time.Now())
		ann := r.keyed("Ann").does("play daily\n" + acrossDaily).waits(oneDay).skips()
		ann.does("top daily\ntop daily yesterday\ntop daily "+day+"\ntop 7 yesterday\ntop daily 2").
			reads("Nobody is on", "The daily, "+day, "Ann", "The daily, "+day, "Ann", "for all time", "no page 2")
	})
}

func TestOnlyAHeroWithATryLeftIsInvitedToTheEvent(t *testing.T) {
	onServer(t, func(r *testServer) {
		spec, err := game.Kind("catacomb").Game().Contest.Spec("")
		r.must(err)
		now := time.Now()
		_, err = r.host.Store.Events().Add(r.ctx, store.Event{Title: "The Cup", Game: spec, Seed: 7, TimeZone: "UTC", Starts: now.UnixMilli(), Ends: now.Add(time.Hour).UnixMilli()})
		r.must(err)
		const invited, spent = "Type play event", "Your one try is spent"
		ann := r.arrive("Ann").does("event").reads(invited).does("play event\n" + acrossDaily).waits(2 * time.Minute).skips()
		for _, line := range []string{"event", "news", "play", "time"} {
			ann.does(line).misses(invited).reads(spent)
		}
		ann.quits()
		// This is another guest, who has the same name.
		r.connect().does("Ann").misses(invited).reads(spent)
		r.connect().does("Bob").reads(invited)
	})
}

func TestAnEventGivesEveryoneOneSeedAndOneTry(t *testing.T) {
	for name, play := range map[string]string{"catacomb": acrossDaily, "arena": "next\nnext\nretire", "descent": "e\ns\nplay catacomb\nyes"} {
		t.Run(name, func(t *testing.T) {
			onServer(t, func(r *testServer) {
				spec, err := game.Kind(name).Game().Contest.Spec("")
				r.must(err)
				opens := time.Now().Add(time.Minute)
				_, err = r.host.Store.Events().Add(r.ctx, store.Event{
					Title: "The Cup", Game: spec, Seed: 7, TimeZone: "Asia/Tokyo", Starts: opens.UnixMilli(), Ends: opens.Add(time.Hour).UnixMilli(),
				})
				r.must(err)
				r.connect().does("Early\nplay event").reads("The Cup", "JST (in 1m) for 1h", "The Cup", "opens").misses("your one try at")
				r.crash()
				r.start()
				r.passes(time.Minute)

				seen := make(map[string]bool)
				for _, hero := range []string{"Ann", "Bob"} {
					p := r.arrive(hero).does("play event").reads("This is your one try at The Cup")
					r.arrive("Spy"+hero).does("join "+hero+"\nwatch "+hero).reads("played alone", "stays hidden")
					p.does(play).waits(2 * time.Minute)
					seen[regexp.MustCompile(hero+`|replay \d+`).ReplaceAllString(strings.Split(p.unread(), "Run over")[0], "")] = true
					p.does("play event").reads("have had your one try").does("event").reads("is open until", "1.", "Ann (guest)").quits()
					r.arrive(hero).does("play event").reads("have had your one try").quits()
				}
				if len(seen) != 1 {
					r.Errorf("the same moves played differently: %v", seen)
				}
				late := r.arrive("Late").does("play event").waits(time.Hour).does(play).waits(2 * time.Minute)
				late.reads("The event had closed").does("top event").misses("Late (guest)").reads("closed", "2.", "Bob")
			})
		})
	}
}
