package triggers

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
)

// This file has the built-in variables, and the fields of things and rooms.

// noVnum is the number of a thing that no builder made, such as a corpse.
const noVnum = 65535

// A classic calendar has this many days in a month, and months in a year.
const (
	daysPerMonth  = 35
	monthsPerYear = 17
)

func (x *execution) Builtin(name, field, argument string) string {
	r := x.realm
	switch name {
	case "random":
		return random(x, field)
	case "time":
		day, hour := r.Time()
		month := (day - 1) / daysPerMonth
		all := map[string]int{
			"hour": hour, "day": (day-1)%daysPerMonth + 1, "month": month%monthsPerYear + 1, "year": month/monthsPerYear + 1,
		}
		if n, isKnown := all[field]; isKnown {
			return strconv.Itoa(n)
		}
	case "global":
		// Variables that belong to the whole world are kept on its first room.
		home := subject{room: cmp.Or(r.Layout.RoomByVnum(0), r.Layout.Start()).ID}
		if field == "" {
			return x.idOf(home).String()
		}
		return variableOf(x, home, field)
	case "people", "findmob", "findobj":
		if room := r.Layout.RoomByVnum(dg.ToInt(field)); room != nil {
			return strconv.Itoa(countIn(x, r.Room(room.ID), name, argument))
		}
		return "0"
	}
	if field == "" {
		return dg.ActionVariable(name)
	}
	return ""
}

func countIn(x *execution, room *state.Room, what, which string) (count int) {
	if what == "findobj" {
		return x.countThings(which, x.floorOf(room))
	}
	for _, a := range x.people(room) {
		if what == "people" || vnumOf(a) == dg.ToInt(which) {
			count++
		}
	}
	return count
}

func random(x *execution, field string) string {
	dice := &x.realm.Dice
	switch field {
	case "char":
		others := slices.DeleteFunc(x.people(x.here()), func(a actions.Actor) bool { return a == x.owner.Actor || !x.canSee(a) })
		if len(others) == 0 {
			return ""
		}
		return x.actorRef(others[dice.Roll(0, len(others)-1)])
	case "dir":
		ways := x.here().Directions()
		if len(ways) == 0 {
			return ""
		}
		return ways[dice.Roll(0, len(ways)-1)]
	}
	if most := dg.ToInt(field); most > 0 {
		return strconv.Itoa(dice.Roll(1, most))
	}
	return "0"
}

func variableOf(x *execution, s subject, name string) string {
	all := x.memoryOf(s).Value().Variables
	x.Charge(len(all) / 16)
	value, _ := all.Get(name)
	return value
}

func (x *execution) Field(value, field, argument string) string {
	s := x.find(value)
	if s.isZero() {
		return ""
	}
	switch field {
	case "id":
		return x.idOf(s).String()
	case "varexists":
		_, isSet := x.memoryOf(s).Value().Variables.Get(argument)
		return dg.Bool(isSet)
	case "hasattached":
		return dg.Bool(slices.ContainsFunc(x.triggerIDs(s), func(id string) bool { return content.Vnum(id) == dg.ToInt(argument) }))
	case "global":
		return variableOf(x, s, argument)
	}
	var result string
	var isKnown bool
	switch {
	case s.isActor():
		result, isKnown = actorField(x, s.Actor, field, argument)
	case s.thing != 0:
		p, isFound := x.locate(s.thing)
		if !isFound {
			return ""
		}
		result, isKnown = thingField(x, p, field, argument)
	default:
		result, isKnown = roomField(x, x.realm.Room(s.room), field, argument)
	}
	if !isKnown {
		return variableOf(x, s, field)
	}
	return result
}

// vnumField gives a number, or with an argument whether it is that number.
func vnumField(vnum int, argument string) string {
	if argument != "" {
		return dg.Bool(vnum == dg.ToInt(argument))
	}
	return strconv.Itoa(vnum)
}

// itemTypes has tbaMUD's names for the sorts of item whose names are not just the sort in capitals.
var itemTypes = map[string]string{"drink": "LIQ CONTAINER", "clothing": "WORN", "": "OTHER"}

func thingField(x *execution, p place, field, argument string) (value string, isKnown bool) {
	item := x.realm.Catalog.Item(p.Kind)
	refIf := func(isSo bool, s subject) string {
		if !isSo {
			return ""
		}
		return x.idOf(s).Ref()
	}
	holder := subject{Actor: p.holder}
	switch field {
	case "name":
		return keywordsOf(item), true
	case "shortdesc":
		if p.Own != nil && p.Own.Name != "" {
			return p.Own.Name, true
		}
		return item.Name, true
	case "vnum":
		if vnum := content.Vnum(p.Kind); vnum >= 0 {
			return vnumField(vnum, argument), true
		}
		return vnumField(noVnum, argument), true
	case "type":
		return cmp.Or(itemTypes[item.Sort], strings.ToUpper(item.Sort)), true
	case "cost":
		return strconv.Itoa(item.Price), true
	case "cost_per_day":
		// Nobody pays rent here.
		return "0", true
	case "weight":
		return strconv.Itoa(item.Weight), true
	case "val0", "val1", "val2", "val3":
		return strconv.Itoa(int(item.Numbers[dg.ToInt(field[len("val"):])])), true
	case "timer":
		return strconv.Itoa(hoursLeft(x, p, item)), true
	case "wearflag":
		return dg.Bool(item.Slot != "" && positionCalled(argument).slot == item.Slot), true
	case "is_pc":
		return "-1", true
	case "room":
		return x.idOf(subject{room: p.room.ID}).Ref(), true
	case "is_inroom":
		return refIf(!holder.isActor() && !p.isContained(), subject{room: p.room.ID}), true
	case "carried_by":
		return refIf(!p.isWorn && !p.isContained(), holder), true
	case "worn_by":
		return refIf(p.isWorn, holder), true
	case "next_in_list":
		return x.refTo(p.next, p.room.ID), true
	case "contents":
		return x.refTo(newest(state.Contents(p.Thing)), p.room.ID), true
	case "count":
		return strconv.Itoa(x.countThings(argument, state.Contents(p.Thing))), true
	case "has_in":
		return dg.Bool(x.countThings(argument, state.Contents(p.Thing)) > 0), true
	}
	return "", false
}

func hoursLeft(x *execution, p place, item *content.Item) int {
	at := p.Memory.Value().TimerAt
	if at == timerUnset {
		return item.Timer
	}
	return int((max(0, game.Tick(at)-x.realm.Now) + x.hourLength() - 1) / x.hourLength())
}

// firstOf returns the value that stands for the newest thing in a list, or for the newest that has a number.
func firstOf(x *execution, things []game.Thing, vnum string, room content.RoomID) string {
	x.Charge(len(things))
	for _, t := range slices.Backward(things) {
		if vnum == "" || content.Vnum(t.Kind) == dg.ToInt(vnum) {
			return x.refTo(t.ID, room)
		}
	}
	return ""
}

func roomField(x *execution, room *state.Room, field, argument string) (value string, isKnown bool) {
	switch field {
	case "name":
		return room.Name, true
	case "vnum":
		return vnumField(content.Vnum(room.ID), argument), true
	case "zonename":
		return room.Area.Title, true
	case "zonenumber":
		return room.Area.ID, true
	case "sector":
		return sectorOf(room), true
	case "weather":
		return weatherIn(x.realm, room), true
	case "contents":
		return firstOf(x, x.floorOf(room), argument, room.ID), true
	case "people":
		if people := x.people(room); len(people) > 0 {
			return x.actorRef(people[0]), true
		}
		return "", true
	}
	if way := content.DirectionOf(field); way != nil && way.Name == field {
		return exitField(x, room, room.Exit(field), strings.ToLower(argument)), true
	}
	return "", false
}

func exitField(x *execution, room *state.Room, exit *content.Exit, which string) string {
	switch {
	case exit == nil:
		return ""
	case which == "vnum":
		return strconv.Itoa(content.Vnum(exit.To))
	case which == "room":
		return x.idOf(subject{room: exit.To}).Ref()
	case which == "key" && exit.Door != nil:
		return strconv.Itoa(content.Vnum(exit.Door.Key))
	case which == "key":
		return "-1"
	case exit.Door == nil:
		return "NOBITS"
	}
	return [...]string{content.Open: "DOOR", content.Closed: "DOOR CLOSED", content.Locked: "DOOR CLOSED LOCKED"}[room.DoorState(exit)]
}
