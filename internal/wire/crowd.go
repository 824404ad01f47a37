package wire

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

// A Crowd tells in one line of several heroes who come or go the same way. It is sent in place of their own events.
type Crowd struct {
	Heroes   []string `json:"heroes"`
	Arriving bool     `json:"arriving,omitempty"`
	// Direction is where the heroes go, or where they come from if they are arriving.
	Direction string `json:"direction,omitempty"`

	words *wording.Catalog
}

func (e Crowd) In(words *wording.Catalog) event.Event {
	e.words = words
	return e
}

func (e Crowd) Text(event.View) string {
	var who string
	if len(e.Heroes) > 2 {
		who = e.words.Text("server_crowd", "first", e.Heroes[0], "n", len(e.Heroes)-1)
	} else {
		who = e.words.And(e.Heroes)
	}
	if e.Arriving {
		way := ""
		if direction := content.DirectionOf(e.Direction); direction != nil {
			way = direction.Name
		}
		return e.words.Text("server_crowd_arrives", "who", who, "way", way)
	}
	return e.words.Text("server_crowd_leaves", "who", who, "way", e.Direction)
}

// minMovesToSum is the fewest arrivals and departures in one batch of messages that are worth summing up.
const minMovesToSum = 3

// SumUpCrowds replaces the arrivals and departures of heroes who move the same way with one Crowd.
// Each hero's own moves stay in order. The result overwrites the slice that was given.
func SumUpCrowds(messages []*Message) []*Message {
	if countMoves(messages) < minMovesToSum {
		return messages
	}
	moves := moveSorters.Get()
	defer moveSorters.Put(moves)
	result := messages[:0]
	for _, m := range messages {
		if hero, move, isMove := moveOf(m); isMove {
			moves.add(hero, move, m)
			continue
		}
		// The noise of a fight in the next room does not break up a crowd, but any other message does.
		if _, isNoise := m.Event.(game.FightHeard); !isNoise {
			result = moves.drainTo(result)
		}
		result = append(result, m)
	}
	return moves.drainTo(result)
}

// A move is an arrival from one direction, or a departure in one.
type move struct {
	direction string
	arriving  bool
}

func moveOf(m *Message) (hero string, _ move, isMove bool) {
	switch e := m.Event.(type) {
	case game.Arrived:
		return e.Hero, move{direction: e.From, arriving: true}, true
	case game.Departed:
		return e.Hero, move{direction: e.Direction}, true
	}
	return "", move{}, false
}

func countMoves(messages []*Message) int {
	count := 0
	for _, m := range messages {
		if _, _, isMove := moveOf(m); isMove {
			count++
		}
	}
	return count
}

// A moveSorter puts heroes in groups by the moves that they make.
type moveSorter struct {
	groups []moveGroup
	// firstAllowed keeps a hero's moves in order: they may only join a group that comes after the last one that they joined.
	firstAllowed map[string]int
}

var moveSorters Pool[moveSorter]

type moveGroup struct {
	move   move
	first  *Message
	heroes []string
}

func (s *moveSorter) add(hero string, made move, m *Message) {
	if s.firstAllowed == nil {
		s.firstAllowed = make(map[string]int)
	}
	i := s.firstAllowed[hero]
	for i < len(s.groups) && s.groups[i].move != made {
		i++
	}
	if i == len(s.groups) {
		s.groups = slices.Grow(s.groups, 1)[:i+1]
		s.groups[i] = moveGroup{move: made, first: m, heroes: s.groups[i].heroes[:0]}
	}
	s.groups[i].heroes = append(s.groups[i].heroes, hero)
	s.firstAllowed[hero] = i + 1
}

// drainTo appends one message for each group, and empties the sorter. A hero who moved alone keeps their own message.
func (s *moveSorter) drainTo(messages []*Message) []*Message {
	for i := range s.groups {
		g := &s.groups[i]
		if len(g.heroes) == 1 {
			messages = append(messages, g.first)
		} else {
			crowd := Crowd{Heroes: slices.Clone(g.heroes), Arriving: g.move.arriving, Direction: g.move.direction}
			messages = append(messages, ForBystander(crowd))
		}
		g.first = nil
	}
	s.groups = s.groups[:0]
	clear(s.firstAllowed)
	return messages
}
