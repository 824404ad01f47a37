package session

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"catacomb/internal/client/display"
	"catacomb/internal/event"
	"catacomb/internal/login/names"
	"catacomb/internal/store"
	"catacomb/internal/store/records"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// An archive shows a player boards, scores and finished runs.
type archive struct{ *avatar }

func (a archive) top(board string) error {
	if word, number := text.CutWord(text.Fold(board)); word == eventStart {
		return a.event(number)
	}
	top, err := records.ReadTop(a.ctx, a.host.Store, board, a.hero.ID, a.hero.Name)
	if unknown, ok := errors.AsType[records.UnknownBoardError](err); ok {
		return a.reject("%s.", text.Capitalize(unknown.Error()))
	} else if err != nil {
		return a.storeFailed("That cannot be read", err)
	}
	a.report(top.Blocks()...)
	return nil
}

// subject returns the hero whom a player names, lasting or online, or else their own.
func (a archive) subject(name string) (wire.Hero, error) {
	if name == "" || names.Key(name) == names.Key(a.hero.Name) {
		return a.hero, nil
	}
	if a.host.Store != nil {
		if hero, err := a.host.Store.HeroNamed(a.ctx, name); err == nil {
			return wire.Hero{ID: hero.ID, Name: hero.Name}, nil
		} else if !errors.Is(err, store.ErrNotFound) {
			return wire.Hero{}, a.storeFailed("That cannot be read", err)
		}
	}
	answer, err := a.askWorld(wire.Query{Op: wire.Locate, Name: name, Asker: a.hero.ID})
	if err != nil || len(answer.Heroes) == 0 {
		return wire.Hero{}, cmp.Or(err, a.reject("There is no hero called %s.", name))
	}
	return answer.Heroes[0].Hero, nil
}

// cardSearch is how many of a hero's runs are looked through for their last ranked one.
const cardSearch = 200

func (a archive) card(string) error {
	runs, err := a.host.Store.History(a.ctx, a.hero.ID, cardSearch)
	if err != nil {
		return a.storeFailed("That cannot be read", err)
	}
	var cards []event.Block
	latest := "" // the day, on which each game may have given one
	for _, run := range runs {
		if card := run.Spec.Game().Scoring.Card; card != nil && run.Spec.Ranked() && cmp.Or(latest, run.Spec.Day) == run.Spec.Day {
			latest = run.Spec.Day
			cards = append(cards, event.Block{Kind: event.CardBlock, Text: card(run, !a.settings.Reader)})
		}
	}
	if cards == nil {
		return a.reject("You have no card from a recent daily. Type play daily to earn one.")
	}
	a.report(cards...)
	return nil
}

func (a archive) history(name string) error {
	hero, err := a.subject(name)
	if err != nil {
		return err
	}
	history, err := records.ReadHistory(a.ctx, a.host.Store, hero.ID, hero.Name)
	if err != nil {
		return a.storeFailed("That cannot be read", err)
	}
	a.report(history.Blocks()...)
	return nil
}

func (a archive) score(name string) error {
	hero, err := a.subject(name)
	if err != nil {
		return err
	}
	score := records.Score{Hero: hero.Name}
	if a.host.Store != nil {
		score, err = records.ReadScore(a.ctx, a.host.Store, hero.ID, hero.Name)
	}
	if err != nil {
		return a.storeFailed("That cannot be read", err)
	}
	a.notify(score.String())
	if hero.ID != a.hero.ID {
		return nil
	}
	a.notify(fmt.Sprintf("Carried gold: %d, in %s", a.at.Gold, a.at.Spec))
	if !a.hero.Lasting && a.host.Store != nil {
		a.hint("You are a guest. Type password to keep this hero.")
	}
	return nil
}

// replayBeat is the time that a person gets for each of the hero's commands.
const replayBeat = 400 * time.Millisecond

func (a archive) replay(number string) error {
	replay, err := records.ReadReplay(a.ctx, a.host.Store, number)
	if none, ok := errors.AsType[records.NoReplayError](err); ok {
		return a.reject("%s.", text.Capitalize(none.Error()))
	} else if err != nil {
		return a.storeFailed("That run cannot be read", err)
	}
	if err := a.hideSpoilers(replay.Run.Spec); err != nil {
		return err
	}
	a.notify(replay.Title())
	_, inBrowser := a.display.(*display.Browser)
	for _, seen := range replay.Events {
		// Typing anything skips to the end.
		if (a.terminal != nil || inBrowser) && !a.settings.Reader && a.typed.len() == 0 && strings.HasPrefix(seen.Words, "> ") {
			if err := a.pause(replayBeat, 1); err != nil {
				return err
			}
		}
		a.show(wire.ForActor(seen))
	}
	a.notify("The replay is over.")
	return nil
}

// tellEndings sums up the runs that ended without their hero.
func (a archive) tellEndings() {
	runs, err := a.host.Store.Unseen(a.ctx, a.hero.ID)
	if err != nil {
		a.host.Log.Error("cannot read the runs that a hero missed", "hero", a.hero.Name, "error", err)
	}
	for _, run := range runs {
		a.notify("While you were away, your run in " + run.Spec.String() + " came to an end.")
		a.show(wire.ForActor(wire.Summary{Run: run}))
	}
}
