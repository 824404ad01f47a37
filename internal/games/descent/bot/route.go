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

// A routePlanner chooses a route from a bot's map. Rooms are known by their index, and costs and rewards are in health.
type routePlanner struct {
	*Bot
	status *game.Status
	cells  []event.Cell
	size   int
	// cost holds the cost of stepping into each room.
	cost []float64
}

// nextDirection returns the bot's next move. The bot keeps to a path until it enters a new room, because free steps
// could otherwise lead it in circles for ever.
func (b *Bot) nextDirection(s *game.Status) string {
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

// route returns a path from the bot's room to the nearest reward that is worth its detour, or else to the stairs.
func (b *Bot) route(s *game.Status) []int {
	p := routePlanner{Bot: b, status: s, cells: s.Map.Cells, size: s.Map.Cols, cost: make([]float64, len(s.Map.Cells))}
	for i := range p.cells {
		p.cost[i] = p.stepCost(i)
	}
	here := s.Room - 1
	stairs := len(p.cells) - 1
	fromHere, before := p.distances(here)
	fromStairs, _ := p.distances(stairs)
	goal := stairs
	for i := range stairs {
		detour := fromHere[i] + fromStairs[i] - p.cost[i] + p.cost[stairs] - fromHere[stairs]
		if i != here && p.reward(i) > detour+1e-6 && (goal == stairs || fromHere[i] < fromHere[goal]) {
			goal = i
		}
	}
	path := []int{goal}
	for room := goal; room != here; room = before[room] {
		path = append(path, before[room])
	}
	slices.Reverse(path)
	return path
}

func (p *routePlanner) neighbours(i int) []int { return grid.Neighbours(p.size, i) }

// distances finds the cheapest path from one room to every other, and the room that comes before each on its path. No
// path goes through the stairs.
func (p *routePlanner) distances(from int) (distance []float64, before []int) {
	distance = slices.Repeat([]float64{math.Inf(1)}, len(p.cells))
	before = make([]int, len(p.cells))
	distance[from] = 0
	queue := append(make([]int, 0, 2*len(p.cells)), from)
	for ; len(queue) > 0; queue = queue[1:] {
		i := queue[0]
		for _, next := range p.neighbours(i) {
			if d := distance[i] + p.cost[next]; d < distance[next]-1e-6 && (i == from || !p.cells[i].Exit) {
				distance[next] = d
				before[next] = i
				queue = append(queue, next)
			}
		}
	}
	return distance, before
}

func (p *routePlanner) has(trait string) bool {
	return slices.ContainsFunc(p.status.Sheet.Gear, func(has game.ItemView) bool {
		return has.Worn && catalog.Item(has.ID).Traits[trait] > 0
	})
}

func (p *routePlanner) stepCost(i int) float64 {
	cell := p.cells[i]
	floor := float64(p.status.Floor)
	switch {
	case !p.Explores || cell.Exit:
		return 1
	case cell.Mark == event.TrapMark && p.has("trapwise"):
		return 1
	case cell.Mark == event.TrapMark:
		return 6 + floor/2
	case cell.Seen && cell.Mark == event.MonsterMark:
		// The party has already fled from these monsters.
		return 30
	case cell.Seen && p.has("retrace"):
		return 0.01
	case cell.Seen:
		return 1
	}
	chance, isWorst := p.risk(i)
	fight := 1 + floor/2 + 10*(1-float64(p.status.Health)/float64(p.status.MaxHealth))
	if isWorst {
		fight += 15
	}
	return max(0.05, 1+chance*fight)
}

func (p *routePlanner) reward(i int) float64 {
	relics := 0
	for _, has := range p.status.Sheet.Gear {
		if has.Slot == content.Relic {
			relics++
		}
	}
	switch cell := p.cells[i]; {
	case !p.Explores || cell.Seen:
		return 0
	case cell.Mark == event.ShrineMark && relics < catalog.Rules.Slots[string(content.Relic)]-p.SpareSlots:
		return 30
	case cell.Mark == event.ShrineMark:
		return 6
	case cell.Mark == event.PedlarMark && p.Plans:
		return min(30, float64(p.status.Gold)/4)
	case cell.Mark == event.ItemMark:
		return 5 + 0.4*float64(p.status.Floor)
	case cell.Mark == event.TrapMark && p.has("trapwise"):
		return 6
	}
	// Of two equal routes, the bot prefers the one that shows more rooms.
	return 0.01
}

// isClear reports whether a room is known to hold no monster.
func (p *routePlanner) isClear(i int) bool {
	if cell := p.cells[i]; cell.Seen || cell.Mark != event.NoMark && cell.Mark != event.ItemMark {
		return cell.Mark != event.MonsterMark
	}
	here := p.status.Room - 1
	down := i/p.size - here/p.size
	right := i%p.size - here%p.size
	if max(down, -down)+max(right, -right) <= 2 && p.has("scent") {
		return true
	}
	return slices.ContainsFunc(p.neighbours(i), func(next int) bool { return p.cells[next].Seen && p.cells[next].Smell == 0 })
}

// priorOdds returns the odds that a room holds monsters, before any smell is considered.
func (p *routePlanner) priorOdds(i int) float64 {
	switch p.cells[i].Mark {
	case event.MonsterMark:
		return 100
	case event.ItemMark:
		return 2
	}
	return 0.2
}

// risk returns the chance that an unseen room holds monsters. It also reports whether every seen neighbour smells of
// sulphur, which marks the worst monsters.
func (p *routePlanner) risk(i int) (chance float64, isWorst bool) {
	odds := p.priorOdds(i)
	if !p.Smells {
		return odds / (1 + odds), false
	}
	if p.isClear(i) {
		return 0, false
	}
	seenNeighbours := 0
	isWorst = true
	for _, from := range p.neighbours(i) {
		if !p.cells[from].Seen {
			continue
		}
		all := 0.0
		for _, suspect := range p.neighbours(from) {
			if !p.isClear(suspect) {
				all += p.priorOdds(suspect)
			}
		}
		packs := math.Ceil(float64(p.cells[from].Smell) / float64(3+len(p.status.Friends)))
		chance = max(chance, min(1, packs*odds/all), odds/(1+odds))
		seenNeighbours++
		isWorst = isWorst && strings.Contains(p.status.Map.Label(from), "sulphur")
	}
	if seenNeighbours == 0 {
		return odds / (1 + odds), false
	}
	return chance, isWorst
}
