package session

import (
	"strings"
	"testing"
	"time"
)

const (
	orderQuestion  = "Your move"
	stairsQuestion = "Do you descend or escape?"
)

// walksUntil goes east along a first floor and then south, attacking whatever it meets, and stops at a text.
func (p *client) walksUntil(goal string) *client {
	p.Helper()
	for range 200 {
		seen := p.unread()
		switch {
		case strings.Contains(seen, goal):
			return p
		case strings.LastIndex(seen, orderQuestion) > strings.LastIndex(seen, "Which way"):
			p.skips().types("")
		case strings.Contains(seen, ",4 with"):
			p.skips().types("south")
		default:
			p.skips().types("east")
		}
	}
	p.Fatalf("never came to %q, but to:\n%s", goal, p.unread())
	return p
}

// walksToDeath paces between the first two rooms, which are always empty.
func (p *client) walksToDeath() *client {
	p.Helper()
	for !strings.Contains(p.skips().types("east\nwest").waits(pace).unread(), "Run over") {
		continue
	}
	return p
}

func TestAnEscapeFromTheCatacombOffersTheDescent(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").escapes().reads("Run over", "play descent").types("play descent").
			reads("Floor 1", "You are a warden", "Ann at 0,0 with 100 health", wayQuestion)
	})
}

func TestADescentBanksItsGoldOnItsOwnBoards(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.keyed("Ann").types("play descent").walksUntil(stairsQuestion)
		_, gold, _ := strings.Cut(ann.unread(), "you bank ")
		gold, _, _ = strings.Cut(gold, " ")
		ann.types("escape").reads("Run over").types("score\ntop gold\ntop depth\ntop week\nhistory").
			reads("Banked gold: "+gold+"\n", "Ann", gold+" gold", "Ann", "1 floor", "Nobody is on the board", "escaped from floor 1 as a warden")
		r.arrive("Bob").types("replay 1").reads("As Ann saw it", "Floor 1", "you walk in on", "You climb", "The replay is over")
	})
}

func TestNeitherQuittingNorACrashChangesAFight(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.keyed("Ann").types("play descent").walksUntil(orderQuestion).types("guard").waits(2 * pace)
		before := ann.sight()
		ann.quits()
		r.passes(oneDay)
		ann = r.keyed("Ann")
		if after := ann.sight(); after != before {
			r.Errorf("before quitting:\n%s\nafter:\n%s", before, after)
		}
		ann.waits(2 * pace)
		r.crash()
		r.start()
		if after := r.keyed("Ann").sight(); after != before {
			r.Errorf("before the crash:\n%s\nafter:\n%s", before, after)
		}
	})
}

func TestBuyingKeepsTheBankedTotalAndOutlastsARestart(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann := r.keyed("Ann").escapes().types("play descent lamplighter\nplay descent wizard\nbuy lamplighter\nbuy").
			reads("type buy lamplighter", "There is no calling called wizard", "costs 300 gold, and you have 46", "Callings:", "Titles:")
		r.tamper("UPDATE totals SET gold = 450")
		ann.types("buy lamplighter").reads("150 gold left").types("buy lamplighter").reads("bought that already")
		ann.types("buy dusty").reads("You are now Ann the Dusty", "50 gold left").types("score\nwho").reads("Banked gold: 450\n", "Ann the Dusty")
		r.crash()
		r.start()
		r.keyed("Ann").types("play descent lamplighter").reads("You are a lamplighter")
	})
}

func TestTheDailyDescentIsOneTryWithEveryCalling(t *testing.T) {
	onServer(t, func(r *testServer) {
		play := func(name string) string {
			p := r.keyed(name).types("play descent daily mourner").reads(rankedTry, "You are a mourner").walksUntil(stairsQuestion)
			p.types("escape").reads("Run over").types("card").reads("Descent daily 2000-01-01: ")
			card := p.unread()
			p.types("top daily-depth\nagain").reads(name, practiceTry)
			return card
		}
		if ann, bob := play("Ann"), play("Bob"); ann != bob {
			r.Errorf("Ann's card:\n%s\nBob's:\n%s", ann, bob)
		}
		r.keyed("Cy").types("play descent daily\nplay daily").reads(rankedTry, rankedTry)
	})
}

func TestTheWeeklyDescentHasOneSeedForAWeek(t *testing.T) {
	onServer(t, func(r *testServer) {
		firstFloor := func(p *client, line string) string {
			p.skips().types(line).reads("Floor 1")
			return p.unread()
		}
		ann := r.keyed("Ann")
		first := firstFloor(ann, "play descent weekly mourner")
		ann.walksUntil(stairsQuestion).types("escape").reads("Run over").types("top weekly-depth").reads("This week's Descent", "Ann")
		if again := firstFloor(ann, "again"); again != first {
			r.Errorf("the first try:\n%s\nthe second:\n%s", first, again)
		}
		bob := r.keyed("Bob")
		ann.types("invite Bob")
		bob.types("join Ann").reads("You now follow Ann")

		r.passes(7 * 24 * time.Hour)
		cy := r.keyed("Cy")
		if next := firstFloor(cy, "play descent weekly mourner"); strings.ReplaceAll(next, "Cy", "Ann") == first {
			r.Errorf("a week later, the first floor is still:\n%s", first)
		}
		cy.types("top weekly-depth").misses("Ann")
	})
}

func TestAPartyIsLedAndWatched(t *testing.T) {
	onServer(t, func(r *testServer) {
		ann, bob, cy := r.keyed("Ann"), r.keyed("Bob"), r.keyed("Cy")
		ann.types("play descent\ninvite Bob")
		bob.types("join Ann").reads("You now follow Ann").types("gsay lead on")
		cy.types("watch Ann")
		ann.reads("Bob tells the group: lead on").walksUntil(orderQuestion).skips().types("").reads("Waiting up to 8 seconds for Bob")
		bob.reads("You follow Ann", "Ann will attack").waits(8 * pace).reads("You hit")
		cy.misses("lead on").reads("Ann | ", "you walk in on")
	})
}

func TestAFallenHeroHauntsOthersButNoDaily(t *testing.T) {
	onServer(t, func(r *testServer) {
		r.keyed("Ann").types("play descent").walksToDeath()
		r.stop()
		r.start()
		for name, line := range map[string]string{"Bob": "play descent", "Cy": "play descent daily"} {
			r.keyed(name).types(line).reads("Floor 1").waits(2 * pace).quits()
		}
		r.passes(pace)
		if haunted := r.savedWith(`"ghosts":[{`); len(haunted) != 1 || !strings.Contains(haunted[0], "Bob") || !strings.Contains(haunted[0], "Ann") {
			r.Errorf("want Ann in Bob's run alone, got %q", haunted)
		}
	})
}
