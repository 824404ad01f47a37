package arena

import (
	"fmt"
	"strconv"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/text"
)

func init() {
	event.Register[Lineup](event.Type{Name: "lineup"})
	event.Register[DieRolled](event.Type{Name: "die", Tone: event.Treasure})
	event.Register[Group](event.Type{Name: "group"})
	event.Register[RoundWon](event.Type{Name: "round_won", Tone: event.Treasure})
	event.Register[Readied](event.Type{Name: "ready", Tone: event.Omen})
	event.Register[Verdict](event.Type{Name: "verdict"})
}

// A Lineup lists the heroes and enemies in the arena, with their health, attack and armor.
type Lineup struct {
	Heroes  []game.FighterView `json:"heroes"`
	Enemies []game.FighterView `json:"enemies,omitempty"`
}

func (Lineup) EndsExchange(event.View) bool { return true }

func (e Lineup) Text(event.View) string {
	var lines []string
	for _, hero := range e.Heroes {
		lines = append(lines, fmt.Sprintf("%s has %s.", hero.Name, hero))
	}
	for _, enemy := range e.Enemies {
		label := enemy.Name
		if enemy.Number > 0 {
			label = strconv.Itoa(enemy.Number) + ". " + label
		}
		lines = append(lines, fmt.Sprintf("  %s: %s", label, enemy))
	}
	return strings.Join(lines, "\n")
}

// DieRolled tells what the Bonus die shows, and which perks that gives.
type DieRolled struct {
	Face  int      `json:"face"`
	Perks []string `json:"perks"`
}

func (e DieRolled) Text(event.View) string {
	if len(e.Perks) == 0 {
		return fmt.Sprintf("The die shows %d, and gives you nothing.", e.Face)
	}
	return fmt.Sprintf("The die shows %d, and gives you %s.", e.Face, text.List(e.Perks, "and"))
}

// A Group describes the enemies at the start of a round of Survival.
type Group struct {
	Round   int                `json:"round"`
	Members []game.FighterView `json:"members"`
	Total   game.FighterView   `json:"total"`
	// Party is the number of heroes. The health and attack in Total have been multiplied by it.
	Party     int  `json:"party"`
	FoesFirst bool `json:"enemies_first"`
	// ByPerk means that the Bonus die has given the heroes the first blow.
	ByPerk bool `json:"by_perk,omitempty"`
}

// maxListedMembers is the largest group whose members get a line each.
const maxListedMembers = 12

func (e Group) Text(event.View) string {
	lines := []string{e.heading()}
	var crowd []string
	for _, m := range e.Members {
		if len(e.Members) > maxListedMembers {
			crowd = append(crowd, fmt.Sprintf("%s %d/%v/%v", m.Name, m.Health, m.Attack, m.Armor))
		} else {
			lines = append(lines, fmt.Sprintf("  %s: %s", m.Name, m))
		}
	}
	if crowd != nil {
		lines = append(lines, "  By health/attack/armor: "+strings.Join(crowd, ", "))
	}
	return strings.Join(append(lines, e.totals()), "\n")
}

// Spoken describes the group to a screen reader, and leaves out the list of members.
func (e Group) Spoken() string { return e.heading() + " " + e.totals() }

func (e Group) heading() string {
	return fmt.Sprintf("Round %d: %s.", e.Round, text.Count(len(e.Members), "enemy", "enemies"))
}

func (e Group) totals() string {
	total := e.Total.Name + " in all"
	first := "You strike first."
	if e.Party > 1 {
		total += fmt.Sprintf(", against %d heroes", e.Party)
	}
	if e.FoesFirst {
		first = "The enemies strike first."
	} else if e.ByPerk {
		first = "By the die's gift, you strike first."
	}
	return fmt.Sprintf("%s: %s. %s", total, e.Total, first)
}

// RoundWon tells what a round of Survival has cost one hero, and what it has given them.
type RoundWon struct {
	Hero    string `json:"hero"`
	Round   int    `json:"round"`
	Enemies int    `json:"enemies"`
	Lost    int    `json:"lost"`
	Healed  int    `json:"healed"`
	// ByPerk means that the healing comes from the Bonus die.
	ByPerk    bool `json:"by_perk,omitempty"`
	Health    int  `json:"health"`
	MaxHealth int  `json:"max_health"`
	Purse     int  `json:"purse"`
}

func (e RoundWon) Text(v event.View) string {
	if v != event.Actor {
		return fmt.Sprintf("%s ends round %d with %d of %d health.", e.Hero, e.Round, e.Health, e.MaxHealth)
	}
	line := fmt.Sprintf("Round %d: %s beaten. Lost %d", e.Round, text.Count(e.Enemies, "enemy", "enemies"), e.Lost)
	if e.Healed > 0 {
		line += fmt.Sprintf(", healed %d", e.Healed)
		if e.ByPerk {
			line += " by the die"
		}
	}
	line += fmt.Sprintf(", now %d/%d health.", e.Health, e.MaxHealth)
	if e.Purse > 0 {
		line += fmt.Sprintf(" Purse: %d gold.", e.Purse)
	}
	return line
}

// Readied tells that a hero is ready, and is waiting for the rest of the party.
type Readied struct {
	Hero    string   `json:"hero"`
	Waiting []string `json:"waiting"`
	Seconds int      `json:"seconds"`
}

func (e Readied) Text(v event.View) string {
	if v == event.Actor {
		return fmt.Sprintf("You wait for %s, for %d seconds at most.", text.List(e.Waiting, "and"), e.Seconds)
	}
	return fmt.Sprintf("%s is ready. The fighting starts within %d seconds.", e.Hero, e.Seconds)
}

// A Verdict tells how a hero's run in the arena has ended.
type Verdict struct {
	Hero    string       `json:"hero"`
	Mode    string       `json:"mode"`
	Outcome game.Outcome `json:"outcome"`
	Rounds  int          `json:"rounds"`
}

func (e Verdict) Tone(event.View) event.Tone {
	if e.Outcome == game.Died {
		return event.Danger
	}
	return event.Triumph
}

func (e Verdict) Text(v event.View) string {
	switch {
	case v != event.Actor && e.Mode == Survival:
		return fmt.Sprintf("%s's score is %s.", e.Hero, text.Count(e.Rounds, "round", "rounds"))
	case v != event.Actor && e.Outcome == game.Won:
		return e.Hero + " shares the victory."
	case v != event.Actor:
		return e.Hero + " is out of the battle."
	case e.Mode == Standard && e.Outcome == game.Won:
		return "You have won the battle!"
	case e.Mode == Standard:
		return "You have been defeated!"
	case e.Outcome == game.Won:
		return fmt.Sprintf("That was the last round, and the crowd is on its feet.\nRounds survived: %d", e.Rounds)
	}
	return fmt.Sprintf("Rounds survived: %d", e.Rounds)
}
