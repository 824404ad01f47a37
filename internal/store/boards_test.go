package store

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/games/arena"
	"catacomb/internal/games/catacomb"
)

// ranking gives a board as "solo Ann 10, party Bob 5".
func ranking(t *testing.T, s *Store, at time.Time, name string) string {
	t.Helper()
	var lines []string
	for _, board := range call(s.Top(t.Context(), at, name, Page{Length: 10})).ok(t) {
		for i, e := range board.Entries {
			equal(t, e.Rank, i+1)
			lines = append(lines, fmt.Sprint(map[bool]string{false: "solo ", true: "party "}[board.Party], e.Hero, " ", e.Score))
		}
	}
	return strings.Join(lines, ", ")
}

func playing(spec game.Spec) func(*game.Run) { return func(r *game.Run) { r.Spec = spec } }

func TestABoardHasEachHerosBestWithSoloAndPartyApart(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		newWriter(t, s, 1).finish(escape(annID, 10), escape(annID, 30), escape(annID, 20), escape(bobID, 40),
			escape(annID, 90, func(r *game.Run) { r.HadCompany = true }), escape(cyID, 99, fatal),
			escape(cyID, 98, func(r *game.Run) { r.Outcome = game.Reseeded }),
			escape(cyID, 5, playing(game.Spec{Kind: catacomb.Private, Size: 5})))
		equal(t, ranking(t, s, wednesday, "7"), "solo Bob 40, solo Ann 30, party Ann 90")
		equal(t, ranking(t, s, wednesday, "5"), "solo Cy 5")

		must(t, s.CreateHero(t.Context(), Hero{ID: annID, Name: "Ann"}, ""))
		equal(t, call(s.Top(t.Context(), wednesday, "7", Page{Length: 2})).ok(t)[0].Entries, []Entry{{Rank: 1, Hero: "Bob", Guest: true, Score: 40, Run: 4}, {Rank: 2, Hero: "Ann", Score: 30, Run: 2}})
		call(s.Totals(t.Context(), cyID)).is(t, Totals{Gold: 103, Runs: 3, Escapes: 1, Deaths: 1})
	})
}

func TestATieGoesToHealthAndThenToTheEarlierRun(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		newWriter(t, s, 1).finish(escape(bobID, 10), escape(annID, 10), escape(bobID, 10), escape(cyID, 10, func(r *game.Run) { r.Health++ }))
		equal(t, ranking(t, s, wednesday, "7"), "solo Cy 10, solo Bob 10, solo Ann 10")
	})
}

func TestTheWeekAddsUpGoldFromMondayToSunday(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		monday := time.Date(2026, time.December, 28, 0, 0, 0, 0, time.UTC)
		// The next Monday is in the next year.
		nextMonday := monday.AddDate(0, 0, 7)
		newWriter(t, s, 1).finish(escape(annID, 1, endedAt(monday.Add(-time.Second))), escape(annID, 2, endedAt(monday)),
			escape(annID, 4, endedAt(nextMonday.Add(-time.Second))), escape(annID, 8, endedAt(nextMonday)), escape(bobID, 5), escape(cyID, 0))
		equal(t, ranking(t, s, wednesday, "week"), "solo Ann 6, solo Bob 5")
		equal(t, ranking(t, s, nextMonday, "week"), "solo Ann 8")
	})
}

func TestTheDailyBoardHasOnlyThatDaysRankedTries(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		daily := game.Spec{Kind: catacomb.Daily, Size: 7, Day: Day(wednesday)}
		practice := daily
		practice.Practice = true
		newWriter(t, s, 1).finish(escape(annID, 60, playing(daily), fatal), escape(bobID, 0, playing(daily)), escape(cyID, 0, playing(practice)))
		equal(t, ranking(t, s, wednesday, ""), "solo Bob 0, solo Ann 0")
		equal(t, ranking(t, s, wednesday.AddDate(0, 0, 1), ""), "")
	})
}

func TestTheArenaRanksRoundsHoweverTheRunEnded(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		survives := func(rounds int) func(*game.Run) {
			return func(r *game.Run) {
				r.Spec = game.Spec{Kind: arena.Kind, Mode: arena.Survival, Difficulty: "hard"}
				r.Outcome = game.Retired
				r.Rounds = rounds
			}
		}
		newWriter(t, s, 1).finish(escape(annID, 25, survives(5)), escape(bobID, 40, survives(8), fatal))
		equal(t, ranking(t, s, wednesday, "hard"), "solo Bob 8, solo Ann 5")
		equal(t, ranking(t, s, wednesday, "easy"), "")
	})
}

func TestHistoryNewsAndGravesAreNewestFirst(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, today, longAgo := t.Context(), endedAt(time.Now()), endedAt(time.Now().AddDate(0, 0, -8))
		newWriter(t, s, 1).finish(escape(annID, 1, longAgo), escape(annID, 2, longAgo, fatal), escape(annID, 3, today),
			escape(bobID, 4, today), escape(bobID, 5, today, fatal), escape(annID, 0, today),
			escape(cyID, 7, today, fatal, playing(game.Spec{Kind: catacomb.Private, Size: 5})))
		ids := func(runs []game.Run, err error) (ids []int64) {
			must(t, err)
			for _, run := range runs {
				ids = append(ids, run.ID)
			}
			return ids
		}
		equal(t, ids(s.History(ctx, annID, 3)), []int64{6, 3, 2})
		equal(t, ids(s.RecentFeats(ctx, 9)), []int64{4, 3})
		equal(t, ids(s.RecentDeaths(ctx)), []int64{5})
	})
}
