package verbs

import (
	"cmp"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// Provoke starts a fight with the monster that a hero names, and reports whether it could. If not, the hero is told why.
func Provoke(r *actions.Realm, h *game.Hero, typed string) bool {
	err := provoke(r, h, typed)
	if err != nil {
		report(r, h, err)
		r.Prompt(h)
	}
	return err == nil
}

func provoke(r *actions.Realm, h *game.Hero, typed string) error {
	room := r.Room(h.Room)
	actions.RespawnFor(r, h, room)
	if err := actions.CheckHands(r, h); err != nil {
		return err
	}
	fighter := r.Monsters.Front(h.Room)
	if typed != "" {
		fighter = orders.MonsterNamed(r.Zone, h, typed)
	}
	// Only the fight knows of a monster that was called to it, or of the numbers that its monsters have.
	if fighter != nil && (typed == "" || MonsterNamed(r, room, typed, isHostile) == nil) {
		return actions.JoinFight(r, h, fighter)
	}
	m, err := chooseMonster(r, h, "attack", typed, isHostile)
	if err == nil {
		return actions.Attack(r, actions.Hero(h), actions.Monster(m))
	}
	if pet := petAmong(r, state.PetsInSight(r.State, h), typed); pet != nil {
		return refuse(r, "attack_pet", "pet", pet.Noun())
	}
	if friend := orders.FriendNamed(r.Zone, h, typed); typed != "" && friend != nil {
		return actions.Attack(r, actions.Hero(h), actions.Hero(friend))
	}
	if answerForScenery(r, h, "attack", typed) {
		return actions.ErrStopped
	}
	return err
}

func isBesideFight(r *actions.Realm, h *game.Hero) bool { return r.Fights.In(h.Room) != nil }

func assist(r *actions.Realm, h *game.Hero, _ string) error {
	switch {
	case state.IsFighting(h):
		return refuse(r, "assist_already")
	case !isBesideFight(r, h):
		return refuse(r, "assist_nobody")
	}
	if err := actions.CheckHands(r, h); err != nil {
		return err
	}
	return actions.JoinFight(r, h, r.Monsters.Front(h.Room))
}

func consider(r *actions.Realm, h *game.Hero, typed string) error {
	if !state.IsFighting(h) && !state.IsLitFor(r.State, h, r.Peek(h.Room)) {
		return actions.Refusal(view.WhyUnseen(r.State, h))
	}
	m, err := chooseMonster(r, h, "consider", typed, isHostile)
	if pet := petAmong(r, state.PetsInSight(r.State, h), typed); err != nil && pet != nil {
		return refuse(r, "attack_pet", "pet", pet.Noun())
	}
	if err != nil {
		return err
	}
	kind := m.Prototype()
	if kind.Peaceful {
		return refuse(r, "consider_peaceful", "monster", kind.Noun())
	}
	verdict := r.Words.Text(verdictOn(100*combat.EstimateDamage(r.Zone, h, m.Monster)/h.Health), "monster", kind.Noun())
	moves := combat.DescribeMoves(r.Zone, m.Monster)
	r.Note(h, r.Words.Text("consider_line",
		"monster", kind.Noun(), "levels", hasLevels(r), "level", kind.Level, "n", m.Health, "verdict", verdict, "moves", moves))
	return nil
}

// verdictOn returns the key of the phrase that judges a fight, by the percent of the hero's health that plain attacks would cost.
func verdictOn(percent int) string {
	switch {
	case percent <= 3:
		return "consider_trivial"
	case percent <= 35:
		return "consider_easy"
	case percent <= 70:
		return "consider_hard"
	case percent <= 110:
		return "consider_risky"
	}
	return "consider_deadly"
}

func needsRest(r *actions.Realm, h *game.Hero) bool { return !h.Resting && r.CanRest(h) }

// hasLowGauge leaves out the default rules' breath, which is back within moments of any fight.
func hasLowGauge(r *actions.Realm, h *game.Hero) bool {
	return slices.ContainsFunc(r.AppendGauges(nil, h), func(g game.Gauge) bool {
		return g.Value < g.Max && (g.ID != "breath" || !r.Catalog.Rules.ExtendsDefault)
	})
}

func rest(r *actions.Realm, h *game.Hero, typed string) error {
	seat := ""
	if isScenery(r, h, objectOf(r, typed)) {
		seat = cmp.Or(writtenAnswer(r, h, "sit", typed), describeObject(r, h, objectOf(r, typed)))
		r.Show(h, game.Narration{Description: seat})
	}
	switch {
	case seat != "" && !r.CanRest(h):
		r.Note(h, r.Words.Text("idle_sit"))
		return nil
	case !r.CanRest(h) && hasLowGauge(r, h):
		return refuse(r, "rest_useless")
	case !r.CanRest(h):
		return refuse(r, "rest_needless")
	case h.Resting:
		return refuse(r, "rest_already")
	}
	r.MarkStepChanged()
	h.Resting = true
	r.ShowAll(h, view.NewAct(r.Words, "act_rest", "who", h.Noun()))
	return nil
}

func stand(r *actions.Realm, h *game.Hero, typed string) error {
	if !h.Resting && withoutLeading(r, typed, "on") != typed {
		return orAnswerAbout(r, h, "stand", typed, refuse(r, "stand_already"))
	}
	if !h.Resting {
		return refuse(r, "stand_already")
	}
	r.MarkStepChanged()
	h.Resting = false
	r.ShowAll(h, view.NewAct(r.Words, "act_stand", "who", h.Noun()))
	return nil
}
