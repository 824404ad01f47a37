package hooks

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/town"
	"catacomb/internal/script"
	"catacomb/internal/text"
)

// This file has the members for titles, boards and news.

// line reads an argument that must be one short line of text.
func (x *run) line(v script.Value, what string, most int) (string, error) {
	words, err := x.speech(v, 1)
	words = strings.Join(strings.Fields(text.Clean(strings.ReplaceAll(words, "\n", " "))), " ")
	if length := utf8.RuneCountInString(words); err == nil && (length == 0 || length > most) {
		err = fmt.Errorf("%s has 1 to %d characters", what, most)
	}
	return words, err
}

func (o heroObject) giveTitle(args []script.Value) (script.Value, error) {
	title, err := o.run.line(args[0], "a title", content.MaxTitleLength)
	if err != nil {
		return nil, err
	}
	_, err = o.run.change(o.hero)
	o.run.laterFor(o.hero, func() { actions.GiveTitle(o.run.realm, o.hero, title) })
	return nil, err
}

func (x *run) boardNamed(id script.Value) (*ruleset.Board, error) {
	boards := &x.realm.Catalog.Rules.Boards
	if board := boards.Get(id.(string)); board != nil {
		return board, nil
	}
	return nil, fmt.Errorf("there is no board %.80q%s", id, script.Suggest(id.(string), boards.IDs()))
}

// expectedScore returns what a hero's score will be once the run's effects are done.
func (o heroObject) expectedScore(board *ruleset.Board) int {
	return o.run.expected(actions.Hero(o.hero), pendingScoreID(board), state.ScoreOf(o.run.realm.State, o.hero, board))
}

// pendingScoreID has a space in it, so it is never the id of a value or an effect.
func pendingScoreID(board *ruleset.Board) string { return "board " + board.ID }

func (o heroObject) score(args []script.Value) (script.Value, error) {
	board, err := o.run.boardNamed(args[0])
	if err != nil {
		return nil, err
	}
	return o.expectedScore(board), nil
}

func (o heroObject) addScore(args []script.Value) (script.Value, error) {
	x := o.run
	board, err := x.boardNamed(args[0])
	if err != nil {
		return nil, err
	}
	if board.ID == ruleset.LevelBoard {
		return nil, errors.New("the board of levels follows the hero's level: use give_experience")
	}
	points := max(0, ruleset.Clamp(o.expectedScore(board)+ruleset.Clamp(args[1].(int))))
	x.expect(actions.Hero(o.hero), pendingScoreID(board), points)
	_, err = x.change(o.hero)
	x.laterFor(o.hero, func() { state.SetScore(x.realm.State, o.hero, board, points) })
	return nil, err
}

func (o realmObject) top(args []script.Value) (script.Value, error) {
	board, err := o.run.boardNamed(args[0])
	if err != nil {
		return nil, err
	}
	top := state.Top(o.run.realm.State, board)
	pairs := []script.Value{}
	for _, standing := range top[:min(len(top), town.TopLength)] {
		pairs = append(pairs, script.Pair{standing.Name, standing.Score})
	}
	return pairs, nil
}

func (o heroObject) announce(args []script.Value) (script.Value, error) {
	words, err := o.run.line(args[0], "news", content.MaxNewsLength)
	o.run.laterFor(o.hero, func() { actions.Announce(o.run.realm, o.hero, game.News{Words: words}) })
	return nil, err
}

// announce counts the news against the handler's hero, since the script may have put that hero's own words in it.
func (o realmObject) announce(args []script.Value) (script.Value, error) {
	x := o.run
	words, err := x.line(args[0], "news", content.MaxNewsLength)
	x.later(func() { actions.Announce(x.realm, x.hero(), game.News{Realm: x.realm.Layout.Title, Words: words}) })
	return nil, err
}
