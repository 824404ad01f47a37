package wire

import (
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

func init() {
	event.Register[Chatted](event.Type{Name: "chat", Tone: event.Speech})
	event.Register[Mailed](event.Type{Name: "mail", Tone: event.Omen})
	event.Register[LeaderMoved](event.Type{Name: "summons", Tone: event.Omen})
	event.Register[Crowd](event.Type{Name: "crowd", Reach: event.Movement})
}

// Chatted is talk on the channel that everyone is on until they leave it.
type Chatted struct {
	Talker string `json:"talker"`
	Words  string `json:"words"`
}

func (e Chatted) Speaker() string { return e.Talker }

func (e Chatted) Text(v event.View) string {
	if v == event.Actor {
		return "You chat: " + e.Words
	}
	return e.Talker + " chats: " + e.Words
}

// Mailed tells a hero of a letter.
type Mailed struct {
	Sender string `json:"sender"`
}

func (e Mailed) Speaker() string          { return e.Sender }
func (e Mailed) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Mailed) Blocks(event.View) []event.Block {
	return []event.Block{event.Lines("You have a letter from "+e.Sender+". Type mail to read it.", event.Choices("mail")...)}
}

// A LeaderMoved tells a follower's session that their leader has changed zones. It is acted on, and not shown.
type LeaderMoved struct {
	Leader string    `json:"leader"`
	From   ZoneID    `json:"from"`
	To     ZoneID    `json:"to"`
	Game   game.Spec `json:"game"`
}

func (e LeaderMoved) Text(event.View) string {
	return fmt.Sprintf("%s has gone to %s.", e.Leader, e.Game)
}

// A Crowd is several heroes coming or going the same way, told in one line.
type Crowd struct {
	Heroes    []string `json:"heroes"`
	Arriving  bool     `json:"arriving,omitempty"`
	Direction string   `json:"direction,omitempty"` // that they go, or come from

	// Parts are what it stands for. A program is still sent each of them.
	Parts []*Message `json:"-"`
}

func (e Crowd) Text(event.View) string {
	who := strings.Join(e.Heroes, " and ")
	if len(e.Heroes) > 2 {
		who = fmt.Sprintf("%s and %d others", e.Heroes[0], len(e.Heroes)-1)
	}
	switch way := content.DirectionOf(e.Direction); {
	case e.Arriving && way != nil:
		return who + " arrive " + way.From + "."
	case e.Arriving:
		return who + " arrive."
	case e.Direction == "":
		return who + " leave."
	}
	return who + " go " + e.Direction + "."
}

// leastMoves is the fewest comings and goings at once that are summed up.
const leastMoves = 3

// SumUpCrowds returns messages with each crowd among them as one, in place of those that it
// was given. A hero's own comings and goings keep their order.
func SumUpCrowds(messages []*Message) []*Message {
	moves := 0
	for _, m := range messages {
		if _, isMove := passerOf(m); isMove {
			moves++
		}
	}
	if moves < leastMoves {
		return messages
	}
	summed := messages[:0]
	crowds := make([]gathering, 0, 8)
	latest := make(map[string]int) // the crowd that each hero was last in
	for _, m := range messages {
		one, isMove := passerOf(m)
		if !isMove {
			if _, isHeard := m.Event.(game.Heard); !isHeard && len(crowds) > 0 { // a fight next door breaks up no crowd
				summed = disperse(summed, crowds)
				crowds = crowds[:0]
				clear(latest)
			}
			summed = append(summed, m)
			continue
		}
		after, isKnown := latest[one.hero]
		if isKnown {
			after++
		}
		i := after + slices.IndexFunc(crowds[after:], func(g gathering) bool { return g.way == one.way })
		if i < after {
			i = len(crowds)
			crowds = append(crowds, gathering{way: one.way, first: m})
		} else {
			crowds[i].rest = append(crowds[i].rest, m)
		}
		latest[one.hero] = i
	}
	return disperse(summed, crowds)
}

// A gathering is those who have come or gone one way. Most are one hero, and then it allocates nothing.
type gathering struct {
	way   way
	first *Message
	rest  []*Message
}

func disperse(summed []*Message, crowds []gathering) []*Message {
	for _, g := range crowds {
		if g.rest == nil {
			summed = append(summed, g.first)
			continue
		}
		c := Crowd{Heroes: make([]string, 1+len(g.rest)), Arriving: g.way.arriving, Direction: g.way.direction, Parts: slices.Insert(g.rest, 0, g.first)}
		for i, m := range c.Parts {
			one, _ := passerOf(m)
			c.Heroes[i] = one.hero
		}
		summed = append(summed, ForBystander(c))
	}
	return summed
}

type passer struct {
	hero string
	way  way
}

type way struct {
	direction string
	arriving  bool
}

func passerOf(m *Message) (passer, bool) {
	switch e := m.Event.(type) {
	case game.Arrived:
		return passer{e.Hero, way{e.From, true}}, true
	case game.Departed:
		return passer{e.Hero, way{e.Direction, false}}, true
	}
	return passer{}, false
}
