//go:build unix

package e2e

import (
	"slices"
	"strings"
)

// A scene describes the runs that are in progress on one server when it stops. Each of its lines has a hero's name and
// their commands, such as "Ann: east, south".
type scene struct {
	name  string
	flags []string
	// enter is played and saved first, so that after a kill the later commands are steps in the journal.
	enter []string
	// play is played just before the server stops.
	play []string
	// after is played on a server that has loaded the stored runs.
	after []string

	// The next two fields are for a scene that stops in the middle of a timed fight.
	// blows is how many blows the first hero takes before the stop.
	blows int
	// over reports whether the server has finished the fight while the hero was away.
	over func(*server) bool

	// ends names the hero whose run cannot survive the stop.
	ends string

	// since names the first folder that has the scene, if earlier releases could not play it.
	since string
	// builder names a hero who is made a builder before the scene starts.
	builder string
}

var scenes = []scene{
	{
		name: "every-game", flags: treasureFlags, ends: "Fay",
		enter: []string{
			"Ann: look", "Bob: play private 6", "Cy: play daily", "Di: play belfry", "Ed: play cottage", "Fay: play arena standard",
			"Gus: play arena survival easy", "Hal: play arena survival bonus", "Ivy: play arena survival standard", "Jo: look",
			"Ivy: invite Jo", "Jo: join Ivy",
		},
		play: []string{
			"Ann: s, s, e, e", "Bob: e, s, e", "Cy: s, e, s",
			"Di: west, take lantern, east, north, north, north, east, east, take wax, west, drop lantern, west",
			"Ed: e, take key, w, n, n", "Fay: attack 2, attack 3", "Gus: next, next", "Hal: next",
			"Ivy: next", "Jo: next", "Ivy: next", "Jo: next", "Ivy: next",
		},
		after: []string{
			"Ann: map, w, e, s, s, e, e", "Bob: map, s, e, s, e, s, e, s", "Cy: map, e, s, e, s, e, s, e, s, e",
			"Di: inventory, map, east, take lantern, drop wax, east, west, inventory",
			"Ed: inventory, w, e, e", "Gus: next, next, retire", "Hal: next, retire",
			"Ivy: next", "Jo: next", "Ivy: retire", "Jo: next, retire",
		},
	},
	{
		// At this pace, a battle lasts until its hero returns and stops the automatic fighting that began in their
		// absence.
		name: "battles", flags: slowFightFlags,
		enter: []string{"Ann: play arena standard", "Bob: play arena standard"},
		play:  []string{"Ann: attack 3, attack 2", "Bob: attack 2, " + leaveBattle},
		after: []string{"Ann: stop, attack 3, attack 1", "Bob: stop, attack 2, attack 3"},
	},
	{
		name: "mid-fight", flags: []string{"--seed", "42", "--pace", "700ms"},
		enter: []string{"Ann: look"}, play: []string{"Ann: e, e"}, after: []string{"Ann: map, e, e"},
		blows: 1, over: func(s *server) bool { return strings.Contains(s.admin("status").ok(), " 7 monsters") },
	},
	{
		name: "leaving-battle", flags: []string{"--seed", "42", "--pace", "150ms"},
		enter: []string{"Ann: play arena standard"}, play: []string{"Ann: attack 2, " + leaveBattle},
		blows: 6, over: func(s *server) bool { return s.replay(1).status == 0 },
	},
	{
		name: "realms", flags: treasureFlags, since: "format4", builder: "Di",
		enter: []string{"Ann: look", "Bob: play hollow", "Cy: play shrine", "Di: build new mill", "Ed: play descent"},
		play: []string{
			"Bob: talk reeve, get key, open trap, drop bread, north, get sack, get lamp, put key in sack, south, down, open coffer, put sack in coffer",
			"Cy: ring, ring, get bell, put bread in font, drop bell",
			"Di: dig north The Loft, create item a rope, place rope, publish, describe Not yet published., get rope, south, drop rope",
			"Ed: east", "Ann: s",
		},
		after: []string{
			"Bob: inventory, quests, look coffer, get sack from coffer, look sack, up, look",
			"Cy: look, look font, ring, inventory", "Di: look, north, play mill, north", "Ed: inventory", "Ann: map",
		},
	},
}

// leaveBattle is not answered until the battle has been fought out on auto.
const leaveBattle = "play private 5"

// heroes lists a scene's heroes in the order they first appear.
func (sc scene) heroes() (names []string) {
	for _, line := range sc.enter {
		if name, _, _ := strings.Cut(line, ": "); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
