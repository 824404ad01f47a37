package adventure

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
)

const (
	noWay  = "You can't go this way."
	theEnd = "The adventure is over."
	// maxForced ends a chain of forced moves that would go round for ever.
	maxForced = 100
)

type rules struct {
	combat.Base
	// Owed are the lairs, from 1, that a reload could not stock because a hero stood there.
	Owed []int `json:"owed,omitempty"`
}

func (a *rules) Start(z *game.Zone, _ []game.Run) { stockLairs(z) }
func (a *rules) NewHero() any                     { return new(belongings) }

func (a *rules) Enter(z *game.Zone, h *game.Hero) {
	for _, object := range z.Layout.Objects {
		if object.Carried {
			own(h).Moved = append(own(h).Moved, Placing{Object: object.Name, Room: inHand})
		}
	}
	if returned, _ := stockLairs(z); returned > 0 {
		z.ShowZone(h, game.Restocked{Monsters: returned})
	}
	travel(z, h, "", h.Room)
}

func move(z *game.Zone, h *game.Hero, word string) {
	word = content.SpellOut(word)
	room := z.Layout.Room(h.Room)
	exit := exitFor(h, room, word)
	if exit == nil || word == content.Forced {
		exit = exitFor(h, room, content.AnyVerb)
	}
	if exit == nil {
		z.Refuse(h, noWay)
		return
	}
	z.Changed()
	h.Moves++
	travel(z, h, word, exit.To)
}

// exitFor returns the first exit with that word that the hero can take, or nil.
func exitFor(h *game.Hero, room *content.Room, word string) *content.Exit {
	for i := range room.Exits {
		if exit := &room.Exits[i]; exit.Verb == word && (exit.Needs == "" || own(h).carries(exit.Needs)) {
			return exit
		}
	}
	return nil
}

// travel takes a hero through an exit, and on through any forced moves. Others
// see only where the hero set out from and where they ended up.
func travel(z *game.Zone, h *game.Hero, word string, to content.RoomID) {
	last := h.Room
	for hops := 0; to != content.GameOver && hops < maxForced; hops++ {
		room := z.Layout.Room(to)
		forced := exitFor(h, room, content.Forced)
		if forced == nil {
			break
		}
		if room.Description != "" {
			z.Show(h, game.Narration{Description: room.Description})
		}
		last = to
		to = forced.To
	}
	if to != h.Room {
		z.ShowOthers(h, game.Departure(h, word))
	}
	if to == content.GameOver {
		end(z, h, last)
		return
	}
	if to != h.Room {
		z.Put(h, to)
		z.Rules.AfterChange(z) // so that the hero hears what has come back behind them
	}
	describe(z, h, false)
	combat.Arrive(z, h)
}

// describe names the hero's room, with its description if it is new or asked for.
func describe(z *game.Zone, h *game.Hero, inFull bool) {
	room := z.Layout.Room(h.Room)
	view := RoomView{Number: room.Number, Name: room.Name, Description: room.Description}
	if _, seen := h.Seen[h.Room]; !seen {
		z.Changed()
		h.Seen[h.Room] = 0
	} else if !inFull {
		view.Description = ""
		view.Familiar = true
	}
	z.Show(h, view)
}

func (a *rules) Explore(z *game.Zone, h *game.Hero) {
	z.FindGold(h, z.Layout.Piles)
	if len(z.Layout.Room(h.Room).Words()) == 0 && slices.Contains(z.Layout.Victories, h.Room) {
		end(z, h, h.Room)
		return
	}
	a.Base.Explore(z, h)
}

func (a *rules) Look(z *game.Zone, h *game.Hero) {
	describe(z, h, true)
	a.ShowTurn(z, h)
}

func (a *rules) ShowTurn(z *game.Zone, h *game.Hero) {
	z.ShowCompany(h)
	room := z.Layout.Room(h.Room)
	if objects := objectsIn(z, h, room.ID); len(objects) > 0 {
		z.Show(h, ObjectsHere{Objects: objects})
	}
	if len(z.Monsters) > 0 {
		hearLurkers(z, h, room)
	}
	z.Show(h, game.ExitList{Exits: room.Ways(), DeadEnd: len(room.Words()) == 0})
	if foe := z.Monsters.Front(h.Room); foe != nil {
		showMatchup(z, h, foe)
	}
	z.Ask(h)
}

func (a *rules) Question(*game.Zone, *game.Hero) string {
	return "Which direction do you want to go? (N, S, E, W)"
}

func (a *rules) InputState(z *game.Zone, h *game.Hero) game.RulesInputState {
	return game.RulesInputState{Items: own(h).pickedUp(z.Layout), Progress: len(h.Seen)}
}

func (a *rules) Describe(z *game.Zone, h *game.Hero, s *game.Status) {
	room := z.Layout.Room(h.Room)
	s.Exits, s.Map, s.Where = waysOut(z, h, room), sketch(z, h), z.Spec.Title
	if room.Name != "" {
		s.Where = room.Name + " · " + s.Where
	}
	for _, p := range own(h).Moved {
		if p.Room == inHand {
			s.Carrying = append(s.Carrying, p.Object)
		}
	}
	s.Facts = append(make([]game.Fact, 0, 3), s.GoldFact())
	if len(s.Carrying) > 0 {
		s.Facts = append(s.Facts, game.Fact{Label: "Has", Value: strings.ToLower(strings.Join(s.Carrying, ", "))})
	}
	s.Facts = append(s.Facts, game.Fact{Label: "Exits", Value: strings.Join(room.Ways(), ", "), Apart: true})
}

// end ends a run by way of a room. Death and victory look alike in a rooms
// file, so unless the builder names the victories, every ending is neutral.
func end(z *game.Zone, h *game.Hero, by content.RoomID) {
	outcome := game.Finished
	if slices.Contains(z.Layout.Victories, by) {
		outcome = game.Won
	} else if len(z.Layout.Victories) > 0 {
		outcome = game.Failed
	}
	over := Over{Hero: h.Name, Victory: outcome == game.Won}
	z.Show(h, over)
	z.ShowZone(h, over)
	z.Finish(h, outcome)
}

func (a *rules) LayoutChanged(z *game.Zone, displaced []*game.Hero) {
	a.refitLairs(z)
	for _, h := range z.Heroes {
		own(h).refit(z.Layout)
	}
	for _, h := range slices.Clone(z.Heroes) {
		moved := slices.Contains(displaced, h)
		z.Show(h, game.Rebuilt{Moved: moved})
		if forced := exitFor(h, z.Layout.Room(h.Room), content.Forced); moved || forced != nil && z.Fights.Of(h) == nil {
			travel(z, h, "", h.Room)
		} else {
			a.Look(z, h)
		}
	}
}
