package hooks

import (
	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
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
	realmClass   = &script.Class{Name: "realm"}
	// The methods of globals are the functions that belong to no object.
	globals = new(script.Class)
)

func init() {
	item := needs("item", script.String)
	amount := needs("amount", script.Int)
	way := needs("way", script.String)
	words := needs("words", script.AnyAsText)
	skill := needs("skill", script.String)
	id := needs("id", script.String)
	board := needs("board", script.String)
	flagName := needs("name", script.String)

	define(globals, nil,
		method("roll", readSteps, (*run).roll, needs("low", script.Int), needs("high", script.Int)),
		method("chance", readSteps, (*run).chance, needs("percent", script.Int)),
		method("pick", readSteps, (*run).pick, needs("choices", script.List)),
		method("shuffled", readSteps, (*run).shuffled, needs("choices", script.List), needs("seed", script.Int)),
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
		"follows":    field(func(o heroObject) any { return o.hero.Leader != 0 }),
		"group":      costlyField(heroObject.group),
		"experience": field(func(o heroObject) any { return o.hero.Experience }),
		"items":      costlyField(func(o heroObject) (script.Value, error) { return o.run.itemValues(state.Held(o.hero)) }),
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
		method("wears", readSteps, heroObject.wears, item),
		method("give_experience", moveSteps, heroObject.giveExperience, amount),
		method("knows", readSteps, heroObject.knows, skill),
		method("teach", monsterSteps, heroObject.teach, skill, optional("amount", script.Int, 1)),
		method("do", moveSteps, heroObject.do, needs("command", script.String)),
		method("quest", readSteps, heroObject.quest, id),
		method("stage", readSteps, heroObject.stage, id),
		method("overcome", moveSteps, heroObject.overcome, needs("monster", script.String), optional("experience", script.Int, 0)),
		method("give_title", talkSteps, heroObject.giveTitle, needs("title", script.String)),
		method("score", readSteps, heroObject.score, board),
		method("add_score", monsterSteps, heroObject.addScore, board, amount),
		method("announce", heroSteps, heroObject.announce, words),
	)
	define(roomClass, fields{
		"id":       field(func(o roomObject) any { return o.run.shortID(string(o.id)) }),
		"name":     field(func(o roomObject) any { return o.built().Name }),
		"heroes":   costlyField(roomObject.heroes),
		"monsters": costlyField(roomObject.monsters),
	},
		method("echo", talkSteps, roomObject.echo, words, optional("but", script.AnyObject, nil)),
		method("is_open", readSteps, roomObject.isOpen, way),
		method("open", thingSteps, setDoor(content.Open), way),
		method("close", thingSteps, setDoor(content.Closed), way),
		method("lock", thingSteps, setDoor(content.Locked), way),
		method("has", readSteps, roomObject.has, item),
		method("place", thingSteps, roomObject.place, item),
		method("take", thingSteps, roomObject.take, item),
		method("value", readSteps, roomObject.value, id),
		method("change", thingSteps, changeRoomValue(ruleset.ChangeValue), id, amount),
		method("set_value", thingSteps, changeRoomValue(ruleset.SetValue), id, amount),
		method("spawn", monsterSteps, roomObject.spawn, needs("monster", script.String)),
	)
	define(monsterClass, fields{
		"id":         field(func(o monsterObject) any { return o.run.shortID(o.monster.Kind) }),
		"name":       field(func(o monsterObject) any { return o.monster.Name }),
		"level":      field(func(o monsterObject) any { return o.monster.Prototype().Level }),
		"health":     field(func(o monsterObject) any { return o.monster.Health }),
		"max_health": field(func(o monsterObject) any { return o.monster.MaxHealth }),
		"room":       field(func(o monsterObject) any { return o.run.roomValue(o.monster.Room) }),
		"items":      costlyField(func(o monsterObject) (script.Value, error) { return o.run.itemValues(o.monster.Carries) }),
		"fighting":   field(func(o monsterObject) any { return !o.monster.IsGone() && o.monster.IsFighting() }),
	},
		method("say", talkSteps, monsterObject.say, words),
		method("hurt", talkSteps, changeHealth(actions.Hurt), amount),
		method("heal", talkSteps, changeHealth(actions.Heal), amount),
		method("attack", 2*moveSteps, monsterObject.attack, needs("hero", script.AnyObject)),
		method("move", monsterSteps, monsterObject.move, needs("room", script.String)),
		method("remove", monsterSteps, monsterObject.remove),
		method("go", monsterSteps, monsterObject.goThrough, way),
		method("open", monsterSteps, operate(actions.Open), way),
		method("close", monsterSteps, operate(actions.Close), way),
		method("has", readSteps, monsterObject.has, item),
		method("take", monsterSteps, monsterObject.take, item),
		method("drop", monsterSteps, monsterObject.drop, item),
		method("give", monsterSteps, monsterObject.give, item, needs("hero", script.AnyObject)),
		method("use", monsterSteps, monsterObject.use, skill),
	)
	define(realmClass, fields{
		"name":    field(func(o realmObject) any { return o.run.realm.Layout.Title }),
		"heroes":  costlyField(realmObject.heroes),
		"day":     field(realmObject.day),
		"hour":    field(realmObject.hour),
		"night":   field(func(o realmObject) any { return o.run.realm.IsNight() }),
		"week":    field(realmObject.week),
		"weekday": field(realmObject.weekday),
	},
		method("echo", talkSteps, realmObject.echo, words),
		method("announce", heroSteps, realmObject.announce, words),
		method("top", monsterSteps, realmObject.top, board),
		method("pass_hours", heroSteps, realmObject.passHours, needs("hours", script.Int)),
	)
	define(itemClass, fields{
		"id":   field(func(o itemObject) any { return o.run.shortID(o.kind) }),
		"name": field(func(o itemObject) any { return o.run.realm.Catalog.Item(o.kind).Name }),
	})

	for _, class := range []*script.Class{heroClass, monsterClass} {
		addMethods(class,
			method("value", readSteps, getValue, id),
			method("max_value", readSteps, getMaxValue, id),
			method("change", monsterSteps, changeValue(ruleset.ChangeValue), id, amount),
			method("set_value", monsterSteps, changeValue(ruleset.SetValue), id, amount),
			method("effect", readSteps, getEffect, id),
			method("add_effect", monsterSteps, addEffect, id, optional("amount", script.Int, 1)),
			method("end_effect", monsterSteps, endEffect, id),
			method("kill", moveSteps, kill),
		)
	}
	for _, class := range []*script.Class{realmClass, roomClass, itemClass} {
		addMethods(class,
			method("entries", readSteps, getEntries, flagName),
			method("add_entry", monsterSteps, addEntry, flagName, words),
			method("remove_entry", monsterSteps, removeEntry, flagName, needs("index", script.Int)),
		)
	}
	objects, _ := Classes()
	for _, class := range objects {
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
	return []*script.Class{heroClass, roomClass, monsterClass, itemClass, realmClass}, globals
}

type fields = map[string]func(self any) (script.Value, error)

func define(class *script.Class, fields fields, methods ...*script.Method) {
	class.Fields = fields
	class.Methods = make(map[string]*script.Method)
	addMethods(class, methods...)
}

func addMethods(class *script.Class, methods ...*script.Method) {
	for _, m := range methods {
		class.Methods[m.Name] = m
	}
}

// field returns the reader of a field that is too cheap to charge for.
func field[Self any](get func(Self) any) func(any) (script.Value, error) {
	return func(self any) (script.Value, error) { return get(self.(Self)), nil }
}

// costlyField returns the reader of a field that charges for itself.
func costlyField[Self any](get func(Self) (script.Value, error)) func(any) (script.Value, error) {
	return func(self any) (script.Value, error) { return get(self.(Self)) }
}

func method[Self any](name string, steps int, do func(Self, []script.Value) (script.Value, error), params ...script.Param) *script.Method {
	call := func(self any, args []script.Value) (script.Value, error) { return do(self.(Self), args) }
	return &script.Method{Name: name, Steps: steps, Params: params, Do: call}
}

func needs(name string, kind script.Kind) script.Param { return script.Param{Name: name, Kind: kind} }

func optional(name string, kind script.Kind, usual script.Value) script.Param {
	return script.Param{Name: name, Kind: kind, Optional: true, Default: usual}
}
