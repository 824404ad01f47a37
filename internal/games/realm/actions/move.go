package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script/dg"
)

// graceTime is how long a hero who has just entered, travelled or died is left alone, if they stay where they are.
const graceTime = 10 * game.Second

// CannotWalkAway refuses a step out of a fight.
const CannotWalkAway RefusalKey = "realm_cannot_walk_away"

// Go takes an actor through an exit of their room.
func Go(r *Realm, a Actor, exit *content.Exit) error {
	from := r.Peek(a.Room())
	switch {
	case a.IsFighting():
		return CannotWalkAway
	case from.DoorState(exit) != content.Open:
		door := view.DoorName(r.Words, exit.Door)
		return Refuse(r, "door_in_the_way", "door", door, "state", from.DoorState(exit).String(), "word", doorWord(r, from, exit))
	case a.Monster != nil:
		return r.moveMonster(a.Monster, exit.To, exit)
	}
	h := a.Hero
	c := state.Of(h)
	if refusal := r.Hindrance(h, ruleset.Moving, ""); refusal != "" {
		c.Route = nil
		return Refusal(refusal)
	}
	if !h.Unseen && (!r.mayLeave(h, from, exit) || !triggersAllowMove(r, h, exit)) {
		c.Route = nil
		return ErrStopped
	}
	if err := askRules(r, h, ruleset.OnMove, game.Focus{Ahead: exit.To}); err != nil {
		c.Route = nil
		return err
	}
	h.Moves++
	c.SparedUntil = 0 // Otherwise logging in again would be a way past any guard.
	c.RoundsFought = 0
	c.CameBy = exit.Verb
	r.moveHero(h, exit.To, game.Departure(h, exit.Verb))
	bringFollowers(r, a, from, exit)
	return nil
}

// doorWord returns the word that tells a door from the others in its room.
func doorWord(r *Realm, room *state.Room, exit *content.Exit) string {
	for i := range room.Exits {
		if other := &room.Exits[i]; other != exit && other.Door != nil && other.Door.Name == exit.Door.Name {
			return view.WayWord(r.Words, exit.Verb)
		}
	}
	return r.Words.Bare(view.DoorName(r.Words, exit.Door).Text)
}

func (r *Realm) mayLeave(h *game.Hero, from *state.Room, exit *content.Exit) bool {
	owners := r.scriptedIn(from)
	if owners == nil && exit.Room().Program == nil {
		return true
	}
	if r.Scripts.consult(Hero(h), owners, Call{Handler: content.OnLeave, Detail: exit.Verb}).Refused {
		return false
	}
	if r.Scripts.Queued() == 0 { // The hero then comes to a room that has had its on_reset.
		r.Room(exit.To)
		r.Scripts.RunQueued()
	}
	return r.Hero(h.ID) == h && h.Room == from.ID && !state.IsFighting(h) && from.DoorState(exit) == content.Open
}

// Teleport takes an actor to a room without using an exit. The event tells how they leave, and may be nil.
func Teleport(r *Realm, a Actor, to content.RoomID, going event.Event) error {
	if a.IsFighting() {
		return NotInAFight
	}
	if a.Monster != nil {
		return r.moveMonster(a.Monster, to, nil)
	}
	h := a.Hero
	state.Of(h).Route = nil
	if going == nil {
		going = game.Departure(h, "")
	} else if going.Text(event.Actor) != "" {
		r.Show(h, going)
	}
	from := h.Room
	r.moveHero(h, to, going)
	if h.Room == to && to != from {
		r.tellLeftBehind(h, from, r.Words.Text("leader_gone", "hero", h.Noun(), "room", r.Layout.Room(to).Name))
	}
	return nil
}

// MoveWithFollowers is like Teleport, but if an open exit leads to the same room, the hero's followers then walk after them.
// The followers' moves are postponed, because a script may have to be asked whether each of them can take the exit.
func MoveWithFollowers(r *Realm, h *game.Hero, to content.RoomID) {
	from := r.Peek(h.Room)
	i := slices.IndexFunc(from.Exits, func(exit content.Exit) bool { return exit.To == to && !exit.Hidden })
	if i < 0 || to == from.ID || state.IsFighting(h) || from.DoorState(&from.Exits[i]) != content.Open {
		_ = Teleport(r, Hero(h), to, nil) // Only a fight could stop this.
		return
	}
	way := from.Exits[i].Verb
	company := Company(r, h)
	state.Of(h).Route = nil
	r.moveHero(h, to, game.Departure(h, ""))
	for _, follower := range company {
		if follower.Leader != h.ID {
			continue
		}
		r.PostponeFor(follower, func() {
			if follower.Room == from.ID && h.Room == to && !state.IsFighting(follower) {
				r.Show(follower, game.Followed{Leader: h.Name, Direction: game.Departure(h, way).Direction})
				r.Verb(game.Go).Run(r.Zone, follower, way)
				r.HeroChanged(follower)
			}
		})
	}
}

// NotInAFight refuses what a hero can do only outside a fight.
const NotInAFight RefusalKey = "realm_not_in_a_fight"

// tellLeftBehind tells the followers in a room what has become of their leader, unless they are coming too.
func (r *Realm) tellLeftBehind(leader *game.Hero, room content.RoomID, words string) {
	for _, h := range r.Near(room) {
		if h.Leader == leader.ID && !r.IsTravelling(h) {
			r.Note(h, words)
		}
	}
}

// Travel teleports a hero, and keeps aggressive monsters off them for a while, so that they have time to turn back.
func Travel(r *Realm, h *game.Hero, to content.RoomID, going event.Event) error {
	if refusal := r.Hindrance(h, ruleset.Moving, ""); refusal != "" {
		return Refusal(refusal)
	}
	state.Of(h).SparedUntil = r.Now + graceTime
	return Teleport(r, Hero(h), to, going)
}

func (r *Realm) moveHero(h *game.Hero, to content.RoomID, departure event.Event) {
	r.HeroChanged(h)
	RespawnFor(r, h, r.catchUp(to)) // The room catches up before the hero is there to see it do so.
	if r.Eval(r.Catalog.Rules.Sight.Unheard, r.Context(h, nil)) != 0 {
		r.MoveUnheard(h, to)
	} else {
		r.ShowOthers(h, departure)
		r.MoveHero(h, to)
	}
	Arrive(r, h)
}

// moveMonster moves a monster, and tells both rooms. The exit is nil if a script moves the monster.
func (r *Realm) moveMonster(m *state.Monster, id content.RoomID, exit *content.Exit) error {
	from := r.Peek(m.Room)
	to := r.Room(id)
	if m.IsGone() || len(to.Monsters) >= content.MaxMonsters {
		return Refuse(r, "monster_no_room")
	}
	r.MoveMonster(m, to)
	var heading, origin string
	if exit == nil {
		r.MarkChanged(m.SpawnPoint.Home)
	} else if exit.Direction() != nil {
		heading = exit.Verb
	}
	if back := to.DirectionTo(from.ID); exit != nil && back != nil {
		origin = back.Name
	}
	name := m.Prototype().Noun()
	r.announce(from, r.Words.Text("monster_leaves_room", "monster", name, "way", heading))
	r.announce(to, r.Words.Text("monster_enters_room", "monster", name, "way", origin))
	if exit != nil {
		TellTriggers(r, Happening{Event: dg.Entry, Actor: Monster(m), Room: id, Way: exit.Verb})
		bringFollowers(r, Monster(m), from, exit)
	}
	return nil
}

// PickExit returns a random exit that a monster would take, or nil if there is none.
func (r *Realm) PickExit(m *state.Monster, room *state.Room) *content.Exit {
	first := r.Dice.Roll(0, max(0, len(room.Exits)-1))
	for i := 0; i < len(room.Exits) && !r.OverBudget(); i++ {
		if exit := &room.Exits[(first+i)%len(room.Exits)]; r.wouldTake(m, room, exit) {
			return exit
		}
	}
	return nil
}

// wouldTake reports whether a monster would go through an exit. A monster that has run away stays out of safe rooms,
// because otherwise heroes could never get back what a thief has stolen.
func (r *Realm) wouldTake(m *state.Monster, room *state.Room, exit *content.Exit) bool {
	r.Charge(state.LookupWork)
	to := exit.Room()
	switch {
	case room.DoorState(exit) != content.Open, exit.Hidden, to.ID == room.ID, to.Area != room.Area, to.NoWander, to.Deadly:
		return false
	case to.Safe && (m.Prototype().Aggressive || m.Cornered):
		return false
	}
	return len(r.Room(to.ID).Monsters) < content.MaxMonsters
}

// Arrive shows a hero the room that they have just been put in, and has them meet whatever is there.
// A hero who was only waiting for a fight to end before leaving the realm goes instead.
func Arrive(r *Realm, h *game.Hero) { r.arrive(h, false) }

// arrive is told whether a script is already waiting to run for the hero, since their prompt must follow it.
func (r *Realm) arrive(h *game.Hero, isScriptWaiting bool) {
	if h.Leaving {
		r.Leave(h)
		return
	}
	room := r.catchUp(h.Room)
	c := state.Of(h)
	h.Resting = false
	c.Arriving = false
	cameBy := c.CameBy
	c.CameBy = ""
	c.See(room.Room)
	r.Occupancy.Move(h, room.Area.ID, r.Now)
	switch {
	case room.Deadly && !state.IsSafe(r.State, h) && room.ID != r.Layout.Start().ID:
		r.Show(h, view.Place{Name: room.Name, Description: r.Prose(h, room.Description)})
		Kill(r, h, "")
		return
	case len(c.Route) > 0:
		r.Show(h, view.Place{Name: room.Name})
	case c.Options.Brief:
		view.ShowRoomBriefly(r.State, h, room)
	default:
		view.ShowRoom(r.State, h, room)
	}
	if leader := leaderBeside(r, h); leader != nil {
		bringAlong(r, h, leader)
	}
	NoteGoal(r, h, content.Visit, string(room.ID))
	endWatchedStages(r, h)
	hasScripts := !h.Unseen && r.Scripts.queueEach(r.scriptedIn(room), content.OnEnter, h, nil)
	hasTriggers := !h.Unseen && TellTriggers(r, Happening{Event: dg.Greet, Actor: Hero(h), Room: room.ID, Way: cameBy})
	if hasScripts || hasTriggers || isScriptWaiting {
		c.Arriving = true
		r.Scripts.queue = append(r.Scripts.queue, Call{Room: room.ID, Hero: h.ID})
	} else {
		r.finishArrival(h)
	}
}

// finishArrival lets monsters attack a hero who has arrived. It runs after any on_enter, so that a script can act first.
func (r *Realm) finishArrival(h *game.Hero) {
	state.Of(h).Arriving = false
	if state.IsFighting(h) {
		return
	}
	room := r.Peek(h.Room)
	if !r.ambush(h, room) && !r.joinGroupsFight(h, room) {
		r.Ask(h)
	}
}

// Enter is called for a hero who has just come into the realm.
func Enter(r *Realm, h *game.Hero) {
	c := state.Of(h)
	startTimeFor(r, h)
	if c.IsNew && !r.IsBuilding(h) {
		r.Show(h, view.NewWelcome(r.State, h))
	}
	if c.IsDisplaced {
		r.Show(h, game.Rebuilt{Moved: true})
	}
	tellNotices(r, h)
	claimOldFirsts(r, h)
	if h.Unseen {
		r.Note(h, r.Words.Text("staff_unseen"))
	}
	r.fitGear(h)
	if c.FormerCalling != "" {
		growIntoCalling(r, h)
	}
	c.SparedUntil = r.Now + graceTime
	r.schedulePulse()
	r.Scripts.SetAlarm()
	hasScript := !h.Unseen && r.Scripts.queueEach(r.realmScript(), content.OnLogin, h, nil)
	hasTrigger := !h.Unseen && TellTriggers(r, Happening{Event: dg.Login, Actor: Hero(h), Room: h.Room})
	r.arrive(h, hasScript || hasTrigger)
}

// Resume is Enter for a hero who was in the realm until a restart. It shows nothing and runs no script. It returns the hero's room.
func Resume(r *Realm, h *game.Hero) *state.Room {
	startTimeFor(r, h)
	r.fitGear(h)
	r.schedulePulse()
	r.Scripts.SetAlarm()
	r.Occupancy.Move(h, r.Layout.Room(h.Room).Area.ID, r.Now)
	return r.Room(h.Room)
}

func startTimeFor(r *Realm, h *game.Hero) {
	c := state.Of(h)
	c.Seconds = int(r.Now / game.Second)
	r.StartClock()
	c.ShownHour = r.Hours()
	if !r.isPulsing {
		r.TakeHours() // No script hears of the hours that passed while the realm was empty.
	}
}

// Leave takes a hero out of the realm. An empty realm has no timers, so it costs nothing.
func Leave(r *Realm, h *game.Hero) {
	for _, other := range r.Group(h) {
		if other != h {
			r.Note(other, r.Words.Text("friend_left_realm", "hero", h.Noun()))
		}
	}
	r.Occupancy.Move(h, "", r.Now)
	r.Depart(h)
	if len(r.Heroes) == 0 {
		r.Timers = nil
		r.postponed = nil
		r.isPulsing = false
		r.Scripts.alarmAt = 0
	}
}
