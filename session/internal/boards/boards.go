// Package boards shows a player what the store has recorded: leaderboards, scores, finished runs, events and news.
// The command table calls its commands. Packages session and lobby also use it to show news and to hide spoilers.
package boards

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/ops/motd"
	"catacomb/internal/store"
	"catacomb/internal/store/records"
	"catacomb/internal/text"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/player"
)

// cannotRead is what the player is told when a query fails.
const cannotRead = "That cannot be read"

// cardSearchLimit is how many of a hero's runs are searched for their last ranked one.
const cardSearchLimit = 200

// Boards shows records to one player.
type Boards struct {
	player *player.Player
	conv   *conversation.Conversation
	motd   *motd.File
}

// New returns the boards as a player sees them. The message of the day may be nil.
func New(p *player.Player, messageOfTheDay *motd.File) *Boards {
	return &Boards{player: p, conv: p.Conv, motd: messageOfTheDay}
}

// Top runs the top command. The boards of the hero's own realm, whose IDs are given, come before the server's.
func (b *Boards) Top(board string, realmBoards []string) error {
	switch word, rest := text.CutWord(text.Fold(board)); {
	case slices.Contains(realmBoards, word):
		return b.player.Act(game.Input{Kind: game.Top, Text: word})
	case word == "event":
		return b.Event(rest)
	case word == "server":
		board = rest
	case len(realmBoards) > 0 && !slices.Contains(store.BoardNames(), word):
		return b.player.Act(game.Input{Kind: game.Top, Text: word})
	}
	top, err := records.ReadTop(b.conv.Ctx, b.player.Store, board, b.player.Hero.ID, b.player.Hero.Name)
	if err != nil {
		return b.explainBoardError(err)
	}
	b.conv.Report(top.Blocks()...)
	return nil
}

func (b *Boards) explainBoardError(err error) error {
	if unknown, ok := errors.AsType[records.UnknownBoardError](err); ok {
		return b.conv.Reject("%s.", text.Capitalize(unknown.Error()))
	}
	return b.player.StoreFailed(cannotRead, err)
}

// Event runs the event command.
func (b *Boards) Event(number string) error {
	results, err := b.ReadEvent(number)
	if err != nil {
		return err
	}
	results, err = results.For(b.conv.Ctx, b.player.Store, b.player.Entrant())
	if err != nil {
		return b.player.StoreFailed(cannotRead, err)
	}
	b.conv.Report(results.Blocks()...)
	return nil
}

// ReadEvent returns an event and its board, or rejects the command. The empty number means the current event.
func (b *Boards) ReadEvent(number string) (records.Results, error) {
	page := store.Page{Length: 10, Reader: b.player.Hero.ID, Name: b.player.Hero.Name}
	results, err := records.ReadResults(b.conv.Ctx, b.player.Store, number, page)
	if err != nil {
		return results, b.explainBoardError(err)
	}
	return results, nil
}

// Card runs the card command. Several games have a daily, so the hero's last day may have several cards.
func (b *Boards) Card(string) error {
	runs, err := b.player.Store.History(b.conv.Ctx, b.player.Hero.ID, cardSearchLimit)
	if err != nil {
		return b.player.StoreFailed(cannotRead, err)
	}
	var cards []event.Block
	lastDay := ""
	for _, run := range runs {
		drawCard := run.Spec.Game().Scoring.Card
		if drawCard == nil || !run.Spec.Ranked() {
			continue
		}
		lastDay = cmp.Or(lastDay, run.Spec.Day)
		if run.Spec.Day == lastDay {
			cards = append(cards, event.Block{Kind: event.CardBlock, Text: drawCard(run, !b.conv.Settings.Reader)})
		}
	}
	if cards == nil {
		return b.conv.Reject("You have no card from a recent daily. Type play daily to earn one.")
	}
	b.conv.Report(cards...)
	return nil
}

// History runs the history command.
func (b *Boards) History(name string) error {
	hero, err := b.player.HeroNamed(name)
	if err != nil {
		return err
	}
	history, err := records.ReadHistory(b.conv.Ctx, b.player.Store, hero.ID, hero.Name)
	if err != nil {
		return b.player.StoreFailed(cannotRead, err)
	}
	b.conv.Report(history.Blocks()...)
	return nil
}

// Score runs the score command.
func (b *Boards) Score(name string) error {
	p := b.player
	hero, err := p.HeroNamed(name)
	if err != nil {
		return err
	}
	score := records.Score{Hero: hero.Name}
	if p.Store != nil {
		score, err = records.ReadScore(b.conv.Ctx, p.Store, hero.ID, hero.Name)
		if err != nil {
			return p.StoreFailed(cannotRead, err)
		}
	}
	b.conv.Notify(score.String())
	if hero.ID != p.Hero.ID {
		return nil
	}
	b.conv.Notify(fmt.Sprintf("Carried gold: %d, in %s", p.At.Gold, p.At.Spec))
	if !p.Hero.Registered && p.Store != nil {
		b.conv.Hint("You are a guest. Type password to keep this hero.")
	}
	return nil
}

// ShowMissedEndings sums up the hero's runs that ended while the hero was away.
func (b *Boards) ShowMissedEndings() {
	p := b.player
	runs, err := p.Store.TakeUnseenRuns(b.conv.Ctx, p.Hero.ID)
	if err != nil {
		p.Log.Error("cannot read the runs that a hero missed", "hero", p.Hero.Name, "error", err)
	}
	for _, run := range runs {
		b.conv.Notify("While you were away, your run in " + run.Spec.String() + " came to an end.")
		b.conv.Show(wire.ForActor(wire.Summary{Run: run}))
	}
}
