package triggers

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

// These limit the variables that triggers can keep on one owner, in bytes.
const (
	MaxHeroVariables  = 16 << 10
	MaxRoomVariables  = 8 << 10
	MaxOtherVariables = 2 << 10
)

// maxSearchedRooms is how many rooms a run remembers having looked into.
const maxSearchedRooms = 4

// An execution is one trigger's turn to run. It implements dg.Host.
type execution struct {
	*Engine
	owner   subject
	trigger *content.Trigger
	run     *dg.Run
	// isDeath is true if the owner is a monster that has just died. It can still speak, and leave things behind.
	isDeath bool
	// isOver is true once the owner, if it is a thing, has been destroyed, or the trigger has been detached.
	isOver bool
	// elsewhere is the room in which the action "at" is carrying out a command, or empty.
	elsewhere content.RoomID
	// searched has the rooms in which the run has been given things.
	searched []content.RoomID
	// ownMemory caches the memory of an owner that is a thing, which would otherwise be searched for at each variable.
	ownMemory      *dg.Memory
	isMemoryCached bool
	// nesting counts the commands that are inside one another, as in "at 1 at 2 look".
	nesting int
}

// actingFor returns an execution that runs no trigger, through which the engine can read and change what triggers keep.
func (e *Engine) actingFor(owner subject) *execution {
	return &execution{Engine: e, owner: owner, run: new(dg.Run)}
}

func (x *execution) Self() dg.ID     { return x.idOf(x.owner) }
func (x *execution) Charge(work int) { x.realm.Charge(work) }

func (x *execution) isOverLimit() bool { return x.realm.Work() >= x.firstWork+stopAfter }

func (x *execution) Status() dg.Status {
	x.realm.History.NoteScript(x.realm.State)
	r := x.realm
	isOwnerGone := x.owner.Monster != nil && x.owner.Monster.IsGone() && !x.isDeath
	switch {
	case x.isOver, isOwnerGone, x.isOverLimit():
		return dg.MustStop
	case r.Work() >= x.firstWork+pauseAfter, r.Output() >= game.OutputBudget:
		return dg.MustPause
	}
	return dg.MayGoOn
}

// slip tells the builders of a draft that a line did nothing. Published worlds are full of such lines, so they are no fault.
func (x *execution) slip(format string, args ...any) {
	if x.realm.IsDraft() {
		x.report(x.trigger, x.run.Line(x.trigger.Program), format, args...)
	}
}

// here returns the room in which the trigger's commands take effect.
func (x *execution) here() *state.Room {
	r := x.realm
	switch {
	case x.elsewhere != "":
		return r.Room(x.elsewhere)
	case x.owner.isActor():
		return r.Room(x.owner.Room())
	case x.owner.thing != 0:
		x.locate(x.owner.thing)
	}
	return r.Room(x.owner.room)
}

// locate finds a thing that the trigger could know of.
func (x *execution) locate(id entity.ID) (place, bool) {
	near := x.owner.near
	rooms := []content.RoomID{x.owner.room}
	if x.owner.isActor() {
		near = x.owner.Actor
		rooms[0] = near.Room()
	}
	p, isFound := x.locateNear(id, near, append(rooms, x.searched...)...)
	if actor := x.actor(); !isFound && actor.isActor() && x.realm.IsPresent(actor.Actor) {
		p, isFound = x.locateOn(id, actor.Actor)
	}
	if isFound && id == x.owner.thing {
		x.owner = p.subject()
	}
	return p, isFound
}

// actor returns whoever set the trigger off.
func (x *execution) actor() subject {
	value, _ := x.run.Locals.Get("actor")
	id, _ := dg.ParseRef(value)
	return x.subjectOf(id)
}

// refTo returns the value that stands for a thing in a room, and remembers to look for it there.
func (x *execution) refTo(id entity.ID, room content.RoomID) string {
	if id != 0 && !slices.Contains(x.searched, room) {
		x.searched = append(x.searched[max(0, len(x.searched)+1-maxSearchedRooms):], room)
	}
	return x.thingRef(id)
}

// resolve is like subjectOf, and also knows an owner that has died.
func (x *execution) resolve(id dg.ID) subject {
	if id == x.Self() {
		return x.owner
	}
	return x.subjectOf(id)
}

func (x *execution) memoryOf(s subject) *dg.Memory {
	switch {
	case s.Hero != nil:
		return state.Of(s.Hero).Memory
	case s.Monster != nil:
		return s.Monster.Memory
	case s.thing == 0 && s.room != "":
		return x.realm.Ensure(s.room).Memory
	case s.thing == 0:
		return nil
	case s.thing == x.owner.thing && x.isMemoryCached:
		return x.ownMemory
	}
	p, _ := x.locate(s.thing)
	if s.thing == x.owner.thing {
		x.ownMemory = p.Memory
		x.isMemoryCached = true
	}
	return p.Memory
}

// remember changes the memory of a subject.
func (x *execution) remember(s subject, change func(*dg.Memory)) {
	r := x.realm
	memory := x.memoryOf(s).Value()
	change(&memory)
	switch {
	case s.Hero != nil:
		state.Of(s.Hero).Memory = &memory
		r.HeroChanged(s.Hero)
	case s.Monster != nil:
		s.Monster.Memory = &memory
		r.MarkChanged(s.Monster.SpawnPoint.Home)
	case s.thing != 0:
		x.isMemoryCached = false
		if p, isFound := x.locate(s.thing); isFound {
			changed := p.Thing
			changed.Memory = &memory
			x.rewrite(p, changed)
		}
	case s.room != "":
		room := r.Room(s.room)
		room.Memory = &memory
		r.MarkChanged(room)
	}
}

func (x *execution) Variables(id dg.ID) dg.Variables {
	all := x.memoryOf(x.resolve(id)).Value().Variables
	x.Charge(len(all) / 16)
	return all
}

func (x *execution) SetVariables(id dg.ID, all dg.Variables) {
	s := x.resolve(id)
	limit := MaxOtherVariables
	if s.Hero != nil {
		limit = MaxHeroVariables
	} else if !s.isActor() && s.thing == 0 {
		limit = MaxRoomVariables
	}
	x.Charge(state.ThingWork + all.Size()/32)
	if all.Size() > limit {
		x.report(x.trigger, x.run.Line(x.trigger.Program), "the variables that are kept there would pass %d KiB", limit>>10)
		return
	}
	x.remember(s, func(memory *dg.Memory) { memory.Variables = all })
}

// triggerIDs returns the IDs of the triggers that are attached to a subject.
func (x *execution) triggerIDs(s subject) []string {
	var built []string
	switch {
	case s.Hero != nil:
	case s.Monster != nil:
		built = s.Monster.Prototype().Triggers
	case s.thing != 0:
		p, _ := x.locate(s.thing)
		built = x.realm.Catalog.Item(p.Kind).Triggers
	case s.room != "":
		built = x.realm.Layout.Room(s.room).Triggers
	}
	return state.TriggersOf(x.memoryOf(s), built)
}

func (x *execution) setTriggers(s subject, ids []string) {
	x.remember(s, func(memory *dg.Memory) {
		memory.Triggers = ids
		memory.HasOwnTriggers = true
	})
}

// canSee reports whether the trigger's owner sees an actor. Rooms and things see everyone.
func (x *execution) canSee(a actions.Actor) bool {
	return x.owner.Monster == nil || sees(x.Engine, x.owner.Monster, a)
}
