package realm

import (
	"slices"
	"strconv"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/orders"
	"catacomb/internal/text"
)

const (
	routeTimer game.TimerKind = "route"
	// maxSearched and movesAtOnce bound what one walk costs the actor in one step.
	maxSearched = 3000
	movesAtOnce = 40
)

func init() {
	Game.Add(game.Verb{
		Name: "walk", Aliases: []string{"goto"}, Args: "PLACE", Group: "Move", When: game.AfterFight, Do: verb(walk).atLeisure,
		Help: "Goes to the nearest room of that name, through rooms that you have seen. It opens doors, and stops for a fight.",
	}, game.Verb{
		Name: string(game.Stop), Hidden: true, When: game.BetweenRounds,
		Do: func(z *game.Zone, h *game.Hero, _ string) {
			own(h).route = nil
			orders.TakeBack(z, h)
			z.Ask(h)
		},
	})
}

func walk(r *rules, z *game.Zone, h *game.Hero, typed string) {
	if word, rest := text.CutWord(typed); text.Fold(word) == "to" {
		typed = rest
	}
	here := z.Layout.Room(h.Room)
	if way := content.SpellOut(text.Fold(content.Bare(typed))); here.Exit(way) != nil || content.DirectionOf(way) != nil {
		z.Lead(h, Game.Verb(string(game.Go)), way)
		return
	}
	isGoal := placeNamed(typed)
	route := r.search(z, h, here, isGoal)
	switch next := wayToward(h, r.room(z, h.Room), typed); {
	case typed == "":
		z.Refuse(h, "Walk where? Name a room that you have seen.")
	case next != nil && !own(h).seen[int32(next.Room().Number)]:
		z.Lead(h, Game.Verb(string(game.Go)), next.Verb)
	case route != nil:
		own(h).route = route
		r.followRoute(z, h)
	case isGoal(here):
		z.Refuse(h, "You are there already.")
	default:
		z.Refuse(h, "You know no way from here to "+typed+". It must be through rooms that you have seen.")
	}
}

// placeNamed returns the test for a room that has all of some words in its name, or else #NUMBER.
func placeNamed(typed string) func(*content.Room) bool {
	if digits, isNumber := strings.CutPrefix(typed, "#"); isNumber {
		number, _ := strconv.Atoi(digits) // no room is 0
		return func(rm *content.Room) bool { return rm.Number == number }
	}
	noun, hint := game.ParseNoun(typed), ""
	if words := strings.Fields(strings.ToLower(typed)); len(words) > 0 {
		last := words[len(words)-1]
		hint = last[:min(len(last), 2)]
	}
	return func(rm *content.Room) bool { // most names fail the cheap half
		return strings.Contains(strings.ToLower(rm.Name), hint) &&
			len(game.Match(noun, []*content.Room{rm}, func(rm *content.Room) (string, string) { return rm.Name, "" })) > 0
	}
}

// search returns the exits that lead to the nearest goal among the rooms that a hero has seen, or nil.
func (r *rules) search(z *game.Zone, h *game.Hero, from *content.Room, isGoal func(*content.Room) bool) (route []string) {
	type visit struct {
		room   *content.Room
		before int
		way    string
	}
	queue, queued := []visit{{room: from}}, map[*content.Room]bool{from: true}
	for i := 0; i < len(queue) && i < maxSearched; i++ {
		at := r.today(queue[i].room)
		if i > 0 && isGoal(at) {
			for ; i > 0; i = queue[i].before {
				route = append(route, queue[i].way)
			}
			slices.Reverse(route)
			return route
		}
		for j := range at.Exits {
			exit := &at.Exits[j]
			if to := exit.Room(); !queued[to] && own(h).seen[int32(to.Number)] && !to.Deadly && r.mayPass(h, at, exit) {
				queued[to], queue = true, append(queue, visit{to, i, exit.Verb})
			}
		}
	}
	return nil
}

func (r *rules) mayPass(h *game.Hero, from *content.Room, exit *content.Exit) bool {
	return exit.Door == nil || r.rooms[from.ID].latch(exit) != content.Locked || hasKey(h, exit.Door)
}

// followRoute takes a hero and their group some way along their route, and sees that the rest follows.
func (r *rules) followRoute(z *game.Zone, h *game.Hero) {
	me, group := own(h), 0
	for _, other := range z.Near(h.Room) {
		if game.Together(h, other) {
			group++
		}
	}
	z.Alter(h)
	for moves := 0; len(me.route) > 0 && moves < movesAtOnce && r.scripts.stepHasRoom(z); moves += group {
		rm := r.room(z, h.Room)
		exit := rm.Exit(me.route[0])
		if me.route = me.route[1:]; len(me.route) == 0 {
			me.route = nil
		}
		if exit == nil || rm.latch(exit) != content.Open && !r.openDoor(z, h, rm, exit) {
			me.route = nil
			r.Look(z, h)
			return
		}
		z.Lead(h, Game.Verb(string(game.Go)), exit.Verb)
		r.runCues(z)
	}
	if me.route != nil {
		z.Timers.Schedule(game.Timer{At: z.Now + 1, Kind: routeTimer, Hero: h.ID})
	}
}
