package verbs

import (
	"errors"
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

// A handler runs one command for a hero. If it returns an actions.Refusal, the hero is told that.
// Either way the hero is then prompted, so a handler need not do it.
type handler func(r *actions.Realm, h *game.Hero, typed string) error

// anytime returns the Run function of a verb that also works in a fight.
func anytime(run handler) func(*game.Zone, *game.Hero, string) {
	return func(z *game.Zone, h *game.Hero, typed string) {
		r := actions.In(z)
		actions.RespawnFor(r, h, r.Room(h.Room))
		report(r, h, run(r, h, text.Trim(typed)))
		r.Prompt(h)
	}
}

// outsideFights returns the Run function of a verb that does not work in a fight. Such a verb waits for a timed fight
// to end. It is refused in a turn-based fight, since the verb and the fight would otherwise wait for each other.
func outsideFights(run handler) func(*game.Zone, *game.Hero, string) {
	return anytime(withFreeHands(run))
}

// withFreeHands returns a handler that refuses a hero who is fighting, or who cannot use their hands.
func withFreeHands(run handler) handler {
	return func(r *actions.Realm, h *game.Hero, typed string) error {
		if state.IsFighting(h) {
			return actions.NotInAFight
		}
		if err := actions.CheckHands(r, h); err != nil {
			return err
		}
		return run(r, h, typed)
	}
}

func report(r *actions.Realm, h *game.Hero, err error) {
	if reason := actions.Explain(r, err); reason != "" {
		r.Show(h, event.Refused{Reason: reason})
	}
}

func refuse(r *actions.Realm, key string, args ...any) error { return actions.Refuse(r, key, args...) }

// forEach does an action with each of several things, and reports each refusal. It stops as soon as no more could succeed.
func forEach(r *actions.Realm, h *game.Hero, things []game.Thing, act func(game.Thing) error) error {
	from := h.Room
	var last error
	for i, thing := range things {
		if h.Room != from || state.IsFighting(h) || r.Hero(h.ID) != h {
			return nil // A script has moved or attacked the hero.
		}
		if i > 0 && !r.HasBudget() {
			return actions.TooMuch
		}
		err := act(thing)
		switch {
		case errors.Is(err, actions.PackFull), errors.Is(err, actions.FloorFull):
			return err
		case errors.Is(err, actions.Gone) && i > 0: // A script has taken it, while the hero dealt with an earlier one.
		case !errors.Is(err, last):
			report(r, h, err)
			last = err
		}
	}
	return nil
}

// buttonIf returns a Button function that shows a label when the hero is not fighting and a test passes.
func buttonIf(label string, isWorthIt func(*actions.Realm, *game.Hero) bool) func(*game.Zone, *game.Hero) string {
	return func(z *game.Zone, h *game.Hero) string {
		if !state.IsFighting(h) && isWorthIt(actions.In(z), h) {
			return label
		}
		return ""
	}
}

// wordedButtonIf is like buttonIf, but takes the key of the label.
func wordedButtonIf(key string, isWorthIt func(*actions.Realm, *game.Hero) bool) func(*game.Zone, *game.Hero) string {
	button := buttonIf(key, isWorthIt)
	return func(z *game.Zone, h *game.Hero) string {
		if button(z, h) == "" {
			return ""
		}
		return z.Words.Text(key)
	}
}

func always(*actions.Realm, *game.Hero) bool { return true }

// custom gives a line to the first script that wants it. If none does, it means what it would with no scripts.
func custom(r *actions.Realm, h *game.Hero, typed string) error {
	word, rest := text.CutWord(typed)
	if actions.DoCustomVerb(r, h, word, rest) {
		return nil
	}
	for _, v := range r.Verbs() {
		// The session has not checked the line as talk, so no verb may take it as that.
		mayRun := v.CanBeOverridden() && !v.Takes.IsTalk()
		if (v.Name == word || slices.Contains(v.Aliases, word)) && mayRun && v.Kind != scriptVerbKind(word) && !state.IsFighting(h) {
			v.Run(r.Zone, h, rest)
			return nil
		}
	}
	if slices.Contains(r.Vocabulary().IdleWords, word) {
		return idle(r, h, word, rest)
	}
	if showAnswer(r, h, word, rest) {
		return nil
	}
	return refuse(r, "realm_nothing_happens")
}

// attempt prompts the hero only if a trigger takes their line, since otherwise its own command follows.
func attempt(z *game.Zone, h *game.Hero, line string) { actions.In(z).Watcher.Attempt(h, line, false) }

func attemptMuted(z *game.Zone, h *game.Hero, line string) {
	actions.In(z).Watcher.Attempt(h, line, true)
}
