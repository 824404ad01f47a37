package game

import (
	"encoding/json"
	"errors"
	"fmt"

	"catacomb/internal/content"
)

// Snapshot encodes all of the zone's state, in the form that Restore reads.
func (z *Zone) Snapshot() ([]byte, error) { return marshalAsOne(z, z.Rules) }

// MarshalJSON implements json.Marshaler.
func (h *Hero) MarshalJSON() ([]byte, error) {
	// The new type has no MarshalJSON method, which prevents an endless recursion.
	type plain Hero
	return marshalAsOne((*plain)(h), h.GameData)
}

// marshalAsOne encodes the fields of two structs as one JSON object.
func marshalAsOne(shared, extra any) ([]byte, error) {
	first, err := json.Marshal(shared)
	if err != nil {
		return nil, err
	}
	second, err := json.Marshal(extra)
	if err != nil || extra == nil || string(second) == "{}" {
		return first, err
	}
	// The closing brace of the first object and the opening brace of the second become one comma.
	first[len(first)-1] = ','
	return append(first, second[1:]...), nil
}

// Restore rebuilds a zone from its snapshot, and calls worlds to find its layout. If that layout has been edited since
// the snapshot, the zone needs a Reload input before it is played.
func Restore(snapshot []byte, worlds func(name string) *content.Layout) (*Zone, error) {
	z := new(Zone)
	var saved struct {
		Heroes   []json.RawMessage `json:"heroes"`
		Monsters []json.RawMessage `json:"monsters"`
	}
	if err := errors.Join(json.Unmarshal(snapshot, z), json.Unmarshal(snapshot, &saved)); err != nil {
		return nil, fmt.Errorf("reading a saved zone: %w", err)
	}
	if z.Spec.Game() == unknown {
		return nil, fmt.Errorf("the game %q is not on this server", z.Spec.Kind)
	}
	z.prepare(worlds(z.Spec.World))
	if z.Layout == nil {
		return nil, fmt.Errorf("the rooms of %s are not on this server", z.Spec)
	}
	if err := errors.Join(json.Unmarshal(snapshot, z.Rules), z.restoreHeroes(saved.Heroes)); err != nil {
		return nil, fmt.Errorf("reading a saved zone: %w", err)
	}
	for i, m := range z.Monsters {
		if m.Kind == "" {
			continue
		}
		m.prototype = z.Catalog.Monsters[m.Kind]
		if m.Stats.IsZero() {
			m.Stats = format4Stats(saved.Monsters[i])
		}
		m.Stats.Fit(z.scratch(z.Context(m, nil)), z.Catalog.Rules, nil, nil)
	}
	return z, nil
}

// restoreHeroes reads the game's own data from each hero's JSON, and derives what a snapshot leaves out.
func (z *Zone) restoreHeroes(saved []json.RawMessage) error {
	var err error
	for i, h := range z.Heroes {
		h.GameData = z.Rules.NewHero()
		if h.GameData != nil {
			err = errors.Join(err, json.Unmarshal(saved[i], h.GameData))
		}
		z.index(h)
		if h.Calling != "" && h.Stats.IsZero() {
			err = errors.Join(err, h.upgradeFormat4(saved[i]))
		}
		if h.Calling != "" {
			h.Recalculate(z)
		}
	}
	return err
}
