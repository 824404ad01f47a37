package hooks

import (
	"fmt"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script"
)

const (
	maxHeroesListed = game.CrowdSize
	maxSummonedHere = 10
)

type roomObject struct {
	run *run
	id  content.RoomID
}

func (x *run) roomValue(id content.RoomID) script.Value {
	return script.Object{Class: roomClass, Self: roomObject{x, id}}
}

func (o roomObject) built() *content.Room { return o.run.realm.Layout.Room(o.id) }

// A pendingRoom is a room, with what a run's effects will change in it.
type pendingRoom struct {
	*state.Room
	pendingThings
	monstersGained int
	values         map[*ruleset.Value]int
}

// pending brings the room up to date, as it would be if a hero came near.
func (o roomObject) pending() (*pendingRoom, error) {
	x := o.run
	if x.rooms[o.id] != nil {
		return x.rooms[o.id], nil
	}
	if err := x.chargeVisit(o.built()); err != nil {
		return nil, err
	}
	if x.rooms == nil {
		x.rooms = make(map[content.RoomID]*pendingRoom)
	}
	before := x.realm.Work()
	x.rooms[o.id] = &pendingRoom{Room: x.realm.Room(o.id)}
	// The estimate leaves out the loot of the room's monsters, so a costly room is also paid for afterwards.
	return x.rooms[o.id], x.charge(max(0, x.realm.Work()-before-monsterSteps))
}

func (o roomObject) heroes() (script.Value, error) {
	near := o.run.realm.Near(o.id)
	heroes := []script.Value{}
	for _, h := range game.Seen(near[:min(len(near), maxHeroesListed)]) {
		heroes = append(heroes, o.run.heroValue(h))
	}
	return heroes, o.run.charge(8 * len(heroes))
}

func (o roomObject) monsters() (script.Value, error) {
	room, err := o.pending()
	if err != nil {
		return nil, err
	}
	monsters := []script.Value{}
	for _, m := range room.Monsters {
		monsters = append(monsters, o.run.monsterValue(m))
	}
	return monsters, o.run.charge(8 * len(monsters))
}

func (o roomObject) echo(args []script.Value) (script.Value, error) {
	x := o.run
	words, err := x.speech(args[0], len(x.realm.Near(o.id)))
	if err != nil {
		return nil, err
	}
	except, err := heroOf(args[1])
	x.later(func() { actions.Echo(x.realm, o.id, view.Narration{Words: words}, x.hero(), except) })
	return nil, err
}

func (o roomObject) exit(way script.Value) (*state.Room, *content.Exit, error) {
	room, err := o.pending()
	if err != nil {
		return nil, nil, err
	}
	exit := room.Exit(content.ExpandDirection(strings.ToLower(way.(string))))
	if exit == nil {
		return nil, nil, fmt.Errorf("the room %s has no exit %.40q", o.id, way)
	}
	return room.Room, exit, o.run.charge(len(way.(string)) + len(room.Exits))
}

func (o roomObject) isOpen(args []script.Value) (script.Value, error) {
	room, exit, err := o.exit(args[0])
	return err == nil && room.DoorState(exit) == content.Open, err
}

// setDoor returns the method that puts a door in a state. An exit that has no door counts as open already.
func setDoor(doorState content.DoorState) func(roomObject, []script.Value) (script.Value, error) {
	return func(o roomObject, args []script.Value) (script.Value, error) {
		room, exit, err := o.exit(args[0])
		switch {
		case err != nil, exit.Door == nil && doorState == content.Open:
			return nil, err
		case exit.Door == nil:
			return nil, fmt.Errorf("the exit %s of the room %s has no door", exit.Verb, o.id)
		}
		o.run.later(func() {
			actions.SetDoor(o.run.realm, room, exit, doorState)
			o.run.redraw(o.id)
		})
		_, err = roomObject{o.run, exit.To}.pending() // This pays for the door's other side.
		return nil, err
	}
}

func (o roomObject) count(id script.Value) (*pendingRoom, *content.Item, int, error) {
	item, err := o.run.itemNamed(id)
	if err != nil {
		return nil, nil, 0, err
	}
	room, err := o.pending()
	if err != nil {
		return nil, nil, 0, err
	}
	count := room.netGain(item.ID)
	for i := range room.Floor {
		if room.Floor[i].Kind == item.ID {
			count++
		}
	}
	return room, item, count, o.run.charge(len(room.Floor))
}

func (o roomObject) has(args []script.Value) (script.Value, error) {
	_, _, count, err := o.count(args[0])
	return count, err
}

func (o roomObject) place(args []script.Value) (script.Value, error) {
	room, item, _, err := o.count(args[0])
	if err != nil || len(room.Floor)+len(room.gained)-len(room.lost) >= content.MaxThings {
		return false, err
	}
	room.gained = append(room.gained, item.ID)
	o.run.later(func() {
		o.run.realm.AddScriptMade(room.Room, o.run.realm.NewThing(item.ID))
		o.run.redraw(o.id)
	})
	return true, nil
}

func (o roomObject) take(args []script.Value) (script.Value, error) {
	room, item, count, err := o.count(args[0])
	if err != nil || count == 0 {
		return false, err
	}
	room.lost = append(room.lost, item.ID)
	o.run.later(func() {
		// Of several that are alike, the one that the hero is reaching for is meant.
		meant := room.OnFloor(o.run.Thing)
		for i := 0; i < len(room.Floor) && (meant == nil || meant.Kind != item.ID); i++ {
			meant = &room.Floor[i]
		}
		if meant != nil && meant.Kind == item.ID {
			o.run.realm.History.PassOn(o.run.realm.State, state.WithContents(meant.Thing, nil))
			actions.Destroy(o.run.realm, room.Room, meant.ID)
			o.run.redraw(o.id)
		}
	})
	return true, nil
}

func (o roomObject) spawn(args []script.Value) (script.Value, error) {
	kind := o.run.realm.Catalog.Monsters[o.run.fullID(args[0])]
	if kind == nil {
		return nil, o.run.unknown("monster", args[0])
	}
	room, err := o.pending()
	if err != nil {
		return nil, err
	}
	summoned := room.monstersGained
	for _, m := range room.Monsters {
		if m.SpawnPoint.IsSummoned {
			summoned++
		}
	}
	hasRoom := summoned < maxSummonedHere && len(room.Monsters)+room.monstersGained < content.MaxMonsters
	if hasRoom {
		room.monstersGained++
		o.run.later(func() {
			actions.Summon(o.run.realm, room.Room, kind)
			o.run.redraw(o.id)
		})
	}
	return hasRoom, o.run.charge(10 * countPlaced(kind.Loot))
}

// expected returns one of the values of rooms, and what this room will have of it once the run's effects are done.
func (o roomObject) expected(id script.Value) (*pendingRoom, *ruleset.Value, int, error) {
	v, err := o.run.valueNamed(id)
	if err != nil {
		return nil, nil, 0, err
	}
	if !v.OfRoom {
		return nil, nil, 0, fmt.Errorf(`%s is no value of rooms: it lacks of = "room"`, v.ID)
	}
	room, err := o.pending()
	if err != nil {
		return nil, nil, 0, err
	}
	n, isChanged := room.values[v]
	if !isChanged {
		n = o.run.realm.RoomValue(o.id, v)
	}
	return room, v, n, nil
}

func (o roomObject) value(args []script.Value) (script.Value, error) {
	_, _, n, err := o.expected(args[0])
	return n, err
}

// changeRoomValue returns the method that adds to a room's value, or that sets it.
func changeRoomValue(kind ruleset.OutcomeKind) func(roomObject, []script.Value) (script.Value, error) {
	return func(o roomObject, args []script.Value) (script.Value, error) {
		room, v, before, err := o.expected(args[0])
		if err != nil {
			return nil, err
		}
		if !v.IsStoredInRooms() {
			return nil, hasFormula(v)
		}
		amount := ruleset.Clamp(args[1].(int))
		result := amount
		if kind == ruleset.ChangeValue {
			result += before
		}
		if room.values == nil {
			room.values = make(map[*ruleset.Value]int)
		}
		room.values[v] = o.run.realm.BoundRoomValue(o.id, v, result)
		o.run.later(func() { o.run.realm.ChangeRoomValue(o.id, v, kind, amount) })
		return nil, nil
	}
}
