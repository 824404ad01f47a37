package orders

import (
	"fmt"
	"strconv"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

func init() {
	event.Register[Intents](event.Type{Name: "intents", BuilderText: true})
	event.Register[Ordered](event.Type{Name: "ordered", Tone: event.Quiet, Reach: event.Present})
}

// Intents tells a hero what each monster will do in the next round.
type Intents struct {
	Enemies []game.FighterView `json:"enemies"`
	Friends []game.FighterView `json:"friends,omitempty"`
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
		line := "  " + strconv.Itoa(m.Number) + ". " + m.Name + " (" + strconv.Itoa(m.Health) + " health"
		if m.Targeted && len(e.Enemies) > 1 {
			line += ", your target"
		}
		line += ") " + m.Plan
		if m.Dangerous {
			blocks = append(blocks, event.Heading(line+"!"))
		} else {
			blocks = append(blocks, event.Lines(line+"."))
		}
	}
	if len(e.Friends) > 0 {
		var friends []string
		for _, friend := range e.Friends {
			friends = append(friends, fmt.Sprintf("%s (%d health)", friend.Name, friend.Health))
		}
		blocks = append(blocks, event.Lines("  Beside you: "+strings.Join(friends, ", ")+"."))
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
}

func (e Ordered) Text(v event.View) string {
	left := text.Count(e.Seconds, "second", "seconds")
	switch {
	case e.Order == "" && v == event.Actor:
		return "You take back your order."
	case e.Order == "":
		return e.Hero + " thinks again."
	case e.Waiting == nil:
		return "You will " + e.Order + "."
	case v == event.Actor:
		return fmt.Sprintf("You will %s. Waiting up to %s for %s.", e.Order, left, text.List(e.Waiting, "and"))
	}
	return fmt.Sprintf("%s will %s. The round is in %s at most.", e.Hero, e.Order, left)
}
