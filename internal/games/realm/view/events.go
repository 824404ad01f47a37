package view

import (
	"fmt"
	"strconv"
	"strings"

	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

func init() {
	event.Register[Welcome](event.Type{Name: "realm", BuilderText: true})
	event.Register[Place](event.Type{Name: "place", BuilderText: true})
	event.Register[MonsterList](event.Type{Name: "folk", Tone: event.Omen, BuilderText: true})
	event.Register[Things](event.Type{Name: "things", Tone: event.Treasure, BuilderText: true})
	event.Register[ExitList](event.Type{Name: "doorways"})
	event.Register[Note](event.Type{Name: "note", BuilderText: true})
	event.Register[Ambient](event.Type{Name: "stir", Reach: event.Movement, BuilderText: true})
	event.Register[Threat](event.Type{Name: "threat", Tone: event.Danger, BuilderText: true})
	event.Register[Act](event.Type{Name: "act", BuilderText: true})
	event.Register[Speech](event.Type{Name: "speech", Tone: event.Strong, BuilderText: true})
	event.Register[Topics](event.Type{Name: "topics", Tone: event.Quiet, BuilderText: true})
	event.Register[Wares](event.Type{Name: "wares", BuilderText: true})
	event.Register[Gains](event.Type{Name: "spoils", Tone: event.Treasure, BuilderText: true})
	event.Register[Levelled](event.Type{Name: "level", Tone: event.Triumph, BuilderText: true})
	event.Register[QuestNews](event.Type{Name: "quest", Tone: event.Triumph, BuilderText: true})
	event.Register[Death](event.Type{Name: "slain", Tone: event.Danger, BuilderText: true})
	event.Register[Narration](event.Type{Name: "narration", BuilderText: true})
	event.Register[Areas](event.Type{Name: "areas", BuilderText: true})
	event.Register[Surroundings](event.Type{Name: "surroundings", Reach: event.Present, BuilderText: true})
	event.Register[Edited](event.Type{Name: "edited", Tone: event.Quiet, BuilderText: true})
	event.Register[BuilderNote](event.Type{Name: "building", Tone: event.Quiet, BuilderText: true})
}

// A Welcome greets a hero on their first visit to a realm.
type Welcome struct {
	Title string `json:"title"`
	Words string `json:"words,omitempty"`
	// Calling is empty if the hero has none.
	Calling string `json:"calling"`

	hero      wording.Name
	hasChoice bool
	words     *wording.Catalog
}

// NewWelcome returns the welcome for a hero.
func NewWelcome(s *state.State, h *game.Hero) Welcome {
	return Welcome{
		Title: s.Layout.Title, Words: s.Prose(h, s.Layout.Realm.Welcome), Calling: h.CallingName(),
		hero: h.Noun(), hasChoice: len(s.Catalog.Rules.Callings.All) > 1, words: s.Words,
	}
}

func (e Welcome) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Welcome) Blocks(event.View) []event.Block {
	blocks := []event.Block{event.Heading(e.words.Text("welcome", "realm", e.Title, "hero", e.hero))}
	if e.Words != "" {
		blocks = append(blocks, event.Prose(e.Words))
	}
	if e.hasChoice {
		line := e.words.Text("welcome_calling", "calling", e.Calling, "hero", e.hero)
		blocks = append(blocks, event.Lines(line, event.Choices(e.words.CommandWord("calling"))...))
	}
	return blocks
}

// A Place shows a room. It has no Description when the hero only passes through on a walk.
type Place struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
}

func (e Place) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Place) Blocks(event.View) []event.Block {
	if e.Description == "" {
		return []event.Block{event.Heading(e.Name)}
	}
	return []event.Block{event.Heading(e.Name), event.Prose(e.Description)}
}

// MonsterList lists the monsters in a room.
type MonsterList struct {
	Lines []string `json:"lines"`
}

func (e MonsterList) Text(event.View) string { return strings.Join(e.Lines, "\n") }

// Things lists the items on a floor, or tells of one that has just been dropped or received.
type Things struct {
	Lines []string `json:"lines"`
}

func (e Things) Text(event.View) string { return strings.Join(e.Lines, "\n") }

// ExitList lists the exits of a room.
type ExitList struct {
	Ways []game.ExitView `json:"ways"`
}

func (e ExitList) Text(event.View) string {
	if len(e.Ways) == 0 {
		return "Exits: none that you can see. Type recall to go back to the start."
	}
	ways := make([]string, len(e.Ways))
	for i, way := range e.Ways {
		ways[i] = way.Direction
		if way.Door != "" {
			ways[i] += " (" + way.Door + ")"
		}
	}
	return "Exits: " + strings.Join(ways, ", ")
}

// A Note is a plain line for one hero.
type Note struct {
	Words string `json:"words"`
}

func (e Note) Text(event.View) string { return e.Words }

// An Ambient tells of something that no hero in the room did, such as a monster wandering in.
type Ambient struct {
	Words string `json:"words"`
}

func (e Ambient) Text(event.View) string { return e.Words }

// A Threat tells a hero of an attack or of harm.
type Threat struct {
	Words string `json:"words"`
}

func (e Threat) Text(event.View) string { return e.Words }

// An Act is something that a hero or a monster does in sight of others.
type Act struct {
	Hero string `json:"hero"`
	// ForActor is the line that the actor is told.
	ForActor string `json:"own"`
	// ForOthers is what others are told after the actor's name.
	ForOthers string `json:"seen"`
}

func (e Act) Text(v event.View) string {
	if v == event.Actor {
		return e.ForActor
	}
	return e.Hero + " " + e.ForOthers
}

// Speech is what a monster says. Its quotation marks set it apart from what a player says.
type Speech struct {
	Who   string `json:"who"`
	Words string `json:"words"`
}

func (e Speech) Text(event.View) string { return e.Who + ` says, "` + e.Words + `"` }

// Topics are what a monster can be asked about.
type Topics struct {
	Who     string         `json:"who"`
	Choices []event.Choice `json:"choices,omitempty"`
	Sells   bool           `json:"sells,omitempty"`
}

func (e Topics) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Topics) Blocks(event.View) (blocks []event.Block) {
	var topics []string
	for _, choice := range e.Choices {
		topics = append(topics, choice.Label)
	}
	if topics != nil {
		blocks = append(blocks, event.Lines("You can ask "+e.Who+" about "+text.List(topics, "or")+".", e.Choices...))
	}
	if e.Sells {
		blocks = append(blocks, event.Lines("Type list to see what "+e.Who+" sells.", event.Choices("list")...))
	}
	return blocks
}

// Wares lists what a shop sells.
type Wares struct {
	Keeper string `json:"keeper"`
	// Coins is how many coins the reader has.
	Coins  int             `json:"coins"`
	Things []game.ItemView `json:"things"`
}

func (e Wares) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Wares) Blocks(event.View) []event.Block {
	blocks := []event.Block{event.Heading(e.Keeper + " sells these. You have " + Coins(e.Coins) + ".")}
	for i, thing := range e.Things {
		thing.Name += ", " + Coins(thing.Price)
		blocks = append(blocks, event.Lines("  "+strconv.Itoa(i+1)+". "+thing.Line(), thing.Actions...))
	}
	return blocks
}

// Gains are what one hero gains from a kill or a quest.
type Gains struct {
	Coins      int `json:"coins"`
	Experience int `json:"experience"`
}

func (e Gains) Text(event.View) string {
	switch {
	case e.Coins == 0 && e.Experience == 0:
		return "You learn nothing from that."
	case e.Coins == 0:
		return fmt.Sprintf("You gain %d experience.", e.Experience)
	case e.Experience == 0:
		return "You gain " + Coins(e.Coins) + "."
	}
	return fmt.Sprintf("You gain %s and %d experience.", Coins(e.Coins), e.Experience)
}

// Levelled tells that a hero has reached a new level.
type Levelled struct {
	Hero   string `json:"hero"`
	Level  int    `json:"level"`
	Health int    `json:"max_health"`
	// Learnt has a phrase for each new skill, which names it and says what it does.
	Learnt []string `json:"learnt,omitempty"`

	// rank is the name of the level, if it has one.
	rank    string
	isUsual bool
	words   *wording.Catalog
}

// NewLevelled returns the event for the level that a hero has just reached.
func NewLevelled(s *state.State, h *game.Hero, learnt []string) Levelled {
	return Levelled{
		Hero: h.Name, Level: state.Level(h), Health: h.MaxHealth, Learnt: learnt,
		rank: Rank(s, h), isUsual: s.Catalog.Rules.ExtendsDefault, words: s.Words,
	}
}

func (e Levelled) Text(v event.View) string {
	words := e.words.For(v, "levelled", "who", wording.HeroName(e.Hero, ""), "n", e.Level, "rank", e.rank,
		"usual", e.isUsual, "health", e.Health)
	for i := 0; i < len(e.Learnt) && v == event.Actor; i++ {
		words += "\n" + e.words.Text("levelled_learns", "skill", e.Learnt[i])
	}
	return words
}

// QuestNews says where a quest stands.
type QuestNews struct {
	Quest    string `json:"quest"`
	Task     string `json:"task,omitempty"`
	New      bool   `json:"new,omitempty"`
	Finished bool   `json:"finished,omitempty"`
}

func (e QuestNews) Text(event.View) string {
	switch {
	case e.Finished:
		return "Quest finished: " + e.Quest + "."
	case e.New:
		return "New quest: " + e.Quest + ". " + e.Task
	}
	return "Quest: " + e.Quest + ". " + e.Task
}

// A Death tells that a hero has been killed. It has no Killer if a room or a script did it.
type Death struct {
	Hero   string `json:"hero"`
	Killer string `json:"killer,omitempty"`
	Coins  int    `json:"lost_coins"`
}

func (e Death) Text(v event.View) string {
	by := ""
	if e.Killer != "" {
		by = " by " + e.Killer
	}
	if v != event.Actor {
		return e.Hero + " has been killed" + by + "."
	}
	words := "You have been killed" + by + ". You wake where you began, with all your gear"
	if e.Coins > 0 {
		words += ", and " + Coins(e.Coins) + " the poorer"
	}
	return words + "."
}

// Narration is what a script tells.
type Narration struct {
	Words string `json:"words"`
}

func (e Narration) Text(event.View) string { return e.Words }
