package triggers

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script/dg"
	"catacomb/internal/text"
)

// This file has the commands that a monster gives as a player would. A command that is refused does nothing, and nobody is told.

func (x *execution) DoTyped(line string) {
	word, rest := dg.CutWord(line)
	if words, isSpeech := strings.CutPrefix(line, "'"); isSpeech {
		word = "say"
		rest = words
	}
	if x.owner.Monster == nil || word == "" {
		x.slip("%.40s is no command of a room or an item", word)
		return
	}
	x.Charge(commandWork)
	if !x.isDeath && (x.intercept(x.owner.Actor, typedCommand{word: word, rest: rest}) || x.owner.Monster.IsGone()) {
		return
	}
	command := cmp.Or(dg.CommandFor(content.ExpandDirection(text.Fold(word))), text.Fold(word))
	if !express(x, x.owner.Actor, command, rest) && !x.isDeath {
		doAsMonster(x, command, rest)
	}
}

func doAsMonster(x *execution, command, rest string) {
	r := x.realm
	a := x.owner.Actor
	m := a.Monster
	room := r.Room(m.Room)
	first, others := dg.CutWord(rest)
	if m.IsGone() {
		return
	}
	switch command {
	case "kill", "hit":
		if target := x.findActorIn(room, first); target.Hero != nil && !state.IsSafe(r.State, target.Hero) {
			_ = actions.Attack(r, a, target.Actor)
		}
	case "assist", "rescue":
		if friend := x.findActorIn(room, first); friend.Monster != nil && friend.IsFighting() {
			actions.JoinIn(r, m)
		}
	case "flee":
		if exit := r.PickExit(m, room); exit != nil {
			actions.Withdraw(r, m)
			_ = actions.Go(r, a, exit)
		}
	case "follow":
		follow(x, x.findActorIn(room, first))
	case "open", "close", "lock", "unlock":
		operate(x, room, actions.DoorVerb(command), first, others)
	case "get", "take":
		take(x, room, first)
	case "drop", "junk", "sacrifice", "eat", "put", "wear", "wield", "hold", "grab", "remove":
		forEachThing(x, x.thingsCalled(first, m.Carries), func(t game.Thing) { handle(x, command, t, others) })
	case "give":
		give(x, room, rest)
	case "stand", "sit", "rest", "sleep", "wake":
		changePosition(x, command)
	case "cast":
		cast(x, rest)
	default:
		if exit := room.Exit(command); exit != nil && isAwake(x.Engine, m) {
			walk(x, room, exit)
		}
	}
}

func walk(x *execution, from *state.Room, exit *content.Exit) {
	a := x.owner.Actor
	if actions.Go(x.realm, a, exit) == nil {
		x.realm.MarkChanged(a.Monster.SpawnPoint.Home)
		actions.TellTriggers(x.realm, actions.Happening{Event: dg.Act, Room: from.ID, Actor: a, Words: leaving(a, exit.Verb)})
	}
}

func leaving(a actions.Actor, way string) string { return nameOf(a) + " leaves " + way + "." }

func follow(x *execution, leader subject) {
	r := x.realm
	m := x.owner.Monster
	if !leader.isActor() || m.Leader == actions.AsLeader(leader.Actor) {
		return
	}
	x.idOf(leader)
	if old := r.Hero(m.Leader.Hero); old != nil {
		r.Show(old, narration(r.Words.Text("trigger_stops_following", "who", nameOf(x.owner.Actor))))
	}
	actions.Follow(r, m, leader.Actor)
	if leader.Hero != nil {
		r.Show(leader.Hero, narration(r.Words.Text("trigger_follows", "who", nameOf(x.owner.Actor))))
	}
}

// operate opens, closes, locks or unlocks the door that has a name or lies in a direction, or else a container.
func operate(x *execution, room *state.Room, verb actions.DoorVerb, name, direction string) {
	r := x.realm
	name = text.Fold(name)
	x.Charge(state.MatchWork * len(room.Exits))
	for i := range room.Exits {
		exit := &room.Exits[i]
		if exit.Door == nil || direction != "" && exit.Verb != directionCalled(direction) {
			continue
		}
		if name == "door" || exit.Verb == directionCalled(name) || isCalled(name, exit.Door.Name, exit.Door.Keywords) {
			_ = actions.Operate(r, x.owner.Actor, verb, actions.DoorIn(room, exit))
			return
		}
	}
	for _, t := range x.thingsCalled(name, append(x.floorOf(room), x.owner.Monster.Carries...)) {
		if r.Catalog.Item(t.Kind).Lid != nil {
			_ = actions.Operate(r, x.owner.Actor, verb, actions.LidOf(r, t))
			return
		}
	}
}

func forEachThing(x *execution, things []game.Thing, act func(game.Thing)) {
	for _, t := range things {
		if x.Status() == dg.MustStop {
			return
		}
		x.Charge(state.MatchWork)
		act(t)
	}
}

func take(x *execution, room *state.Room, name string) {
	forEachThing(x, x.thingsCalled(name, x.floorOf(room)), func(t game.Thing) { _ = actions.TakeForScript(x.realm, x.owner.Actor, t) })
}

// handle does something with a thing that the monster carries. A monster has no equipment apart from that, so wearing is only for show.
func handle(x *execution, command string, t game.Thing, rest string) {
	r := x.realm
	a := x.owner.Actor
	switch command {
	case "drop":
		_ = actions.Drop(r, a, t)
	case "put":
		container, _ := dg.CutWord(strings.TrimPrefix(rest, "in "))
		if p, isFound := x.findThing(container); isFound {
			_ = actions.PutIn(r, a, t, p.ID)
		}
	case "junk", "sacrifice", "eat":
		if p, isFound := x.locateOn(t.ID, a); isFound {
			x.destroy(p)
		}
	default:
		act := map[string]string{"wield": "wield", "remove": "remove"}[command]
		report := game.ActionReport{Act: cmp.Or(act, "wear")}.By(a.Monster.Monster).Using(r.Catalog.Item(t.Kind))
		report.Who = view.The(r.Words, a.Noun())
		r.ShowAction(a.Room(), nil, nil, report)
	}
}

// give hands over things, or with a number before the word "coins" money. The last word names the receiver.
func give(x *execution, room *state.Room, rest string) {
	r := x.realm
	a := x.owner.Actor
	words := slices.DeleteFunc(strings.Fields(rest), func(word string) bool { return word == "to" })
	if len(words) < 2 {
		return
	}
	if dg.IsNumber(words[0]) && len(words) > 2 {
		pay(x, x.findActorIn(room, strings.Join(words[2:], " ")), dg.ToInt(words[0]))
		return
	}
	receiver := x.findActorIn(room, strings.Join(words[1:], " "))
	if !receiver.isActor() {
		receiver = x.findActorIn(room, words[len(words)-1])
	}
	if !receiver.isActor() || receiver.Actor == a {
		return
	}
	forEachThing(x, x.thingsCalled(words[0], a.Monster.Carries), func(t game.Thing) {
		if !x.fire(ofMonster(x.Engine, nil, receiver.Monster, dg.Receive), x.isLucky, "actor", x.actorRef(a), "object", x.thingRef(t.ID)) {
			return
		}
		// A reward that a full pack refuses is left at the hero's feet, since the trigger may never offer it again.
		if actions.Give(r, a, receiver.Actor, t) != nil && receiver.Hero != nil && !x.owner.Monster.IsGone() {
			_ = actions.Drop(r, a, t)
		}
	})
}

func pay(x *execution, receiver subject, amount int) {
	r := x.realm
	a := x.owner.Actor
	if !receiver.isActor() || amount < 1 || amount > changeGold(x.Engine, a, 0) {
		return
	}
	changeGold(x.Engine, a, -amount)
	changeGold(x.Engine, receiver.Actor, amount)
	report := game.ActionReport{Act: "give", With: r.Words.Money(amount)}.By(a.Monster.Monster)
	report.Who = view.The(r.Words, a.Noun())
	report.Whom = receiver.Name()
	r.ShowAction(a.Room(), nil, receiver.Hero, report)
}
