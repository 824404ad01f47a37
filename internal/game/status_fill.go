package game

import (
	"cmp"

	"catacomb/internal/event"
	"catacomb/internal/text"
)

// A busy server makes a status for nearly every command, so it fills old ones again. Each part of a status is of one of two kinds:
//
//   - The status owns the lists that reset keeps, and its Sheet and Map. Rules.Describe appends to those lists, and must never
//     replace one with a list that something else holds, because the next fill would write over it.
//   - The wares, details, gear and skills seldom change, so they are shared with other statuses, and nobody may alter them.

// spareParts are the parts of an earlier fill that a status may use again.
type spareParts struct {
	sheet *CharacterSheet
	chart *event.Map
}

// reset empties a status, and keeps the memory of the parts that it owns.
func (s *Status) reset() {
	*s = Status{
		Exits: emptied(s.Exits), OtherHeroes: s.OtherHeroes, Enemies: s.Enemies[:0], Costs: s.Costs[:0], Items: s.Items[:0],
		Friends: s.Friends[:0], NPCs: s.NPCs[:0], Sales: s.Sales[:0], Facts: s.Facts[:0], Offers: s.Offers[:0],
		Targets: s.Targets[:0], Extras: s.Extras[:0],
		spare: spareParts{sheet: cmp.Or(s.Sheet, s.spare.sheet), chart: cmp.Or(s.Map, s.spare.chart)},
	}
}

// emptied returns a list with no elements. It is never nil, which clients would be sent as null.
func emptied[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list[:0]
}

// AddMap gives the status a map, and returns it for the rules to reset and draw.
func (s *Status) AddMap() *event.Map {
	s.Map = s.spare.chart
	if s.Map == nil {
		s.Map = new(event.Map)
	}
	return s.Map
}

func (s *Status) addSheet() *CharacterSheet {
	s.Sheet = s.spare.sheet
	if s.Sheet == nil {
		s.Sheet = new(CharacterSheet)
	}
	return s.Sheet
}

// firstRoomUnset shows that the rules have not chosen a FirstRoom. Zero cannot show that, since they may choose zero.
const firstRoomUnset = -1

// Status returns what a hero's panel shows.
func (z *Zone) Status(h *Hero) *Status {
	s := new(Status)
	z.FillStatus(h, s)
	return s
}

// FillStatus is like Status, but writes over a status that nobody reads any more.
func (z *Zone) FillStatus(h *Hero, s *Status) {
	room := z.roomOf(h)
	s.reset()
	s.Hero = h.Name
	s.Game = z.Spec
	s.Health = h.Health
	s.MaxHealth = h.MaxHealth
	s.Gold = h.Gold
	s.Room = room.Number
	s.FirstRoom = firstRoomUnset
	s.RoomName = room.Name
	z.FillOtherHeroes(h, &s.OtherHeroes)
	if h.HasCharacter() {
		s.addCharacter(z, h)
	} else if m := z.Monsters.Front(h.Room); m != nil {
		s.Enemies = append(s.Enemies, m.View(m.Number))
	}
	if leader := z.Hero(h.Leader); leader != nil {
		s.Leader = leader.Name
	}
	s.addButtons(z, h)
	z.Rules.Describe(z, h, s)
	if s.Sheet != nil && len(s.Enemies) > 0 {
		s.Costs = z.appendOrderCosts(s.Costs, h)
	}
	s.Sales = s.appendGearActions(s.Sales, "sell")
	if s.Where == "" {
		s.Where = text.Capitalize(z.Spec.String())
	}
	if s.FirstRoom == firstRoomUnset {
		s.FirstRoom = z.Spec.FirstRoom()
	}
}

// FillOtherHeroes writes over the one part of a hero's status that changes when strangers come and go.
func (z *Zone) FillOtherHeroes(h *Hero, others *OtherHeroes) {
	*others = z.company(h, z.Notices, others.Heroes)
}

func (s *Status) addCharacter(z *Zone, h *Hero) {
	h.fillSheet(s.addSheet())
	if rules := z.Catalog.Rules; rules.Heroes.HasMoney {
		s.Money = z.Catalog.Money
		s.MoneyOne = rules.Words.Text("money_one")
	}
	s.Safe = !z.Catalog.Rules.ShowsHealth()
	s.TimedRounds = !z.Policy().Pauses
}

func (s *Status) addButtons(z *Zone, h *Hero) {
	verbs := z.Verbs()
	for i := range verbs {
		verb := &verbs[i]
		if verb.Button != nil {
			if label := verb.Button(z, h); label != "" {
				line := verb.Name
				if !verb.IsSkill {
					line = z.Words.CommandWord(verb.Name)
				}
				s.Offers = append(s.Offers, event.Choice{Label: label, Line: line})
			}
		}
		if verb.Targets != nil {
			s.Targets = append(s.Targets, verb.Targets(z, h)...)
		}
	}
}

// appendGearActions appends the actions that use one verb on the hero's gear.
func (s *Status) appendGearActions(actions []event.Choice, verb string) []event.Choice {
	if s.Sheet == nil {
		return actions
	}
	for i := range s.Sheet.Gear {
		if action, ok := s.Sheet.Gear[i].Action(verb); ok {
			actions = append(actions, action)
		}
	}
	return actions
}
