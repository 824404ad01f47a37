package game

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game/noun"
)

// Occupants holds the heroes of one zone, and says who else may join them.
type Occupants struct {
	// Heroes are in the order in which they arrived in their rooms. In a Crowded zone, byRoom has that order instead.
	Heroes  []*Hero  `json:"heroes"`
	Owner   HeroID   `json:"owner,omitempty"`
	Invited []HeroID `json:"invited,omitempty"`

	byID map[HeroID]*Hero
	// byRoom is nil except in a Crowded zone, which has too many heroes to search. To keep it correct, a hero's Room must
	// change only through setRoom.
	byRoom map[content.RoomID][]*Hero
}

// Near returns the heroes in a room, without making a copy. Unless the zone is Crowded, the list also has every other
// hero, so the caller must check each hero's Room.
func (p *Occupants) Near(room content.RoomID) []*Hero {
	if p.byRoom != nil {
		return p.byRoom[room]
	}
	return p.Heroes
}

// stand changes a hero's room, and tells nobody.
func (p *Occupants) stand(h *Hero, to content.RoomID) {
	if p.byRoom != nil {
		p.vacate(h)
		p.byRoom[to] = append(p.byRoom[to], h)
	}
	h.Room = to
}

// vacate removes a hero from byRoom.
func (p *Occupants) vacate(h *Hero) {
	if here := p.byRoom[h.Room]; len(here) == 1 {
		delete(p.byRoom, h.Room)
	} else if i := slices.Index(here, h); i >= 0 {
		p.byRoom[h.Room] = slices.Delete(here, i, i+1)
	}
}

// Hero returns the hero with an ID, or nil.
func (p *Occupants) Hero(id HeroID) *Hero { return p.byID[id] }

// HeroesIn returns a new list of the heroes in a room, so the caller may move or remove heroes while it loops.
func (p *Occupants) HeroesIn(room content.RoomID) []*Hero {
	var here []*Hero
	for _, h := range p.Near(room) {
		if h.Room == room {
			here = append(here, h)
		}
	}
	return here
}

// FightersIn returns the heroes in a room who take part in its fight.
func (p *Occupants) FightersIn(room content.RoomID) (here []*Hero) {
	for _, h := range p.Near(room) {
		if h.Room == room && !h.Fallen && !h.Noncombatant {
			here = append(here, h)
		}
	}
	return here
}

// StandingIn returns the heroes in a room who have not fallen.
func (p *Occupants) StandingIn(room content.RoomID) []*Hero {
	return slices.DeleteFunc(p.HeroesIn(room), func(h *Hero) bool { return h.Fallen })
}

func (p *Occupants) index(h *Hero) {
	if p.byID == nil {
		p.byID = make(map[HeroID]*Hero)
	}
	p.byID[h.ID] = h
}

func (p *Occupants) add(h *Hero, admission Admission) {
	if admission == Invited {
		for _, other := range p.Heroes {
			other.Party = true
			h.Party = true
		}
		if p.Owner == 0 {
			p.Owner = h.ID
			p.Invited = append(p.Invited, h.ID)
		}
	}
	p.Heroes = append(p.Heroes, h)
	p.index(h)
	if p.byRoom != nil {
		p.byRoom[h.Room] = append(p.byRoom[h.Room], h)
	}
}

func (p *Occupants) drop(h *Hero) {
	p.Heroes = slices.DeleteFunc(p.Heroes, func(other *Hero) bool { return other == h })
	delete(p.byID, h.ID)
	p.vacate(h)
	p.passLead(h)
	h.Leader = 0
	if p.Owner == h.ID && len(p.Heroes) > 0 {
		p.Owner = p.Heroes[0].ID
	}
}

// move puts a hero in a room, last in the order of arrival.
func (p *Occupants) move(h *Hero, to content.RoomID) {
	if h.Calling != "" {
		h.From = h.Room
	}
	p.stand(h, to)
	if p.byRoom == nil {
		i := slices.Index(p.Heroes, h)
		p.Heroes = append(slices.Delete(p.Heroes, i, i+1), h)
	}
}

// maxInvited limits the invitations that a zone remembers. The oldest is forgotten first.
const maxInvited = 256

func (p *Occupants) invite(h *Hero, friend HeroID) (added bool) {
	if h.ID != p.Owner || slices.Contains(p.Invited, friend) {
		return false
	}
	if len(p.Invited) == maxInvited {
		p.Invited = slices.Delete(p.Invited, 0, 1)
	}
	p.Invited = append(p.Invited, friend)
	return true
}

// maxNamed is how many of the heroes in a room are listed by name. The rest are only counted.
const maxNamed = 10

// company lists the others in a hero's room.
func (p *Occupants) company(h *Hero) OtherHeroes {
	c := OtherHeroes{Heroes: []string{}}
	near := p.Near(h.Room)
	for _, other := range near {
		switch {
		case other == h || other.Room != h.Room:
		case len(c.Heroes) == maxNamed && p.byRoom != nil:
			c.More = len(near) - 1 - maxNamed
			return c
		case len(c.Heroes) == maxNamed:
			c.More++
		default:
			if len(c.Heroes) == 0 {
				c.Heroes = make([]string, 0, min(maxNamed, len(near)-1))
			}
			name := other.Name
			if other.Away {
				name += " (away)"
			}
			c.Heroes = append(c.Heroes, name)
		}
	}
	return c
}

// Names returns the heroes' names.
func Names(heroes []*Hero) []string {
	all := make([]string, len(heroes))
	for i, h := range heroes {
		all[i] = h.Name
	}
	return all
}

// Named returns the one hero in a list whom a player's words mean, or nil.
func Named(heroes []*Hero, typed string) *Hero {
	named := noun.Match(noun.Parse(typed), heroes, func(h *Hero) (string, string) { return h.Name, h.Name })
	if len(named) == 1 && typed != "" {
		return named[0]
	}
	return nil
}
