// Package history records what each character gains and loses, and works out how much of that a rollback can take back.
//
// The Recorder compares each hero whom a step has changed with what they had before, so it misses nothing. An action adds
// only the reason, by calling Recorder.Explain. A change with no reason is still recorded, and is treated with the most caution.
//
// A rollback never copies an old character. It reverses changes one by one, each wholly or not at all. See plan.go.
package history

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/games/realm/state"
)

// A Change is one entry in a character's history.
type Change struct {
	Number int64     `json:"number"`
	At     game.Tick `json:"at"`
	Cause
	// Room is the name of the room in which the hero was.
	Room   string  `json:"room,omitempty"`
	Gained []Asset `json:"gained,omitempty"`
	Lost   []Asset `json:"lost,omitempty"`
	// Coins and Bank are what was added to the hero's purse and to their balance.
	Coins int `json:"coins,omitempty"`
	Bank  int `json:"bank,omitempty"`
	// Before has the parts of the hero's progress that the step changed, as they were. Notes describes the differences.
	Before Progress `json:"before,omitzero"`
	Notes  []string `json:"notes,omitempty"`
	// Flips has the number of each change that a rollback reversed, or put in force again.
	Flips []int64 `json:"flips,omitempty"`
}

// A Cause says why a change was made.
type Cause struct {
	How How `json:"how"`
	// With names the hero, monster or container that the change had to do with.
	With string `json:"with,omitempty"`
	// Command is the verb that led to a change which no action has explained.
	Command string `json:"command,omitempty"`
	// IsEarned marks coins or things that may have been the price or the reward of some progress, such as finishing a quest.
	// A rollback reverses such changes only all together, and along with that progress. Otherwise a reward could be earned twice.
	IsEarned bool `json:"earned,omitempty"`
}

// How is the kind of a change.
type How string

// These are the kinds of change. The table hows says what each means.
const (
	Began      How = "began"
	RolledBack How = "rolled back"
	Slew       How = "slew"
	Found      How = "found"
	PickedUp   How = "picked up"
	Dropped    How = "dropped"
	Stored     How = "stored"
	Junked     How = "junked"
	Bought     How = "bought"
	Banked     How = "banked"
	Died       How = "died"
	Quest      How = "quest"
	Script     How = "script"
	Played     How = "played"
	Gave       How = "gave"
	Received   How = "received"
	Sold       How = "sold"
	Robbed     How = "robbed"
	Recovered  How = "recovered"
	HandedOver How = "handed over"
)

var hows = map[How]struct {
	// words is how an admin's listing names this kind of change, such as "slew". The monster or hero who was involved follows it.
	words string
	// isFinal marks a dealing with someone else. Their side of it is not rolled back, so neither is the hero's.
	isFinal bool
	// isSplit has each thing recorded as a change of its own, because each can then go its own way.
	isSplit bool
}{
	Began:      {words: "the history begins"},
	RolledBack: {words: "an admin's rollback"},
	Slew:       {words: "slew"},
	Found:      {words: "found", isSplit: true},
	PickedUp:   {words: "picked up", isSplit: true, isFinal: true},
	Dropped:    {words: "dropped", isSplit: true},
	Stored:     {words: "put in", isSplit: true},
	Junked:     {words: "junked"},
	Bought:     {words: "bought from"},
	Banked:     {words: "at the bank"},
	Died:       {words: "died"},
	Quest:      {words: "a quest"},
	Script:     {words: "a script"},
	Played:     {words: "in play"},
	Gave:       {words: "given to", isFinal: true},
	Received:   {words: "given by", isFinal: true},
	Sold:       {words: "sold to", isFinal: true},
	Robbed:     {words: "stolen by a monster", isFinal: true},
	Recovered:  {words: "won back from", isFinal: true},
	HandedOver: {words: "passed on by a script", isFinal: true},
}

// DescribeCause returns words such as "sold to the smith".
func (c Cause) DescribeCause() string {
	if c.Command != "" {
		return hows[c.How].words + " (" + c.Command + ")"
	}
	return strings.TrimSpace(hows[c.How].words + " " + c.With)
}

// An Asset is one thing or one pet. What is inside a container is an asset of its own.
type Asset struct {
	ID   entity.ID `json:"id"`
	Name string    `json:"name"`

	// A change has the rest only for an asset that was lost.

	Thing  game.Thing       `json:"thing,omitzero"`
	Pet    *state.PetRecord `json:"pet,omitempty"`
	IsWorn bool             `json:"worn,omitempty"`
}

// Decode reads a stored change.
func Decode(record []byte) (*Change, error) {
	c := new(Change)
	return c, json.Unmarshal(record, c)
}

func (c *Change) movesAnything() bool {
	return len(c.Gained)+len(c.Lost) > 0 || c.Coins != 0 || c.Bank != 0
}

// Transfers describes the things and coins that came and went, as in "+a pie, -4 coins".
func (c *Change) Transfers() (parts []string) {
	for _, name := range Names(c.Gained) {
		parts = append(parts, "+"+name)
	}
	for _, name := range Names(c.Lost) {
		parts = append(parts, "-"+name)
	}
	if c.Coins != 0 {
		parts = append(parts, fmt.Sprintf("%+d %s", c.Coins, coinsWord(c.Coins)))
	}
	if c.Bank != 0 {
		parts = append(parts, fmt.Sprintf("%+d in the bank", c.Bank))
	}
	return parts
}

func coinsWord(n int) string {
	if n == 1 || n == -1 {
		return "coin"
	}
	return "coins"
}

// Names lists assets, with a count in place of those that share a name.
func Names(assets []Asset) (names []string) {
	counts := make(map[string]int)
	for _, a := range assets {
		if counts[a.Name] == 0 {
			names = append(names, a.Name)
		}
		counts[a.Name]++
	}
	for i, name := range names {
		if counts[name] > 1 {
			names[i] = fmt.Sprintf("%s (%d)", name, counts[name])
		}
	}
	return names
}

func idsOf(lists ...[]Asset) (ids []entity.ID) {
	for _, a := range slices.Concat(lists...) {
		ids = append(ids, a.ID)
	}
	return ids
}

// bytesPerUnit is about how much one unit of game.HistorySize stands for.
const bytesPerUnit = 300

// size estimates the stored size of a change, in the units of game.HistorySize.
func (c *Change) size() int64 {
	bytes := 6*len(c.Flips) + 100*len(c.Gained) + c.Before.bytes()
	for _, a := range c.Lost {
		bytes += 150 + len(a.Name) + memoryBytes(a.Thing.Memory)
	}
	for _, note := range c.Notes {
		bytes += len(note)
	}
	return int64(1 + bytes/bytesPerUnit)
}
