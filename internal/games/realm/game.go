// Package realm plays large, lasting worlds that everyone shares.
//
// Cost follows the heroes. A room has no state until someone comes near it, is
// tended only while someone is, and catches up when they next are.
package realm

import (
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/content/stock"
	"catacomb/internal/game"
	"catacomb/internal/game/orders"
	"catacomb/internal/text"
)

// Kind is that of every realm.
const Kind game.Kind = "realm"

const (
	defaultCalling = "warden"
	// paces is how many of the server's go to a round, so that there is time to read and type an order.
	paces = 3
)

// callings has what every realm's catalog starts from.
var callings = func() *content.Catalog {
	catalog, err := stock.ForRealm(nil, make(map[string]*content.Item))
	if err != nil {
		panic(err)
	}
	for _, calling := range catalog.AllCallings {
		for _, lesson := range calling.Learns {
			if catalog.Skills[lesson.Skill] == nil {
				panic("there is no skill called " + lesson.Skill)
			}
		}
	}
	return catalog
}()

// Game is realms.
var Game = &game.Game{
	Title:   "realms",
	Kinds:   map[game.Kind]game.Policy{Kind: {Persistent: true}, DraftKind: {Persistent: true, Draft: true}},
	New:     func() game.Rules { return new(rules) },
	Name:    nameOf,
	Catalog: callings,
	World: func(world *content.Layout) (game.Start, bool) {
		about := fmt.Sprintf("%s, a realm of %s", world.Title, text.Count(len(world.Rooms), "room", "rooms"))
		return game.Start{Name: world.Name, About: about, Spec: game.Spec{Kind: Kind, World: world.Name, Title: world.Title}}, world.Realm != nil
	},
	Keeping: &game.Keeping{
		NewCharacter: func() any { return new(record) }, Character: recordOf, Embody: embody,
		NewFixtures: func() any { return new(fixtures) }, Fixtures: fixturesOf, Furnish: furnish,
	},
	Topics:  topics,
	Lessons: lessons,
}

func init() {
	Game.Add(orders.Verbs(callings)...)
	use := Game.Verb("use")
	fromPack := use.Do
	use.Do = func(z *game.Zone, h *game.Hero, typed string) {
		if !useByScript(z, h, typed) && !useInPlace(z, h, rulesOf(z).room(z, h.Room), typed) {
			fromPack(z, h, typed)
		}
	}
}

// A verb is what one of the realm's does, once the hero's room is at hand.
type verb func(r *rules, z *game.Zone, h *game.Hero, typed string)

func (do verb) anytime(z *game.Zone, h *game.Hero, typed string) {
	do(rulesOf(z), z, h, text.Trim(typed))
}

// atLeisure is for a verb that waits for a fight to end. One that waits for orders never would.
func (do verb) atLeisure(z *game.Zone, h *game.Hero, typed string) {
	if z.Fights.Of(h) != nil {
		z.Refuse(h, "Not in the middle of a fight. Type attack, or flee.")
		return
	}
	do.anytime(z, h, typed)
}

func coins(n int) string { return text.Count(n, "coin", "coins") }

// the returns a name as it starts a sentence.
func the(name string) string { return text.Capitalize(content.Definite(name)) }
