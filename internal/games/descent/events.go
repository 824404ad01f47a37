package descent

import (
	"fmt"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

func init() {
	event.Register[FloorEntered](event.Type{Name: "floor"})
	event.Register[CallingChosen](event.Type{Name: "calling"})
	event.Register[Encounter](event.Type{Name: "encounter", Tone: event.Danger})
	event.Register[Signs](event.Type{Name: "signs", Tone: event.Omen})
	event.Register[Offered](event.Type{Name: "offered", Tone: event.Treasure})
	event.Register[NoSpace](event.Type{Name: "full"})
	event.Register[Stairs](event.Type{Name: "stairs"})
	event.Register[Ready](event.Type{Name: "descending", Tone: event.Omen})
	event.Register[Fell](event.Type{Name: "fell", Tone: event.Danger})
	event.Register[Ending](event.Type{Name: "surfaced", Tone: event.Triumph})
}

// FloorEntered introduces a floor to a hero who has just reached it.
type FloorEntered struct {
	Floor  int            `json:"floor"`
	Depth  string         `json:"depth"`
	Words  string         `json:"words"`
	Size   int            `json:"size"`
	Rested int            `json:"rested,omitempty"`
	Shrine content.RoomID `json:"shrine,omitempty"`
	Pedlar content.RoomID `json:"pedlar,omitempty"`
}

func (e FloorEntered) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e FloorEntered) Blocks(event.View) []event.Block {
	places := []string{"The stairs are at " + string(content.GridID(e.Size-1, e.Size-1))}
	if e.Shrine != "" {
		places = append(places, "a shrine at "+string(e.Shrine))
	}
	if e.Pedlar != "" {
		places = append(places, "the pedlar at "+string(e.Pedlar))
	}
	facts := text.List(places, "and") + "."
	if e.Rested > 0 {
		facts = fmt.Sprintf("The rest on the way down gives you %d health. %s", e.Rested, facts)
	}
	title := fmt.Sprintf("Floor %d of %d: %s", e.Floor, len(floors), e.Depth)
	return []event.Block{event.Heading(title), event.Prose(e.Words), event.Lines(facts)}
}

// CallingChosen tells a hero their calling, and the others that they could still change to.
type CallingChosen struct {
	Calling string         `json:"calling"`
	About   string         `json:"about"`
	Others  []event.Choice `json:"others,omitempty"`
	// InParty means that the calling can be changed until the first fight.
	InParty bool `json:"party,omitempty"`
}

func (e CallingChosen) Text(event.View) string {
	words := "You are a " + e.Calling + ", who " + e.About + "."
	var lines []string
	for _, other := range e.Others {
		lines = append(lines, other.Line)
	}
	deadline := "step"
	if e.InParty {
		deadline = "fight"
	}
	if lines != nil {
		words += " Before your first " + deadline + ", you can type " + text.List(lines, "or") + "."
	}
	return words
}

// An Encounter tells a hero which monsters they have walked in on.
type Encounter struct {
	Row      int      `json:"row"`
	Col      int      `json:"col"`
	Monsters []string `json:"monsters"`
}

func (e Encounter) Text(event.View) string {
	var names []string
	counts := make(map[string]int)
	for _, name := range e.Monsters {
		counts[name]++
		if counts[name] == 1 {
			names = append(names, name)
		}
	}
	for i, name := range names {
		if more := counts[name] - 1; more == 1 {
			names[i] += " with its twin"
		} else if more > 1 {
			names[i] += fmt.Sprintf(" with %d more of its kind", more)
		}
	}
	return fmt.Sprintf("At %d,%d you walk in on %s.", e.Row, e.Col, text.List(names, "and"))
}

// Signs tells a hero what they notice about the neighbouring rooms.
type Signs struct {
	Signs []Sign `json:"signs"`
}

// A Sign is what a hero can tell about one neighbouring room.
type Sign struct {
	Of        event.Mark `json:"of"`
	Direction string     `json:"direction"`
	Words     string     `json:"words"`
}

func (e Signs) Text(event.View) string {
	var sentences []string
	for _, mark := range event.Marks {
		words := ""
		end := "."
		var ways []string
		for _, sign := range e.Signs {
			if sign.Of == mark {
				words = sign.Words
				ways = append(ways, sign.Direction)
			}
		}
		if mark == event.TrapMark {
			end = ": a trap."
		}
		if ways != nil {
			sentences = append(sentences, words+" to the "+text.List(ways, "and")+end)
		}
	}
	return strings.Join(sentences, " ")
}

// Offered lists the items that a hero can take or buy in a room.
type Offered struct {
	From event.Mark `json:"from,omitempty"`
	// Gold is what the hero has to spend.
	Gold   int             `json:"gold"`
	Things []game.ItemView `json:"things"`
	// Numbers has, for each of Things, the number by which a player can name it.
	Numbers []int `json:"numbers"`
	// Instead has, for each of Things, a sentence about what it would replace, or "".
	Instead []string `json:"instead"`
}

func (e Offered) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Offered) Blocks(event.View) []event.Block {
	heading := "You can take:"
	switch e.From {
	case event.ShrineMark:
		heading = "The shrine lets you take one relic:"
	case event.PedlarMark:
		heading = fmt.Sprintf("You can buy, with your %d gold:", e.Gold)
	}
	blocks := []event.Block{event.Lines(heading)}
	for i, thing := range e.Things {
		line := "  " + strconv.Itoa(e.Numbers[i]) + ". " + text.Capitalize(thing.Name)
		if thing.Price > 0 {
			line += ", " + strconv.Itoa(thing.Price) + " gold"
		}
		blocks = append(blocks, event.Lines(strings.TrimRight(line+": "+thing.Summary+". "+e.Instead[i], " "), thing.Actions...))
	}
	return blocks
}

// NoSpace refuses an item, and lists the things that the hero could drop to make space for it.
type NoSpace struct {
	Reason string          `json:"reason"`
	Things []game.ItemView `json:"things"`
}

func (e NoSpace) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e NoSpace) Blocks(event.View) []event.Block {
	blocks := []event.Block{event.Heading(e.Reason + " Drop one of these first:")}
	for _, thing := range e.Things {
		blocks = append(blocks, event.Lines("  "+text.Capitalize(thing.Name)+": "+thing.Summary+".", thing.Actions...))
	}
	return blocks
}

// Stairs tells a hero on the stairs what escaping and descending would each bring.
type Stairs struct {
	Gold    int    `json:"gold"`
	Rest    int    `json:"rest"`
	Below   int    `json:"below"`
	Warning string `json:"warning,omitempty"`
}

func (e Stairs) Text(event.View) string {
	words := fmt.Sprintf("Escape now, and you bank %d gold. ", e.Gold)
	if e.Rest > 0 {
		words += fmt.Sprintf("Descend to floor %d, and you regain %d health. ", e.Below, e.Rest)
	}
	return strings.TrimSpace(words + e.Warning)
}

// Ready tells that a hero is waiting on the stairs for the rest of the party.
type Ready struct {
	Hero    string   `json:"hero"`
	Waiting []string `json:"waiting"`
}

func (e Ready) Text(v event.View) string {
	if v == event.Actor {
		return "You wait on the stairs for " + text.List(e.Waiting, "and") + " to descend or escape."
	}
	return e.Hero + " waits on the stairs to descend. Anyone who does nothing for a minute is carried down too."
}

// Fell tells that a hero has no health left, but can still be raised by a friend.
type Fell struct {
	Hero string         `json:"hero"`
	Room content.RoomID `json:"room,omitempty"`
	// Lies means that the fallen hero is in the reader's room, and can be raised now.
	Lies bool `json:"lies,omitempty"`
}

func (e Fell) Text(v event.View) string {
	switch {
	case e.Lies:
		return fmt.Sprintf("%s lies here. Type raise %[1]s to give them %d of your health. They lose half their gold.", e.Hero, raiseCost)
	case v == event.Actor:
		return "You fall. While a friend stands, they can still raise you, for half your gold."
	}
	return fmt.Sprintf("%s has fallen at %s.", e.Hero, e.Room)
}

// An Ending tells that a hero has left the Descent alive.
type Ending struct {
	Hero      string `json:"hero"`
	Gold      int    `json:"gold"`
	Conquered bool   `json:"conquered,omitempty"`
}

func (e Ending) Text(v event.View) string {
	switch {
	case e.Conquered:
		return "You have conquered the Descent"
	case v == event.Actor:
		return "You climb for a long time, and come out by the camp fire."
	}
	return fmt.Sprintf("%s has escaped the Descent with %d gold.", e.Hero, e.Gold)
}
