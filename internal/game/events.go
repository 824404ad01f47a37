package game

import (
	"fmt"
	"strconv"
	"strings"
)

// A Question is what the game waits to be told.
type Question struct {
	Prompt string `json:"prompt"`
}

func (e Question) Text(View) string { return e.Prompt }

// Refused says why a command did nothing.
type Refused struct {
	Reason string `json:"reason"`
}

func (e Refused) Text(View) string { return e.Reason }

// A Turn is where a hero stands in a catacomb.
type Turn struct {
	Hero   string `json:"hero"`
	Row    int    `json:"row"`
	Col    int    `json:"col"`
	Health int    `json:"health"`
	Smell  int    `json:"smell"`
}

func (e Turn) Text(View) string {
	return e.Hero + " at " + strconv.Itoa(e.Row) + "," + strconv.Itoa(e.Col) +
		" with " + strconv.Itoa(e.Health) + " health\nYou smell " + strconv.Itoa(e.Smell) + " monsters nearby."
}

// Campfire describes the camp.
type Campfire struct{}

func (Campfire) Text(View) string {
	return "You rest at the camp, where a fire burns low beside the catacomb's mouth.\n" +
		"Type again for another run, play to see the games, or say something."
}

// Company lists the other heroes in a room.
type Company struct {
	Heroes []string `json:"heroes"`
	More   int      `json:"more,omitempty"`
}

func (e Company) Text(View) string {
	if e.More > 0 {
		return fmt.Sprintf("Also here: %s and %d more.", strings.Join(e.Heroes, ", "), e.More)
	}
	return "Also here: " + strings.Join(e.Heroes, ", ") + "."
}

// Arrived is a hero coming into a room.
type Arrived struct {
	Hero string `json:"hero"`
	From string `json:"from,omitempty"` // the way back to where they were
}

func (e Arrived) Text(View) string {
	if way := directionOf(e.From); way != nil {
		return e.Hero + " arrives " + way.from + "."
	}
	return e.Hero + " arrives."
}

// Departed is a hero going out of a room.
type Departed struct {
	Hero      string `json:"hero"`
	Direction string `json:"direction,omitempty"` // never a magic word
}

func (e Departed) Text(View) string {
	if e.Direction == "" {
		return e.Hero + " leaves."
	}
	return e.Hero + " goes " + e.Direction + "."
}

// Dozed is a hero whose player has gone.
type Dozed struct {
	Hero string `json:"hero"`
}

func (e Dozed) Text(View) string { return e.Hero + " is away." }

// Woke is a hero whose player has come back.
type Woke struct {
	Hero string `json:"hero"`
}

func (e Woke) Text(View) string { return e.Hero + " is back." }

// Said is talk in a room.
type Said struct {
	Talker string `json:"talker"`
	Words  string `json:"words"`
}

func (e Said) Text(v View) string {
	if v == Actor {
		return "You say: " + e.Words
	}
	return e.Talker + " says: " + e.Words
}

// Emoted is a gesture. Its mark keeps a player from forging the game's lines.
type Emoted struct {
	Talker string `json:"talker"`
	Words  string `json:"words"`
}

func (e Emoted) Text(View) string { return "* " + e.Talker + " " + e.Words }

// FoundGold is a pile picked up.
type FoundGold struct {
	Amount int `json:"amount"`
}

func (e FoundGold) Text(View) string { return fmt.Sprintf("You find %d gold.", e.Amount) }

// Restocked is new monsters coming in behind a newcomer.
type Restocked struct {
	Monsters int `json:"monsters"`
}

func (e Restocked) Text(View) string {
	return fmt.Sprintf("Something stirs in the dark: %s crept in.", Count(e.Monsters, "new monster has", "new monsters have"))
}

// An Escape is a hero reaching the exit alive.
type Escape struct {
	Hero string `json:"hero"`
	Gold int    `json:"gold"`
}

func (e Escape) Text(v View) string {
	if v == Actor {
		return "You have escaped the catacomb"
	}
	return fmt.Sprintf("%s has escaped the catacomb with %d gold.", e.Hero, e.Gold)
}

// Shifted is a reseed. The old catacomb is gone, so its seed is no secret.
type Shifted struct {
	OldSeed int64 `json:"old_seed"`
	OldSize int   `json:"old_size"`
}

func (e Shifted) Text(View) string {
	return fmt.Sprintf("The catacomb shifts around you!\nThe old one was seed %d, size %d.", e.OldSeed, e.OldSize)
}

// Count puts a number before the right form of a noun.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return strconv.Itoa(n) + " " + many
}

// List joins words as a sentence does: "Ann, Bob and Cy".
func List(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
