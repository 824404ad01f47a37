package actions

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// Say has a monster speak to its room. The hero who is spoken to may be nil, and hears it even in a crowd.
func Say(r *Realm, m *state.Monster, words string, to *game.Hero) {
	Echo(r, m.Room, view.NewSpeech(r.State, m.Prototype(), words), to, nil)
}

// Echo shows an event to everyone in a room except one hero, who may be nil. The hero whom it is meant for sees it
// even in a crowd.
func Echo(r *Realm, room content.RoomID, e event.Event, meantFor, except *game.Hero) {
	if except == nil && meantFor != nil && meantFor.Room == room {
		r.ShowAs(meantFor, event.Bystander, e)
		except = meantFor
	}
	r.ShowRoom(room, except, e)
}

// Summon makes a monster that no reset replaces. It joins any fight in its room.
func Summon(r *Realm, room *state.Room, kind *content.MonsterKind) {
	m := makeExtraMonster(r, room, kind, true)
	if m != nil && r.Fights.In(room.ID) != nil && !kind.Peaceful {
		r.addMonsterToFight(room, m.Monster)
	}
}

// LoadMonster is like Summon, except that nobody is told and the monster joins no fight. It returns nil if there is no room for one.
func LoadMonster(r *Realm, room *state.Room, kind *content.MonsterKind) *state.Monster {
	if len(room.Monsters) >= content.MaxMonsters {
		return nil
	}
	return makeExtraMonster(r, room, kind, false)
}

func makeExtraMonster(r *Realm, room *state.Room, kind *content.MonsterKind, isAnnounced bool) *state.Monster {
	if summoned := r.Summoned(); len(summoned) >= state.MaxSummoned {
		i := slices.IndexFunc(summoned, func(m *state.Monster) bool { return !m.IsFighting() || r.Layout.Room(m.Room) == nil })
		if i < 0 {
			return nil
		}
		Dismiss(r, summoned[i])
	}
	allowance := state.MaxPerReset
	return r.spawn(&state.SpawnPoint{Home: room, Kind: kind.ID, IsSummoned: true}, nil, &allowance, isAnnounced)
}

// Dismiss takes a monster that is in no fight out of the realm.
func Dismiss(r *Realm, m *state.Monster) {
	r.History.PassOn(r.State, m.Carries...)
	r.RemoveMonster(m)
	r.announce(r.Peek(m.Room), r.Words.Text("monster_gone", "monster", m.Noun()))
}
