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
	// unseen has the few heroes who are Unseen, so that a crowd need not be searched for them.
	unseen []*Hero
}

// Near returns the heroes in a room, without making a copy. Unless the zone is Crowded, the list also has every other
// hero, so the caller must check each hero's Room.
func (o *Occupants) Near(room content.RoomID) []*Hero {
	if o.byRoom != nil {
		return o.byRoom[room]
	}
	return o.Heroes
}

// setRoom changes a hero's room, and tells nobody.
func (o *Occupants) setRoom(h *Hero, to content.RoomID) {
	if o.byRoom != nil {
		o.unindexRoom(h)
		o.byRoom[to] = append(o.byRoom[to], h)
	}
	h.Room = to
}

// unindexRoom removes a hero from byRoom.
func (o *Occupants) unindexRoom(h *Hero) {
	if here := o.byRoom[h.Room]; len(here) == 1 {
		delete(o.byRoom, h.Room)
	} else if i := slices.Index(here, h); i >= 0 {
		o.byRoom[h.Room] = slices.Delete(here, i, i+1)
	}
}

// Hero returns the hero with an ID, or nil.
func (o *Occupants) Hero(id HeroID) *Hero { return o.byID[id] }

// HeroesIn returns a new list of the heroes in a room, so the caller may move or remove heroes while it loops.
func (o *Occupants) HeroesIn(room content.RoomID) []*Hero {
	var here []*Hero
	for _, h := range o.Near(room) {
		if h.Room == room {
			here = append(here, h)
		}
	}
	return here
}

// IsFighterIn reports whether a hero would take part in a room's fight.
func (h *Hero) IsFighterIn(room content.RoomID) bool {
	return h.Room == room && !h.Fallen && !h.Noncombatant
}

// FightersIn returns the heroes in a room who take part in its fight.
func (o *Occupants) FightersIn(room content.RoomID) (here []*Hero) {
	for _, h := range o.Near(room) {
		if h.IsFighterIn(room) {
			here = append(here, h)
		}
	}
	return here
}

// StandingIn returns the heroes in a room who have not fallen.
func (o *Occupants) StandingIn(room content.RoomID) []*Hero {
	return slices.DeleteFunc(o.HeroesIn(room), func(h *Hero) bool { return h.Fallen })
}

func (o *Occupants) index(h *Hero) {
	if o.byID == nil {
		o.byID = make(map[HeroID]*Hero)
	}
	o.byID[h.ID] = h
}

func (o *Occupants) add(h *Hero, admission Admission) {
	if admission == Invited {
		for _, other := range o.Heroes {
			other.HadCompany = true
			h.HadCompany = true
		}
		if o.Owner == 0 {
			o.Owner = h.ID
			o.Invited = append(o.Invited, h.ID)
		}
	}
	o.Heroes = append(o.Heroes, h)
	o.index(h)
	o.SetUnseen(h, h.Unseen)
	if o.byRoom != nil {
		o.byRoom[h.Room] = append(o.byRoom[h.Room], h)
	}
}

func (o *Occupants) drop(h *Hero) {
	o.Heroes = slices.DeleteFunc(o.Heroes, func(other *Hero) bool { return other == h })
	delete(o.byID, h.ID)
	o.forgetUnseen(h)
	o.unindexRoom(h)
	o.passLead(h)
	h.Leader = 0
	if o.Owner == h.ID && len(o.Heroes) > 0 {
		o.Owner = o.Heroes[0].ID
	}
}

// move puts a hero in a room, last in the order of arrival.
func (o *Occupants) move(h *Hero, to content.RoomID) {
	if h.Calling != "" {
		h.From = h.Room
	}
	o.setRoom(h, to)
	if o.byRoom == nil {
		i := slices.Index(o.Heroes, h)
		o.Heroes = append(slices.Delete(o.Heroes, i, i+1), h)
	}
}

// maxInvited limits the invitations that a zone remembers. The oldest is forgotten first.
const maxInvited = 256

func (o *Occupants) invite(h *Hero, friend HeroID) (added bool) {
	if h.ID != o.Owner || slices.Contains(o.Invited, friend) {
		return false
	}
	if len(o.Invited) == maxInvited {
		o.Invited = slices.Delete(o.Invited, 0, 1)
	}
	o.Invited = append(o.Invited, friend)
	return true
}

// maxNamed is how many of the heroes in a room are listed by name. The rest are only counted.
const maxNamed = 10

// company lists the others in a hero's room. It writes over the spare list, which may be nil.
func (o *Occupants) company(h *Hero, notices func(onlooker, other Combatant) bool, spare []string) OtherHeroes {
	c := OtherHeroes{Heroes: emptied(spare)}
	near := o.Near(h.Room)
	for _, other := range near {
		switch {
		case other == h || other.Room != h.Room || other.Unseen:
		case len(c.Heroes) == maxNamed && o.byRoom != nil:
			c.More = o.CountSeen(h, h.Room) - 1 - maxNamed
			return c
		case len(c.Heroes) == maxNamed:
			c.More++
		case !notices(h, other):
		default:
			if len(c.Heroes) == 0 {
				c.Heroes = slices.Grow(c.Heroes, min(maxNamed, len(near)-1))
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

// HeroNamed returns the one hero in a list whom a player's words mean, or nil. It never finds an unseen hero.
func HeroNamed(heroes []*Hero, typed string) *Hero {
	named := noun.Match(noun.Parse(typed), Seen(heroes), func(h *Hero) (string, string) { return h.Name, h.Name })
	if len(named) == 1 && typed != "" {
		return named[0]
	}
	return nil
}
