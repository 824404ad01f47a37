package hooks

import (
	"errors"
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script"
	"catacomb/internal/text"
)

// These limits are in bytes.
const (
	// maxName limits the name of a flag or a timer.
	maxName     = 60
	maxFlagText = 200
)

func checkName(name string) error {
	if len(name) > maxName || text.Clean(name) != name {
		return fmt.Errorf("a name is plain text of at most %d bytes", maxName)
	}
	return nil
}

// A flagHolder is something that has flags. It is a hero, or else the owner of a script.
type flagHolder struct {
	hero  *game.Hero
	owner state.Owner
}

// A flagged is any object that a script can use, since all of them have flags.
type flagged interface {
	flagHolder() (*run, flagHolder)
}

func (o heroObject) flagHolder() (*run, flagHolder) { return o.run, flagHolder{hero: o.hero} }
func (o roomObject) flagHolder() (*run, flagHolder) {
	return o.run, flagHolder{owner: state.RoomOwner(o.id)}
}
func (o itemObject) flagHolder() (*run, flagHolder) {
	return o.run, flagHolder{owner: state.ItemOwner(o.kind)}
}
func (o realmObject) flagHolder() (*run, flagHolder) {
	return o.run, flagHolder{owner: state.RealmOwner}
}
func (o monsterObject) flagHolder() (*run, flagHolder) {
	return o.run, flagHolder{owner: o.monster.Owner()}
}

// pendingFlags are a holder's flags as a run will leave them.
type pendingFlags struct {
	flagHolder
	flags       state.Flags
	bytesGained int
}

func (x *run) flagsOf(holder flagHolder) state.Flags {
	for _, pending := range x.flags {
		if pending.flagHolder == holder {
			return pending.flags
		}
	}
	if holder.hero != nil {
		return state.Of(holder.hero).Flags
	}
	return x.realm.Flags.Of(holder.owner)
}

func (x *run) pendingFlagsOf(holder flagHolder) *pendingFlags {
	i := slices.IndexFunc(x.flags, func(pending pendingFlags) bool { return pending.flagHolder == holder })
	if i < 0 {
		i = len(x.flags)
		x.flags = append(x.flags, pendingFlags{flagHolder: holder, flags: x.flagsOf(holder)})
	}
	return &x.flags[i]
}

func (x *run) commitFlags(pending pendingFlags) {
	if pending.hero == nil {
		x.realm.SetFlags(pending.owner, pending.flags)
		return
	}
	state.Of(pending.hero).Flags = pending.flags
	x.realm.HeroChanged(pending.hero)
}

func getFlag(object flagged, args []script.Value) (script.Value, error) {
	x, holder := object.flagHolder()
	return x.flagsOf(holder).Get(args[0].(string), args[1]), nil
}

func setFlag(object flagged, args []script.Value) (script.Value, error) {
	x, holder := object.flagHolder()
	name := args[0].(string)
	words, _ := args[1].(string)
	if holder.hero != nil {
		if _, err := x.change(holder.hero); err != nil {
			return nil, err
		}
	}
	if err := checkName(name); err != nil {
		return nil, err
	}
	if len(words) > maxFlagText {
		return nil, fmt.Errorf("a flag's string has at most %d bytes", maxFlagText)
	}
	pending := x.pendingFlagsOf(holder)
	if err := x.charge(2*len(pending.flags) + len(name) + len(words)); err != nil {
		return nil, err
	}
	before := pending.flags.Size()
	pending.flags = pending.flags.With(name, args[1])
	pending.bytesGained += pending.flags.Size() - before
	if pending.flags.Size() > before {
		if err := x.checkRoomForFlag(pending, name); err != nil {
			return nil, err
		}
	}
	if holder.hero != nil && pending.flags.IsSet(name) {
		return nil, x.advanceQuests(holder.hero, name)
	}
	return nil, nil
}

func (x *run) checkRoomForFlag(pending *pendingFlags, name string) error {
	limit := state.MaxHeroFlags
	inRealm := 0
	if pending.hero == nil {
		if pending.owner != state.RealmOwner {
			limit = state.MaxOwnerFlags
		}
		inRealm = x.realm.Flags.Bytes()
		for _, other := range x.flags {
			if other.hero == nil {
				inRealm += other.bytesGained
			}
		}
	}
	switch {
	case pending.flags.Size() > limit:
		return fmt.Errorf("there is no room for the flag %s: these have at most %d bytes", name, limit)
	case inRealm > state.MaxRealmFlags:
		return errors.New("there is no room for the flag " + name + ": the realm's rooms, monsters and items have too many")
	}
	return nil
}

// advanceQuests ends the stages that wait for a flag. It is an effect, so that it is told in the order of the script.
func (x *run) advanceQuests(h *game.Hero, flag string) error {
	steps := 0
	isAwaited := false
	for q, p := range x.realm.ActiveQuests(h) {
		steps += 2 * len(q.Stages)
		stage := p.StageIn(q)
		isAwaited = isAwaited || stage.Goal == content.Flag && stage.Target == flag
	}
	if isAwaited {
		x.laterFor(h, func() {
			if state.Of(h).Flags.IsSet(flag) {
				actions.NoteGoal(x.realm, h, content.Flag, flag)
			}
		})
	}
	return x.charge(steps)
}
