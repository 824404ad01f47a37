package state

import (
	"cmp"
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/login/names"
)

// A character's scores are part of the character, so they are saved and rolled back with it. A board only lists copies of them.

// A Score is what a character has on one board.
type Score struct {
	Board  string `json:"board"`
	Points int    `json:"points"`
	// Week is the week in which the points were earned, if the board is weekly.
	Week int `json:"week,omitempty"`
}

// weekOf returns the Week of the scores that count on a board now.
func weekOf(s *State, board *ruleset.Board) (week int) {
	if board.Weekly {
		week, _ = Calendar(s)
	}
	return week
}

// ScoreOf returns a hero's score on a board, whether or not they may be ranked.
func ScoreOf(s *State, h *game.Hero, board *ruleset.Board) int {
	if board.ID == ruleset.LevelBoard {
		return Level(h)
	}
	for _, score := range Of(h).Scores {
		if score.Board == board.ID && score.Week == weekOf(s, board) {
			return score.Points
		}
	}
	return 0
}

// SetScore replaces a hero's score on a board.
func SetScore(s *State, h *game.Hero, board *ruleset.Board, points int) {
	c := Of(h)
	others := slices.DeleteFunc(slices.Clone(c.Scores), func(score Score) bool { return score.Board == board.ID })
	c.Scores = append(others, Score{Board: board.ID, Points: points, Week: weekOf(s, board)})
	s.HeroChanged(h)
}

// PostStandings brings the boards into line with a hero's character. It is called at the end of each step that changes the hero.
func PostStandings(s *State, h *game.Hero) {
	if s.IsDraft() {
		return
	}
	c := Of(h)
	for _, board := range s.Catalog.Rules.Boards.All {
		score := Score{Board: board.ID}
		if MayBeRanked(h) {
			score.Points = ScoreOf(s, h, board)
		}
		if score.Points > 0 {
			score.Week = weekOf(s, board)
		}
		i := slices.IndexFunc(c.posted, func(old Score) bool { return old.Board == board.ID })
		switch {
		case i < 0:
			c.posted = append(c.posted, score)
		case c.posted[i] == score:
			continue
		default:
			c.posted[i] = score
		}
		s.Leaders.post(game.Standing{Board: board.ID, Hero: h.ID, Name: h.Name, Score: score.Points, Week: score.Week, Since: s.Now})
	}
}

// EraseStandings takes an erased hero off every board. If they are still in the realm, they stay off.
func EraseStandings(s *State, id game.HeroID) {
	if h := s.Hero(id); h != nil {
		Of(h).Aid = max(Of(h).Aid, Aided)
		s.HeroChanged(h)
	}
	for _, board := range s.Catalog.Rules.Boards.All {
		s.Leaders.post(game.Standing{Board: board.ID, Hero: id})
	}
}

// Leaders has the best standings on each board. The store has them all.
type Leaders struct {
	// byBoard has at most game.MaxLeaders for each board, the best first.
	byBoard map[string][]leader
	// unranked has the tick until which an admin keeps each shape of name off the boards. At 0 that is for ever.
	unranked map[string]game.Tick
	changes  *changeSet
}

type leader struct {
	game.Standing
	// shape is the same for all names that look alike.
	shape string
}

func compareLeaders(a, b leader) int {
	return cmp.Or(cmp.Compare(b.Week, a.Week), cmp.Compare(b.Score, a.Score), cmp.Compare(a.Since, b.Since), cmp.Compare(a.Hero, b.Hero))
}

// post has a standing listed and saved. One that is already listed keeps its time, and so its place among equals.
func (l *Leaders) post(standing game.Standing) {
	list := l.byBoard[standing.Board]
	if i := slices.IndexFunc(list, func(old leader) bool { return old.Hero == standing.Hero }); i >= 0 {
		if list[i].Score == standing.Score && list[i].Week == standing.Week {
			return
		}
		l.byBoard[standing.Board] = slices.Delete(list, i, i+1)
	}
	l.insert(standing)
	l.changes.add(standing.Key(), standing)
}

func (l *Leaders) insert(standing game.Standing) {
	if standing.Score == 0 {
		return
	}
	list := l.byBoard[standing.Board]
	entry := leader{standing, names.LookalikeKey(standing.Name)}
	i, _ := slices.BinarySearchFunc(list, entry, compareLeaders)
	list = slices.Insert(list, i, entry)
	l.byBoard[standing.Board] = list[:min(len(list), game.MaxLeaders)]
}

// Rename changes the name under which a hero is listed. An admin's ruling on the old name covers the new one too.
func (l *Leaders) Rename(id game.HeroID, name string) {
	shape := names.LookalikeKey(name)
	for _, list := range l.byBoard {
		for i := range list {
			if list[i].Hero != id {
				continue
			}
			if until, isUnranked := l.unranked[list[i].shape]; isUnranked {
				l.unranked[shape] = until
			}
			list[i].Name = name
			list[i].shape = shape
		}
	}
}

// Unrank keeps a name off the boards until a tick, or for ever if that is 0.
func (l *Leaders) Unrank(name string, until game.Tick) { l.unranked[names.LookalikeKey(name)] = until }

// Top returns the standings that a board shows now, the best first. A name is listed once, however many guests have had it.
func Top(s *State, board *ruleset.Board) (top []game.Standing) {
	list := s.Leaders.byBoard[board.ID]
	s.Charge(2 * LookupWork * len(list))
	week := weekOf(s, board)
	isListed := make(map[string]bool)
	for _, entry := range list {
		until, isUnranked := s.Leaders.unranked[entry.shape]
		if entry.Week == week && !isListed[entry.shape] && (!isUnranked || until != 0 && until <= s.Now) {
			isListed[entry.shape] = true
			top = append(top, entry.Standing)
		}
	}
	return top
}

// ClaimFirst reports whether nobody has finished a quest before this moment, so that a group can be first together.
func ClaimFirst(s *State, quest string) bool {
	at, isClaimed := s.firsts[quest]
	if !isClaimed {
		s.firsts[quest] = s.Now
		s.changes.add(game.FirstPrefix+quest, s.Now)
	}
	return !isClaimed || at == s.Now
}
