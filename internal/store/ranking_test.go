package store

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/games/arena"
)

func called(name string) func(*game.Run) { return func(r *game.Run) { r.Name = name } }

func TestAGuestsNameHasOneLineAndHidesNoLastingHero(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		runs := []game.Run{escape(annID, 5), escape(bobID, 7)}
		for i := range 12 {
			runs = append(runs, escape(game.HeroID(100+i), 50+i/2, called([]string{"Ann", "ANN"}[i%2])))
		}
		newWriter(t, s, 1).finish(runs...)
		equal(t, ranking(t, s, wednesday, "7"), "solo Ann 55, solo Bob 7")
		must(t, s.CreateHero(t.Context(), Hero{ID: annID, Name: "Ann"}, ""))
		equal(t, ranking(t, s, wednesday, "7"), "solo Ann 55, solo Bob 7, solo Ann 5")
		equal(t, len(call(s.Names().GuestsNamed(t.Context(), "ann")).ok(t)), 12)
	})
}

func TestAReaderFindsTheirRankOnAnyPage(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		var runs []game.Run
		for i := range 25 {
			runs = append(runs, escape(game.HeroID(100+i), 100-i/2, called(fmt.Sprint("Hero", i))))
		}
		newWriter(t, s, 1).finish(runs...)
		board := call(s.Top(t.Context(), wednesday, "7", Page{Skip: 10, Length: 10, Reader: 999, Name: "hero23"})).ok(t)[0]
		equal(t, board.Entries[0], Entry{Rank: 11, Hero: "Hero10", Guest: true, Score: 95, Run: 11})
		equal(t, *board.Own, Entry{Rank: 24, Hero: "Hero23", Guest: true, Score: 89, Run: 24})
		equal(t, board.More, true)
		equal(t, call(s.Top(t.Context(), wednesday, "7", Page{Skip: 20, Length: 10})).ok(t)[0].More, false)
	})
}

func TestAnUnrankedNameStaysOffThroughARename(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx, ann := t.Context(), Hero{ID: annID, Name: "Ann"}
		must(t, errors.Join(s.CreateHero(ctx, ann, ""), s.CreateHero(ctx, Hero{ID: bobID, Name: "Bob"}, "")))
		newWriter(t, s, 1).finish(escape(annID, 9, endedAt(time.Now())), escape(bobID, 7, endedAt(time.Now())))
		must(t, s.SetAdminRule(ctx, AdminRule{Kind: Unrank, Subject: NameSubject("ann"), Label: "ann"}))
		equal(t, errors.Is(s.Names().Rename(ctx, ann, "BOB"), ErrNameTaken), true)
		must(t, s.Names().Rename(ctx, ann, "Robin"))
		equal(t, ranking(t, s, wednesday, "7"), "solo Bob 7")
		equal(t, len(call(s.RecentFeats(ctx, 9)).ok(t)), 1)
		must(t, s.RemoveAdminRule(ctx, Unrank, NameSubject("Robin")))
		equal(t, ranking(t, s, wednesday, "7"), "solo Robin 9, solo Bob 7")
		equal(t, call(s.History(ctx, annID, 1)).ok(t)[0].Name, "Robin")
	})
}

func TestAbandonedRollsComeOffTheNextScoreOnly(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		roll := func(hero game.HeroID, rounds int) game.Run {
			return escape(hero, 0, called("Ann"), playing(game.Spec{Kind: arena.Kind, Mode: arena.Survival, Difficulty: "bonus"}),
				func(r *game.Run) {
					r.Rounds = rounds
					r.Abandoned = rounds == 0
				})
		}
		w := newWriter(t, s, 1)
		w.finish(roll(100, 0), roll(101, 0), roll(102, 48))
		equal(t, ranking(t, s, wednesday, "bonus"), "solo Ann 27")
		w.finish(roll(102, 30))
		equal(t, ranking(t, s, wednesday, "bonus"), "solo Ann 30")
	})
}

func TestErasingAHeroTakesTheirLettersAndChat(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		for _, from := range []game.HeroID{annID, cyID} {
			must(t, s.Talk().SendMail(ctx, bobID, Mail{Sender: from, Name: heroNames[from], Words: "'; DROP TABLE letters; --"}))
			must(t, s.Talk().Post(ctx, Chat, from, heroNames[from], "hello"))
		}
		must(t, s.DeleteHero(ctx, annID))
		letters, posts := call(s.Talk().Mailbox(ctx, bobID)).ok(t), call(s.Talk().Posts(ctx, Chat)).ok(t)
		equal(t, fmt.Sprint(len(letters), len(posts), letters[0].FromGuest), "1 1 true")
		equal(t, strings.Join([]string{letters[0].Name, posts[0].Name, letters[0].Words}, " "), "Cy Cy '; DROP TABLE letters; --")
	})
}

func TestARunThatEndsAfterItsHeroIsErasedIsOnNoBoard(t *testing.T) {
	eachStore(t, func(t *testing.T, s *Store) {
		must(t, errors.Join(s.Names().ExcludeUnfinishedRuns(t.Context(), annID), s.DeleteHero(t.Context(), annID)))
		newWriter(t, s, 1).finish(escape(annID, 9, endedAt(time.Now())), escape(bobID, 7, endedAt(time.Now())))
		equal(t, ranking(t, s, time.Now(), "7"), "solo Bob 7")
		equal(t, len(call(s.RecentFeats(t.Context(), 10)).ok(t)), 1)
	})
}
