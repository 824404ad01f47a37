package wire

import (
	"slices"
	"sync"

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

var groupIndexes = sync.Pool{New: func() any { return make(map[string]int) }}

// SumUpCrowds replaces the arrivals and departures of heroes who move the same way with one Crowd.
// Each hero's own moves stay in order. The result overwrites the slice that was given.
func SumUpCrowds(messages []*Message) []*Message {
	if countMoves(messages) < minMovesToSum {
		return messages
	}
	result := messages[:0]
	groups := make([]moveGroup, 0, 8)
	// A hero may only join a group that comes after the last one that they joined.
	firstAllowed := groupIndexes.Get().(map[string]int)
	defer groupIndexes.Put(firstAllowed)
	defer clear(firstAllowed)
	for _, m := range messages {
		hero, move, isMove := moveOf(m)
		if !isMove {
			// The noise of a fight in the next room does not break up a crowd, but any other message does.
			_, isNoise := m.Event.(game.FightHeard)
			if !isNoise && len(groups) > 0 {
				result = appendGroups(result, groups)
				groups = groups[:0]
				clear(firstAllowed)
			}
			result = append(result, m)
			continue
		}
		start := firstAllowed[hero]
		offset := slices.IndexFunc(groups[start:], func(g moveGroup) bool { return g.move == move })
		if offset < 0 {
			groups = append(groups, moveGroup{move: move, first: m})
			firstAllowed[hero] = len(groups)
			continue
		}
		groups[start+offset].add(hero)
		firstAllowed[hero] = start + offset + 1
	}
	return appendGroups(result, groups)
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

// A moveGroup collects the heroes who have made the same move.
type moveGroup struct {
	move  move
	first *Message
	// heroes stays nil until a second hero joins, so that the usual group of one allocates nothing.
	heroes []string
}

func (g *moveGroup) add(hero string) {
	if g.heroes == nil {
		firstHero, _, _ := moveOf(g.first)
		g.heroes = []string{firstHero, hero}
		return
	}
	g.heroes = append(g.heroes, hero)
}

// appendGroups appends one message for each group. A hero who moved alone keeps their own message.
func appendGroups(messages []*Message, groups []moveGroup) []*Message {
	for _, g := range groups {
		m := g.first
		if g.heroes != nil {
			m = ForBystander(Crowd{Heroes: g.heroes, Arriving: g.move.arriving, Direction: g.move.direction})
		}
		messages = append(messages, m)
	}
	return messages
}
