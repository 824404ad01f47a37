package state

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/formula"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
)

// This file lets the formulas in a realm's rules and prose read the realm.

// answer implements game.Zone.Answer.
func (s *State) answer(q ruleset.Question, about ruleset.Subject, word string) int {
	switch q {
	case ruleset.AskDay:
		day, _ := s.Time()
		return day
	case ruleset.AskHour:
		_, hour := s.Time()
		return hour
	case ruleset.AskNight:
		return formula.Bool(s.IsNight())
	case ruleset.AskItem:
		return itemNumber(s, s.Focus.Thing, word)
	case ruleset.AskAhead:
		return s.storedRoomValue(s.Focus.Ahead, word)
	case ruleset.AskRoomValue:
		return s.storedRoomValue(s.RoomOf(about), word)
	}
	if h, isHero := about.(*game.Hero); isHero {
		return s.answerAbout(h, q, word)
	}
	return 0
}

func (s *State) answerAbout(h *game.Hero, q ruleset.Question, word string) int {
	c := Of(h)
	switch q {
	case ruleset.AskFlag:
		if !c.Flags.Has(word) {
			return s.Flags.Of(RealmOwner).Number(word)
		}
		return c.Flags.Number(word)
	case ruleset.AskHas:
		return s.countOfKind(h.Pack, word) + s.countOfKind(h.Worn, word)
	case ruleset.AskWielded, ruleset.AskCarried:
		return answerAboutGear(s, h, q, word)
	case ruleset.AskWears:
		return s.countOfKind(h.Worn, word)
	case ruleset.AskFinished:
		return formula.Bool(c.Quests.IsDone(word))
	case ruleset.AskStage:
		if quest, p := s.Layout.Realm.Quest(word), c.Quests.Active(word); quest != nil && p != nil {
			return p.StageIndex(quest) + 1
		}
	}
	return 0
}

func (s *State) countOfKind(things []game.Thing, kind string) (count int) {
	s.Charge(len(things) / 16)
	for i := range things {
		if things[i].Kind == kind {
			count++
		}
	}
	return count
}

// parseWork is the price of compiling one tag in a text.
const parseWork = 40

// Prose returns a builder's text as it reads for a hero now. Most text has no formulas, and is returned as it is. So is text whose
// formulas are faulty, which only a classic world can have. A step that is over its budget gets "" for a text with formulas.
func (s *State) Prose(h *game.Hero, source string) string {
	if !formula.HasFormulas(source) {
		return source
	}
	if s.OverBudget() {
		return ""
	}
	compiled, isKnown := s.prose[source]
	if !isKnown {
		s.Charge(len(source) + parseWork*strings.Count(source, "{"))
		compiled, _ = formula.CompileText(source, s.Catalog.Rules.Scope, s.Catalog.Rules.Label)
		if s.prose == nil {
			s.prose = make(map[string]ruleset.Text)
		}
		s.prose[source] = compiled
	}
	if compiled.IsEmpty() {
		return source
	}
	s.Charge(len(source) / 64)
	return s.Render(compiled, s.Context(h, nil))
}

// MeetsNeeds reports whether a stage's formula holds for a hero, if it has one. No formula holds in a step that is over its budget.
func (s *State) MeetsNeeds(h *game.Hero, stage *content.Stage) bool {
	if stage.Needs == "" {
		return true
	}
	if s.OverBudget() {
		return false
	}
	return s.Holds(s.compile(stage.Needs), s.Context(h, nil))
}

// IsOffered reports whether a choice's formula holds for a hero, and returns what the formula costs.
// It ignores the step's budget, since a status is made after the step and must not depend on how much that did.
func IsOffered(s *State, h *game.Hero, choice *content.Choice) (isOffered bool, cost int) {
	if choice.If == "" {
		return true, 0
	}
	condition := s.compile(choice.If)
	return s.Holds(condition, s.Context(h, nil)), condition.Cost + len(choice.If)
}

// compile returns a formula of a quest, a shop or a choice. It has no mistake, or the realm would not have loaded.
func (s *State) compile(source string) ruleset.Formula {
	compiled, isKnown := s.formulas[source]
	if !isKnown {
		s.Charge(len(source) + parseWork)
		compiled, _ = formula.Compile(source, s.Catalog.Rules.Scope)
		if s.formulas == nil {
			s.formulas = make(map[string]ruleset.Formula)
		}
		s.formulas[source] = compiled
	}
	return compiled
}

// CanRest reports whether sitting down would bring any of a hero's values back sooner.
func (s *State) CanRest(h *game.Hero) bool {
	if h.Health < h.MaxHealth {
		return true
	}
	return slices.ContainsFunc(s.Catalog.Rules.Values.All, func(v *ruleset.Value) bool {
		isLow := v.IsStored() && !v.Regain.IsEmpty() && h.Stats.Stored(v) < s.MaxOf(h, v)
		return isLow && s.regainIf(h, v, true) > s.regainIf(h, v, false)
	})
}

func (s *State) regainIf(h *game.Hero, v *ruleset.Value, isResting bool) int {
	wasResting := h.Resting
	h.Resting = isResting
	regain := s.Eval(v.Regain, s.Context(h, nil))
	h.Resting = wasResting
	return regain
}
