package catacomb

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/grid"
)

// moveCost is the health that a hero loses with each move.
const moveCost = 2

// One room in every roomsPerPile holds a pile of gold.
const (
	roomsPerPile = 5
	minPileGold  = 5
	maxPileGold  = 25
)

// rules implements combat.Rules for one catacomb. Its exported fields are saved in the zone's snapshot.
// The embedded combat.Base supplies every method that this package does not write.
type rules struct {
	combat.Base

	// Spawned counts the monsters that have been made, and so numbers the next one.
	Spawned  int            `json:"spawned,omitempty"`
	Piles    []content.Pile `json:"piles,omitempty"`
	Graves   []Grave        `json:"graves,omitempty"`
	BestRuns []bestRun      `json:"hauls,omitempty"`
}

func rulesOf(z *game.Zone) *rules { return z.Rules.(*rules) }

// Piles returns the piles of gold in a catacomb.
func Piles(z *game.Zone) []content.Pile { return rulesOf(z).Piles }

// Start fills a new catacomb with monsters and gold, and digs a grave for each hero who recently died in another.
// The zone's dice choose every place, so the same seed always gives the same catacomb.
func (r *rules) Start(z *game.Zone, fallen []game.Run) {
	rooms := roomsExceptEntrance(z)
	for range fullMonsterCount(z) {
		r.spawn(z, rooms)
	}
	for range len(z.Layout.Rooms) / roomsPerPile {
		i := z.Dice.Roll(0, len(rooms)-1)
		amount := z.Dice.Roll(minPileGold, maxPileGold)
		r.Piles = append(r.Piles, content.Pile{Room: rooms[i].ID, Amount: amount})
		// A room may hold several monsters, but only one pile.
		rooms = slices.Delete(rooms, i, i+1)
	}
	for _, run := range fallen {
		r.addGrave(run)
	}
}

// roomsExceptEntrance returns a new slice, which the caller may change. The entrance is the layout's first room.
func roomsExceptEntrance(z *game.Zone) []*content.Room {
	rooms := make([]*content.Room, 0, len(z.Layout.Rooms)-1)
	for i := 1; i < len(z.Layout.Rooms); i++ {
		rooms = append(rooms, &z.Layout.Rooms[i])
	}
	return rooms
}

// ClosedReason keeps other heroes out of a daily catacomb.
func (r *rules) ClosedReason(z *game.Zone) string {
	if z.Spec.Kind == Daily {
		return "The daily is played alone. Type play daily for your own try."
	}
	return ""
}

// Enter starts a hero's run. A shared catacomb first replaces the monsters that earlier heroes have killed.
func (r *rules) Enter(z *game.Zone, h *game.Hero) {
	if z.Spec.Kind == Shared {
		r.respawn(z, h)
	}
	combat.Arrive(z, h)
}

// move takes a hero one room in a direction, such as "north" or "n".
//
// It has the shape of most verbs. It first refuses what cannot be done, and changes nothing in that case. Then it
// calls z.Changed so that the step is saved, changes the zone, and shows events to the heroes who can see them.
func move(z *game.Zone, h *game.Hero, direction string) {
	direction = content.ExpandDirection(direction)
	to, ok := grid.Toward(z, h, direction)
	if !ok {
		z.Refuse(h, grid.NoWay)
		return
	}
	z.MarkStepChanged()
	h.Moves++
	z.ShowOthers(h, game.Departure(h, direction))
	h.Health = max(0, h.Health-moveCost)
	z.MoveHero(h, to)
	if h.Health == 0 {
		// A death with no killer is told as exhaustion.
		z.Die(h, "")
		return
	}
	// Arrive starts a fight if the room holds a monster, and otherwise calls Explore.
	combat.Arrive(z, h)
}

// Explore runs once a hero's room has no monster left. The hero picks up any gold, and escapes if the room is the exit.
func (r *rules) Explore(z *game.Zone, h *game.Hero) {
	z.FindGold(h, r.Piles)
	if isAtExit(z, h) {
		escape(z, h)
		return
	}
	r.Base.Explore(z, h)
}

// isAtExit reports whether a hero is in the layout's last room, which is the south-east corner.
func isAtExit(z *game.Zone, h *game.Hero) bool {
	return z.Layout.Room(h.Room).Number >= len(z.Layout.Rooms)
}

// escape ends a hero's run and banks their gold.
func escape(z *game.Zone, h *game.Hero) {
	escaped := Escape{Hero: h.Name, Gold: h.Gold}
	z.Show(h, escaped)
	z.ShowZone(h, escaped)
	z.Finish(h, game.Escaped)
}

// ShowTurn tells a hero where they are and what they smell, and asks for their next move.
func (r *rules) ShowTurn(z *game.Zone, h *game.Hero) {
	z.ShowOtherHeroes(h)
	room := z.Layout.Room(h.Room)
	smell := monstersNextTo(z, room)
	rememberSmell(z, h, smell)
	r.showGraves(z, h)
	row, col := room.Position()
	z.Show(h, grid.Turn{Hero: h.Name, Row: row, Col: col, Health: h.Health, Smell: smell})
	if monster := z.Monsters.Front(h.Room); monster != nil {
		r.Confront(z, h, monster)
	}
	z.Ask(h)
}

// Question returns the prompt that ends every turn.
func (r *rules) Question(*game.Zone, *game.Hero) string {
	return grid.Question
}

// Record is called as each run ends, before the run is stored.
func (r *rules) Record(_ *game.Zone, _ *game.Hero, run *game.Run) {
	r.markRecountedGold(run)
	if run.IsRememberedDeath() {
		r.addGrave(*run)
	}
}
