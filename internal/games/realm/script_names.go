package realm

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/script"
	"catacomb/internal/text"
)

func init() {
	event.Register[Narration](event.Type{Name: "narration", Built: true})

	addMethods(globals,
		method("roll", readSteps, (*run).roll, needs("low", script.Int), needs("high", script.Int)),
		method("chance", readSteps, (*run).chance, needs("percent", script.Int)),
		method("pick", readSteps, (*run).pick, needs("choices", script.List)),
		method("find_room", readSteps, (*run).findRoom, needs("id", script.String)),
		method("after", 2*readSteps, (*run).after, needs("seconds", script.Int), optional("name", script.String, "")),
		method("cancel", 2*readSteps, (*run).cancel, optional("name", script.String, "")),
	)

	itemClass.Show = func(self any) string { return self.(itemRef).item().Name }
	itemClass.Fields = fields(map[string]func(itemRef) script.Value{
		"id":   func(i itemRef) script.Value { return i.x.short(i.kind) },
		"name": func(i itemRef) script.Value { return i.item().Name },
	})
	addFlags(itemClass, func(i itemRef) (*run, holder) { return i.x, holder{owner: itemOwner(i.kind)} })
}

// The classes are filled in by init functions, since their members return each other.
var (
	heroClass    = &script.Class{Name: "hero"}
	roomClass    = &script.Class{Name: "room"}
	monsterClass = &script.Class{Name: "monster"}
	itemClass    = &script.Class{Name: "item"}
	globals      = new(script.Class) // its methods are the functions that are no object's
)

// Narration is what a script tells.
type Narration struct {
	Words string `json:"words"`
}

func (e Narration) Text(event.View) string { return e.Words }

func needs(name string, kind script.Kind) script.Param { return script.Param{Name: name, Kind: kind} }

func optional(name string, kind script.Kind, usual script.Value) script.Param {
	return script.Param{Name: name, Kind: kind, Optional: true, Default: usual}
}

func method[Self any](name string, steps int, do func(Self, []script.Value) (script.Value, error), params ...script.Param) *script.Method {
	return &script.Method{Name: name, Steps: steps, Params: params, Do: func(self any, args []script.Value) (script.Value, error) {
		return do(self.(Self), args)
	}}
}

func addMethods(c *script.Class, methods ...*script.Method) {
	if c.Methods == nil {
		c.Methods = make(map[string]*script.Method)
	}
	for _, m := range methods {
		c.Methods[m.Name] = m
	}
}

// fields is for those that cost next to nothing.
func fields[Self any](getters map[string]func(Self) script.Value) map[string]func(any) (script.Value, error) {
	all := make(map[string]func(any) (script.Value, error))
	for name, get := range getters {
		all[name] = func(self any) (script.Value, error) { return get(self.(Self)), nil }
	}
	return all
}

func addFlags[Self any](c *script.Class, holderOf func(Self) (*run, holder)) {
	addMethods(c, method("flag", readSteps, func(self Self, args []script.Value) (script.Value, error) {
		x, of := holderOf(self)
		return x.flag(of, args)
	}, needs("name", script.String), optional("default", script.Scalar, nil)),
		method("set_flag", 3*readSteps, func(self Self, args []script.Value) (script.Value, error) {
			x, of := holderOf(self)
			if of.hero != nil {
				if _, err := x.purseOf(of.hero); err != nil {
					return nil, err
				}
			}
			return x.setFlag(of, args)
		}, needs("name", script.String), optional("value", script.Scalar, true)))
}

// name gives each of content.Dialect's its value.
func (x *run) name(name string) script.Value {
	switch {
	case name == "room", name == "me" && x.owner.Kind == content.ScriptedRoom:
		return x.roomValue(x.room)
	case name == "me" && x.owner.Kind == content.ScriptedItem:
		return x.itemValue(x.owner.ID)
	case name == "me":
		return x.monsterValue(x.owner.dweller)
	}
	return script.Bound{Self: x, Method: globals.Methods[name]}
}

type itemRef struct {
	x    *run
	kind string
}

func (i itemRef) item() *content.Item { return i.x.zone.Catalog.Item(i.kind) }

func (x *run) itemValue(kind string) script.Value {
	return script.Object{Class: itemClass, Self: itemRef{x, kind}}
}

func (x *run) roll(args []script.Value) (script.Value, error) {
	low, high := args[0].(int), args[1].(int)
	if low > high {
		return nil, errors.New("roll needs the lower number first")
	}
	return x.zone.Dice.Roll(low, high), nil
}

func (x *run) chance(args []script.Value) (script.Value, error) {
	return x.zone.Dice.Roll(1, 100) <= args[0].(int), nil
}

func (x *run) pick(args []script.Value) (script.Value, error) {
	choices := args[0].([]script.Value)
	if len(choices) == 0 {
		return nil, errors.New("there is nothing to pick from")
	}
	return choices[x.zone.Dice.Roll(0, len(choices)-1)], nil
}

func (x *run) findRoom(args []script.Value) (script.Value, error) {
	rm, err := x.roomNamed(args[0])
	if err != nil {
		return nil, err
	}
	return x.roomValue(rm.ID), nil
}

func (x *run) roomNamed(id script.Value) (*content.Room, error) {
	if rm := x.zone.Layout.Room(content.RoomID(x.whole(id.(string)))); rm != nil {
		return rm, nil
	}
	return nil, fmt.Errorf("there is no room %.80q", id)
}

// itemNamed also finds those that every realm has, which are in no area.
func (x *run) itemNamed(id script.Value) (*content.Item, error) {
	items := x.zone.Catalog.Items
	if item := cmp.Or(items[x.whole(id.(string))], items[id.(string)]); item != nil {
		return item, nil
	}
	return nil, fmt.Errorf("there is no item %.80q", id)
}

// amount is an argument that cannot be negative.
func amount(v script.Value) (int, error) {
	if v.(int) < 0 {
		return 0, errors.New("an amount cannot be less than 0")
	}
	return v.(int), nil
}

const maxWords = 2000 // bytes that a script says at once

// words pays for text to be shown to so many heroes, and cleans each of its lines.
func (x *run) words(v script.Value, readers int) (string, error) {
	words := v.(string)
	if len(words) > maxWords {
		return "", fmt.Errorf("a script says at most %d bytes at once", maxWords)
	} else if err := x.charge(len(words) + 20*strings.Count(words, "\n") + 3*min(readers, 500)); err != nil {
		return "", err
	}
	lines := strings.Split(words, "\n")
	for i := range lines {
		lines[i] = text.Clean(lines[i])
	}
	return strings.Clone(strings.Join(lines, "\n")), nil
}

// showRoom tells a room, and the handler's hero even in a throng.
func (x *run) showRoom(id content.RoomID, e event.Event, except *game.Hero) {
	h := x.zone.Hero(x.hero)
	if except == nil && h != nil && h.Room == id {
		x.zone.ShowAs(h, event.Bystander, e)
		except = h
	}
	x.zone.ShowRoom(id, except, e)
}
