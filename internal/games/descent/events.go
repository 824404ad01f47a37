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
	event.Register[Opening](event.Type{Name: "floor"})
	event.Register[Called](event.Type{Name: "calling"})
	event.Register[Encounter](event.Type{Name: "encounter", Tone: event.Danger})
	event.Register[Signs](event.Type{Name: "signs", Tone: event.Omen})
	event.Register[Offered](event.Type{Name: "offered", Tone: event.Treasure})
	event.Register[Full](event.Type{Name: "full"})
	event.Register[Stairs](event.Type{Name: "stairs"})
	event.Register[Ready](event.Type{Name: "descending", Tone: event.Omen})
	event.Register[Fell](event.Type{Name: "fell", Tone: event.Danger})
	event.Register[Ending](event.Type{Name: "surfaced", Tone: event.Triumph})
}

// An Opening starts a floor.
type Opening struct {
	Floor  int            `json:"floor"`
	Depth  string         `json:"depth"`
	Words  string         `json:"words"`
	Size   int            `json:"size"`
	Rested int            `json:"rested,omitempty"`
	Shrine content.RoomID `json:"shrine,omitempty"`
	Pedlar content.RoomID `json:"pedlar,omitempty"`
}

func (e Opening) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Opening) Blocks(event.View) []event.Block {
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
	return []event.Block{event.Heading(fmt.Sprintf("Floor %d of %d: %s", e.Floor, len(floors), e.Depth)), event.Prose(e.Words), event.Lines(facts)}
}

// Called tells a hero their calling, and any that they could still change it for.
type Called struct {
	Calling string         `json:"calling"`
	About   string         `json:"about"`
	Others  []event.Choice `json:"others,omitempty"`
}

func (e Called) Text(event.View) string {
	words := "You are a " + e.Calling + ", who " + e.About + "."
	var lines []string
	for _, other := range e.Others {
		lines = append(lines, other.Line)
	}
	if lines != nil {
		words += " Before your first step, you can type " + text.List(lines, "or") + "."
	}
	return words
}

// An Encounter is a hero walking in on monsters.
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

// Signs are what a hero can tell of the rooms next door.
type Signs struct {
	Signs []Sign `json:"signs"`
}

// A Sign is one of them.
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
		ways := []string(nil)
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

// Offered is what can be had in a room.
type Offered struct {
	From    event.Mark      `json:"from,omitempty"`
	Gold    int             `json:"gold"` // the hero's
	Things  []game.ItemView `json:"things"`
	Numbers []int           `json:"numbers"` // by which each can be named
	Instead []string        `json:"instead"` // for each, what it would replace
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

// Full refuses an item until something else has been left.
type Full struct {
	Reason string          `json:"reason"`
	Things []game.ItemView `json:"things"`
}

func (e Full) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Full) Blocks(event.View) []event.Block {
	blocks := []event.Block{event.Heading(e.Reason + " Drop one of these first:")}
	for _, thing := range e.Things {
		blocks = append(blocks, event.Lines("  "+text.Capitalize(thing.Name)+": "+thing.Summary+".", thing.Actions...))
	}
	return blocks
}

// Stairs says what each choice there would bring.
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

// Ready is a hero waiting on the stairs.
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

// Fell is a hero with no health, whose friends can still raise them.
type Fell struct {
	Hero string         `json:"hero"`
	Room content.RoomID `json:"room,omitempty"`
	Lies bool           `json:"lies,omitempty"` // before the reader, who could raise them now
}

func (e Fell) Text(v event.View) string {
	switch {
	case e.Lies:
		return fmt.Sprintf("%s lies here. Type raise %[1]s to give them %d of your health. They lose half their gold.", e.Hero, raisePrice)
	case v == event.Actor:
		return "You fall. While a friend stands, they can still raise you, for half your gold."
	}
	return fmt.Sprintf("%s has fallen at %s.", e.Hero, e.Room)
}

// An Ending is a hero coming up alive.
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
