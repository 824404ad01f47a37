package actions

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script/dg"
)

// PackFull refuses a hero who cannot carry any more.
const PackFull RefusalKey = "realm_pack_full"

// Gone refuses an action whose thing has been taken away since it was named.
const Gone RefusalKey = "handling_gone"

// hasRoomFor reports whether an actor can take a thing. A hero always has room for one that only turns into coins.
func (r *Realm) hasRoomFor(a Actor, thing game.Thing) bool {
	switch {
	case a.Hero == nil:
		return len(a.Monster.Carries) < content.MaxThings
	case len(state.Contents(thing)) > 0:
		// Contents can be tipped into the pack, so the overflow would otherwise grow without end.
		return !a.Hero.IsPackFull() && len(state.Of(a.Hero).Overflow) == 0
	}
	return !a.Hero.IsPackFull() || r.Catalog.Item(thing.Kind).Coins > 0
}

// stow gives an actor a thing that has just left some other place.
func (r *Realm) stow(a Actor, thing game.Thing) {
	thing = state.Unplaced(thing)
	if m := a.Monster; m != nil {
		m.Carries = append(slices.Clip(m.Carries), thing)
		r.MarkChanged(m.SpawnPoint.Home)
		return
	}
	h := a.Hero
	r.HeroChanged(h)
	if worth := h.Item(thing).Coins; worth > 0 {
		h.Gold += worth
		if thing.StaffMade {
			MarkAided(r, h, state.Funded)
		}
		r.Show(h, view.NewGains(r.State, worth, 0))
		r.addToPack(h, state.Contents(thing)...)
	} else {
		r.addToPack(h, thing)
	}
}

// addToPack puts things in a hero's pack. Any that would take the pack past its limit are kept in Character.Overflow.
func (r *Realm) addToPack(h *game.Hero, things ...game.Thing) {
	c := state.Of(h)
	markIfStaffMade(r, h, things...)
	fits := min(len(things), max(0, r.PackLimit()-len(h.Pack)))
	h.Pack = append(h.Pack, things[:fits]...)
	r.HeroChanged(h)
	if fits < len(things) {
		c.Overflow = append(c.Overflow, things[fits:]...)
		r.Note(h, r.Words.Text("pack_overflows", "n", len(things)-fits))
	}
}

// Receive gives a hero new things from a quest or a script, even if their pack is full.
func Receive(r *Realm, h *game.Hero, things ...game.Thing) {
	for _, thing := range things {
		r.Show(h, view.Things{Lines: []string{r.Words.Text("item_received", "item", r.nounOf(thing))}})
	}
	r.addToPack(h, things...)
}

// receiveOverflow hands over what was kept for a hero, as far as their pack has room.
func (r *Realm) receiveOverflow(h *game.Hero) {
	c := state.Of(h)
	count := min(len(c.Overflow), r.PackSize()-len(h.Pack))
	if count > 0 {
		things := c.Overflow[:count]
		c.Overflow = c.Overflow[count:]
		Receive(r, h, things...)
	}
}

// release takes the thing with an ID from an actor who holds it, and returns it as it is now.
func (r *Realm) release(a Actor, id entity.ID) game.Thing {
	if a.Monster != nil {
		return r.TakeFrom(a.Monster, id)
	}
	h := a.Hero
	thing, _ := state.Find(a.Things(), id)
	r.Charge(len(h.Pack))
	h.Lose(thing)
	h.Health = min(h.Health, h.MaxHealth)
	if h.Order.Thing == id {
		h.Order = game.Order{}
	}
	r.HeroChanged(h)
	return thing
}

func holds(a Actor, id entity.ID) bool {
	_, isHeld := state.Find(a.Things(), id)
	return isHeld
}

// checkCanPart refuses a thing that an actor does not hold, or that cannot leave them.
func (r *Realm) checkCanPart(a Actor, thing game.Thing) error {
	switch {
	case !holds(a, thing.ID):
		return Gone
	case thing.Bound:
		return Refuse(r, "item_bound_junk", "item", r.nounOf(thing))
	}
	return askAboutHeld(r, a, ruleset.OnPart, thing)
}

// checkClaim refuses loot that is being kept for others.
func (r *Realm) checkClaim(a Actor, f *state.FloorThing) error {
	var id game.HeroID
	if a.Hero != nil {
		id = a.Hero.ID
	}
	if f != nil && f.IsClaimedAgainst(id, r.Now) {
		return Refuse(r, "item_claimed", "item", r.nounOf(f.Thing))
	}
	return nil
}

// Take has an actor pick up a thing from the floor.
func Take(r *Realm, a Actor, thing game.Thing) error {
	room := r.Peek(a.Room())
	item := r.Catalog.Item(thing.Kind)
	switch f := room.OnFloor(thing.ID); {
	case f == nil:
		return Gone
	case item.Fixed:
		return Refuse(r, "item_fixed", "item", item.Noun())
	case !r.hasRoomFor(a, thing):
		return PackFull
	case r.checkClaim(a, f) != nil:
		return r.checkClaim(a, f)
	case checkUnaided(r, a, f.Thing) != nil:
		return checkUnaided(r, a, f.Thing)
	}
	if err := askToTake(r, a, thing); err != nil {
		return err
	}
	if r.Scripts.consultAbout(a, r.scriptedIn(room), content.OnTake, thing).Refused {
		return ErrStopped
	}
	// A trigger that moves the hero away has not refused the thing, so they still take it.
	isAllowed := a.Hero == nil || !HasTriggers(r) || r.Watcher.Ask(Happening{Event: dg.Get, Actor: a, Room: room.ID, Thing: thing})
	if !isAllowed || !r.IsPresent(a) || room.OnFloor(thing.ID) == nil {
		return ErrStopped
	}
	r.ScheduleRestock(room)
	r.ShowAction(a.Room(), a.Hero, nil, r.reportOf(a, "take").Using(item))
	cause := causeOfTaking(room.OnFloor(thing.ID), thing)
	r.History.Explain(r.State, a.Hero, cause, func() { r.stow(a, r.RemoveFromFloor(room, thing.ID)) })
	if a.Hero != nil {
		endWatchedStages(r, a.Hero)
	}
	shareFind(r, a.Hero, thing)
	return nil
}

// causeOfTaking tells a thing that the realm has made from one that a hero may have left. It is on the floor, or inside what is.
func causeOfTaking(onFloor *state.FloorThing, thing game.Thing) history.Cause {
	switch {
	case onFloor == nil:
		return history.Cause{}
	case onFloor.Serial != 0:
		return history.Cause{How: history.Found, IsEarned: true}
	case isUntouched(thing) || onFloor.IsLoot || isCorpse(*onFloor):
		return history.Cause{How: history.Found}
	}
	return history.Cause{How: history.PickedUp}
}

// isUntouched reports whether a thing and all that is inside it are where a reset put them.
func isUntouched(thing game.Thing) bool {
	return thing.Placed && !slices.ContainsFunc(state.Contents(thing), func(t game.Thing) bool { return !isUntouched(t) })
}

// reportOf starts the report of something that an actor does.
func (r *Realm) reportOf(a Actor, act string) game.ActionReport {
	report := game.ActionReport{Act: act}
	if a.Monster != nil {
		report = report.By(a.Monster.Monster)
	}
	report.Who = view.The(r.Words, a.Noun())
	return report
}

// FloorFull refuses to drop any more in a room.
const FloorFull RefusalKey = "realm_floor_full"

// Drop has an actor put a thing on the floor.
func Drop(r *Realm, a Actor, thing game.Thing) error {
	room := r.Peek(a.Room())
	if err := r.checkCanPart(a, thing); err != nil {
		return err
	}
	if len(room.Floor) >= content.MaxThings {
		return FloorFull
	}
	if r.Scripts.consultAbout(a, r.scriptedIn(room), content.OnDrop, thing).Refused {
		return ErrStopped
	}
	if err := askTriggersAboutHeld(r, a, dg.Drop, thing); err != nil {
		return err
	}
	// A script that has seen the drop may take the thing later, and pay for it.
	cause := history.Cause{How: history.Dropped, IsEarned: r.History.HasScriptRun(r.State)}
	r.History.Explain(r.State, a.Hero, cause, func() { r.AddToFloor(room, state.FloorThing{Thing: r.release(a, thing.ID)}) })
	r.tellAct(a, "act_drop", "who", a.Noun(), "item", r.nounOf(thing))
	return nil
}

// Give has one actor hand a thing to another in the same room.
func Give(r *Realm, a, receiver Actor, thing game.Thing) error {
	check := func() error {
		switch {
		case !r.IsPresent(receiver) || receiver.Room() != a.Room():
			return Refuse(r, "give_absent", "whom", receiver.Noun())
		case !holds(a, thing.ID):
			return Gone
		case receiver.Hero != nil && receiver.Hero.IsPackFull(), !r.hasRoomFor(receiver, thing):
			return Refuse(r, "give_pack_full", "whom", receiver.Noun())
		}
		return nil
	}
	if err := cmp.Or(r.checkCanPart(a, thing), check(), checkUnaided(r, receiver, thing)); err != nil {
		return err
	}
	if askToTake(r, receiver, thing) != nil {
		return Refuse(r, "give_pack_full", "whom", receiver.Noun())
	}
	if r.Scripts.consultAbout(a, nil, content.OnGive, thing).Refused || check() != nil {
		return ErrStopped
	}
	if !AskTriggers(r, Happening{Event: dg.Give, Actor: a, Target: receiver, Thing: thing}) || check() != nil {
		return ErrStopped
	}
	gift := history.Cause{How: history.Gave, With: receiver.Name(), IsEarned: receiver.Monster != nil}
	r.History.Explain(r.State, a.Hero, gift, func() { thing = r.release(a, thing.ID) })
	report := r.reportOf(a, "give").Using(r.Catalog.Item(thing.Kind))
	report.Whom = receiver.Name()
	r.ShowAction(a.Room(), a.Hero, receiver.Hero, report)
	if a.Hero != nil {
		explain(r, receiver.Hero, history.Received, a.Name(), func() { r.stow(receiver, thing) })
	} else {
		r.stow(receiver, thing)
	}
	for _, h := range []*game.Hero{a.Hero, receiver.Hero} {
		if h != nil {
			r.SaveFirst(h)
		}
	}
	return nil
}

// Offer has a hero hold a thing out to a monster. The hero keeps it, unless a quest or the monster's script takes it. A monster
// with DG triggers takes whatever they allow, since any of them may be waiting for it.
func Offer(r *Realm, h *game.Hero, m *state.Monster, thing game.Thing) error {
	noUse := Refuse(r, "give_no_use", "monster", m.Prototype().Noun(), "item", r.nounOf(thing))
	if m.Prototype().Program.Function(content.OnGive) == nil && !r.isWantedForQuest(h, m.Kind, thing.Kind) {
		if len(state.TriggersOf(m.Memory, m.Prototype().Triggers)) > 0 {
			return Give(r, Hero(h), Monster(m), thing)
		}
		return noUse
	}
	outcome := r.Scripts.consultAbout(Hero(h), []state.Owner{m.Owner()}, content.OnGive, thing)
	switch {
	case outcome.Refused || !holds(Hero(h), thing.ID):
		return ErrStopped
	case r.isWantedForQuest(h, m.Kind, thing.Kind):
		DiscussQuests(r, h, m.Prototype())
	case !outcome.Acted:
		return noUse
	}
	return nil
}

// Junk has a hero destroy a thing of their own.
func Junk(r *Realm, h *game.Hero, thing game.Thing) error {
	if len(state.Contents(thing)) > 0 {
		return Refuse(r, "junk_not_empty", "item", r.nounOf(thing))
	}
	explain(r, h, history.Junked, "", func() { r.release(Hero(h), thing.ID) })
	r.Note(h, r.Words.Text("junk_done", "item", r.nounOf(thing)))
	return nil
}

// Confiscate destroys a thing that a hero holds. Whatever was inside it goes to their pack.
func Confiscate(r *Realm, h *game.Hero, thing game.Thing) {
	r.release(Hero(h), thing.ID)
	if left := len(state.HeldOfKind(h, thing.Kind)); left > 0 {
		r.Note(h, r.Words.Text("item_one_confiscated", "item", r.nounOf(thing), "n", left))
	} else {
		r.Note(h, r.Words.Text("item_confiscated", "item", r.nounOf(thing)))
	}
	if contents := state.Contents(thing); len(contents) > 0 {
		r.Note(h, r.Words.Text("item_emptied", "item", r.nounOf(thing)))
		r.addToPack(h, contents...)
	}
}

// Destroy removes a thing from a floor for good. Whatever heroes had put inside it stays there.
func Destroy(r *Realm, room *state.Room, id entity.ID) {
	r.SpillContents(room, r.RemoveFromFloor(room, id))
	r.ScheduleRestock(room)
}

// claimTime is how long the loot of a kill is kept for those who fought.
const claimTime = game.Minute

// dropLoot puts what a slain monster carried on the floor. On a full floor each thing replaces the oldest loot, but
// never anything else.
func (r *Realm) dropLoot(m *state.Monster, victors []*game.Hero) {
	room := r.Peek(m.Room)
	var claimants []game.HeroID
	for _, h := range victors {
		claimants = append(claimants, h.ID)
	}
	if r.Catalog.Rules.Monsters.CorpseSeconds > 0 {
		leaveCorpse(r, m, claimants)
		return
	}
	for _, thing := range m.Carries {
		r.Charge(state.ThingWork + len(room.Floor)/16)
		makeRoomForLoot(r, room)
		r.AddToFloor(room, state.FloorThing{Thing: state.Unplaced(thing), IsLoot: true, Claimants: claimants, ClaimEnds: r.Now + claimTime})
		if item := r.Catalog.Items[thing.Kind]; item != nil {
			r.ShowRoom(room.ID, nil, view.Things{Lines: []string{r.Words.Text("loot_falls", "item", item.Noun())}})
		}
	}
}

// makeRoomForLoot removes the oldest loot from a floor that is too full for more.
func makeRoomForLoot(r *Realm, room *state.Room) {
	if old := room.OldestLoot(); old != nil {
		r.announce(room, r.Words.Text("loot_trampled", "item", r.nounOf(old.Thing)))
		r.RemoveFromFloor(room, old.ID)
	}
}
