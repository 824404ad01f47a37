package descent

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

// partyStrength is indexed by the size of the party. It gives the total strength of a pack, in percent of the pack that
// one hero meets.
var partyStrength = [maxParty + 1]int{100, 100, 220, 350, 490}

// partySize counts the heroes who could come to a fight. It is never less than 1.
func partySize(z *game.Zone) (n int) {
	for _, h := range z.Heroes {
		if !h.Fallen && !h.Away {
			n++
		}
	}
	return max(1, n)
}

// packForParty returns a pack with one more monster for each hero after the first. The extra monsters repeat the pack's
// own, or are the kind that its boss calls. A ghost always comes alone.
func packForParty(pack []string, party int) []string {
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

// spawnPack makes the monsters of a room's pack. If the party has grown since they were made, as when a friend comes
// back, it adds to the survivors. Where the extra monsters fall short of partyStrength, every monster is made bigger.
func (r *rules) spawnPack(z *game.Zone, s *roomState, room content.RoomID) {
	party := partySize(z)
	dice := s.Dice
	living := z.Monsters.In(room)
	isDefeated := s.SpawnedFor > 0 && living == nil
	if isDefeated || s.SpawnedFor >= party {
		return
	}
	kinds := packForParty(s.Pack, party)
	strength := partyStrength[party]
	if s.Ghost != nil {
		strength += strength * ghostGrowth * (r.Floor - 1) / 100
	}
	bulk := strength*healthOf(s.Pack)/healthOf(kinds) - 100
	for _, m := range living {
		m.ScaleUp(bulk)
	}
	for i, kind := range kinds {
		// The dice are split even for a monster that already exists, so each new one gets the same dice whenever it is
		// made.
		m := game.NewMonster(catalog.Monsters[kind], bulk, dice.Split())
		if s.SpawnedFor > 0 && i < len(packForParty(s.Pack, s.SpawnedFor)) {
			continue
		}
		if s.Ghost != nil {
			m.Name = "the ghost of " + s.Ghost.Name
		}
		m.MoveCount = firstMoveIndex(m.Prototype(), z.Monsters.In(room))
		z.Monsters.Spawn(m, room)
	}
	s.SpawnedFor = party
}

// firstMoveIndex returns where a new monster starts in its cycle of moves. Monsters of one kind start at different
// moves, and none starts with a move that needs a round of warning.
func firstMoveIndex(kind *content.MonsterKind, others game.Monsters) (step int) {
	for _, other := range others {
		if other.Kind == kind.ID {
			step++
		}
	}
	for slices.Contains([]string{"heavy", "burst", "run"}, kind.Moves[step%len(kind.Moves)]) {
		step++
	}
	return step
}

// Confront describes each kind of monster the first time that a hero meets it.
func (r *rules) Confront(z *game.Zone, h *game.Hero, _ *game.Monster) {
	row, col := z.Layout.Room(h.Room).Position()
	encounter := Encounter{Row: row, Col: col}
	var descriptions []string
	for _, m := range z.Monsters.In(h.Room) {
		kind := m.Prototype()
		if kind.Name != "" && m.Kind != ghostKind {
			encounter.Monsters = append(encounter.Monsters, kind.Name)
		} else {
			encounter.Monsters = append(encounter.Monsters, m.Name)
		}
		if !slices.Contains(dataOf(h).KnownMonsters, m.Kind) {
			dataOf(h).KnownMonsters = append(dataOf(h).KnownMonsters, m.Kind)
			descriptions = append(descriptions, game.Sentence(m.Name+" smells of "+kind.Smell+". "+kind.Description))
		}
	}
	z.Show(h, encounter)
	if descriptions != nil {
		z.Show(h, game.Narration{Description: strings.Join(descriptions, "\n")})
	}
}
