package game

import (
	"cmp"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
)

// A group is a leader and the heroes of the same zone who follow them. A follower has no followers.

// Group returns the members of a hero's group, leader first. A hero who is in no group is the only member.
func (o *Occupants) Group(h *Hero) []*Hero {
	if h.Leader != 0 {
		h = o.Hero(h.Leader)
	}
	members := []*Hero{h}
	for _, other := range o.Heroes {
		if other.Leader == h.ID {
			members = append(members, other)
		}
	}
	return members
}

// passLead makes the first follower of a departing leader the leader of the others.
func (o *Occupants) passLead(h *Hero) {
	var heir HeroID
	for _, other := range o.Heroes {
		if other.Leader == h.ID {
			other.Leader = heir
			if heir == 0 {
				heir = other.ID
			}
		}
	}
}

// GroupList describes the members of a group to one reader.
func (z *Zone) GroupList(members []*Hero, reader *Hero) (list GroupList) {
	list.hidesHealth = z.Catalog != nil && !z.Catalog.Rules.ShowsHealth()
	for _, m := range members {
		list.Members = append(list.Members, z.Member(m, reader))
		list.Members = append(list.Members, PetMembers(z, m, reader)...)
	}
	return list
}

// InSameGroup reports whether two heroes are in the same group.
func InSameGroup(a, b *Hero) bool { return cmp.Or(a.Leader, a.ID) == cmp.Or(b.Leader, b.ID) }

// Member describes a hero to another member of their group.
func (z *Zone) Member(h, reader *Hero) Member {
	place := z.Words.Text("zone_group_here")
	if room := z.Layout.Room(h.Room); h.Room != reader.Room {
		place = z.Words.Text("zone_group_at", "room", cmp.Or(room.Name, string(room.ID)))
	}
	return Member{Name: h.Name, Health: h.Health, MaxHealth: h.MaxHealth, Place: place, Away: h.Away, IsHere: h.Room == reader.Room}
}

// Lead runs a movement verb for a hero, and then for each of their followers who is free to come. Nobody follows into
// a bad ending, or takes a step that would kill them.
func (z *Zone) Lead(h *Hero, verb *Verb, way string) {
	followers := z.freeFollowers(h)
	if followers != nil {
		z.movingGroup = append(followers, h)
		defer func() { z.movingGroup = nil }()
	}
	from := h.Room
	health := h.Health
	interrupted := len(z.result.Interrupted)
	verb.Run(z, h, way)
	wasInterrupted := len(z.result.Interrupted) != interrupted
	isSafeToFollow := h.Room != from && health > z.game.StepCost && !wasInterrupted
	for _, ended := range z.result.Ended {
		isSafeToFollow = ended.Outcome == Escaped || ended.Outcome == Won
	}
	if !isSafeToFollow {
		return
	}
	for _, f := range followers {
		switch {
		case z.Hero(f.ID) != f || f.Room != from: // An earlier hero's move has removed or moved this follower.
		case f.Health <= z.game.StepCost:
			z.Refuse(f, "You stay behind, since a step after "+h.Name+" would take the last of your health.")
		default:
			z.Show(f, Followed{Leader: h.Name, Direction: Departure(h, content.ExpandDirection(wayOf(verb, way))).Direction})
			verb.Run(z, f, way)
			z.HeroChanged(f)
		}
	}
}

// freeFollowers returns the followers in a leader's room who are able to move.
func (z *Zone) freeFollowers(leader *Hero) []*Hero {
	var followers []*Hero
	for _, h := range z.Near(leader.Room) {
		isWithLeader := h.Leader == leader.ID && h.Room == leader.Room
		if isWithLeader && !h.Away && !h.Fallen && z.Fights.Of(h) == nil {
			followers = append(followers, h)
		}
	}
	return followers
}

// wayOf returns the way that a movement verb leads. A verb with no argument, such as north, is itself the way.
func wayOf(verb *Verb, argument string) string {
	if verb.Args == "" {
		return verb.Name
	}
	return argument
}

// Followed tells a hero that they have followed their leader.
type Followed struct {
	Leader string `json:"leader"`
	// Direction is empty if the way was a magic word.
	Direction string `json:"direction,omitempty"`

	words *wording.Catalog
}

func (e Followed) In(words *wording.Catalog) event.Event {
	e.words = words
	return e
}

func (e Followed) Text(event.View) string {
	return e.words.Text("zone_followed", "leader", e.Leader, "way", e.Direction)
}

// A GroupList lists a group, leader first.
type GroupList struct {
	Members []Member `json:"members"`

	hidesHealth bool
	words       *wording.Catalog
}

func (e GroupList) In(words *wording.Catalog) event.Event {
	e.words = words
	return e
}

// A Member is one hero or pet in a GroupList.
type Member struct {
	Name      string `json:"name"`
	Health    int    `json:"health"`
	MaxHealth int    `json:"max_health"`
	Place     string `json:"place"`
	Away      bool   `json:"away,omitempty"`
	// IsHere means that the member is in the reader's room.
	IsHere bool `json:"here,omitempty"`
}

func (e GroupList) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e GroupList) Blocks(event.View) []event.Block {
	var rows [][]event.Choice
	for _, m := range e.Members {
		if m.Away {
			m.Place = e.words.Text("zone_group_away", "place", m.Place)
		}
		if e.hidesHealth {
			rows = append(rows, event.Row(m.Name, m.Place))
		} else {
			rows = append(rows, event.Row(m.Name, e.words.Text("zone_group_health", "n", m.Health, "max", m.MaxHealth), m.Place))
		}
	}
	return []event.Block{event.Heading(e.words.Text("zone_group", "leader", e.Members[0].Name)), event.Table(rows)}
}
