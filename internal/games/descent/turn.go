package descent

import (
	"slices"
	"strconv"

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

func (d *rules) ShowTurn(z *game.Zone, h *game.Hero) { d.showTurn(z, h, false) }
func (d *rules) Look(z *game.Zone, h *game.Hero)     { d.showTurn(z, h, true) }

func (d *rules) showTurn(z *game.Zone, h *game.Hero, inFull bool) {
	room := z.Layout.Room(h.Room)
	row, col := room.Position()
	turn := grid.Turn{Hero: h.Name, Row: row, Col: col, Health: h.Health}
	turn.Smell, turn.Of = d.smell(z, room.Number-1)
	if z.Fights.In(h.Room) != nil {
		z.Show(h, turn)
		orders.Show(z, h)
		return
	}
	if inFull {
		z.Show(h, game.Narration{Description: d.describe(z, h)})
	}
	z.ShowCompany(h)
	z.Show(h, turn)
	if signs := d.signs(z, h); signs != nil {
		z.Show(h, Signs{signs})
	}
	for _, friend := range z.HeroesIn(h.Room) {
		if friend.Fallen && !h.Fallen {
			z.Show(h, Fell{Hero: friend.Name, Lies: true})
		}
	}
	d.showOffers(z, h)
	if isOnStairs(z, h) && !h.Fallen {
		z.Show(h, Stairs{Gold: h.Gold, Rest: d.rest(h), Below: d.Floor + 1, Warning: d.plan().Below})
	}
	z.Ask(h)
}

func (d *rules) describe(z *game.Zone, h *game.Hero) string {
	switch s, depth := d.Sites.at(z, h.Room), d.plan().depth; {
	case isOnStairs(z, h):
		return depth.Stairs
	case s.Feature == event.ShrineMark:
		return depth.Shrine
	case s.Feature == event.PedlarMark:
		return depth.Pedlar
	default:
		return depth.Rooms[s.Prose%len(depth.Rooms)]
	}
}

func look(z *game.Zone, h *game.Hero, at string) {
	d := rulesOf(z)
	if word, rest := text.CutWord(at); text.Fold(word) == "at" {
		at = rest
	}
	if at == "" || at == "around" {
		d.Look(z, h)
		return
	}
	things := slices.Concat(d.Offers.things(h), h.Pack, h.Worn)
	thing, isThing := gear.Find(h, at, things)
	friend := orders.Friend(z, h, at)
	switch m := orders.Monster(z, h, at); {
	case m != nil:
		kind := m.Prototype()
		z.Show(h, game.Narration{Description: kind.Description + "\n" + game.Sentence(m.Name+" "+combat.DescribeMoves(m)+". It smells of "+kind.Smell+".")})
	case isThing:
		item := h.Item(thing)
		z.Show(h, game.Narration{Description: text.Capitalize(content.WithoutArticle(item.Name)) + ": " + item.Summary + "."})
	case friend != nil:
		z.Show(h, game.Narration{Description: gear.LookAt(friend)})
	case slices.Contains([]string{"pedlar", "peddler", "shrine", "stairs", "room", "here"}, text.Fold(content.WithoutArticle(at))):
		d.Look(z, h)
		return
	default:
		z.Refuse(h, "You see no monster or item called "+at+" here.")
		return
	}
	z.Ask(h)
}

func (d *rules) Describe(z *game.Zone, h *game.Hero, s *game.Status) {
	room := z.Layout.Room(h.Room)
	fighting := z.Fights.Of(h) != nil
	row, col := room.Position()
	s.Floor, s.Map, s.ToExit = d.Floor, d.chart(z, h), grid.MovesToExit(z.Spec.Size, row, col)
	s.RoomName = "floor " + strconv.Itoa(d.Floor) + ", " + string(room.ID)
	s.Where = "Descent · " + s.RoomName
	s.FirstRoom = 20_000 + 100*d.Floor
	if fighting {
		s.Where += " · fight"
	}
	s.Exits = grid.Ways(z, room)
	s.Smell = int(s.Map.Cells[room.Number-1].Smell)

	s.Facts = append(make([]game.Fact, 0, 3), s.GoldFact())
	if condition := h.Words(); condition != "" {
		s.Facts = append(s.Facts, game.Fact{Label: "Now", Value: condition, Tone: event.Alert, Apart: true})
	}
	if !fighting {
		smelt := game.Figure("Smell", s.Smell, event.Plain)
		smelt.Note, smelt.Apart = s.Map.Label(room.Number-1), true
		if s.Smell > 0 {
			smelt.Tone = event.Danger
		}
		s.Facts = append(s.Facts, smelt)
		s.Items = d.Offers.shown(h)
	}
	for _, friend := range z.Heroes {
		if friend != h {
			s.Friends = append(s.Friends, z.Member(friend, h))
		}
	}
	orders.Describe(z, h, s)
	gear.Describe(z, h, s)
}
