package combat

import (
	"fmt"

	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

func init() {
	event.Register[Told](event.Type{Name: "outcome", BuilderText: true})
	event.Register[Versus](event.Type{Name: "versus", Tone: event.Danger})
	event.Register[Hit](event.Type{Name: "hit"})
	event.Register[Defeated](event.Type{Name: "defeated", Tone: event.Triumph, BuilderText: true})
	event.Register[Looted](event.Type{Name: "looted", Tone: event.Treasure})
}

// Versus tells that a hero has begun to fight one monster.
type Versus struct {
	Hero          string `json:"hero"`
	Health        int    `json:"health"`
	Monster       string `json:"monster"`
	MonsterHealth int    `json:"monster_health"`
	At            string `json:"at"`
}

// Matchup returns the Versus event for a hero and a monster. The room is called at.
func Matchup(h *game.Hero, m *game.Monster, at string) Versus {
	return Versus{Hero: h.Name, Health: h.Health, Monster: m.Name, MonsterHealth: m.Health, At: at}
}

func (e Versus) Text(event.View) string {
	return fmt.Sprintf("%s at %s with %d health versus %s at %s with %d health",
		e.Hero, e.At, e.Health, e.Monster, e.At, e.MonsterHealth)
}

// A Hit is one blow in a fight that has no Tactics.
type Hit struct {
	Attacker string `json:"attacker"`
	Defender string `json:"defender"`
	Damage   int    `json:"damage"`
	// Left is the defender's remaining health.
	Left int `json:"health_left"`
	// InFull adds the defender's remaining health to the text.
	InFull bool `json:"-"`
}

func (Hit) Tone(v event.View) event.Tone {
	switch v {
	case event.Actor:
		return event.Gain
	case event.Target:
		return event.Harm
	}
	return event.Plain
}

func (e Hit) Text(v event.View) string {
	switch {
	case e.InFull && v == event.Actor:
		return fmt.Sprintf("You hit for %d: %s has %d health left", e.Damage, e.Defender, e.Left)
	case e.InFull && v == event.Target:
		return fmt.Sprintf("You get hit for %d by %s: you have %d health left", e.Damage, e.Attacker, e.Left)
	case v == event.Actor:
		return fmt.Sprintf("You hit for %d", e.Damage)
	case v == event.Target:
		return fmt.Sprintf("You get hit for %d", e.Damage)
	}
	return fmt.Sprintf("%s hits %s for %d", e.Attacker, e.Defender, e.Damage)
}

// Defeated tells that a monster has been killed.
type Defeated struct {
	Monster string `json:"monster"`

	name  wording.Name
	words *wording.Catalog
}

func (Defeated) EndsExchange(event.View) bool { return true }

func (e Defeated) Text(event.View) string {
	if e.words == nil {
		// The fixed rules spell a monster's name exactly as it is written.
		return game.Sentence(e.Monster + " has been defeated!")
	}
	return e.words.Text("monster_defeated", "monster", e.name)
}

// Looted tells a hero their share of a monster's gold.
type Looted struct {
	Monster string `json:"monster"`
	Amount  int    `json:"amount"`
}

func (e Looted) Text(event.View) string {
	return fmt.Sprintf("You take %d gold from %s.", e.Amount, e.Monster)
}

// JoinFightTip is a tip for any game in which heroes can hear a fight in the next room.
var JoinFightTip = game.Tip{
	Bit: 2, Words: "Go that way to join the fight, and share its gold.",
	Due: func(e event.Event, s game.InputState) bool {
		heard, ok := e.(game.FightHeard)
		return ok && !heard.Over && !s.Busy
	},
}

// showHit shows a blow to a room. Either the attacker or the defender is a monster, and so is nil.
func showHit(s *game.StepRecorder, attacker, defender *game.Hero, hit event.Event) {
	if attacker != nil {
		s.ShowAll(attacker, hit)
		return
	}
	s.ShowAs(defender, event.Target, hit)
	s.ShowOthers(defender, hit)
}

// Told is a line from a realm's rules, for one hero.
type Told struct {
	Words string `json:"words"`

	colour event.Tone
}

func (e Told) Tone(event.View) event.Tone { return e.colour }

func (e Told) Size() int { return len(e.Words) }

func (e Told) Text(event.View) string { return e.Words }
