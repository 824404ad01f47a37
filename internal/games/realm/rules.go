package realm

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/hooks"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/town"
	"catacomb/internal/games/realm/triggers"
	"catacomb/internal/games/realm/verbs"
	"catacomb/internal/games/realm/view"
)

// pacesPerRound is how many of the server's paces go to one round, so that there is time to read and to type an order.
const pacesPerRound = 3

// rules implements game.Rules, by handing each call from package game to an action, a verb or a view.
type rules struct {
	combat.Base
	realm      *actions.Realm
	triggers   *triggers.Engine
	suspension suspension
}

// Realm returns the zone's realm, for actions.In.
func (r *rules) Realm() *actions.Realm { return r.realm }

func (r *rules) Start(z *game.Zone, _ []game.Run) {
	z.Pace *= pacesPerRound
	r.realm = actions.New(state.New(z), hooks.NewRunner())
	r.triggers = triggers.New(r.realm)
}

func (r *rules) NewHero() any                        { return state.NewCharacter() }
func (r *rules) Explore(_ *game.Zone, h *game.Hero)  { actions.Arrive(r.realm, h) }
func (r *rules) ShowTurn(_ *game.Zone, h *game.Hero) { verbs.ShowTurn(r.realm, h) }
func (r *rules) AfterChange(*game.Zone)              { actions.AfterChange(r.realm) }

func (r *rules) Enter(_ *game.Zone, h *game.Hero) {
	delete(r.suspension.Heroes, h.ID)
	actions.Enter(r.realm, h)
	r.triggers.Start()
}

func (r *rules) LayoutChanged(_ *game.Zone, displaced []*game.Hero) {
	actions.RefitPets(r.realm)
	actions.Refit(r.realm, displaced)
	r.triggers.Start()
}

// End takes a hero out of the realm. They are still in a fight only if they are being expelled.
func (r *rules) End(z *game.Zone, h *game.Hero, _ game.Outcome) {
	combat.Disengage(z, h)
	actions.Leave(r.realm, h)
}

func (r *rules) Describe(_ *game.Zone, h *game.Hero, status *game.Status) {
	view.Describe(r.realm.State, h, status)
	verbs.OfferScriptVerbs(r.realm, h, status)
	verbs.OfferExtras(r.realm, h, status)
}

func (r *rules) Question(z *game.Zone, h *game.Hero) string {
	switch {
	case state.IsFighting(h):
		return orders.Question(z, h)
	case r.realm.IsBuilding(h):
		return "Building. What next?"
	}
	return view.Question(r.realm.State, h)
}

func (r *rules) InputState(_ *game.Zone, h *game.Hero) game.RulesInputState {
	input := game.RulesInputState{
		Ordered:  state.Of(h).Route != nil,
		Progress: state.Level(h),
		Pending:  h.Order.Kind != "",
		Verbs:    actions.CustomVerbs(r.realm, h),
	}
	input.Intercepted = state.Of(h).Intercepted
	input.AtPost, input.AtInn = town.Desks(r.realm, h)
	if actions.HasTriggers(r.realm) {
		input.Watched = r.triggers.Watched(h)
		input.TriggerRoom = h.Room
	}
	if input.Verbs != nil {
		input.VerbHelp = actions.DescribedVerbs(r.realm, h)
	}
	return input
}

func (r *rules) Wake(z *game.Zone, t game.Timer) {
	switch t.Kind {
	case orders.WaitTimer:
		orders.Expire(z, t)
	case actions.PulseTimer:
		actions.Pulse(r.realm)
	case actions.ScriptTimer:
		r.realm.Scripts.Wake()
	case triggers.Timer:
		r.triggers.Wake()
	case game.ReturnTimer:
		if h := z.Hero(t.Hero); h != nil && h.Away {
			actions.StopWaitingFor(r.realm, h)
		}
	case verbs.WalkTimer:
		if h := z.Hero(t.Hero); h != nil {
			verbs.ContinueWalk(r.realm, h)
		}
	}
}

// PlayerGone stops a turn-based fight from waiting for the hero's orders, once the hero has had time to reconnect.
func (r *rules) PlayerGone(z *game.Zone, h *game.Hero) {
	state.Of(h).Route = nil
	if fight := z.Fights.Of(h); fight != nil && fight.TurnBased && h.Away {
		z.AwaitReturn(h)
	} else {
		actions.StopWaitingFor(r.realm, h)
	}
}

// The methods from here on are about fights.

func (r *rules) Confront(*game.Zone, *game.Hero, *game.Monster) {}
func (r *rules) BeforeRound(_ *game.Zone, fight *game.Fight)    { actions.BeforeRound(r.realm, fight) }
func (r *rules) AfterRound(_ *game.Zone, fight *game.Fight)     { actions.AfterRound(r.realm, fight) }
func (r *rules) Fall(_ *game.Zone, h *game.Hero, killer string) { actions.Kill(r.realm, h, killer) }
func (r *rules) Retreat(_ *game.Zone, h *game.Hero) *content.Exit {
	return actions.WayToFlee(r.realm, h)
}

func (r *rules) Provoke(_ *game.Zone, h *game.Hero, target string) bool {
	return verbs.Provoke(r.realm, h, target)
}

func (r *rules) Reward(_ *game.Zone, m *game.Monster, victors []*game.Hero) {
	actions.Reward(r.realm, m, victors)
}

func (r *rules) Lose(_ *game.Zone, m *game.Monster, escapes bool) {
	actions.MonsterLeaves(r.realm, m, escapes)
}

func (r *rules) Outcome(_ *game.Zone, o *ruleset.Outcome, on combat.Outcome) int {
	if slices.Contains(ruleset.WordyKinds, o.Kind) {
		return verbs.CarryOutWordy(r.realm, o, on)
	}
	return actions.CarryOut(r.realm, o, on)
}

// AfterSkill prompts the hero only after the skill's script has run, since that has more to tell them.
func (r *rules) AfterSkill(_ *game.Zone, h *game.Hero) {
	r.realm.Scripts.RunQueued()
	r.realm.Prompt(h)
}

func (r *rules) FightOver(_ *game.Zone, fight *game.Fight, _, standing []*game.Hero) {
	actions.EndFight(r.realm, fight, standing)
}
