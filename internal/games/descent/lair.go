package descent

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

// partyLoad is how much there is to fight, in percent of what one hero meets, by the size of the party.
var partyLoad = [maxParty + 1]int{100, 100, 220, 350, 490}

// partySize counts those who could come to a fight.
func partySize(z *game.Zone) (n int) {
	for _, h := range z.Heroes {
		if !h.Fallen && !h.Away {
			n++
		}
	}
	return max(1, n)
}

// roster returns a pack with one more monster for each hero after the first, where it has any to spare.
func roster(pack []string, party int) []string {
	spares := pack
	if leader := catalog.Monsters[pack[0]]; leader.Boss {
		spares = []string{leader.Calls}
	} else if pack[0] == ghostKind {
		return pack
	}
	for i := range party - 1 {
		pack = append(slices.Clip(pack), spares[i%len(spares)])
	}
	return pack
}

func healthOf(pack []string) (health int) {
	for _, kind := range pack {
		health += catalog.Monsters[kind].Health
	}
	return health
}

// rouse turns a site's pack into monsters, or adds to them if the party has grown since, as
// when a friend comes back. What their number does not make up to a party, their bulk does.
func (d *rules) rouse(z *game.Zone, s *site, room content.RoomID) {
	party := partySize(z)
	dice := s.Dice
	living := z.Monsters.In(room)
	if s.RousedFor >= party || s.RousedFor > 0 && living == nil {
		return
	}
	kinds := roster(s.Pack, party)
	load := partyLoad[party]
	if s.Ghost != nil {
		load += load * ghostGrowth * (d.Floor - 1) / 100
	}
	bulk := load*healthOf(s.Pack)/healthOf(kinds) - 100
	for _, m := range living {
		m.Swell(bulk)
	}
	for i, kind := range kinds {
		m := game.NewMonster(catalog.Monsters[kind], bulk, dice.Split())
		if s.RousedFor > 0 && i < len(roster(s.Pack, s.RousedFor)) {
			continue
		}
		if s.Ghost != nil {
			m.Name = "the ghost of " + s.Ghost.Name
		}
		m.Step = opener(m.Prototype(), z.Monsters.In(room))
		z.Monsters.Spawn(m, room)
	}
	s.RousedFor = party
}

// opener sets twins out of step with each other, but never starts one on a move that should have had a warning.
func opener(kind *content.MonsterKind, others game.Monsters) (step int) {
	for _, other := range others {
		if other.Kind == kind.ID {
			step++
		}
	}
	for slices.Contains([]content.Move{content.Heavy, content.Burst, content.Run}, kind.Moves[step%len(kind.Moves)]) {
		step++
	}
	return step
}

// Confront describes each kind of monster the first time that a hero meets it.
func (d *rules) Confront(z *game.Zone, h *game.Hero, _ *game.Monster) {
	row, col := z.Layout.Room(h.Room).Position()
	met := Encounter{Row: row, Col: col}
	var sights []string
	for _, m := range z.Monsters.In(h.Room) {
		kind := m.Prototype()
		if kind.Name != "" && m.Kind != ghostKind {
			met.Monsters = append(met.Monsters, kind.Name)
		} else {
			met.Monsters = append(met.Monsters, m.Name)
		}
		if !slices.Contains(own(h).Met, m.Kind) {
			own(h).Met = append(own(h).Met, m.Kind)
			sights = append(sights, game.Sentence(m.Name+" smells of "+kind.Smell+". "+kind.Description))
		}
	}
	z.Show(h, met)
	if sights != nil {
		z.Show(h, game.Narration{Description: strings.Join(sights, "\n")})
	}
}
