package game

import "slices"

// A Status is all that a panel shows of one hero. Like an event, it holds
// nothing that the hero has not been told or could not ask for.
type Status struct {
	Hero      string   `json:"hero"`
	Game      Spec     `json:"game"`
	Health    int      `json:"health"`
	MaxHealth int      `json:"max_health"`
	Gold      int      `json:"gold"`
	Room      int      `json:"room"` // its number
	Place     string   `json:"place"`
	Ways      []Way    `json:"ways"`
	Smell     int      `json:"smell"`         // in a catacomb
	ToExit    int      `json:"moves_to_exit"` // in a catacomb
	Rounds    int      `json:"rounds"`        // survived in the arena
	Carrying  []string `json:"carrying,omitempty"`
	Company   Company  `json:"company"`
	Enemies   []Stats  `json:"enemies,omitempty"`
	Chart     *Chart   `json:"map,omitempty"`
}

// Status reports on a hero, who must be in the zone.
func (z *Zone) Status(id HeroID) *Status {
	h := z.byID[id]
	room := z.layout.Room(h.Room)
	s := &Status{
		Hero: h.Name, Game: z.Spec, Health: h.Health, MaxHealth: h.MaxHealth, Gold: h.Gold, Rounds: h.Rounds,
		Room: room.Number, Place: room.Name, Ways: z.waysOut(h, room), Company: z.company(h), Chart: z.chart(h),
	}
	if z.Spec.Kind.IsCatacomb() {
		s.Place, s.Smell, s.ToExit = string(room.ID), z.smell(room), 2*(z.Spec.Size-1)-room.row-room.col
	}
	for _, p := range h.Moved {
		if p.Room == inHand {
			s.Carrying = append(s.Carrying, p.Object)
		}
	}
	for _, m := range z.Monsters {
		if m.Room == h.Room && (z.Arena != nil || s.Enemies == nil) {
			s.Enemies = append(s.Enemies, m.stats(m.Number))
		}
	}
	return s
}

// ExitCost is the health that the shortest way out would take, with no fight.
func (s *Status) ExitCost() int { return s.ToExit * moveCost }

// LooksLike reports whether a panel would show two statuses alike, but for their Company.
func (s *Status) LooksLike(other *Status) bool {
	sameWay := func(a, b Way) bool { return a.Direction == b.Direction }
	sameCell := func(a, b Cell) bool {
		a.Heroes, b.Heroes = min(a.Heroes, 1), min(b.Heroes, 1)
		return a == b
	}
	return s.Hero == other.Hero && s.Game == other.Game && s.Room == other.Room && s.Place == other.Place &&
		s.Health == other.Health && s.MaxHealth == other.MaxHealth && s.Gold == other.Gold && s.Smell == other.Smell && s.Rounds == other.Rounds &&
		slices.EqualFunc(s.Ways, other.Ways, sameWay) && slices.Equal(s.Carrying, other.Carrying) && slices.Equal(s.Enemies, other.Enemies) &&
		(s.Chart == nil) == (other.Chart == nil) && (s.Chart == nil || slices.EqualFunc(s.Chart.Cells, other.Chart.Cells, sameCell))
}
