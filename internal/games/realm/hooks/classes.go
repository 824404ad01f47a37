package hooks

import (
	"catacomb/internal/content"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script"
)

// These are the classes of the objects that scripts use. They are filled in by init, because their members return each other.
var (
	heroClass    = &script.Class{Name: "hero"}
	roomClass    = &script.Class{Name: "room"}
	monsterClass = &script.Class{Name: "monster"}
	itemClass    = &script.Class{Name: "item"}
	// The methods of globals are the functions that belong to no object.
	globals = new(script.Class)
)

func init() {
	item := needs("item", script.String)
	amount := needs("amount", script.Int)
	way := needs("way", script.String)
	words := needs("words", script.AnyAsText)
	id := needs("id", script.String)
	flagName := needs("name", script.String)

	define(globals, nil,
		method("roll", readSteps, (*run).roll, needs("low", script.Int), needs("high", script.Int)),
		method("chance", readSteps, (*run).chance, needs("percent", script.Int)),
		method("pick", readSteps, (*run).pick, needs("choices", script.List)),
		method("find_room", readSteps, (*run).findRoom, id),
		method("after", 2*readSteps, (*run).after, needs("seconds", script.Int), optional("name", script.String, "")),
		method("cancel", 2*readSteps, (*run).cancel, optional("name", script.String, "")),
	)
	define(heroClass, fields{
		"name":       field(func(o heroObject) any { return o.hero.Name }),
		"level":      field(func(o heroObject) any { return state.Level(o.hero) }),
		"calling":    field(func(o heroObject) any { return o.hero.Calling }),
		"health":     field(func(o heroObject) any { return o.hero.Health }),
		"max_health": field(func(o heroObject) any { return o.hero.MaxHealth }),
		"coins":      field(func(o heroObject) any { return o.pending().coins }),
		"fighting":   field(func(o heroObject) any { return state.IsFighting(o.hero) }),
		"room":       field(func(o heroObject) any { return o.run.roomValue(o.hero.Room) }),
	},
		method("tell", talkSteps, heroObject.tell, words),
		method("has", readSteps, heroObject.has, item),
		method("give", thingSteps+talkSteps, heroObject.give, item, optional("bound", script.AnyAsBool, false)),
		method("take", thingSteps+talkSteps, heroObject.take, item),
		method("give_coins", talkSteps, heroObject.giveCoins, amount),
		method("take_coins", talkSteps, heroObject.takeCoins, amount),
		method("hurt", talkSteps, heroObject.hurt, amount),
		method("heal", talkSteps, heroObject.heal, amount),
		method("move", moveSteps, heroObject.move, needs("room", script.String)),
		method("quest", readSteps, heroObject.quest, id),
		method("stage", readSteps, heroObject.stage, id),
	)
	define(roomClass, fields{
		"id":       field(func(o roomObject) any { return o.run.shortID(string(o.id)) }),
		"name":     field(func(o roomObject) any { return o.built().Name }),
		"heroes":   func(self any) (script.Value, error) { return self.(roomObject).heroes() },
		"monsters": func(self any) (script.Value, error) { return self.(roomObject).monsters() },
	},
		method("echo", talkSteps, roomObject.echo, words, optional("but", script.AnyObject, nil)),
		method("is_open", readSteps, roomObject.isOpen, way),
		method("open", thingSteps, setDoor(content.Open), way),
		method("close", thingSteps, setDoor(content.Closed), way),
		method("lock", thingSteps, setDoor(content.Locked), way),
		method("has", readSteps, roomObject.has, item),
		method("place", thingSteps, roomObject.place, item),
		method("take", thingSteps, roomObject.take, item),
		method("spawn", monsterSteps, roomObject.spawn, needs("monster", script.String)),
	)
	define(monsterClass, fields{
		"id":         field(func(o monsterObject) any { return o.run.shortID(o.monster.Kind) }),
		"name":       field(func(o monsterObject) any { return o.monster.Name }),
		"level":      field(func(o monsterObject) any { return o.monster.Prototype().Level }),
		"health":     field(func(o monsterObject) any { return o.monster.Health }),
		"max_health": field(func(o monsterObject) any { return o.monster.MaxHealth }),
		"fighting":   field(func(o monsterObject) any { return !o.monster.IsGone() && o.monster.IsFighting() }),
	},
		method("say", talkSteps, monsterObject.say, words),
		method("hurt", talkSteps, changeHealth(actions.Hurt), amount),
		method("heal", talkSteps, changeHealth(actions.Heal), amount),
		method("attack", 2*moveSteps, monsterObject.attack, needs("hero", script.AnyObject)),
		method("move", monsterSteps, monsterObject.move, needs("room", script.String)),
		method("remove", monsterSteps, monsterObject.remove),
	)
	define(itemClass, fields{
		"id":   field(func(o itemObject) any { return o.run.shortID(o.kind) }),
		"name": field(func(o itemObject) any { return o.run.realm.Catalog.Item(o.kind).Name }),
	})

	for _, class := range []*script.Class{heroClass, roomClass, monsterClass, itemClass} {
		class.Methods["flag"] = method("flag", readSteps, getFlag, flagName, optional("default", script.Scalar, nil))
		class.Methods["set_flag"] = method("set_flag", 3*readSteps, setFlag, flagName, optional("value", script.Scalar, true))
		class.Show = func(self any) string {
			name, _ := class.Fields["name"](self) // Reading a name never fails.
			return name.(string)
		}
	}
}

// Classes returns the classes of the objects, and the class whose methods are the global functions.
func Classes() (objects []*script.Class, functions *script.Class) {
	return []*script.Class{heroClass, roomClass, monsterClass, itemClass}, globals
}

type fields = map[string]func(self any) (script.Value, error)

func define(class *script.Class, fields fields, methods ...*script.Method) {
	class.Fields = fields
	class.Methods = make(map[string]*script.Method)
	for _, m := range methods {
		class.Methods[m.Name] = m
	}
}

// field returns the reader of a field that is too cheap to charge for.
func field[Self any](get func(Self) any) func(any) (script.Value, error) {
	return func(self any) (script.Value, error) { return get(self.(Self)), nil }
}

func method[Self any](name string, steps int, do func(Self, []script.Value) (script.Value, error), params ...script.Param) *script.Method {
	call := func(self any, args []script.Value) (script.Value, error) { return do(self.(Self), args) }
	return &script.Method{Name: name, Steps: steps, Params: params, Do: call}
}

func needs(name string, kind script.Kind) script.Param { return script.Param{Name: name, Kind: kind} }

func optional(name string, kind script.Kind, usual script.Value) script.Param {
	return script.Param{Name: name, Kind: kind, Optional: true, Default: usual}
}
