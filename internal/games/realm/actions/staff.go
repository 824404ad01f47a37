package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script/dg"
)

// This file has what staff can do. Nothing here checks who may do it, since the table of verbs says that.

// MarkAided keeps a character off the boards for good. It tells the hero the first time.
func MarkAided(r *Realm, h *game.Hero, aid state.Aid) {
	if state.MayBeRanked(h) {
		r.Note(h, r.Words.Text("staff_unranked"))
	}
	c := state.Of(h)
	c.Aid = max(c.Aid, aid)
	r.HeroChanged(h)
}

func markIfStaffMade(r *Realm, h *game.Hero, things ...game.Thing) {
	if slices.ContainsFunc(things, state.IsStaffMade) {
		MarkAided(r, h, state.Aided)
	}
}

// A Staffer is the hero of an admin or of a realm's owner, while they use a staff command in that realm.
type Staffer struct {
	Realm *Realm
	Hero  *game.Hero
}

// noun is what other heroes are told to call the staffer.
func (s Staffer) noun() wording.Name {
	if s.Hero.Unseen {
		return wording.Name{Text: s.Realm.Words.Text("staff_someone")}
	}
	return s.Hero.Noun()
}

// change makes a change to a hero's character, records it in their history, and tells both heroes of it.
func (s Staffer) change(h *game.Hero, isGain bool, apply func() (what string)) {
	r := s.Realm
	cause := history.Cause{How: history.Received, With: s.Hero.Name + " (staff)"}
	if !isGain {
		cause = history.Cause{How: history.Junked, With: "by " + cause.With}
	}
	// The mark comes first, so that no board hears of a level that the change brings.
	MarkAided(r, h, state.Aided)
	var what string
	r.History.Explain(r.State, h, cause, func() { what = apply() })
	r.Note(s.Hero, r.Words.Text("staff_changed", "hero", h.Noun(), "what", what))
	if h != s.Hero {
		r.Note(h, r.Words.Text("staff_changed_you", "staff", s.noun(), "what", what))
	}
	r.SaveFirst(h)
	r.SaveFirst(s.Hero)
	r.Prompt(h)
}

// Hide makes the staffer unseen.
func (s Staffer) Hide() error {
	r := s.Realm
	h := s.Hero
	switch {
	case state.IsFighting(h):
		return NotInAFight
	case len(r.Group(h)) > 1:
		return Refuse(r, "staff_unseen_no_group")
	}
	r.ShowOthers(h, game.Departure(h, ""))
	r.SetUnseen(h, true)
	r.Note(h, r.Words.Text("staff_unseen"))
	MarkAided(r, h, state.Aided)
	Redraw(r, h.Room)
	return nil
}

// Reveal ends a hero's being unseen, if they are.
func Reveal(r *Realm, h *game.Hero) {
	if !h.Unseen {
		return
	}
	r.SetUnseen(h, false)
	r.Note(h, r.Words.Text("staff_seen"))
	r.ShowOthers(h, game.Arrived{Hero: h.Name})
	r.HeroChanged(h)
	Redraw(r, h.Room)
}

// Move takes a hero, who may be the staffer, out of any fight and into a room.
func (s Staffer) Move(h *game.Hero, to *content.Room) error {
	r := s.Realm
	switch {
	case h.Room == to.ID:
		return Refuse(r, "staff_already_there", "hero", h.Noun(), "room", to.Name)
	case to.Deadly && !h.Unseen:
		return Refuse(r, "staff_deadly", "room", to.Name)
	}
	BreakOff(r, h)
	if !r.IsPresent(Hero(h)) {
		return Refuse(r, "staff_no_hero", "name", h.Name)
	}
	if h == s.Hero {
		MarkAided(r, h, state.Aided)
	} else {
		r.Interrupt(h)
		r.Note(s.Hero, r.Words.Text("staff_moved", "hero", h.Noun(), "room", to.Name))
		r.Note(h, r.Words.Text("staff_moved_you", "staff", s.noun(), "room", to.Name))
	}
	state.Of(h).SparedUntil = r.Now + graceTime
	return Teleport(r, Hero(h), to.ID, nil)
}

// LoadMonster makes a monster in the staffer's room. No reset replaces it.
func (s Staffer) LoadMonster(kind *content.MonsterKind) error {
	r := s.Realm
	m := LoadMonster(r, r.Room(s.Hero.Room), kind)
	if m == nil {
		return Refuse(r, "monster_no_room")
	}
	m.StaffMade = true
	m.Carries = slices.Clone(m.Carries)
	for i, thing := range m.Carries {
		m.Carries[i] = state.AsStaffMade(thing)
	}
	s.tellRoom(r.Words.Text("staff_loaded", "thing", kind.Noun()))
	return nil
}

// LoadItem makes a thing for a hero. One that nobody can carry goes on the floor of their room.
func (s Staffer) LoadItem(item *content.Item, h *game.Hero) error {
	r := s.Realm
	room := r.Room(h.Room)
	switch {
	case item.Fixed && len(room.Floor) >= content.MaxThings:
		return FloorFull
	case !item.Fixed && len(h.Pack) >= r.PackLimit():
		return Refuse(r, "give_pack_full", "whom", h.Noun())
	}
	thing := state.AsStaffMade(r.NewThing(item.ID))
	if item.Fixed {
		r.AddToFloor(room, state.FloorThing{Thing: thing})
		s.tell(room.ID, r.Words.Text("staff_loaded", "thing", item.Noun()))
	} else {
		s.change(h, true, func() string {
			r.stow(Hero(h), thing)
			return r.Words.Text("staff_gained", "item", item.Noun())
		})
	}
	TellTriggers(r, Happening{Event: dg.Load, Room: room.ID, Thing: thing})
	return nil
}

func (s Staffer) tellRoom(words string) { s.tell(s.Hero.Room, words) }

// tell shows a line to the staffer and to everyone in a room. The line must not name the staffer, who may be unseen.
func (s Staffer) tell(room content.RoomID, words string) {
	r := s.Realm
	r.ShowRoom(room, nil, view.Ambient{Words: words})
	if s.Hero.Room != room || len(r.Near(room)) > game.CrowdSize && !state.IsFighting(s.Hero) {
		r.Note(s.Hero, words)
	}
	MarkAided(r, s.Hero, state.Aided)
	Redraw(r, room)
}

// Purge destroys monsters in the staffer's room, and things on its floor. A reset brings back those that belong there.
func (s Staffer) Purge(monsters []*state.Monster, things []game.Thing) {
	r := s.Realm
	room := r.Room(s.Hero.Room)
	var names []string
	for _, m := range monsters {
		names = append(names, m.Prototype().Name)
	}
	for _, thing := range things {
		names = append(names, history.NameOf(r.State, thing))
		Seize(r, Actor{}, room, thing.ID)
	}
	s.tellRoom(r.Words.Text("staff_purged", "things", view.CountedList(r.Words, names)))
	for _, m := range slices.Clone(monsters) {
		Purge(r, m)
	}
}

// Take destroys a thing that a hero holds. Whatever was inside it goes to their pack.
func (s Staffer) Take(h *game.Hero, thing game.Thing) {
	r := s.Realm
	s.change(h, false, func() string {
		Spill(r, h, r.release(Hero(h), thing.ID))
		return r.Words.Text("staff_lost", "item", r.nounOf(thing))
	})
}

// Restore fills a hero's health, and each other value that would come back by itself.
func (s Staffer) Restore(h *game.Hero) {
	s.change(h, true, func() string {
		s.Realm.Refill(h, func(v *ruleset.Value) bool { return v.Refills || v.ID == ruleset.HealthID })
		return s.Realm.Words.Text("staff_restored")
	})
}

// SetLevel puts a hero at the start of a level. Each level that they gain brings all that it would have in play.
func (s Staffer) SetLevel(h *game.Hero, level int) {
	r := s.Realm
	before := state.Level(h)
	s.change(h, level > before, func() string {
		h.Level = min(h.Level, level-1)
		h.Experience = h.ExperienceFor(level)
		h.Recalculate(r.Zone)
		for state.Level(h) < level {
			r.gainLevel(h)
		}
		return s.fromTo(r.Words.Text("staff_level"), before, level)
	})
}

// SetMoney sets a hero's coins or their balance, to which amount points.
func (s Staffer) SetMoney(h *game.Hero, label string, amount *int, n int) {
	before := *amount
	s.change(h, n > before, func() string {
		*amount = n
		return s.fromTo(label, before, n)
	})
	if n > before {
		MarkAided(s.Realm, h, state.Funded)
	}
}

// SetValue sets a hero's health or one of their stored values, as near to a number as its bounds allow.
func (s Staffer) SetValue(h *game.Hero, v *ruleset.Value, n int) {
	r := s.Realm
	before := r.ValueOf(h, v)
	s.change(h, n > before, func() string {
		if v.ID == ruleset.HealthID {
			h.Health = min(max(n, 1), h.MaxHealth)
		} else {
			r.Store(h, v, n)
		}
		return s.fromTo(v.Name, before, r.ValueOf(h, v))
	})
}

func (s Staffer) fromTo(label string, from, to int) string {
	return s.Realm.Words.Text("staff_from_to", "label", label, "from", from, "to", to)
}

// Reset makes an area's next reset due now. Unlike a builder's reset, it leaves alone whatever heroes have put there.
func (s Staffer) Reset(area *content.Area) {
	r := s.Realm
	r.Charge(len(r.Rooms()) / 4)
	for _, room := range r.Rooms() {
		if built := r.Layout.Room(room.ID); built == nil || built.Area.ID != area.ID {
			continue
		}
		room.Resets.RestockAt = state.AtOnce
		room.Resets.DoorsAt = state.AtOnce
		room.Resets.ScriptAt = state.AtOnce
		for _, point := range room.SpawnPoints {
			point.RespawnAt = state.AtOnce
		}
		r.MarkChanged(room)
		if len(r.Near(room.ID)) > 0 && r.HasBudget() {
			r.Room(room.ID)
			Redraw(r, room.ID)
		}
	}
	r.Note(s.Hero, r.Words.Text("staff_reset", "area", area.Title))
	MarkAided(r, s.Hero, state.Aided)
}
