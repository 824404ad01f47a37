package orders

import (
	"strings"

	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

func init() {
	event.Register[Standing](event.Type{Name: "fight_standing", Tone: event.Quiet, BuilderText: true})
	event.Register[Intents](event.Type{Name: "intents", BuilderText: true})
	event.Register[Ordered](event.Type{Name: "ordered", Tone: event.Quiet, Reach: event.Present})
}

// Intents tells a hero what each monster will do in the next round.
type Intents struct {
	Enemies []game.FighterView `json:"enemies"`
	Friends []game.FighterView `json:"friends,omitempty"`

	words *wording.Catalog
}

func (e Intents) Size() (size int) {
	for i := range e.Enemies {
		size += event.LineSize + len(e.Enemies[i].Name) + len(e.Enemies[i].Plan)
	}
	return size
}

func (e Intents) Text(v event.View) string { return event.Join(e.Blocks(v)) }

// Blocks makes each dangerous intent a heading, so that it stands out.
func (e Intents) Blocks(event.View) (blocks []event.Block) {
	for _, m := range e.Enemies {
		isTarget := m.Targeted && len(e.Enemies) > 1
		line := "  " + e.words.Text("intent_line", "number", m.Number, "name", m.Name, "n", m.Health, "target", isTarget, "plan", m.Plan)
		if m.Dangerous {
			blocks = append(blocks, event.Heading(line+"!"))
		} else {
			blocks = append(blocks, event.Lines(line+"."))
		}
	}
	if len(e.Friends) > 0 {
		var friends []string
		for _, friend := range e.Friends {
			friends = append(friends, e.words.Text("intent_friend", "name", friend.Name, "n", friend.Health))
		}
		blocks = append(blocks, event.Lines("  "+e.words.Text("intent_friends", "friends", strings.Join(friends, ", "))))
	}
	return blocks
}

// Ordered tells of an order that waits for its round. An empty Order means that the hero has taken their order back.
type Ordered struct {
	Hero  string `json:"hero"`
	Order string `json:"order,omitempty"`
	// Waiting names the heroes who have given no order yet, and Seconds is how long they have left.
	Waiting []string `json:"waiting,omitempty"`
	Seconds int      `json:"seconds,omitempty"`

	words *wording.Catalog
}

func (e Ordered) Text(v event.View) string {
	switch {
	case e.Order == "":
		return e.words.For(v, "order_taken_back", "hero", e.Hero)
	case e.Waiting == nil:
		return e.words.Text("order_given", "order", e.Order)
	}
	return e.words.For(v, "order_waiting", "hero", e.Hero, "order", e.Order, "n", e.Seconds, "friends", e.words.And(e.Waiting))
}

// Standing tells a hero their own gauges and their target's health, between the rounds of an automatic fight.
type Standing struct {
	Words string `json:"words"`
}

func (e Standing) Size() int { return len(e.Words) }

func (e Standing) Text(event.View) string { return e.Words }
