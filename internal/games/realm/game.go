// Package realm plays large, permanent worlds that everyone shares. It only joins these packages to package game:
//
//	state    what changes, and how it is saved
//	view     what a hero reads
//	history  what heroes gain and lose, and how that is rolled back
//	actions  what can happen, for any actor
//	town     banks, boards, post offices and inns
//	verbs    the commands that players type
//	hooks    the objects that builders' scripts use
//	triggers what the words of DG triggers mean
//
// Each of them imports only those above it.
package realm

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"catacomb/internal/content"
	builtin "catacomb/internal/content/native/rules"
	"catacomb/internal/content/stock"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/history"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/town"
	"catacomb/internal/games/realm/triggers"
	"catacomb/internal/games/realm/verbs"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/script"
	"catacomb/internal/text"
)

// These are the kinds of zone that the game plays. A draft is played as any realm is,
// except that a builder who is not testing it is never attacked, nor killed by a room.
const (
	Kind      game.Kind = "realm"
	DraftKind game.Kind = "draft"
)

// DraftPrefix starts the name of a draft's world. No other world can have such a name.
const DraftPrefix = "draft:"

// These are the commands that a session sends for a builder in a draft.
const (
	Jump      = verbs.Jump
	Test      = verbs.Test
	ResetArea = verbs.ResetArea
)

// Edited tells the builders in a draft of a change.
type Edited = view.Edited

// DraftOf returns the zone in which the builders of a realm work.
func DraftOf(name string) game.Spec { return game.Spec{Kind: DraftKind, World: DraftPrefix + name} }

// SpecOf returns the zone of a realm or a draft, by the name of its world.
func SpecOf(world string) game.Spec {
	if strings.HasPrefix(world, DraftPrefix) {
		return game.Spec{Kind: DraftKind, World: world}
	}
	return game.Spec{Kind: Kind, World: world}
}

// baseCatalog has the default rules, and the items that come with them.
var baseCatalog = func() *content.Catalog {
	catalog, err := stock.ForRealm(builtin.Default(), nil, make(map[string]*content.Item))
	if err != nil {
		panic(err)
	}
	return catalog
}()

// Game declares realms to the server.
var Game = &game.Game{
	Title: "realms",
	Kinds: map[game.Kind]game.Policy{
		Kind:      {SavesCharacters: true, Crowded: true, OptionalFights: true, BuilderText: true},
		DraftKind: {SavesCharacters: true, Crowded: true, OptionalFights: true, BuilderText: true, BuildersOnly: true, Editable: true},
	},
	New:           func() game.Rules { return new(rules) },
	Name:          nameOf,
	Verbs:         verbs.All(baseCatalog.Rules),
	VocabularyFor: vocabularyFor,
	Catalog:       baseCatalog,
	World:         startFor,
	Unpost:        town.Unpost,
	Persistence: &game.Persistence{
		SaveCharacter:   state.SaveCharacter,
		DecodeCharacter: state.DecodeCharacter,
		LoadCharacter:   loadCharacter,
		TakeChanges:     takeChanges,
		DecodeState:     decodeState,
		LoadState:       loadState,
		Suspend:         func(z *game.Zone) { z.Rules.(*rules).suspension.record(actions.In(z)) },
		Resume:          resume,
		TakeHistory:     takeHistory,
		TakePassedOn:    func(z *game.Zone) []entity.ID { return z.Rules.(*rules).realm.History.TakePassedOn() },
		DecodeHistory:   func(record []byte) (any, error) { return history.Decode(record) },
		RollBack:        func(z *game.Zone, in game.Input) *game.RollbackReport { return actions.RollBack(actions.In(z), in) },
		AmendBoards:     amendBoards,
		Repute:          func(_ *game.Zone, h *game.Hero) game.Repute { return state.ReputeOf(h) },
		StoredRepute:    state.StoredRepute,
	},
	Help: game.Help{Topics: topicsFor(baseCatalog.Rules), Tips: tipsFor(baseCatalog.Rules)},
}

// vocabularyFor returns the verbs and the pages of help for a realm's rules and its own script.
// A page of the rules' own replaces any of the same name.
func vocabularyFor(catalog *content.Catalog, program *script.Program) *game.Vocabulary {
	rules := catalog.Rules
	var pages []game.Topic
	for _, page := range rules.Help {
		pages = append(pages, game.Topic{Name: page.Name, Text: page.Text})
	}
	for _, topic := range topicsFor(rules) {
		if !slices.ContainsFunc(pages, func(page game.Topic) bool { return page.Name == topic.Name }) {
			pages = append(pages, topic)
		}
	}
	vocabulary := game.NewVocabulary(rules, verbs.WithScript(verbs.All(rules), rules, program), pages)
	orders.AddItemsToHelp(vocabulary.Verbs, catalog)
	vocabulary.Habits = verbs.Habits(rules)
	vocabulary.Advice = verbs.Advice(rules)
	vocabulary.IdleWords = verbs.IdleWords(rules.Words)
	vocabulary.Boards = rules.Boards.IDs()
	vocabulary.Tips = tipWordsFor(rules)
	return vocabulary
}

func nameOf(spec game.Spec) string {
	if spec.Kind == DraftKind {
		return "the draft of " + strings.TrimPrefix(spec.World, DraftPrefix)
	}
	return spec.Title
}

func startFor(world *content.Layout) (game.Start, bool) {
	about := fmt.Sprintf("%s, a realm of %s", world.Title, text.Count(len(world.Rooms), "room", "rooms"))
	spec := game.Spec{Kind: Kind, World: world.Name, Title: world.Title}
	return game.Start{Name: world.Name, Title: world.Title, About: about, Spec: spec}, world.Realm != nil
}

func loadCharacter(z *game.Zone, h *game.Hero, saved *game.SavedCharacter) {
	r := actions.In(z)
	r.LoadCharacter(h, saved)
	r.History.Open(r.State, h)
}

func takeHistory(z *game.Zone, in game.Input, changed []*game.Hero) []game.HistoryEntry {
	r := z.Rules.(*rules).realm
	entries := r.History.EndStep(r.State, in, changed)
	for _, h := range changed {
		state.PostStandings(r.State, h)
	}
	return entries
}

func amendBoards(z *game.Zone, in game.Input) {
	leaders := &actions.In(z).Leaders
	if in.Kind == game.Rename {
		leaders.Rename(in.Hero, in.Text)
	} else {
		leaders.Unrank(in.Text, in.Until)
	}
}

func takeChanges(z *game.Zone) []game.Change {
	r := z.Rules.(*rules)
	return slices.Concat(r.realm.TakeChanges(), r.triggers.TakeChanges(), r.suspension.takeChanges())
}

// A savedRealm is what decodeState makes of a realm's records.
type savedRealm struct {
	state      *state.State
	triggers   *triggers.Saved
	suspension suspension
}

func decodeState(records map[string][]byte) (any, error) {
	s, stateErr := state.Decode(records)
	waiting, waitingErr := triggers.Decode(records, s)
	suspended, suspendedErr := decodeSuspension(records)
	return savedRealm{s, waiting, suspended}, errors.Join(stateErr, waitingErr, suspendedErr)
}

func loadState(z *game.Zone, decoded any) {
	r := z.Rules.(*rules)
	saved := decoded.(savedRealm)
	saved.state.Attach(z)
	r.realm.State = saved.state
	r.triggers.Load(saved.triggers)
	r.suspension = saved.suspension
}
