package actions

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

// findInReach returns the current value of the thing with an ID, if an actor holds it or it is on their floor.
func (r *Realm) findInReach(a Actor, id entity.ID) (game.Thing, bool) {
	room := r.Peek(a.Room())
	r.Charge(len(room.Floor)/8 + 4*state.LookupWork)
	if f := room.OnFloor(id); f != nil {
		return f.Thing, true
	}
	return state.Find(a.Things(), id)
}

// update replaces a thing in an actor's reach with a changed one of the same identity.
func (r *Realm) update(a Actor, changed game.Thing) {
	room := r.Peek(a.Room())
	if f := room.OnFloor(changed.ID); f != nil {
		r.Placed.Add(f.Thing, -1)
		r.Placed.Add(changed, 1)
		f.Thing = changed
		// It may now hold something of a hero's, so nothing may clear it away.
		f.IsLoot = false
		f.Serial = 0
		r.ScheduleRestock(room)
		r.MarkChanged(room)
		return
	}
	replaceIn := func(things []game.Thing) []game.Thing {
		i := slices.IndexFunc(things, func(t game.Thing) bool { return t.ID == changed.ID })
		if i >= 0 {
			things = slices.Clone(things)
			things[i] = changed
		}
		return things
	}
	if h := a.Hero; h != nil {
		h.Pack = replaceIn(h.Pack)
		h.Worn = replaceIn(h.Worn)
		r.HeroChanged(h)
		return
	}
	r.TakeFrom(a.Monster, changed.ID)
	r.stow(a, changed)
}

// OpenContainer returns the container with an ID as it is now, or says why an actor cannot reach inside it.
func OpenContainer(r *Realm, a Actor, id entity.ID) (game.Thing, error) {
	container, isInReach := r.findInReach(a, id)
	item := r.Catalog.Item(container.Kind)
	switch doorState := state.LidState(container); {
	case !isInReach:
		return container, Gone
	case doorState != content.Open && item.Lid != nil:
		return container, Refuse(r, "door_is", "door", item.Noun(), "state", doorState.String())
	}
	return container, r.checkClaim(a, r.Peek(a.Room()).OnFloor(id))
}

// TakeOut has an actor take a thing out of a container in their reach.
func TakeOut(r *Realm, a Actor, thing game.Thing, containerID entity.ID) error {
	check := func() (game.Thing, error) {
		container, err := OpenContainer(r, a, containerID)
		if _, isInside := state.Find(state.Contents(container), thing.ID); err == nil && !isInside {
			err = Gone
		}
		return container, err
	}
	if _, err := check(); err != nil {
		return err
	}
	if !r.hasRoomFor(a, thing) {
		return PackFull
	}
	if err := checkUnaided(r, a, thing); err != nil {
		return err
	}
	if !holds(a, containerID) {
		if err := askToTake(r, a, thing); err != nil {
			return err
		}
	}
	if r.Scripts.consultAbout(a, r.scriptedIn(r.Peek(a.Room())), content.OnTake, thing).Refused {
		return ErrStopped
	}
	isAllowed := AskTriggers(r, Happening{Event: dg.Get, Actor: a, Thing: thing})
	container, err := check()
	if !isAllowed || err != nil {
		return ErrStopped
	}
	thing, _ = state.Find(state.Contents(container), thing.ID) // A trigger may have changed it.
	r.Charge(len(state.Contents(container)))
	r.History.Explain(r.State, a.Hero, causeOfTaking(r.Peek(a.Room()).OnFloor(containerID), thing), func() {
		r.update(a, state.WithContents(container, state.Without(state.Contents(container), thing.ID)))
		r.Peek(a.Room()).NoteTaken(thing)
		r.tellAct(a, "act_take_out", "who", a.Noun(), "item", r.nounOf(thing), "container", r.nounOf(container))
		r.stow(a, thing)
	})
	shareFind(r, a.Hero, thing)
	return nil
}

func (r *Realm) nounOf(thing game.Thing) wording.Name { return r.Catalog.Item(thing.Kind).Noun() }

// PutIn has an actor put a thing that they hold into a container in their reach.
func PutIn(r *Realm, a Actor, thing game.Thing, containerID entity.ID) error {
	cannotPart := r.checkCanPart(a, thing)
	container, err := OpenContainer(r, a, containerID)
	err = cmp.Or(err, cannotPart)
	if err != nil {
		return err
	}
	item := r.Catalog.Item(container.Kind)
	fuller := state.WithContents(container, append(state.Contents(container), state.Unplaced(thing)))
	count, depth := state.CountNested(fuller)
	r.Charge(count)
	switch {
	case container.Kind == content.CorpseID:
		return Refuse(r, "put_in_corpse")
	case thing.ID == containerID:
		return Refuse(r, "put_in_itself", "container", item.Noun())
	case count-1 > item.Holds:
		return Refuse(r, "put_no_room", "container", item.Noun(), "n", item.Holds)
	case depth > content.MaxNesting:
		return Refuse(r, "put_too_deep", "n", content.MaxNesting)
	}
	explain(r, a.Hero, history.Stored, item.Noun().Text, func() {
		r.release(a, thing.ID)
		r.update(a, fuller)
	})
	r.tellAct(a, "act_put", "who", a.Noun(), "item", r.nounOf(thing), "container", r.nounOf(container))
	return nil
}
