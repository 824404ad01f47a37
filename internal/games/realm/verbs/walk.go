package verbs

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/noun"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

// WalkTimer wakes the realm for the next part of a hero's walk.
const WalkTimer game.TimerKind = "route"

// These limit the work that one walk does in one step.
const (
	maxSearched = 3000
	movesAtOnce = 40
)

func walk(r *actions.Realm, h *game.Hero, typed string) error {
	typed = withoutLeading(r, withoutLeading(r, typed, "back"), "to")
	if typed == "" || means(r, typed, "to") {
		return refuse(r, "walk_where")
	}
	here := r.Peek(h.Room)
	c := state.Of(h)
	if way := wayMeant(r, here, text.Fold(r.Words.Bare(typed))); here.Exit(way) != nil || content.DirectionOf(way) != nil {
		lead(r, h, way)
		return nil
	}
	if exit := exitToward(r, h, typed); exit != nil && !c.HasSeen(exit.Room()) {
		lead(r, h, exit.Verb)
		return nil
	}
	isGoal := PlaceNamed(r, typed)
	wholeName := r.Words.Bare(plain(typed))
	isBest := func(room *content.Room) bool { return r.Words.Bare(plain(room.Name)) == wholeName }
	if isBest(here.Room) {
		isGoal = isBest
	}
	c.Route = findRoute(r, h, isGoal, isBest)
	if c.Route == nil && !isGoal(here.Room) {
		isGoal = homeOf(r, typed)
		c.Route = findRoute(r, h, isGoal, isGoal)
	}
	switch {
	case c.Route != nil:
		ContinueWalk(r, h)
		return nil
	case isGoal(here.Room):
		return refuse(r, "travel_there_already")
	case showHearsay(r, h, typed):
		return nil
	}
	return refuse(r, "walk_no_way", "name", typed)
}

// PlaceNamed returns the test for a room that has all of some words in its name, or that has the number in #NUMBER.
func PlaceNamed(r *actions.Realm, typed string) func(*content.Room) bool {
	if digits, isNumber := strings.CutPrefix(typed, "#"); isNumber {
		number, _ := strconv.Atoi(digits) // A bad number reads as 0, which no room has.
		return func(room *content.Room) bool { return room.Number == number }
	}
	wanted := parseNoun(r, typed)
	start := ""
	if words := strings.Fields(plain(typed)); len(words) > 0 {
		last := words[len(words)-1]
		start = last[:min(len(last), 2)]
	}
	return func(room *content.Room) bool {
		r.Charge(len(room.Name) / 32)
		if !strings.Contains(text.WithoutAccents(strings.ToLower(room.Name)), start) { // Most names fail this cheap test.
			return false
		}
		r.Charge(1 + len(room.Name)/16)
		return noun.Match(wanted, []*content.Room{room}, func(room *content.Room) (string, string) { return room.Name, "" }) != nil
	}
}

// homeOf returns the test for a room that was built with a peaceful monster whom some words name.
func homeOf(r *actions.Realm, typed string) func(*content.Room) bool {
	fits := wordTest(r, typed)
	return func(room *content.Room) bool {
		r.Charge(len(room.Monsters))
		return slices.ContainsFunc(room.Monsters, func(s content.Spawn) bool {
			kind := r.Catalog.Monsters[s.Kind]
			return kind != nil && kind.Peaceful && fits(kind.Names())
		})
	}
}

// findRoute returns the exits that lead to a goal through rooms that a hero has seen, or nil. It is the nearest of the best goals,
// or else the nearest of any.
func findRoute(r *actions.Realm, h *game.Hero, isGoal, isBest func(*content.Room) bool) (route []string) {
	type visit struct {
		room *content.Room
		from int    // This is the index in the queue of the previous room on the route.
		way  string // This is the exit that leads here from the previous room.
	}
	start := r.Layout.Room(h.Room)
	queue := []visit{{room: start}}
	isQueued := map[*content.Room]bool{start: true}
	goal := 0
	for i := 0; i < len(queue) && i < maxSearched && !r.OverBudget(); i++ {
		room := r.Shuffled(queue[i].room)
		if i > 0 && isGoal(room) {
			if isBest(room) {
				goal = i
				break
			}
			goal = cmp.Or(goal, i)
		}
		r.Charge(1 + len(room.Exits)/2)
		for j := range room.Exits {
			exit := &room.Exits[j]
			if to := exit.Room(); !isQueued[to] && state.Of(h).HasSeen(to) && !to.Deadly && canPass(r, h, room, exit) {
				isQueued[to] = true
				queue = append(queue, visit{to, i, exit.Verb})
			}
		}
	}
	for ; goal > 0; goal = queue[goal].from {
		route = append(route, queue[goal].way)
	}
	slices.Reverse(route)
	return route
}

func canPass(r *actions.Realm, h *game.Hero, from *content.Room, exit *content.Exit) bool {
	return exit.Door == nil || r.Peek(from.ID).DoorState(exit) != content.Locked || actions.HasKey(r, actions.Hero(h), exit.Door)
}

// ContinueWalk takes a hero and their group some way along their route, and sets a timer for the rest.
func ContinueWalk(r *actions.Realm, h *game.Hero) {
	c := state.Of(h)
	groupSize := 0
	for _, other := range r.Near(h.Room) {
		if game.InSameGroup(h, other) {
			groupSize++
		}
	}
	r.HeroChanged(h)
	for moves := 0; len(c.Route) > 0 && moves < movesAtOnce && r.HasBudget() && r.Hero(h.ID) == h; moves += groupSize {
		room := r.Room(h.Room)
		exit := room.Exit(c.Route[0])
		c.Route = c.Route[1:]
		if len(c.Route) == 0 {
			c.Route = nil
		}
		if exit == nil || !openOnTheWay(r, h, room, exit) {
			c.Route = nil
			ShowTurn(r, h)
			return
		}
		lead(r, h, exit.Verb)
		r.Scripts.RunQueued()
	}
	if c.Route != nil {
		r.Timers.Schedule(game.Timer{At: r.Now + 1, Kind: WalkTimer, Hero: h.ID})
	}
}

func openOnTheWay(r *actions.Realm, h *game.Hero, room *state.Room, exit *content.Exit) bool {
	if room.DoorState(exit) == content.Open {
		return true
	}
	err := actions.Operate(r, actions.Hero(h), actions.Open, actions.DoorIn(room, exit))
	report(r, h, err)
	return err == nil
}

// stop ends a walk, and takes back any order that waits.
func stop(r *actions.Realm, h *game.Hero, _ string) error {
	state.Of(h).Route = nil
	orders.TakeBack(r.Zone, h)
	return nil
}
