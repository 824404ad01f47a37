package bot

import (
	"math"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
)

// A survey is a bot's reading of its map. Costs and prizes are in health.
type survey struct {
	*Bot
	status *game.Status
	cells  []event.Cell
	size   int
	cost   []float64 // of stepping into each room
}

// way keeps to a path until that shows something new. Otherwise free steps could go round for ever.
func (b *Bot) way(s *game.Status) string {
	here := s.Room - 1
	size := s.Map.Cols
	if len(b.path) < 2 || b.path[0] != here {
		b.path = b.route(s)
	}
	next := b.path[1]
	b.path = b.path[1:]
	if !s.Map.Cells[next].Seen {
		b.path = nil
	}
	for _, way := range content.Compass {
		if here+way.Down*size+way.Right == next {
			return way.Name
		}
	}
	panic("a path starts with a step")
}

// route leads from the bot's room to the nearest prize that is worth its detour, or else to the stairs.
func (b *Bot) route(s *game.Status) []int {
	v := survey{Bot: b, status: s, cells: s.Map.Cells, size: s.Map.Cols, cost: make([]float64, len(s.Map.Cells))}
	for i := range v.cells {
		v.cost[i] = v.price(i)
	}
	here := s.Room - 1
	stairs := len(v.cells) - 1
	fromHere, before := v.distances(here)
	fromStairs, _ := v.distances(stairs)
	goal := stairs
	for i := range stairs {
		detour := fromHere[i] + fromStairs[i] - v.cost[i] + v.cost[stairs] - fromHere[stairs]
		if i != here && v.prize(i) > detour+1e-6 && (goal == stairs || fromHere[i] < fromHere[goal]) {
			goal = i
		}
	}
	path := []int{goal}
	for ; goal != here; goal = before[goal] {
		path = append(path, before[goal])
	}
	slices.Reverse(path)
	return path
}

func (v *survey) neighbours(i int) []int { return grid.Neighbours(v.size, i) }

// distances finds the cheapest paths from a room. None goes through the stairs.
func (v *survey) distances(from int) (distance []float64, before []int) {
	distance = slices.Repeat([]float64{math.Inf(1)}, len(v.cells))
	before = make([]int, len(v.cells))
	distance[from] = 0
	for queue := append(make([]int, 0, 2*len(v.cells)), from); len(queue) > 0; queue = queue[1:] {
		i := queue[0]
		for _, next := range v.neighbours(i) {
			if d := distance[i] + v.cost[next]; d < distance[next]-1e-6 && (i == from || !v.cells[i].Exit) {
				distance[next] = d
				before[next] = i
				queue = append(queue, next)
			}
		}
	}
	return distance, before
}

func (v *survey) has(trait content.Trait) bool {
	return slices.ContainsFunc(v.status.Sheet.Gear, func(has game.ItemView) bool { return has.Worn && catalog.Item(has.ID).Traits[trait] > 0 })
}

func (v *survey) price(i int) float64 {
	cell := v.cells[i]
	floor := float64(v.status.Floor)
	switch {
	case !v.Explores || cell.Exit:
		return 1
	case cell.Mark == event.TrapMark && v.has(content.Trapwise):
		return 1
	case cell.Mark == event.TrapMark:
		return 6 + floor/2
	case cell.Seen && cell.Mark == event.MonsterMark:
		return 30 // it was worth fleeing
	case cell.Seen && v.has(content.Retrace):
		return 0.01
	case cell.Seen:
		return 1
	}
	chance, isWorst := v.risk(i)
	fight := 1 + floor/2 + 10*(1-float64(v.status.Health)/float64(v.status.MaxHealth))
	if isWorst {
		fight += 15
	}
	return max(0.05, 1+chance*fight)
}

func (v *survey) prize(i int) float64 {
	relics := 0
	for _, has := range v.status.Sheet.Gear {
		if has.Slot == content.Relic {
			relics++
		}
	}
	switch cell := v.cells[i]; {
	case !v.Explores || cell.Seen:
		return 0
	case cell.Mark == event.ShrineMark && relics < content.Relic.Holds()-v.SpareSlots:
		return 30
	case cell.Mark == event.ShrineMark:
		return 6
	case cell.Mark == event.PedlarMark && v.Plans:
		return min(30, float64(v.status.Gold)/4)
	case cell.Mark == event.ItemMark:
		return 5 + 0.4*float64(v.status.Floor)
	case cell.Mark == event.TrapMark && v.has(content.Trapwise):
		return 6
	}
	return 0.01 // so that of two equal ways it takes the one that shows more
}

// isClear reports whether a room is known to hold no monster.
func (v *survey) isClear(i int) bool {
	if cell := v.cells[i]; cell.Seen || cell.Mark != event.NoMark && cell.Mark != event.ItemMark {
		return cell.Mark != event.MonsterMark
	}
	here := v.status.Room - 1
	if down, right := i/v.size-here/v.size, i%v.size-here%v.size; max(down, -down)+max(right, -right) <= 2 && v.has(content.Scent) {
		return true
	}
	return slices.ContainsFunc(v.neighbours(i), func(next int) bool { return v.cells[next].Seen && v.cells[next].Smell == 0 })
}

// suspicion is the odds on a lair, before any smell is weighed.
func (v *survey) suspicion(i int) float64 {
	switch v.cells[i].Mark {
	case event.MonsterMark:
		return 100
	case event.ItemMark:
		return 2
	}
	return 0.2
}

// risk returns the chance of monsters in an unseen room, and whether every note on it says sulphur.
func (v *survey) risk(i int) (chance float64, isWorst bool) {
	odds := v.suspicion(i)
	if !v.Smells {
		return odds / (1 + odds), false
	} else if v.isClear(i) {
		return 0, false
	}
	notes, isWorst := 0, true
	for _, from := range v.neighbours(i) {
		if !v.cells[from].Seen {
			continue
		}
		all := 0.0
		for _, suspect := range v.neighbours(from) {
			if !v.isClear(suspect) {
				all += v.suspicion(suspect)
			}
		}
		packs := math.Ceil(float64(v.cells[from].Smell) / float64(3+len(v.status.Friends)))
		chance = max(chance, min(1, packs*odds/all), odds/(1+odds))
		notes = notes + 1
		isWorst = isWorst && strings.Contains(v.status.Map.Label(from), "sulphur")
	}
	if notes == 0 {
		return odds / (1 + odds), false
	}
	return chance, isWorst
}
