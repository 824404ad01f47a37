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
	// maxForcedMoves ends a chain of forced moves that would otherwise loop for ever.
	maxForcedMoves = 100
)

// rules implements combat.Rules for one adventure. Its exported fields are saved in the zone's snapshot.
type rules struct {
	combat.Base
	// PendingLairs lists the lairs, numbered from 1, whose monsters a reload could not spawn because a hero was in the
	// room.
	PendingLairs []int `json:"owed,omitempty"`
}

func (r *rules) Start(z *game.Zone, _ []game.Run) { respawnMonsters(z) }

func (r *rules) NewHero() any { return new(heroData) }

// Enter gives a new hero the objects that they start with, and brings back the dead monsters.
func (r *rules) Enter(z *game.Zone, h *game.Hero) {
	for _, object := range z.Layout.Objects {
		if object.Carried {
			dataOf(h).Moved = append(dataOf(h).Moved, placement{Object: object.Name, Room: inHand})
		}
	}
	spawned, _ := respawnMonsters(z)
	if spawned > 0 {
		z.ShowZone(h, game.Restocked{Monsters: spawned})
	}
	travel(z, h, "", h.Room)
}

// move takes the exit that a word names. If the room has none, it takes the room's exit for any word, if there is one.
func move(z *game.Zone, h *game.Hero, word string) {
	word = content.ExpandDirection(word)
	room := z.Layout.Room(h.Room)
	exit := exitFor(h, room, word)
	if exit == nil || word == content.Forced {
		exit = exitFor(h, room, content.AnyVerb)
	}
	if exit == nil {
		z.Refuse(h, noWay)
		return
	}
	z.MarkStepChanged()
	h.Moves++
	travel(z, h, word, exit.To)
}

// exitFor returns the first exit with that word that the hero can take, or nil.
func exitFor(h *game.Hero, room *content.Room, word string) *content.Exit {
	for i := range room.Exits {
		exit := &room.Exits[i]
		if exit.Verb == word && (exit.Needs == "" || dataOf(h).carries(exit.Needs)) {
			return exit
		}
	}
	return nil
}

// travel takes a hero through an exit, and on through any forced moves. A forced move is an exit that a hero takes at
// once, without choosing it. Other heroes see only the first departure and the last arrival.
func travel(z *game.Zone, h *game.Hero, word string, to content.RoomID) {
	last := h.Room
	for hops := 0; to != content.GameOver && hops < maxForcedMoves; hops++ {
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
		endRun(z, h, last)
		return
	}
	if to != h.Room {
		z.MoveHero(h, to)
		// A pending monster may spawn in the room that the hero has left, and the hero should hear it on this turn.
		z.Rules.AfterChange(z)
	}
	showRoom(z, h, false)
	combat.Arrive(z, h)
}

// showRoom names the hero's room. It adds the description if the room is new to the hero, or if inFull is set.
func showRoom(z *game.Zone, h *game.Hero, inFull bool) {
	room := z.Layout.Room(h.Room)
	view := RoomView{Number: room.Number, Name: room.Name, Description: room.Description}
	if _, seen := h.RoomNotes[h.Room]; !seen {
		z.MarkStepChanged()
		h.RoomNotes[h.Room] = 0
	} else if !inFull {
		view.Description = ""
		view.Familiar = true
	}
	z.Show(h, view)
}

// Explore gives a hero the room's gold, and ends their run if the room is a victory with no way out.
func (r *rules) Explore(z *game.Zone, h *game.Hero) {
	z.FindGold(h, z.Layout.Piles)
	isDeadEnd := len(z.Layout.Room(h.Room).Words()) == 0
	if isDeadEnd && slices.Contains(z.Layout.Victories, h.Room) {
		endRun(z, h, h.Room)
		return
	}
	r.Base.Explore(z, h)
}

func (r *rules) Look(z *game.Zone, h *game.Hero) {
	showRoom(z, h, true)
	r.ShowTurn(z, h)
}

func (r *rules) ShowTurn(z *game.Zone, h *game.Hero) {
	z.ShowOtherHeroes(h)
	room := z.Layout.Room(h.Room)
	if objects := objectsIn(z, h, room.ID); len(objects) > 0 {
		z.Show(h, ObjectsHere{Objects: objects})
	}
	if len(z.Monsters) > 0 {
		showNearbyMonsters(z, h, room)
	}
	z.Show(h, game.ExitList{Exits: room.Directions(), DeadEnd: len(room.Words()) == 0})
	if foe := z.Monsters.Front(h.Room); foe != nil {
		showMatchup(z, h, foe)
	}
	z.Ask(h)
}

func (r *rules) Question(*game.Zone, *game.Hero) string {
	return "Which direction do you want to go? (N, S, E, W)"
}

func (r *rules) InputState(z *game.Zone, h *game.Hero) game.RulesInputState {
	return game.RulesInputState{Items: dataOf(h).pickedUp(z.Layout), Progress: len(h.RoomNotes)}
}

func (r *rules) Describe(z *game.Zone, h *game.Hero, s *game.Status) {
	room := z.Layout.Room(h.Room)
	s.Exits = appendExits(s.Exits, z, h, room)
	drawNearby(z, h, s.AddMap())
	s.Where = z.Spec.Title
	if room.Name != "" {
		s.Where = room.Name + " · " + s.Where
	}
	for _, p := range dataOf(h).Moved {
		if p.Room == inHand {
			s.Carrying = append(s.Carrying, p.Object)
		}
	}
	s.Facts = append(s.Facts, s.GoldFact())
	if len(s.Carrying) > 0 {
		s.Facts = append(s.Facts, game.Fact{Label: "Has", Value: strings.ToLower(strings.Join(s.Carrying, ", "))})
	}
	s.Facts = append(s.Facts, game.Fact{Label: "Exits", Value: strings.Join(room.Directions(), ", "), Apart: true})
}

// endRun ends the run of a hero who has reached an ending from lastRoom. Death and victory look alike in a rooms file,
// so every ending is neutral unless the builder has named the victories.
func endRun(z *game.Zone, h *game.Hero, lastRoom content.RoomID) {
	outcome := game.Finished
	if slices.Contains(z.Layout.Victories, lastRoom) {
		outcome = game.Won
	} else if len(z.Layout.Victories) > 0 {
		outcome = game.Failed
	}
	ending := Ending{Hero: h.Name, Victory: outcome == game.Won}
	z.Show(h, ending)
	z.ShowZone(h, ending)
	z.Finish(h, outcome)
}

// LayoutChanged fits the monsters, objects and heroes to a world that its builder has changed.
func (r *rules) LayoutChanged(z *game.Zone, displaced []*game.Hero) {
	r.resetMonsters(z)
	for _, h := range z.Heroes {
		dataOf(h).forgetMissing(z.Layout)
	}
	for _, h := range slices.Clone(z.Heroes) {
		moved := slices.Contains(displaced, h)
		z.Show(h, game.Rebuilt{Moved: moved})
		forced := exitFor(h, z.Layout.Room(h.Room), content.Forced)
		mustMoveOn := forced != nil && z.Fights.Of(h) == nil
		if moved || mustMoveOn {
			travel(z, h, "", h.Room)
		} else {
			r.Look(z, h)
		}
	}
}
