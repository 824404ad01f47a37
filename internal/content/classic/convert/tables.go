package convert

import (
	"encoding/binary"

	"catacomb/internal/content/classic/diku"
)

// tables makes the maps of values, traits and uses. Equal maps are shared, since thousands of records have the same few.
type tables struct {
	made map[string]map[string]int
	// pending has the entries of the map that is being made.
	pending []entry
	key     []byte
}

type entry struct {
	name   string
	amount int
}

// add adds an amount to an entry of the map that is being made.
func (t *tables) add(name string, amount int) {
	if amount == 0 || name == "" {
		return
	}
	for i := range t.pending {
		if t.pending[i].name == name {
			t.pending[i].amount += amount
			return
		}
	}
	t.pending = append(t.pending, entry{name, amount})
}

// set gives an entry that is not yet there an amount, which may be 0.
func (t *tables) set(name string, amount int) { t.pending = append(t.pending, entry{name, amount}) }

// addFlags adds an entry of 1 for each bit that is set and has a name.
func (t *tables) addFlags(flags diku.Flags, names []string) {
	for bit, name := range names {
		if flags.Has(bit) {
			t.add(name, 1)
		}
	}
}

// finish returns the map with each amount kept within a limit, or nil if it is empty. Nothing may change the map.
func (t *tables) finish(limit int) map[string]int {
	entries := t.pending
	t.pending = t.pending[:0]
	if len(entries) == 0 {
		return nil
	}
	t.key = t.key[:0]
	for i := range entries {
		entries[i].amount = clamp(entries[i].amount, -limit, limit)
		t.key = binary.AppendVarint(append(append(t.key, entries[i].name...), 0), int64(entries[i].amount))
	}
	if known := t.made[string(t.key)]; known != nil {
		return known
	}
	made := make(map[string]int, len(entries))
	for _, e := range entries {
		made[e.name] = e.amount
	}
	if t.made == nil {
		t.made = make(map[string]map[string]int)
	}
	t.made[string(t.key)] = made
	return made
}

// These are the limits that realm files put on amounts.
const (
	maxTrait = 1000
	maxValue = 1_000_000_000
)
