package game

import (
	"cmp"
	"fmt"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
)

// A group is a leader and the heroes of the same zone who follow them. A follower has no followers.

func init() {
	event.Register[Followed](event.Type{Name: "followed", Tone: event.Quiet})
	event.Register[GroupList](event.Type{Name: "roll", Reach: event.Present})
}

// Group returns a hero's group, leader first. One who is in none is alone in it.
func (p *Occupants) Group(h *Hero) []*Hero {
	if h.Leader != 0 {
		h = p.Hero(h.Leader)
	}
	members := []*Hero{h}
	for _, other := range p.Heroes {
		if other.Leader == h.ID {
			members = append(members, other)
		}
	}
	return members
}

// passLead gives a leader's followers to the first of them.
func (p *Occupants) passLead(h *Hero) {
	var heir HeroID
	for _, other := range p.Heroes {
		if other.Leader == h.ID {
			other.Leader = heir
			if heir == 0 {
				heir = other.ID
			}
		}
	}
}

func (z *Zone) GroupList(members []*Hero, reader *Hero) (roll GroupList) {
	for _, m := range members {
		roll.Members = append(roll.Members, z.Member(m, reader))
	}
	return roll
}

// Together reports whether two heroes are of one group.
func Together(a, b *Hero) bool { return cmp.Or(a.Leader, a.ID) == cmp.Or(b.Leader, b.ID) }

// Member reports on one hero to another.
func (z *Zone) Member(h, reader *Hero) Member {
	place := "here"
	if room := z.Layout.Room(h.Room); h.Room != reader.Room {
		place = "at " + cmp.Or(room.Name, string(room.ID))
	}
	return Member{h.Name, h.Health, h.MaxHealth, place, h.Away}
}

// Lead takes a hero along a way, and then those of their followers who are free
// to come. Nobody follows into a bad ending, or with their last health.
func (z *Zone) Lead(h *Hero, verb *Verb, way string) {
	var followers []*Hero
	for _, f := range z.Near(h.Room) {
		if f.Leader == h.ID && f.Room == h.Room && !f.Away && !f.Fallen && z.Fights.Of(f) == nil {
			followers = append(followers, f)
		}
	}
	if followers != nil {
		z.together = append(followers, h)
		defer func() { z.together = nil }()
	}
	from := h.Room
	health := h.Health
	interrupted := len(z.result.Interrupted)
	verb.Run(z, h, way)
	went := h.Room != from && health > z.game.StepCost && len(z.result.Interrupted) == interrupted
	for _, ended := range z.result.Ended {
		went = ended.Outcome == Escaped || ended.Outcome == Won
	}
	for _, f := range followers {
		switch {
		case !went || z.Hero(f.ID) != f || f.Room != from:
		case f.Health <= z.game.StepCost:
			z.Refuse(f, "You stay behind, since a step after "+h.Name+" would take the last of your health.")
		default:
			z.Show(f, Followed{Leader: h.Name, Direction: Departure(h, content.SpellOut(wayOf(verb, way))).Direction})
			verb.Run(z, f, way)
			z.HeroChanged(f)
		}
	}
}

func wayOf(verb *Verb, argument string) string {
	if verb.Args == "" {
		return verb.Name
	}
	return argument
}

// Followed is a step that a hero takes behind their leader.
type Followed struct {
	Leader    string `json:"leader"`
	Direction string `json:"direction,omitempty"` // never a magic word
}

func (e Followed) Text(event.View) string {
	return strings.TrimSpace("You follow "+e.Leader+" "+e.Direction) + "."
}

// A GroupList lists a group, leader first.
type GroupList struct {
	Members []Member `json:"members"`
}

// A Member is one hero of a Roll.
type Member struct {
	Name      string `json:"name"`
	Health    int    `json:"health"`
	MaxHealth int    `json:"max_health"`
	Place     string `json:"place"`
	Away      bool   `json:"away,omitempty"`
}

func (e GroupList) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e GroupList) Blocks(event.View) []event.Block {
	var rows [][]event.Choice
	for _, m := range e.Members {
		if m.Away {
			m.Place += " (away)"
		}
		rows = append(rows, event.Row(m.Name, fmt.Sprintf("%d of %d health", m.Health, m.MaxHealth), m.Place))
	}
	return []event.Block{event.Heading(e.Members[0].Name + "'s group:"), event.Table(rows)}
}
