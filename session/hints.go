package session

import (
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// A lesson is a hint that a hero is given once. Its number is a bit in the
// stored settings, so new ones go at the end.
type lesson uint

const (
	smellLesson lesson = iota
	goldLesson
	helpLesson
	retreatLesson
	keepLesson
	objectLesson
)

var lessons = [...]string{
	smellLesson:   "A monster waits in a room next to this one. It carries 30 gold, and costs about 12 health to beat.",
	goldLesson:    "Gold is yours to keep only if you reach the exit, in the south-east corner.",
	helpLesson:    "Go that way to join the fight, and share its gold.",
	retreatLesson: "Each step costs 2 health, and you have little to spare. Head south and east.",
	keepLesson:    "You are a guest. Type password to keep this hero and their gold.",
	objectLesson:  "Type take and the name in brackets. Some ways open only for what you carry.",
}

// spareHealth is about what one more fight costs, and a little over.
const spareHealth = 16

// teach gives the hint that a message calls for, if the hero has not had it.
func (s *session) teach(m *wire.Message) {
	inCatacomb := s.place.Spec.Kind.IsCatacomb()
	switch e := m.Event.(type) {
	case game.Turn:
		s.teachOnce(smellLesson, e.Smell > 0)
		s.teachOnce(retreatLesson, inCatacomb && e.Health-2*(2*(s.place.Spec.Size-1)-e.Row-e.Col) < spareHealth)
	case game.FoundGold, game.Looted:
		s.teachOnce(goldLesson, inCatacomb)
	case game.Heard:
		s.teachOnce(helpLesson, !e.Over && !s.place.Busy)
	case game.ObjectsHere:
		s.teachOnce(objectLesson, true)
	case wire.Summary:
		s.teachOnce(keepLesson, e.Gold > 0 && !s.hero.Lasting && s.Store != nil)
	}
}

func (s *session) teachOnce(l lesson, due bool) {
	if due && s.settings.HintsLearnt&(1<<l) == 0 {
		s.settings.HintsLearnt |= 1 << l
		s.learnt = true
		s.Display.Show(wire.Say(wire.Hint{Words: lessons[l]}))
	}
}
