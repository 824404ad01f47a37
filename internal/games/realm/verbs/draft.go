package verbs

import (
	"cmp"
	"fmt"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// inDraft returns the Run function of a builder's verb. It takes the builder out of any fight, so that no draft can trap them.
func inDraft(run handler) func(*game.Zone, *game.Hero, string) {
	return anytime(func(r *actions.Realm, h *game.Hero, typed string) error {
		if !r.IsDraft() {
			return actions.Refusal(r.Words.Translate(r.Spec.Game().Wording.UnknownWord))
		}
		actions.BreakOff(r, h)
		return run(r, h, typed)
	})
}

func jump(r *actions.Realm, h *game.Hero, id string) error {
	switch to := r.Layout.Room(content.RoomID(id)); {
	case to == nil:
		return actions.Refusal("That room has just been destroyed.")
	case to.ID == h.Room:
		ShowTurn(r, h)
		return nil
	default:
		return actions.Teleport(r, actions.Hero(h), to.ID, view.Act{Hero: h.Name, ForOthers: "goes to " + string(to.ID) + "."})
	}
}

// testCoins is what a tester gets for each level past the first, in place of the gear that a hero would have found.
const testCoins = 100

// test resets the draft, and makes the builder a new character of the typed level. With no level it ends the test.
func test(r *actions.Realm, h *game.Hero, typed string) error {
	c := state.Of(h)
	r.MarkStepChanged()
	if typed == "" {
		c.Testing = false
		h.Health = h.MaxHealth
		r.Note(h, "You are building again.")
		ShowTurn(r, h)
		return nil
	}
	level, _ := strconv.Atoi(typed) // The session has checked it.
	level = min(max(level, 1), r.Catalog.Rules.MaxLevel())
	c.Reset()
	c.Testing = true
	r.StartCalling(h, r.CallingOrFirst(h.Calling))
	h.Experience = h.ExperienceFor(level)
	h.GainLevels(level - 1)
	r.ResetClock()
	c.ShownHour = r.Hours()
	if r.Catalog.Rules.Heroes.HasMoney {
		h.Gold += testCoins * (level - 1)
	}
	h.Kills = 0
	r.AskForFullReset()
	refreshOccupiedRooms(r)
	r.ShowZone(h, view.Note{Words: h.Name + " starts a test, so the whole draft is reset."})
	r.Note(h, "You are testing, as "+describeTester(r, h)+". Type test off to stop.")
	actions.Arrive(r, h)
	return nil
}

func describeTester(r *actions.Realm, h *game.Hero) string {
	words := "a new " + cmp.Or(h.CallingName(), "hero")
	if r.Catalog.Rules.Advancement != nil {
		words += fmt.Sprintf(" of level %d", state.Level(h))
	}
	if r.Catalog.Rules.Heroes.HasMoney {
		words += " with " + r.Words.Money(h.Gold)
	}
	return words
}

// resetArea makes each room of the builder's area as if nobody had been there.
func resetArea(r *actions.Realm, h *game.Hero, _ string) error {
	area := r.Peek(h.Room).Area
	r.AskForReset(area)
	refreshOccupiedRooms(r)
	r.ShowAll(h, view.Act{Hero: h.Name, ForActor: "You reset " + area.Title + ".", ForOthers: "resets " + area.Title + "."})
	ShowTurn(r, h)
	return nil
}

func refreshOccupiedRooms(r *actions.Realm) {
	for _, h := range r.Heroes {
		r.Room(h.Room)
		r.HeroChanged(h)
	}
}
