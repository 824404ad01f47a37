package game

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/event"
)

// A Status is all that a panel shows of one hero. Like an event, it holds nothing that the hero has not been told or
// could not ask for. A client shows whichever fields are set, and never asks which game filled them.
type Status struct {
	Hero string `json:"hero"`
	Game Spec   `json:"game"`
	// Where is a title that names the game and the room.
	Where string `json:"where"`
	// Scene names a picture, which a client may show in place of a map.
	Scene string `json:"scene,omitempty"`
	// Safe means that nothing can hurt the hero here, so their health is not worth showing.
	Safe      bool `json:"safe,omitempty"`
	Health    int  `json:"health"`
	MaxHealth int  `json:"max_health"`
	Gold      int  `json:"gold"`
	// Money is what the game calls its Gold, such as "coins". It is set for a hero who has a Sheet, if the rules have money.
	// MoneyOne is the word for one of them.
	Money    string `json:"money,omitempty"`
	MoneyOne string `json:"money_one,omitempty"`
	// Room is the room's number within its layout.
	Room int `json:"room"`
	// FirstRoom is what a client's mapper adds to Room, to keep the rooms of different layouts apart.
	FirstRoom   int           `json:"first_room"`
	RoomName    string        `json:"place"`
	Exits       []ExitView    `json:"ways"`
	OtherHeroes OtherHeroes   `json:"company"`
	Enemies     []FighterView `json:"enemies,omitempty"`
	// Costs are set in a fight, for the orders that draw on a gauge.
	Costs []OrderCost `json:"costs,omitempty"`
	// TimedRounds means that a round of a fight can be played while the hero's question is still unanswered.
	// It is set for a hero who has a Sheet.
	TimedRounds bool       `json:"timed_rounds,omitempty"`
	Map         *event.Map `json:"map,omitempty"`

	Floor int             `json:"floor,omitempty"`
	Sheet *CharacterSheet `json:"character,omitempty"`
	// Items lie in the room or are on offer there.
	Items []ItemView `json:"things,omitempty"`
	// Friends are the other members of the hero's party.
	Friends []Member `json:"friends,omitempty"`
	// Leader is the name of the hero whom this one follows.
	Leader string `json:"leader,omitempty"`

	// Area is the title of the room's area, in a world that has areas.
	Area string `json:"area,omitempty"`
	Dark bool   `json:"dark,omitempty"`
	// NPCs are the monsters in the room that the hero is not fighting.
	NPCs []ItemView `json:"folk,omitempty"`
	// Wares are for sale in the room.
	Wares []ItemView `json:"wares,omitempty"`
	// Sales repeats those actions of the hero's gear that sell it to a shop in the room.
	Sales []event.Choice `json:"sales,omitempty"`

	Facts []Fact `json:"facts,omitempty"`
	// Offers are the verbs that are worth a button.
	Offers []event.Choice `json:"offers,omitempty"`
	// Targets are commands with an object, such as "take lamp". They change more often than the Offers.
	Targets []event.Choice `json:"targets,omitempty"`
	// Extras are commands that are seldom wanted, such as to lock a door, so a client may keep them out of the way.
	Extras []event.Choice `json:"extras,omitempty"`
	// Details are the commands that look at the parts of the room.
	Details []event.Choice `json:"details,omitempty"`
	// Waiting holds the first lines that the player has typed ahead. The session fills it, and not the game.
	Waiting []string `json:"waiting,omitempty"`

	// These fields repeat some of the Facts, for programs that read them by name.
	Smell    int      `json:"smell"`
	ToExit   int      `json:"moves_to_exit"`
	Rounds   int      `json:"rounds"`
	Carrying []string `json:"carrying,omitempty"`

	spare spareParts
}

// An ExitView is one exit from the hero's room.
type ExitView struct {
	Direction string `json:"direction"`
	// To is the number of the room behind the exit, if the hero knows it.
	To *int `json:"to,omitempty"`
	// Door describes a door that is not open, such as "locked hatch".
	Door string `json:"door,omitempty"`
}

// A Fact is one labelled value on a panel. Its Tone only repeats what its words say.
type Fact struct {
	// ID is the same in every language. It is LevelFactID, MoneyFactID, the id of one of the rules' values, or empty.
	ID    string `json:"id,omitempty"`
	Label string `json:"label"`
	Value string `json:"value"`
	// Note follows the value, if there is room for it.
	Note string     `json:"note,omitempty"`
	Tone event.Tone `json:"tone,omitempty"`
	// Figure means that the value is a number, which even the smallest panel shows.
	Figure bool `json:"figure,omitempty"`
	// Apart asks for a row that no other fact shares.
	Apart bool `json:"apart,omitempty"`
}

// These mark the facts that repeat other fields of a Status. A client that draws those fields leaves these facts out.
const (
	LevelFactID = "level"
	MoneyFactID = "coins"
)

// WithID returns the fact with an ID.
func (f Fact) WithID(id string) Fact {
	f.ID = id
	return f
}

// Figure returns a fact that is a number.
func Figure(label string, value int, tone event.Tone) Fact {
	return Fact{Label: label, Value: strconv.Itoa(value), Tone: tone, Figure: true}
}

// GoldFact returns the fact that shows the hero's gold.
func (s *Status) GoldFact() Fact { return Figure("Gold", s.Gold, event.Treasure) }

// HasHealth reports whether the hero's health is worth showing.
func (s *Status) HasHealth() bool { return !s.Safe && s.MaxHealth > 0 }

// HasExperience reports whether the hero gains experience, and levels by it.
func (s *Status) HasExperience() bool {
	return s.Sheet != nil && (s.Sheet.NextLevel > 0 || s.Sheet.Experience > 0)
}

// Action returns the action that AddAction added for a verb, if there is one.
func (i *ItemView) Action(verb string) (event.Choice, bool) {
	for _, action := range i.Actions {
		actionVerb, noun, _ := strings.Cut(action.Line, " ")
		if (actionVerb == verb || actionVerb == i.words.CommandWord(verb)) && noun == i.Noun() {
			return action, true
		}
	}
	return event.Choice{}, false
}

// FirstRoom returns the default for Status.FirstRoom. It is the same on every visit, and it fits in 31 bits.
func (s Spec) FirstRoom() int {
	return int(1+crc32.ChecksumIEEE([]byte(cmp.Or(s.World, string(s.Kind))))%2000) * 1_000_000
}

// IsPassing reports whether an event only tells that a hero has arrived or departed.
func IsPassing(e event.Event) bool {
	switch e.(type) {
	case Arrived, Departed:
		return true
	}
	return false
}

// Choices returns every line with an object that the status offers, as its buttons send them. It leaves out the Details.
func (s *Status) Choices() []event.Choice {
	choices := slices.Concat(s.Targets, s.Extras)
	for _, item := range s.items() {
		choices = append(choices, item.Actions...)
		choices = append(choices, item.Topics...)
	}
	for _, enemy := range s.Enemies {
		choices = append(choices, enemy.Actions...)
	}
	return choices
}

// TypedChoices returns the Choices as a player would type them, with a name or a number in place of each Ref.
func (s *Status) TypedChoices() []event.Choice {
	names := make(map[string]string)
	for _, item := range s.items() {
		names[item.Ref] = item.Name
	}
	for _, enemy := range s.Enemies {
		names[enemy.Ref] = strconv.Itoa(enemy.Number)
	}
	choices := s.Choices()
	for i := range choices {
		words := strings.Fields(choices[i].Line)
		for j, word := range words {
			words[j] = cmp.Or(names[word], word)
		}
		choices[i].Line = strings.Join(words, " ")
	}
	return choices
}

func (s *Status) items() []ItemView {
	items := slices.Concat(s.Items, s.NPCs, s.Wares)
	if s.Sheet != nil {
		items = append(items, s.Sheet.Gear...)
	}
	return items
}
