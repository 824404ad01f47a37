// Package descent is the roguelike beneath the catacomb: nine generated floors, for one to four heroes. Each hero has a
// calling, which is a character class. The floors are described in descent.toml, and the monsters and items in package
// stock. The server knows the package only through [Game], which package games registers.
package descent

import (
	"cmp"
	"errors"

	"catacomb/internal/content"
	"catacomb/internal/content/stock"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
	"catacomb/internal/games/catacomb"
)

// The owner of an ordinary Descent or a weekly one may invite friends. The daily is played alone.
const (
	Kind   game.Kind = "descent"
	Daily  game.Kind = "daily-descent"
	Weekly game.Kind = "weekly-descent"
)

const (
	maxParty       = 4
	stepCost       = 1
	defaultCalling = "warden"

	lastFloorWithoutSalvage = 3
	salvagePerFloor         = 30
)

var catalog = stock.Catalog

// Game declares the Descent to the server.
var Game = &game.Game{
	Title: "the Descent",
	Kinds: map[game.Kind]game.Policy{
		Kind:   {Hold: game.UsualHold, Admission: game.Invited, Pauses: true, SkipsWeeklyBoard: true, KeepsFallen: true},
		Daily:  {Hold: game.UsualHold, Admission: game.Nobody, Pauses: true, SkipsWeeklyBoard: true, Series: "descent"},
		Weekly: {Hold: game.UsualHold, Admission: game.Invited, Pauses: true, SkipsWeeklyBoard: true, Series: "descent", HasWeeklySeed: true},
	},
	Version: 1,
	New:     func() game.Rules { return new(rules) },
	Name:    zoneName,
	Verbs:   verbs(),
	Catalog: catalog,
	Wares:   wares(),
	Rooms:   layoutOf,
	Starts: []game.Start{
		{
			Name: "descent", Args: "[CALLING]", Title: "the Descent", About: "nine floors down, with fights to think about",
			Spec: game.Spec{Kind: Kind}, Featured: true,
		},
		{Name: "descent daily", About: "today's Descent, with one ranked try", Spec: game.Spec{Kind: Daily}, Online: true, Daily: true},
		{Name: "descent weekly", About: "this week's Descent, for a party, as often as you like", Spec: game.Spec{Kind: Weekly}, Online: true},
	},
	StepCost: stepCost,
	Help: game.Help{
		Topics:    topics,
		Tips:      tips,
		Instead:   map[string]string{"retire": "Here you escape by the stairs.", "next": "Here you descend by the stairs."},
		Advertise: advertise,
	},
	Wording: game.Wording{Noun: "Descent", UnknownWord: grid.NoWay},
	Leaving: game.Leaving{Stake: stake},
	Scoring: game.Scoring{
		Boards:   boards,
		Rank:     rank,
		Describe: describeRun,
		IsMinor:  isModest,
		Headline: boast,
		Card:     shareCard,
	},
	Contest: &game.Contest{
		Spec: contestSpec,
		Name: func(game.Spec) string { return "the Descent" },
		Unit: "floors",
	},
}

// layoutOf returns the rooms of the floor that the party is on. The Spec has no size until the first floor is generated.
func layoutOf(spec game.Spec) *content.Layout { return grid.Layout(cmp.Or(spec.Size, floors[0].Size)) }

func zoneName(spec game.Spec) string {
	switch {
	case spec.Kind == Kind:
		return "the Descent"
	case spec.Kind == Weekly:
		return "the weekly Descent"
	case spec.Practice:
		return "the daily Descent (practice)"
	}
	return "the daily Descent"
}

// advertise suggests the Descent to a hero who has just escaped from a catacomb.
func advertise(run game.Run) []event.Block {
	if run.Spec.Game() != catacomb.Game || run.Outcome != game.Escaped {
		return nil
	}
	const invitation = "Beside the way out, a stair goes down into the Descent. Type play descent to take it."
	return []event.Block{event.Lines(invitation, event.Choices("play descent")...)}
}

// wares lists the callings, relics and titles that banked gold buys. They add variety, and are not meant to make a hero
// stronger.
func wares() (all []game.Ware) {
	for _, c := range catalog.CallingsByID() {
		if catalog.CallingPrices[c.ID] > 0 {
			all = append(all, game.Ware{ID: c.ID, Name: c.ID, About: c.About, Sort: game.CallingWare, Price: catalog.CallingPrices[c.ID]})
		}
	}
	for _, item := range catalog.AllItems {
		if item.Unlock > 0 {
			name := content.WithoutArticle(item.Name)
			all = append(all, game.Ware{ID: item.ID, Name: name, About: item.Summary, Sort: game.RelicWare, Price: item.Unlock})
		}
	}
	for _, t := range plan.Titles {
		all = append(all, game.Ware{ID: t.Name, Name: t.Name, About: "follows your name in who", Sort: game.TitleWare, Price: t.Price})
	}
	return all
}

// contestSpec makes the Spec of a scheduled event.
func contestSpec(args string) (game.Spec, error) {
	if args != "" {
		return game.Spec{}, errors.New("nothing follows descent: each player chooses a calling")
	}
	return game.Spec{Kind: Daily}, nil
}
