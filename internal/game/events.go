package game

import (
	"fmt"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/text"
)

func init() {
	event.Register[FightHeard](event.Type{Name: "heard", Tone: event.Omen})
	event.Register[Death](event.Type{Name: "death", Tone: event.Danger})
	event.Register[OtherHeroes](event.Type{Name: "company"})
	event.Register[News](event.Type{Name: "news", Tone: event.Triumph, Reach: event.Present, Talk: true})
	event.Register[ExitList](event.Type{Name: "exits"})
	event.Register[Listing](event.Type{Name: "listing", Reach: event.Present, BuilderText: true})
	event.Register[Arrived](event.Type{Name: "arrived", Reach: event.Movement})
	event.Register[Departed](event.Type{Name: "departed", Reach: event.Movement})
	event.Register[WentAway](event.Type{Name: "away", Reach: event.Present})
	event.Register[CameBack](event.Type{Name: "back", Reach: event.Present})
	event.Register[FoundGold](event.Type{Name: "gold", Tone: event.Treasure})
	event.Register[Restocked](event.Type{Name: "restocked", Tone: event.Omen})
	event.Register[Narration](event.Type{Name: "passage", BuilderText: true})
	event.Register[ActionReport](event.Type{Name: "deed", BuilderText: true})
	event.Register[Followed](event.Type{Name: "followed", Tone: event.Quiet})
	event.Register[GroupList](event.Type{Name: "roll", Reach: event.Present})
	event.Register[Rebuilt](event.Type{Name: "rebuilt", Tone: event.Alert})
}

// OtherHeroes lists the other heroes in a room.
type OtherHeroes struct {
	Heroes []string `json:"heroes"`
	// Titles is nil, or has the earned title of each of the Heroes.
	Titles []string `json:"titles,omitempty"`
	// More counts the heroes who are not listed by name.
	More int `json:"more,omitempty"`

	words *wording.Catalog
}

func (e OtherHeroes) In(words *wording.Catalog) event.Event {
	e.words = words
	return e
}

func (e OtherHeroes) Text(event.View) string {
	heroes := e.Heroes
	if e.Titles != nil {
		heroes = make([]string, len(e.Heroes))
		for i, name := range e.Heroes {
			heroes[i] = strings.TrimSpace(name + " " + e.Titles[i])
		}
	}
	return e.words.Text("zone_others", "heroes", strings.Join(heroes, ", "), "more", e.More)
}

// ExitList lists a room's ordinary directions. Magic words stay secret.
type ExitList struct {
	Exits   []string `json:"exits"`
	DeadEnd bool     `json:"dead_end,omitempty"`

	words *wording.Catalog
}

func (e ExitList) In(words *wording.Catalog) event.Event {
	e.words = words
	return e
}

func (e ExitList) Text(event.View) string {
	if e.DeadEnd {
		return "There is no way out of here. Type restart to begin again."
	}
	exits := make([]string, len(e.Exits))
	for i, exit := range e.Exits {
		exits[i] = e.words.CommandWord(exit)
	}
	return e.words.Text("zone_exits", "exits", strings.Join(exits, ", "))
}

// Arrived tells that a hero has come into a room.
type Arrived struct {
	Hero string `json:"hero"`
	// From is the direction that leads back to the hero's previous room.
	From string `json:"from,omitempty"`

	words *wording.Catalog
}

func (e Arrived) In(words *wording.Catalog) event.Event {
	e.words = words
	return e
}

func (e Arrived) Text(event.View) string {
	return e.words.Text("zone_arrived", "hero", e.Hero, "way", directionName(e.From))
}

// directionName returns the full name of a direction. For any other word it returns "", so that a magic word stays secret.
func directionName(word string) string {
	if way := content.DirectionOf(word); way != nil {
		return way.Name
	}
	return ""
}

// Departed tells that a hero has left a room.
type Departed struct {
	Hero string `json:"hero"`
	// Direction is empty if the way was a magic word.
	Direction string `json:"direction,omitempty"`

	words *wording.Catalog
}

func (e Departed) In(words *wording.Catalog) event.Event {
	e.words = words
	return e
}

func (e Departed) Text(event.View) string {
	return e.words.Text("zone_departed", "hero", e.Hero, "way", e.Direction)
}

// WentAway tells that a hero's player has lost their connection.
type WentAway struct {
	Hero string `json:"hero"`

	words *wording.Catalog
}

func (e WentAway) In(words *wording.Catalog) event.Event {
	e.words = words
	return e
}

func (e WentAway) Text(event.View) string {
	return e.words.Text("zone_away", "hero", e.Hero)
}

// CameBack tells that a hero's player has reconnected.
type CameBack struct {
	Hero string `json:"hero"`

	words *wording.Catalog
}

func (e CameBack) In(words *wording.Catalog) event.Event {
	e.words = words
	return e
}

func (e CameBack) Text(event.View) string {
	return e.words.Text("zone_back", "hero", e.Hero)
}

// FoundGold tells a hero that they have picked up a pile of gold.
type FoundGold struct {
	Amount int `json:"amount"`
}

func (e FoundGold) Text(event.View) string { return fmt.Sprintf("You find %d gold.", e.Amount) }

// Restocked tells that new monsters have been added, because another hero has joined.
type Restocked struct {
	Monsters int `json:"monsters"`
}

func (e Restocked) Text(event.View) string {
	return fmt.Sprintf("Something stirs in the dark: %s crept in.", text.Count(e.Monsters, "new monster has", "new monsters have"))
}

// A Narration is prose that no prompt follows, such as a forced move or a monster's entrance.
type Narration struct {
	Description string `json:"description"`
}

func (e Narration) Size() int { return len(e.Description) }

func (e Narration) Text(event.View) string { return e.Description }

func (e Narration) Blocks(event.View) []event.Block { return []event.Block{event.Prose(e.Description)} }

// Rebuilt tells a hero that the world has been edited while they were in it.
type Rebuilt struct {
	// Moved is true if the edit removed the hero's room.
	Moved bool `json:"moved,omitempty"`

	words *wording.Catalog
}

func (e Rebuilt) In(words *wording.Catalog) event.Event {
	e.words = words
	return e
}

func (e Rebuilt) Text(event.View) string {
	if e.Moved {
		return e.words.Text("zone_rebuilt_moved")
	}
	return e.words.Text("zone_rebuilt")
}

// A Listing is a list of lines with an optional heading.
type Listing struct {
	Heading string   `json:"heading,omitempty"`
	Lines   []string `json:"lines"`
	// Choices are buttons that follow the lines.
	Choices []event.Choice `json:"choices,omitempty"`
}

func (e Listing) Size() int { return len(e.Heading) + event.SizeOfLines(e.Lines) }

func (e Listing) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Listing) Blocks(event.View) (blocks []event.Block) {
	if e.Heading != "" {
		blocks = append(blocks, event.Heading(e.Heading))
	}
	if len(e.Lines) > 0 {
		blocks = append(blocks, event.Lines(strings.Join(e.Lines, "\n"), e.Choices...))
	}
	return blocks
}

// FightHeard tells that a fight in a neighbouring room has started or ended.
type FightHeard struct {
	Heroes    []string `json:"heroes"`
	Direction string   `json:"direction"`
	Over      bool     `json:"over,omitempty"`

	words *wording.Catalog
}

func (e FightHeard) In(words *wording.Catalog) event.Event {
	e.words = words
	return e
}

func (e FightHeard) Text(event.View) string {
	heroes := e.words.And(e.Heroes)
	where := e.words.Text("zone_towards", "way", directionName(e.Direction))
	if e.Over {
		return e.words.Text("zone_fight_end_heard", "heroes", heroes, "where", where)
	}
	return e.words.Text("zone_fight_heard", "heroes", heroes, "where", where)
}

// A Death tells that a hero has died.
type Death struct {
	Hero string `json:"hero"`
	// Killer is empty if the hero died of exhaustion.
	Killer string `json:"killer,omitempty"`
	Game   Kind   `json:"game"`

	words *wording.Catalog
}

func (e Death) In(words *wording.Catalog) event.Event {
	e.words = words
	return e
}

// EndsExchange returns true only for the hero who died, because the rest of the zone may be in other fights.
func (Death) EndsExchange(v event.View) bool { return v == event.Actor }

func (e Death) Text(v event.View) string {
	line := e.words.For(v, "zone_exhausted", "hero", e.Hero)
	if e.Killer != "" {
		line = e.words.For(v, "zone_killed", "hero", e.Hero, "killer", e.Killer)
	}
	if v != event.Actor {
		return line
	}
	return Sentence(line) + e.epitaph()
}

func (e Death) epitaph() string {
	if epitaph := e.Game.Game().Wording.Epitaph; epitaph != "" {
		return "\n" + epitaph
	}
	return ""
}
