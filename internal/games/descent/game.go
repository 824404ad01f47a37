// Package descent is the roguelike beneath the catacomb: nine floors, for one to four heroes.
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

// The kinds of Descent.
const (
	Kind  game.Kind = "descent"
	Daily game.Kind = "daily-descent"
)

const (
	maxParty       = 4
	stepCost       = 1
	defaultCalling = "warden"
)

var catalog = stock.Catalog

// Game is the Descent.
var Game = &game.Game{
	Title: "the Descent",
	Kinds: map[game.Kind]game.Policy{
		Kind:  {Hold: game.UsualHold, Admission: game.Invited, Pauses: true, OffWeek: true, KeepsFallen: true},
		Daily: {Hold: game.UsualHold, Admission: game.Nobody, Pauses: true, OffWeek: true, Series: "descent"},
	},
	Version: 1,
	New:     func() game.Rules { return new(rules) },
	Name:    name,
	Verbs:   verbs(),
	Catalog: catalog,
	Wares:   wares(),
	// The Spec's size is that of the floor that the party is on.
	Rooms: func(spec game.Spec) *content.Layout { return grid.Layout(cmp.Or(spec.Size, floors[0].Size)) },
	Starts: []game.Start{
		{Name: "descent", Args: "[CALLING]", About: "nine floors down, with fights to think about", Spec: game.Spec{Kind: Kind}},
		{Name: "descent daily", About: "today's Descent, with one ranked try", Spec: game.Spec{Kind: Daily}, Online: true, Daily: true},
	},
	StepCost: stepCost,
	Help: game.Help{
		Topics:    topics,
		Tips:      lessons,
		Instead:   map[string]string{"retire": "Here you escape by the stairs.", "next": "Here you descend by the stairs."},
		Advertise: beckon,
	},
	Wording: game.Wording{Noun: "Descent", UnknownWord: grid.NoWay},
	Leaving: game.Leaving{Stake: stake},
	Scoring: game.Scoring{
		Boards: boards,
		Rank:   rank,
		Tell:   tell,
		Modest: func(run game.Run) bool { return run.Floor < 3 },
		Boast:  boast,
		Card:   card,
	},
	Contest: &game.Contest{
		Spec: eventOf,
		Name: func(game.Spec) string { return "the Descent" },
		Unit: "floors",
	},
}

func name(spec game.Spec) string {
	switch {
	case spec.Kind == Kind:
		return "the Descent"
	case spec.Practice:
		return "the daily Descent (practice)"
	}
	return "the daily Descent"
}

func beckon(run game.Run) []event.Block {
	if run.Spec.Game() != catacomb.Game || run.Outcome != game.Escaped {
		return nil
	}
	return []event.Block{event.Lines("Beside the way out, a stair goes down into the Descent. Type play descent to take it.", event.Choices("play descent")...)}
}

// wares give variety, never strength.
func wares() (all []game.Ware) {
	for _, c := range catalog.AllCallings {
		if c.Unlock > 0 {
			all = append(all, game.Ware{ID: c.ID, Name: c.ID, About: c.About, Sort: game.CallingWare, Price: c.Unlock})
		}
	}
	for _, item := range catalog.AllItems {
		if item.Unlock > 0 {
			all = append(all, game.Ware{ID: item.ID, Name: content.WithoutArticle(item.Name), About: item.Summary, Sort: game.RelicWare, Price: item.Unlock})
		}
	}
	for _, t := range plan.Titles {
		all = append(all, game.Ware{ID: t.Name, Name: t.Name, About: "follows your name in who", Sort: game.TitleWare, Price: t.Price})
	}
	return all
}

func eventOf(args string) (game.Spec, error) {
	if args != "" {
		return game.Spec{}, errors.New("nothing follows descent: each player chooses a calling")
	}
	return game.Spec{Kind: Daily}, nil
}
