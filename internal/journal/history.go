package journal

import (
	"fmt"

	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// A Rollback waits until its character and their history have been read.
type Rollback struct {
	Spec game.Spec
	// StorageKey names the realm in the store.
	StorageKey string
	Request    *game.RollbackRequest
	Answer     chan<- wire.Answer
}

func (r Rollback) subject() store.Visitor {
	return store.Visitor{Hero: r.Request.Hero, Realm: r.StorageKey}
}

// A HeldAnswer is sent once its batch is on disk.
type HeldAnswer struct {
	wire.Answer
	To chan<- wire.Answer
}

// AnswerOnceSaved delays the answer to a query until every change so far is committed, so that a crash cannot undo what it reports.
func (j *Journal) AnswerOnceSaved(answer HeldAnswer) {
	b := j.urgentBatch()
	b.Answers = append(b.Answers, answer)
}

// SaveHistory adds the history of one step to the same batch as that step's characters.
func (j *Journal) SaveHistory(realm string, entries []game.HistoryEntry) {
	if j.store == nil || len(entries) == 0 {
		return
	}
	b := j.routineBatch()
	for _, e := range entries {
		b.History = append(b.History, store.HistoryEntry{HistoryEntry: e, Realm: realm})
	}
	for id, e := range game.LastHolders(entries) {
		b.Holders[store.RealmThing{Realm: realm, ID: id}] = e
	}
}

// SavePassedOn notes that no hero is the last holder of some things. It must follow SaveHistory for the same step.
func (j *Journal) SavePassedOn(realm string, things []entity.ID) {
	if j.store == nil {
		return
	}
	for _, id := range things {
		j.routineBatch().Holders[store.RealmThing{Realm: realm, ID: id}] = game.HistoryEntry{}
	}
}

// RequestRollback asks for a character and their history, and for the realm too unless this node is running it.
func (j *Journal) RequestRollback(r Rollback, isRunning bool) {
	b := j.urgentBatch()
	b.Rollbacks = append(b.Rollbacks, r)
	b.Subjects = append(b.Subjects, r.subject())
	if !isRunning {
		b.Claims = append(b.Claims, r.StorageKey)
	}
}

// HasUnsentCharacter reports whether a rollback's character has changed since the commit that read it was sent.
func (j *Journal) HasUnsentCharacter(r Rollback) bool {
	_, isChanged := j.filling.Characters[r.subject()]
	return isChanged
}

// AddUnsentHistory brings a history up to date with all that has been played while it was read.
func (j *Journal) AddUnsentHistory(r Rollback, history *game.History) {
	for _, e := range j.filling.History {
		if e.Realm == r.StorageKey && e.Hero == r.Request.Hero {
			history.Records = append(history.Records, e.Record)
		}
	}
	for thing, e := range j.filling.Holders {
		if thing.Realm == r.StorageKey {
			history.HeldLast[thing.ID] = e.Hero == r.Request.Hero
		}
	}
}

func decodeHistory(persistence *game.Persistence, stored *store.History) (*game.History, error) {
	history := &game.History{HeldLast: stored.HeldLast}
	for _, data := range stored.Records {
		record, err := persistence.DecodeHistory(data)
		if err != nil {
			return nil, fmt.Errorf("%w (%w)", errDamaged, err)
		}
		history.Records = append(history.Records, record)
	}
	return history, nil
}
