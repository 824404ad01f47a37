package session

import (
	"strings"
	"testing"
	"time"
)

const (
	rankedTry   = "your one ranked try"
	practiceTry = "This is practice"
	dailyHidden = "That daily stays hidden"
)

// playsDaily returns the game, from its first turn to its last, without the hero's name.
func (p *client) playsDaily(name, try string) string {
	p.Helper()
	p.types("play daily").reads(try, "\n").types(acrossDaily).waits(5 * time.Minute)
	game, _, over := strings.Cut(p.unread(), "Run over")
	if !over {
		p.Fatalf("want a finished run, got:\n%s", game)
	}
	return strings.ReplaceAll(game, name, "")
}

func TestTheDailyIsTheSameForAllAndNewEachDay(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.keyed("Ann")
		today := ann.playsDaily("Ann", rankedTry)
		ann.misses("seed").reads("You hit for", "Catacomb daily 2000-01-01: escaped with")
		r.stop()
		r.start()
		if again := r.keyed("Bob").playsDaily("Bob", rankedTry); again != today {
			r.Errorf("Ann played:\n%s\nand Bob:\n%s", today, again)
		}
		r.passes(oneDay)
		if r.keyed("Ann").types("top daily").reads("Nobody is on the board").playsDaily("Ann", rankedTry) == today {
			r.Error("the next day's daily is the same")
		}
	})
}

func TestPracticeBanksAndRanksNothing(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.keyed("Ann").types("play daily").reads(rankedTry).types("play catacomb\nyes")
		ann.playsDaily("Ann", practiceTry)
		ann.reads("Practice banks nothing").misses("Your card")
		ann.types("score\ntop\nagain").reads("Banked gold: 0\n", "Nobody is on the board", practiceTry)
	})
}

func TestTheDailyIsOneTryAKeyAndNoneForAGuest(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").types("play daily").reads(rankedTry).types("login\nBob\nplay daily").reads(practiceTry)
		r.arrive("Cy").types("play daily").reads("for lasting heroes").keptWith("secret1").types("play daily").reads(rankedTry)
	})
}

func TestAskingForTheDailyAgainDoesNotThrowTheRankedTryAway(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").types("play daily").quits()
		ann := r.keyed("Ann").types("play daily\nagain").misses(practiceTry).reads("You are in today's ranked try")
		ann.types(acrossDaily).waits(5 * time.Minute).reads("Your card")
	})
}

func TestTodaysDailyIsHiddenUntilOnesOwnTryIsOver(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann, bob, guest := r.keyed("Ann"), r.keyed("Bob"), r.arrive("Cy")
		ann.playsDaily("Ann", rankedTry)
		ann.types("again")
		for _, p := range []*client{guest, bob} {
			p.types("replay 1\nwatch Ann\njoin Ann").misses("|").reads(dailyHidden, dailyHidden, "played alone")
		}
		bob.types("play daily\nreplay 1\nwatch Ann").misses("|").reads(dailyHidden, dailyHidden)
		bob.types(acrossDaily).waits(5*time.Minute).types("replay 1\nwatch Ann").reads("As Ann saw it", "You watch Ann")
		guest.waits(oneDay).types("replay 1").reads("As Ann saw it")
	})
}

func TestAWatcherFollowsARunButNotItsTalk(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann, bob := r.arrive("Ann"), r.arrive("Bob")
		bob.types("watch Bob\nwatch Cy\nwatch ann").reads("can't watch yourself", "Nobody called Cy", "You watch Ann")
		ann.reads("Bob is watching").types("say to myself\neast")
		bob.misses("to myself").reads("Ann | Ann at 0,1").types("stop").reads("no longer watching")
		ann.types("west")
		bob.misses("Ann |").types("watch Ann")
		ann.escapes()
		bob.reads("Ann | You have escaped", "no longer watching")
	})
}

func TestAHeroCanForbidWatchersForGood(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann, bob := r.keyed("Ann"), r.arrive("Bob").types("watch Ann")
		ann.types("settings watch off\neast").quits()
		bob.misses("Ann |").reads("no longer watching")
		r.keyed("Ann")
		bob.types("watch Ann").reads("Ann does not allow watchers")
	})
}

func TestAReplayShowsWhatTheHeroSawFor30Days(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.keyed("Ann").skips().types("say off the record").skips().types(toGold + "\n" + goldToExit).waits(10 * pace)
		seen, _, _ := strings.Cut(strings.ReplaceAll(ann.unread(), wayQuestion, ""), "Run over")
		bob := r.arrive("Bob").types("replay 1").misses("off the record").reads("As Ann saw it")
		for line := range strings.Lines(seen) {
			bob.reads("| " + line)
		}
		bob.reads("The replay is over").types("replay\nreplay 2").reads("Give the number", "There is no run 2")

		r.stop()
		r.passes(30*oneDay + time.Minute)
		r.start()
		r.keyed("Ann").types("replay 1\nhistory\ntop 5").reads("too old to replay", "Run 1,", "46 gold banked", "Ann", "46 gold")
	})
}

func TestNewsTellsOfOtherHeroesForAWeek(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").escapes().quits()
		r.keyed("Ann").misses("News")
		r.keyed("Bob").reads("News: Ann escaped with 46 gold.")
		r.stop()
		r.passes(8 * oneDay)
		r.start()
		r.keyed("Bob").misses("News")
	})
}

func TestAGraveOutlastsItsCatacombAndARestartButNotADay(t *testing.T) {
	onServer(t, func(r *testServer) {
		const grave = "here lies Ann, who died of exhaustion"
		r.arrive("Ann").types(strings.Repeat("east\nwest\n", 25)).reads("You have died")
		r.keyed("Bob").reads(grave).types("play private 5").misses(grave)
		r.stop()
		r.start()
		r.keyed("Cy").reads(grave).waits(oneDay).types("look").misses(grave)
	})
}
