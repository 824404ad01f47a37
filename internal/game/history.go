package game

import (
	"iter"

	"catacomb/internal/game/entity"
)

// HistorySize is how much of one character's history is kept, in the units of HistoryEntry.Size. One is about 300 bytes.
const HistorySize = 50_000

// A HistoryEntry is one change to a character. It is saved in the same transaction as that character.
type HistoryEntry struct {
	Hero HeroID
	// Name is the hero's name.
	Name string
	// Number is that of the character's previous entry, plus the Size of this one.
	Number, Size int64
	At           Tick
	// Gained and Lost have the things that came and went. From those, the store knows which hero held each thing last.
	Gained, Lost []entity.ID
	Record       any
}

// LastHolders yields each thing in one step's entries, with an entry of a hero who held it. The last that is yielded for a thing
// is that of its last holder. The gains come second, because a step may list one hero's gain before another's loss.
func LastHolders(entries []HistoryEntry) iter.Seq2[entity.ID, HistoryEntry] {
	return func(yield func(entity.ID, HistoryEntry) bool) {
		for _, isGain := range [...]bool{false, true} {
			for _, e := range entries {
				ids := e.Lost
				if isGain {
					ids = e.Gained
				}
				for _, id := range ids {
					if !yield(id, e) {
						return
					}
				}
			}
		}
	}
}

// A History is all that is kept of one character's past.
type History struct {
	// Records has the Record of each entry, oldest first.
	Records []any
	// HeldLast is true for each thing that no other hero and no script has had since this hero did.
	HeldLast map[entity.ID]bool
}

// A RollbackRequest asks for a character to be put back to an earlier time.
type RollbackRequest struct {
	Hero HeroID `json:"hero"`
	Name string `json:"name"`
	// To is the time. A change that was made at that very tick is taken back too.
	To Tick `json:"to,omitempty"`
	// When is that time in the words that the hero is told.
	When string `json:"when,omitempty"`
	// Undo takes the place of To. It means the moment before the character's latest rollback.
	Undo   bool   `json:"undo,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// A RollbackReport says what came of a RollbackRequest.
type RollbackReport struct {
	// Refusal says why nothing was tried. To may then be the earliest time that the history allows.
	Refusal   string `json:"refusal,omitempty"`
	To        Tick   `json:"to_ms"`
	IsChanged bool   `json:"changed"`
	// Returned has the names of the things and pets that the rollback gave back to the hero, and Removed of those that it took away.
	Returned []string `json:"returned,omitempty"`
	Removed  []string `json:"removed,omitempty"`
	// Others describes each other difference, such as "coins 20 to 35".
	Others []string `json:"others,omitempty"`
	// Standing has the latest of the changes that could not be taken back, oldest first. Omitted counts any earlier ones.
	Standing []StandingChange `json:"not_taken_back,omitempty"`
	Omitted  int              `json:"omitted,omitempty"`
	// ProgressKeptBy is 0 if the level, values, quests and flags were rolled back. Otherwise it is the time of the reward or the
	// price that could not be reversed, and so made them all stay.
	ProgressKeptBy Tick `json:"progress_kept_by_ms,omitempty"`
}

// A StandingChange is a change that a rollback could not take back.
type StandingChange struct {
	At   Tick   `json:"at_ms"`
	What string `json:"change"`
	Why  string `json:"why"`
	// Passed is set if the reason is that someone else has had this thing since.
	Passed entity.ID `json:"passed,omitempty"`
}
