package state

import (
	"iter"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

// MaxActiveQuests is how many quests a hero can be in the middle of. Every move and every kill is checked against each.
const MaxActiveQuests = 50

// A Progress says how far one hero is through one quest. If an edit removes the quest, the progress is kept but not shown.
type Progress struct {
	Quest string `json:"quest"`
	Stage int    `json:"stage,omitempty"`
	// Aim is the goal and the target of the stage. It finds the stage again after an edit has moved it.
	Aim string `json:"aim,omitempty"`
	// Count is how many of the stage's monsters have been slain, or of its things handed in.
	Count int `json:"slain,omitempty"`
	// Met is true from when the stage's goal is met until the stage is ended, which can be in a later step.
	Met  bool `json:"met,omitempty"`
	Done bool `json:"done,omitempty"`
	// IsRepeat is true while a hero is doing a quest that they have finished before.
	IsRepeat bool `json:"repeat,omitempty"`
	// Seconds is how long the hero has played since they started a quest that has a time limit.
	Seconds int `json:"seconds,omitempty"`
	// Copies counts the things that the hero has been given as their share in this stage, and Respawns the monsters that have come
	// back early for them. Both are limited, so a hero gains nothing by keeping a stage open.
	Copies   int `json:"copies,omitempty"`
	Respawns int `json:"respawns,omitempty"`
}

// A QuestStage identifies one stage of one quest.
type QuestStage struct {
	Quest string
	Stage int
}

// AimOf returns the Aim of a Progress that is at a stage.
func AimOf(stage *content.Stage) string { return string(stage.Goal) + " " + stage.Target }

// StageIndex finds the hero's stage in the quest as it is now. If an edit has removed that stage, it returns the stage
// that has taken its place, or else the last stage.
func (p *Progress) StageIndex(q *content.Quest) int {
	goal, target, _ := strings.Cut(p.Aim, " ")
	at := min(max(p.Stage, 0), len(q.Stages)-1)
	for distance := range q.Stages {
		for _, i := range [...]int{at - distance, at + distance} {
			if i >= 0 && i < len(q.Stages) && string(q.Stages[i].Goal) == goal && q.Stages[i].Target == target {
				return i
			}
		}
	}
	return at
}

// StageIn returns the hero's stage in the quest as it is now.
func (p *Progress) StageIn(q *content.Quest) *content.Stage { return &q.Stages[p.StageIndex(q)] }

// A QuestLog is one hero's progress in all the quests that they have started.
type QuestLog struct {
	// all and active have the most recently advanced quest last. Neither list is ever changed in place.
	all, active []Progress
	// isDone has an entry for each quest that has been started.
	isDone map[string]bool
}

// NewQuestLog returns the log that has some progress.
func NewQuestLog(all []Progress) QuestLog {
	log := QuestLog{all: all, isDone: make(map[string]bool, len(all))}
	for _, p := range all {
		log.isDone[p.Quest] = p.Done || p.IsRepeat
		if !p.Done {
			log.active = append(log.active, p)
		}
	}
	return log
}

// All returns the progress in every quest, with the one that last advanced at the end.
func (log *QuestLog) All() []Progress { return log.all }

// IsDone reports whether a quest has been finished.
func (log *QuestLog) IsDone(quest string) bool { return log.isDone[quest] }

// IsStarted reports whether a quest is under way or finished.
func (log *QuestLog) IsStarted(quest string) bool {
	_, isStarted := log.isDone[quest]
	return isStarted
}

// Active returns the progress in a quest that is under way, or nil. The caller must not change it.
func (log *QuestLog) Active(quest string) *Progress {
	for i := range log.active {
		if log.active[i].Quest == quest {
			return &log.active[i]
		}
	}
	return nil
}

// SetProgress records where a hero now stands in some quests.
func (s *State) SetProgress(h *game.Hero, changes ...Progress) {
	log := &Of(h).Quests
	if log.isDone == nil {
		log.isDone = make(map[string]bool)
	}
	isChanged := make(map[string]bool, len(changes))
	for _, p := range changes {
		isChanged[p.Quest] = true
		log.isDone[p.Quest] = p.Done || p.IsRepeat
	}
	isOld := func(p Progress) bool { return isChanged[p.Quest] }
	log.all = append(slices.DeleteFunc(slices.Clone(log.all), isOld), changes...)
	log.active = append(slices.DeleteFunc(slices.Clone(log.active), isOld), changes...)
	log.active = slices.DeleteFunc(log.active, func(p Progress) bool { return p.Done })
	s.Charge(LookupWork * (len(log.all) + len(log.active)))
	s.HeroChanged(h)
}

// DropProgress leaves a hero as if they had not started a quest that is under way.
func DropProgress(s *State, h *game.Hero, p Progress) {
	s.SetProgress(h, Progress{Quest: p.Quest, Done: true})
	if log := &Of(h).Quests; !p.IsRepeat {
		log.all = slices.Clip(log.all[:len(log.all)-1])
		delete(log.isDone, p.Quest)
	}
}

// ExclusiveQuest returns the exclusive quest that a hero is in the middle of, or nil.
func ExclusiveQuest(s *State, h *game.Hero) *content.Quest {
	for q := range s.ActiveQuests(h) {
		if q.Exclusive {
			return q
		}
	}
	return nil
}

// ActiveQuests yields each quest that a hero is in the middle of, as things stood when the loop began.
func (s *State) ActiveQuests(h *game.Hero) iter.Seq2[*content.Quest, Progress] {
	return func(yield func(*content.Quest, Progress) bool) {
		for _, p := range Of(h).Quests.active {
			s.Charge(2 * LookupWork)
			if q := s.Layout.Realm.Quest(p.Quest); q != nil && !yield(q, p) {
				return
			}
		}
	}
}

// IsQuestLogFull reports whether a hero must finish a quest before they start another.
func (s *State) IsQuestLogFull(h *game.Hero) bool {
	count := 0
	for range s.ActiveQuests(h) {
		count++
	}
	return count >= MaxActiveQuests
}

// MayStart reports whether a hero has the level, the item and the earlier quests that a quest needs, and is free to start it.
func (s *State) MayStart(h *game.Hero, q *content.Quest) bool {
	log := &Of(h).Quests
	s.Charge(LookupWork)
	switch {
	case log.IsStarted(q.ID) && (!q.Repeatable || log.Active(q.ID) != nil):
		return false
	case Level(h) < q.Level, q.MostLevel > 0 && Level(h) > q.MostLevel:
		return false
	case q.Exclusive && ExclusiveQuest(s, h) != nil:
		return false
	case q.Requires != "":
		s.Charge(len(h.Pack) / 4)
		if HeldOfKind(h, q.Requires) == nil {
			return false
		}
	}
	for _, earlier := range q.After {
		s.Charge(LookupWork)
		if !log.IsDone(earlier) {
			return false
		}
	}
	return true
}

// NextOffer returns the quest that a kind of monster would give a hero, or nil. A new quest comes before one that they have done.
func (s *State) NextOffer(h *game.Hero, giver string) (offer *content.Quest) {
	for _, q := range s.Layout.Realm.QuestsOf(giver) {
		switch {
		case !s.MayStart(h, q):
		case !Of(h).Quests.IsDone(q.ID):
			return q
		case offer == nil:
			offer = q
		}
	}
	return offer
}

// CanHandIn reports whether talking to a kind of monster would advance a hero's stage.
func (s *State) CanHandIn(h *game.Hero, stage *content.Stage, p Progress, kind string) bool {
	return s.IsReadyToHandIn(h, stage, p, kind) && s.MeetsNeeds(h, stage)
}

// IsReadyToHandIn is like CanHandIn, but ignores the stage's formula.
// A stage that asks for more things than a pack holds takes them in loads.
func (s *State) IsReadyToHandIn(h *game.Hero, stage *content.Stage, p Progress, kind string) bool {
	switch {
	case p.Met:
		return false
	case stage.Goal == content.Talk:
		return stage.Target == kind
	case stage.Goal != content.Fetch && stage.Goal != content.Deliver, stage.To != kind:
		return false
	}
	s.Charge(len(h.Pack) / 4)
	held := len(HeldOfKind(h, stage.Target))
	return held >= stage.Count-p.Count || held > 0 && stage.Count > s.PackSize()
}

// WantsToTalk reports whether talking to a kind of monster would start or advance one of a hero's quests.
func (s *State) WantsToTalk(h *game.Hero, kind string) bool {
	for q, p := range s.ActiveQuests(h) {
		if s.CanHandIn(h, p.StageIn(q), p, kind) {
			return true
		}
	}
	return s.NextOffer(h, kind) != nil
}
