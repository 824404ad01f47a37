package game

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game/noun"
)

// An Occupants is the heroes of one zone, and those who may join them.
type Occupants struct {
	Heroes  []*Hero  `json:"heroes"` // in order of arrival in their rooms
	Owner   HeroID   `json:"owner,omitempty"`
	Invited []HeroID `json:"invited,omitempty"`

	byID map[HeroID]*Hero
	// byRoom is kept only in a Persistent zone, where there are too many heroes to
	// search. It then has the order of arrival, and a hero's Room changes only by stand.
	byRoom map[content.RoomID][]*Hero
}

// Near returns the heroes in a room, and in a small zone all the others too. It is not a copy.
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

func (p *Occupants) vacate(h *Hero) {
	if here := p.byRoom[h.Room]; len(here) == 1 {
		delete(p.byRoom, h.Room)
	} else if i := slices.Index(here, h); i >= 0 {
		p.byRoom[h.Room] = slices.Delete(here, i, i+1)
	}
}

// Hero returns the one with that ID, or nil.
func (p *Occupants) Hero(id HeroID) *Hero { return p.byID[id] }

// HeroesIn returns a copy, so that callers may move or remove heroes as they go.
func (p *Occupants) HeroesIn(room content.RoomID) []*Hero {
	var here []*Hero
	for _, h := range p.Near(room) {
		if h.Room == room {
			here = append(here, h)
		}
	}
	return here
}

// FightersIn is HeroesIn, without those who only watch.
func (p *Occupants) FightersIn(room content.RoomID) (here []*Hero) {
	for _, h := range p.Near(room) {
		if h.Room == room && !h.Fallen && !h.Noncombatant {
			here = append(here, h)
		}
	}
	return here
}

// StandingIn is HeroesIn, without the fallen.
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
			other.Party, h.Party = true, true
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

// maxInvited bounds a zone's memory; the oldest invitation lapses first.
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

// maxNamed is how many heroes a line names before it starts to count them.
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

// ReturnTimer ends the wait that AwaitReturn starts. It is handed to Rules.Wake.
const ReturnTimer TimerKind = "return"

// returnWait is long enough for a page to be reloaded.
const returnWait = 10 * Second

// AwaitReturn has a hero whose link has just gone count as present for a moment. It belongs in Rules.Unattended.
func (z *Zone) AwaitReturn(h *Hero) {
	timer := Timer{At: z.Now + returnWait, Kind: ReturnTimer, Hero: h.ID}
	z.Timers.Cancel(timer)
	z.Timers.Schedule(timer)
}

// IsGone reports whether a hero is away, and is no longer waited for.
func (z *Zone) IsGone(h *Hero) bool {
	isTheirs := func(t Timer) bool { return t.Kind == ReturnTimer && t.Hero == h.ID }
	return h.Away && (h.Leaving || !slices.ContainsFunc(z.Timers, isTheirs))
}

// Named returns the hero among some whom a player means, or nil.
func Named(heroes []*Hero, typed string) *Hero {
	if named := noun.Match(noun.Parse(typed), heroes, func(h *Hero) (string, string) { return h.Name, h.Name }); len(named) == 1 && typed != "" {
		return named[0]
	}
	return nil
}
