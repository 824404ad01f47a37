package descent

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/grid"
	"catacomb/internal/game/orders"
	"catacomb/internal/text"
)

func lookButton(z *game.Zone, h *game.Hero) string {
	if z.Fights.Of(h) != nil {
		return ""
	}
	return "Look"
}

func (r *rules) ShowTurn(z *game.Zone, h *game.Hero) { r.showTurn(z, h, false) }
func (r *rules) Look(z *game.Zone, h *game.Hero)     { r.showTurn(z, h, true) }

func (r *rules) showTurn(z *game.Zone, h *game.Hero, inFull bool) {
	room := z.Layout.Room(h.Room)
	row, col := room.Position()
	turn := grid.Turn{Hero: h.Name, Row: row, Col: col, Health: h.Health}
	turn.Smell, turn.Of = r.smellAround(z, room.Number-1)
	if z.Fights.In(h.Room) != nil {
		z.Show(h, turn)
		orders.Show(z, h)
		return
	}
	if inFull {
		z.Show(h, game.Narration{Description: r.roomDescription(z, h)})
	}
	z.ShowOtherHeroes(h)
	z.Show(h, turn)
	if signs := r.signs(z, h); signs != nil {
		z.Show(h, Signs{signs})
	}
	for _, friend := range z.HeroesIn(h.Room) {
		if friend.Fallen && !h.Fallen {
			z.Show(h, Fell{Hero: friend.Name, Lies: true})
		}
	}
	r.showOffers(z, h)
	if isOnStairs(z, h) && !h.Fallen {
		z.Show(h, Stairs{Gold: h.Gold, Rest: r.stairsHealing(h), Below: r.Floor + 1, Warning: r.floorPlan().StairsWarning})
	}
	z.Ask(h)
}

func (r *rules) roomDescription(z *game.Zone, h *game.Hero) string {
	s := r.Rooms.at(z, h.Room)
	depth := r.floorPlan().depth
	switch {
	case isOnStairs(z, h):
		return depth.Stairs
	case s.Feature == event.ShrineMark:
		return depth.Shrine
	case s.Feature == event.PedlarMark:
		return depth.Pedlar
	default:
		return depth.Rooms[s.Description%len(depth.Rooms)]
	}
}

// roomWords name parts of a room, so looking at one shows the whole room.
var roomWords = []string{"pedlar", "peddler", "shrine", "stairs", "room", "here"}

func look(z *game.Zone, h *game.Hero, at string) {
	r := rulesOf(z)
	if word, rest := text.CutWord(at); text.Fold(word) == "at" {
		at = rest
	}
	if at == "" || at == "around" {
		r.Look(z, h)
		return
	}
	things := slices.Concat(r.Offers.things(h), h.Pack, h.Worn)
	thing, isThing := gear.Find(h, at, things)
	friend := orders.FriendNamed(z, h, at)
	m := orders.MonsterNamed(z, h, at)
	switch {
	case m != nil:
		kind := m.Prototype()
		habits := game.Sentence(m.Name + " " + combat.DescribeMoves(z, m) + ". It smells of " + kind.Smell + ".")
		z.Show(h, game.Narration{Description: kind.Description + "\n" + habits})
	case isThing:
		item := h.Item(thing)
		z.Show(h, game.Narration{Description: text.Capitalize(content.WithoutArticle(item.Name)) + ": " + item.Summary + "."})
	case friend != nil:
		z.Show(h, game.Narration{Description: gear.DescribeHero(friend)})
	case slices.Contains(roomWords, text.Fold(content.WithoutArticle(at))):
		r.Look(z, h)
		return
	default:
		z.Refuse(h, "You see no monster or item called "+at+" here.")
		return
	}
	z.Ask(h)
}
